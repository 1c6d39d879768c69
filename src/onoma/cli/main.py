"""The `onoma` command. A subcommand's module is imported only when it runs."""

import errno
import logging
from importlib import import_module
from typing import Any

import click

from onoma.errors import OnomaError

_SUMMARIES = {
    "tag": "Find the named entities in text, files or folders.",
    "places": "Find places, look them up, and list or map them.",
    "train": "Train a model on labelled text.",
    "distil": "Teach a fast model from a slow one and unlabelled text.",
    "evaluate": "Score a model or saved predictions against gold labels.",
    "compare": "Train several recipes and seeds, and compare them.",
    "tune": "Search for a recipe's best settings on dev data.",
    "convert": "Turn labelled text from one format into another.",
    "check": "List the faults in labelled text.",
    "models": "List the shipped models, or show a model's card.",
    "recipes": "List the built-in recipes, or show one.",
    "vectors": "Train word vectors, or measure their coverage.",
    "gazetteer": "Build a gazetteer from GeoNames dumps or your own sites.",
    "serve": "Tag over HTTP, with a page for trying it.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUMMARIES:
            return None
        command: click.Command = import_module(f"onoma.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_SUMMARIES.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OnomaError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(problem) from None


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="onoma")
def main() -> None:
    """Named entities in English, German and Hungarian, and the places in papers."""
    log = logging.getLogger("onoma")
    log.setLevel(logging.INFO)
    log.handlers = [_StandardError()]
