"""The options of every command that reads documents."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from onoma.formats.options import INPUT_FORMATS, SPLITS
from onoma.text.patterns import LANGUAGES

_OPTIONS = {
    "input_format": click.option(
        "--input-format",
        type=click.Choice(INPUT_FORMATS),
        help="By default, told from each file's name and first lines.",
    ),
    "encoding": click.option("--encoding", metavar="NAME", help="Of the input.  [default: utf-8]"),
    "text_column": click.option(
        "--text-column", metavar="NAME", help="The column or JSON field with the text."
    ),
    "id_column": click.option(
        "--id-column", metavar="NAME", help="The column or JSON field with the id."
    ),
    "tag_column": click.option(
        "--tag-column", metavar="NAME|N", help="The column with the tags, counted from 1."
    ),
    "tag_names": click.option(
        "--tag-names",
        metavar="O,B-PER,...",
        callback=lambda _context, _option, names: names and tuple(map(str.strip, names.split(","))),
        help="The tags that the numbers 0, 1, ... stand for.",
    ),
    "split": click.option(
        "--split",
        type=click.Choice(SPLITS),
        help="What makes one document of plain text.  [default: file]",
    ),
}

language_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    default="en",
    help="Whose rules split text that has no tokens yet.  [default: en]",
)


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, and pass those given as `reading`: the keyword arguments for `read`."""

    @wraps(command)
    def gathered(*arguments: Any, **options: Any) -> Any:
        given = {name.removeprefix("input_"): options.pop(name) for name in _OPTIONS}
        reading = {name: value for name, value in given.items() if value is not None}
        return command(*arguments, reading=reading, **options)

    for option in reversed(_OPTIONS.values()):
        option(gathered)
    return gathered
