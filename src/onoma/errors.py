"""Faults that the user can mend. Each message gives the bad value, its place and the remedy."""

import importlib.util
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    """Where something was read."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}, line {self.line}"


class OnomaError(Exception):
    """Base of every error that the command line prints without a traceback."""


class InputError(OnomaError):
    """A file or record cannot be read, or written, as asked."""

    def __init__(self, problem: str, source: Source | None = None) -> None:
        super().__init__(problem, source)
        self.problem = problem
        self.source = source

    def __str__(self) -> str:
        return f"{self.source}: {self.problem}" if self.source else self.problem


class ModelError(OnomaError):
    """A model is missing or damaged."""


class RecipeError(OnomaError):
    """A recipe or a training option is not valid."""


class MissingExtraError(OnomaError):
    """An optional group of dependencies is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Name the extra to install, before an import fails halfway through a job."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingExtraError(
                f"This needs the '{extra}' extra ({module} is not installed). "
                f'In Onoma\'s source folder, run: pip install ".[{extra}]"'
            )
