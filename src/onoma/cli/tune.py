import json
from typing import Any

import click

from onoma.cli.experiment_options import experiment_options
from onoma.cli.reading_options import reading_options
from onoma.experiments.tune import best_options, trials_table, tune


@click.command("tune", params=experiment_options())
@click.argument("recipe")
@click.option(
    "--search",
    multiple=True,
    metavar="KEY=VALUES",
    help="Choices, as 64,128,256, or a range, as 0.1..0.5 or 1e-4..1e-2:log. "
    "Default: the learning rate and the dropout.",
)
@click.option("--trials", default=20, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=0, type=click.IntRange(0), show_default=True)
@reading_options
def command(as_json: bool, search: tuple[str, ...], **options: Any) -> None:
    """Search for the settings that give RECIPE its best dev F1.

    Run the command again to go on after a stop, or with more trials.
    """
    pairs = (pair.partition("=") for pair in search)
    result = tune(search={key.strip(): values for key, _, values in pairs}, **options)
    if as_json:
        click.echo(json.dumps(result, indent=2))
    else:
        click.echo(trials_table(result))
        click.echo(
            f"\nBest settings: {best_options(result)}\nBest model: {result['best']['model']}"
        )
