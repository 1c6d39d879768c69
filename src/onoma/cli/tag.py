from typing import Any

import click

from onoma.cli.tagging_options import run, tagging_options


@click.command("tag")
@tagging_options
def command(**options: Any) -> None:
    """Find the named entities in text, files or folders. INPUT may be - for standard input.

    Without -o, a terminal gets highlighted text and a pipe gets JSON Lines. Bad records are left
    out and listed in OUT.errors.jsonl, and the exit status is then 3.
    """
    run(**options)
