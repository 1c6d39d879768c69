import json
from typing import Any

import click

from onoma.cli.experiment_options import experiment_options
from onoma.cli.reading_options import reading_options
from onoma.experiments.compare import METRICS, compare, comparison_table


@click.command("compare", params=experiment_options())
@click.argument("recipes", metavar="RECIPE...", nargs=-1, required=True)
@click.option("--test", multiple=True, metavar="PATH", help="Data to report on. Default: dev.")
@click.option(
    "--seeds", default=3, type=click.IntRange(1), show_default=True, help="Runs of each recipe."
)
@click.option("--metric", type=click.Choice(METRICS), help="Default: the first recipe's.")
@reading_options
def command(as_json: bool, test: tuple[str, ...], **options: Any) -> None:
    """Train several recipes with several seeds, and compare each with the first.

    A RECIPE may carry settings of its own, as in fast@encoder.width=64, or a model to adapt, as in
    fast@from=en. Run the command again to go on after a stop, or with more recipes or seeds.
    """
    result = compare(test=test or None, **options)
    if as_json:
        click.echo(json.dumps(result, indent=2))
    else:
        click.echo(comparison_table(result))
        click.echo(
            "\nBest recipe: {recipe}\nIts best model on dev: {model}".format(**result["best"])
        )
