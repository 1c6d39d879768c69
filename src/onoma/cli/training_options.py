"""The options that `train` and `distil` share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from onoma.training.recipe import parse_settings

Command = TypeVar("Command", bound=Callable[..., Any])

_OPTIONS = [
    click.option(
        "--dev",
        multiple=True,
        callback=lambda _, __, paths: paths or None,
        metavar="PATH",
        help="Labelled data that chooses the best epoch. Default: a tenth of the documents.",
    ),
    click.option("-o", "--output", required=True, metavar="DIR", help="The model folder to write."),
    click.option(
        "--lang", help="A code such as de. Default: that of the model to learn from, else en."
    ),
    click.option(
        "--set",
        "settings",
        multiple=True,
        callback=lambda _, __, pairs: parse_settings(pairs),
        metavar="KEY=VALUE",
        help="Change a recipe's key, as in training.epochs=10.",
    ),
    click.option("--seed", default=0, type=click.IntRange(0), show_default=True),
    click.option(
        "--from", "from_model", metavar="MODEL", help="Start from this model's network and weights."
    ),
    click.option("--resume", is_flag=True, help="Go on with a run that was stopped."),
    click.option("--overwrite", is_flag=True, help="Replace the model or unfinished run at DIR."),
    click.option("--device", default="cpu", show_default=True, help="For PyTorch: cpu, cuda, ..."),
    click.option("--threads", type=click.IntRange(1), help="Default: the cores, up to four."),
]


def training_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
