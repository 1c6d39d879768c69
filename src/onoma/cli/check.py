from typing import Any

import click

from onoma.cli.reading_options import language_option, reading_options
from onoma.formats.checking import check
from onoma.formats.records import json_bytes


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--test",
    metavar="PATH",
    multiple=True,
    help="A dev or test set: count its sentences and entities that PATH holds too.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@language_option
@reading_options
def command(
    paths: tuple[str, ...], test: tuple[str, ...], as_json: bool, lang: str, reading: dict[str, Any]
) -> None:
    """List the faults in labelled text, each with a repair, and count its labels.

    The exit status is 1 if there is a fault.
    """
    report = check(paths, test or None, lang=lang, **reading)
    click.echo(json_bytes(report.as_dict()) if as_json else str(report).encode(errors="replace"))
    if report.faults:
        raise SystemExit(1)
