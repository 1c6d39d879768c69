import json

import click

from onoma.runtime.cards import card, summary
from onoma.runtime.catalogue import find_model, models
from onoma.runtime.folder import read_manifest, reading


@click.command("models")
@click.argument("model", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print whole manifests, as JSON.")
def command(model: str | None, as_json: bool) -> None:
    """List the shipped models, or show the card of MODEL: its data, licence and scores."""
    if model is None:
        lines = (f"{name:<16} {summary(manifest)}" for name, manifest in models().items())
        click.echo(json.dumps(models(), indent=1) if as_json else "\n".join(lines))
        return
    folder = find_model(model)
    manifest = read_manifest(folder)
    with reading(folder):
        click.echo(json.dumps(manifest, indent=1) if as_json else card(model, manifest))
