from typing import Any, get_args

import click

from onoma.cli.reading_options import language_option, reading_options
from onoma.formats.converting import convert
from onoma.formats.output_names import OUTPUT_FORMATS
from onoma.tags.schemes import Scheme


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    default="-",
    help="Its extension picks the format, and a final / a brat folder.  [default: JSON Lines "
    "on standard output]",
)
@click.option("--to", type=click.Choice(OUTPUT_FORMATS), help="The format, whatever OUT's name.")
@click.option(
    "--scheme",
    type=click.Choice(get_args(Scheme), case_sensitive=False),
    default="BIO",
    help="For formats with a tag for each token.  [default: BIO]",
)
@click.option("--lossless", is_flag=True, help="Write nothing if anything would be lost.")
@language_option
@reading_options
def command(inputs: tuple[str, ...], output: str, reading: dict[str, Any], **options: Any) -> None:
    """Turn text and its labels from one format into another, and list what does not fit."""
    count, losses = convert(inputs, output, **options, **reading)
    outcome = "" if losses else ", with nothing lost"
    click.echo(f"Wrote {count:,} document{'s' * (count != 1)}{outcome}.", err=True)
