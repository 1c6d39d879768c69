"""The options that `compare` and `tune` share."""

import click

from onoma.cli.train import command as train

_AS_IN_TRAIN = ("train", "dev", "lang", "settings", "from_model", "device", "threads")


def experiment_options() -> list[click.Parameter]:
    return [
        click.Option(
            ["-o", "--output"], required=True, metavar="DIR", help="For runs, tables and plots."
        ),
        *(option for option in train.params if option.name in _AS_IN_TRAIN),
        click.Option(
            ["--json", "as_json"], is_flag=True, help="Print JSON, with scores as fractions."
        ),
        click.Option(["--resume"], is_flag=True, expose_value=False, help="Always on."),
    ]
