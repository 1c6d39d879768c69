from typing import Any

import click

from onoma.cli.tagging_options import run, tagging_options


@click.command("places")
@click.option("--keep-spans", is_flag=True, help="Look up the spans that the input already has.")
@click.option(
    "--gazetteer",
    type=click.Path(exists=True),
    help="One made by `onoma gazetteer build`, instead of the default.",
)
@tagging_options
def command(**options: Any) -> None:
    """Find the places in papers or other text, and look them up.

    OUT may be a report with a map (.html), a table (.csv), .geojson or .jsonl. Files that cannot
    be read are listed in the report and in OUT.errors.jsonl, and the exit status is then 3.
    Without -m, English text gets the model `places`.
    """
    run(places=True, **options)
