"""`onoma vectors train` and `onoma vectors coverage`."""

import json
from collections.abc import Callable
from typing import Any

import click

from onoma.cli.reading_options import reading_options
from onoma.training.vector_coverage import vector_coverage
from onoma.training.vectors import SkipGram, train_vectors

_SETTINGS = {
    "size": "Numbers in a vector.",
    "epochs": "Passes over the text.",
    "window": "Words of context on each side.",
    "min_count": "Rarer words get no vector of their own.",
    "min_n": "Characters in the shortest n-gram.",
    "max_n": "Characters in the longest n-gram.",
    "buckets": "Rows that all the n-grams share.",
    "vocabulary": "Keep at most this many distinct words.",
    "max_words": "Stop reading after this many words of text.",
    "seed": "Of the first weights and the sampling.",
    "threads": "More are faster, but only one repeats exactly.",
}

_inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
_lang = click.option("--lang", default="en", show_default=True, help="Picks the tokeniser's rules.")


def _settings(function: Callable[..., Any]) -> Callable[..., Any]:
    for name, text in reversed(_SETTINGS.items()):
        flag, default = f"--{name.replace('_', '-')}", getattr(SkipGram(), name)
        click.option(flag, type=int, default=default, show_default=True, help=text)(function)
    return function


@click.group("vectors")
def command() -> None:
    """Train word vectors, or measure their coverage."""


@command.command()
@_inputs
@click.option("-o", "--output", metavar="FILE.bin", required=True, help="In fastText's format.")
@click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
@_lang
@_settings
@reading_options
def train(inputs: tuple[str, ...], output: str, **options: Any) -> None:
    """Train fastText skip-gram vectors, with subwords, on raw text.

    Plain text is read line by line, so its size does not matter.
    """
    train_vectors(inputs, output, **options)


@command.command()
@click.argument("vectors")
@_inputs
@_lang
@click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")
@reading_options
def coverage(vectors: str, inputs: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Count the words that have a vector exactly, ignoring case, or not at all.

    VECTORS is a GloVe, word2vec or fastText file, or a spaCy model's folder or name.
    """
    table = vector_coverage(vectors, inputs, **options)
    if as_json:
        click.echo(json.dumps({name: row._asdict() for name, row in table.items()}))
        return
    click.echo(f"{'':13}{'Count':>12}{'Exact':>8}{'Case':>8}{'OOV':>8}")
    for name, row in table.items():
        if row.total:
            shares = "".join(f"{count / row.total:8.1%}" for count in row)
            click.echo(f"{name.capitalize():13}{row.total:12,}{shares}")
