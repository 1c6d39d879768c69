"""`onoma serve`."""

from contextlib import suppress
from typing import Any

import click

from onoma.server.limits import Limits
from onoma.server.serving import serve

_DEFAULT = Limits()


@click.command("serve", context_settings={"show_default": True})
@click.option(
    "-m",
    "--model",
    "models",
    multiple=True,
    metavar="[NAME=]MODEL",
    help="A model to load; repeat for more. The first is the default. "
    "With none: the shipped fast models, picked by each text's language.",
)
@click.option("--host", default="127.0.0.1", help="Any address but loopback needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@click.option(
    "--token",
    envvar="ONOMA_TOKEN",
    show_envvar=True,
    help="What clients must send. Prefer the variable: other users can read a command line.",
)
@click.option("--gazetteer", type=click.Path(exists=True), help="From `onoma gazetteer build`.")
@click.option("--min-score", default=0.0, help="Leave out entities that score lower.")
@click.option("--threads", type=click.IntRange(1), default=1, help="Threads for one model call.")
@click.option("--max-json-bytes", default=_DEFAULT.json_bytes, help="A larger body gets 413.")
@click.option("--max-upload-bytes", default=_DEFAULT.upload_bytes, help="A larger PDF gets 413.")
@click.option("--max-documents", default=_DEFAULT.documents, help="A longer batch gets 413.")
@click.option("--max-queue", default=_DEFAULT.queue, help="More requests at once get 429.")
def command(
    max_json_bytes: int, max_upload_bytes: int, max_documents: int, max_queue: int, **options: Any
) -> None:
    """Tag over HTTP, with a page for trying it."""
    limits = Limits(max_json_bytes, max_upload_bytes, max_documents, max_queue)
    with suppress(KeyboardInterrupt):
        serve(limits=limits, **options)
