"""`onoma gazetteer build`."""

import click

from onoma.places.building import build_gazetteer
from onoma.places.default import default_gazetteer


@click.group("gazetteer")
def command() -> None:
    """Build a gazetteer from GeoNames dumps or your own sites."""


@command.command("build")
@click.argument("dumps", metavar="[DUMP]...", nargs=-1)
@click.option("-o", "--output", metavar="FILE", help="The file to write, such as places.sqlite.")
@click.option(
    "--sites", metavar="CSV", multiple=True, help="A table of name, latitude and longitude."
)
@click.option("--encoding", default="utf-8", show_default=True, help="Of the site tables.")
def build(
    dumps: tuple[str, ...], output: str | None, sites: tuple[str, ...], encoding: str
) -> None:
    """Add GeoNames' dumps and your own sites to a copy of the default gazetteer.

    DUMP is a file from GeoNames, such as allCountries.zip or KE.zip, or a folder of them. Use
    the result with `onoma places --gazetteer FILE`. With no arguments, build the default
    gazetteer ahead of its first use, and print its path.
    """
    if output is not None:
        counts = build_gazetteer(dumps, output=output, sites=sites, encoding=encoding)
        kinds = ", ".join(f"{kind} {count:,}" for kind, count in counts.items())
        click.echo(f"Wrote {sum(counts.values()):,} places to {output}: {kinds}.", err=True)
    elif dumps or sites:
        raise click.UsageError("Name the file to write, with -o places.sqlite.")
    else:
        click.echo(default_gazetteer())
