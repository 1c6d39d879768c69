from typing import Any

import click

import onoma
from onoma.cli.reading_options import reading_options
from onoma.cli.training_options import training_options


@click.command("train")
@click.argument("recipe")
@click.option("--train", multiple=True, required=True, metavar="PATH", help="Labelled data.")
@training_options
@reading_options
def command(**options: Any) -> None:
    """Train a model. RECIPE is a TOML file or a name from `onoma recipes`."""
    onoma.train(**options)
