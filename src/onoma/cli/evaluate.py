import json
from typing import Any

import click

from onoma.cli.reading_options import reading_options


def _names(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",") if name.strip()]


def _pairs(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> dict[str, str]:
    pairs = {}
    for pair in _names(context, option, values):
        old, _, new = map(str.strip, pair.partition("="))
        if not old or not new:
            raise click.BadParameter(f"{pair!r} is not OLD=NEW, such as GPE=LOC.")
        pairs[old] = new
    return pairs


@click.command("evaluate")
@click.argument("gold", nargs=-1, required=True)
@click.option("-m", "--model", help="Tag GOLD's text with this model.")
@click.option("--predictions", metavar="PATH", help="Score these saved predictions.")
@click.option("--keep-spans", is_flag=True, help="Look up GOLD's own spans, and score the places.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores as fractions.")
@click.option("--errors", metavar="PAGE.html", help="Write a page of the errors in context.")
@click.option("--beta", default=1.0, help="Also report F-beta, which weighs recall beta times.")
@click.option(
    "--map",
    "rename",
    metavar="OLD=NEW,...",
    multiple=True,
    callback=_pairs,
    help="Rename labels, on both sides.",
)
@click.option(
    "--labels",
    metavar="A,B,...",
    multiple=True,
    callback=_names,
    help="Score only these labels, as named after --map.",
)
@click.option("--raw-text", is_flag=True, help="Let the model find tokens, not use GOLD's.")
@click.option(
    "--train",
    metavar="PATH",
    multiple=True,
    help="The model's training data: adds the accuracy on unseen entities.",
)
@click.option("--well-formed", is_flag=True, help="Drop chunks whose tags break their scheme.")
@click.option("--predicted-column", metavar="NAME|N", help="The predictions' column of tags.")
@click.option("--places/--no-places", default=True, help="Score places too, if GOLD has any.")
@click.option("--gazetteer", metavar="PATH", help="Look places up here, not in the default one.")
@click.option("--threads", type=click.IntRange(1), default=1, help="For the model.")
@reading_options
def command(as_json: bool, train: tuple[str, ...], reading: dict[str, Any], **options: Any) -> None:
    """Score a model or saved predictions against GOLD's labels.

    With none of -m, --predictions and --keep-spans, GOLD is conlleval's file: one token a line,
    with the gold tag and the predicted tag in the last two columns.
    """
    from onoma.evaluation import evaluate
    from onoma.scoring.report import format_report

    result = evaluate(train=train or None, **options, **reading)
    click.echo(json.dumps(result, indent=2) if as_json else format_report(result))
