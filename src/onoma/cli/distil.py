from typing import Any

import click

import onoma
from onoma.cli.reading_options import reading_options
from onoma.cli.training_options import training_options


@click.command("distil")
@click.argument("teacher")
@click.option("--text", multiple=True, required=True, metavar="PATH", help="Unlabelled text.")
@click.option("--words", type=click.IntRange(1), help="Label a sample of this many words.")
@click.option("--train", "gold", multiple=True, metavar="PATH", help="Labelled data to learn too.")
@click.option("--recipe", default="fast", show_default=True, help="The student's recipe.")
@training_options
@reading_options
def command(**options: Any) -> None:
    """Teach a fast model. TEACHER is an Onoma model or a Hugging Face token classifier."""
    onoma.distil(**options)
