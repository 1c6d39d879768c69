"""What `onoma tag` and `onoma places` share: their options, and how they end."""

import logging
import sys
from collections.abc import Callable
from typing import Any

import click

from onoma.cli.reading_options import reading_options
from onoma.formats.output_names import OUTPUT_FORMATS, check_output
from onoma.formats.writing import write
from onoma.pipeline import Pipeline
from onoma.text.language import OTHER

_SOME_RECORDS_FAILED = 3

_OPTIONS = (
    click.argument("inputs", nargs=-1, metavar="[INPUT]..."),
    click.option("--text", help="Tag this, instead of files."),
    click.option(
        "-m",
        "--model",
        metavar="MODEL",
        help="A shipped name, a folder or a Hugging Face repository.  [default: by language]",
    ),
    click.option(
        "-o",
        "--output",
        metavar="OUT",
        help="Its extension picks the format.  [default: standard output]",
    ),
    click.option(
        "--output-format",
        "format",
        type=click.Choice(OUTPUT_FORMATS),
        help="Where OUT's name does not say.",
    ),
    click.option(
        "--min-score",
        type=click.FloatRange(0, 1),
        default=0.0,
        help="Leave out entities that score less.",
    ),
    click.option(
        "--workers",
        type=click.IntRange(1),
        metavar="N",
        help="Processes.  [default: one a core, or none for a small input]",
    ),
    click.option(
        "--threads",
        type=click.IntRange(1),
        default=1,
        metavar="N",
        help="Threads in each process.  [default: 1]",
    ),
    click.option("--resume", is_flag=True, help="Go on where the same command stopped."),
    click.option("--ray", metavar="ADDRESS", help="Tag shards on this Ray cluster."),
)


def tagging_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = reading_options(command)
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def run(inputs: tuple[str, ...], text: str | None, output: str | None, **options: Any) -> None:
    if text is not None:
        if inputs or options["ray"]:
            raise click.UsageError("--text takes the place of INPUT, and does not go with --ray.")
        _tag_text(text, output, options)
        return
    if not inputs and sys.stdin.isatty():
        raise click.UsageError("Name an INPUT file or folder, or give --text.")

    from onoma.bulk.job import tag_files

    summary = tag_files(inputs or "-", output, **options)
    if summary.failures:
        sys.exit(_SOME_RECORDS_FAILED if summary.documents else 1)


def _tag_text(text: str, output: str | None, options: dict[str, Any]) -> None:
    """Kept apart from the machinery for files, which would slow the start."""
    format = options.pop("format")
    highlight = output is None and format is None and sys.stdout.isatty()
    format = check_output(output or "-", format, places=bool(options.get("places")))
    for name in ("workers", "resume", "ray", "reading"):
        del options[name]
    document = Pipeline(**options)(text)
    if text.strip() and document.extra.get("onoma", {}).get("language") == OTHER:
        logging.getLogger("onoma").warning(
            "This does not look like English, German or Hungarian. To tag it anyway, give -m en."
        )
    if highlight:
        from onoma.formats.highlight import terminal_text

        click.echo(terminal_text(document))
    else:
        write([document], output or "-", format=format)
