"""A progress bar for a job that takes more than a moment."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from onoma.bulk.tagging import Tagged
from onoma.formats.inputs import File
from onoma.formats.recognising import JSON_LINES_SUFFIXES, PAPER_SUFFIXES
from onoma.formats.streams import suffix_of

_QUIET_SECONDS = 1
_SECONDS_BETWEEN_LINES = 10


class _Lines(tqdm):  # type: ignore[type-arg]
    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        if msg != "":  # The empty message would wipe a bar.
            print(self, file=sys.stderr, flush=True)


def progress_bar(**options: Any) -> "tqdm[Any]":
    """A terminal gets a live bar; a log file gets a line now and then."""
    options |= {"delay": _QUIET_SECONDS, "leave": False, "smoothing": 0.05}
    if sys.stderr.isatty():
        return tqdm(mininterval=0.2, **options)
    return _Lines(mininterval=_SECONDS_BETWEEN_LINES, ncols=0, **options)


def with_progress(
    results: Iterable[Tagged], files: list[File], done: Counter[str]
) -> Iterator[Tagged]:
    """The end is known for JSON Lines and plain text, by size, and for papers, by their number."""
    paths = [file.path for file in files if file.path and file.path.is_file()]
    suffixes = set(map(_suffix, paths)) if len(paths) == len(files) else {"?"}
    measure, unit, total = "documents", " documents", None
    if suffixes <= {*JSON_LINES_SUFFIXES, ".txt"}:
        measure, unit, total = "bytes", "B", sum(path.stat().st_size for path in paths)
    elif suffixes <= set(PAPER_SUFFIXES):
        measure, unit, total = "items", " papers", len(paths)
    scale = unit != " papers"
    with progress_bar(total=total, initial=done[measure], unit=unit, unit_scale=scale) as bar:
        for tagged in results:
            yield tagged
            bar.update(tagged.counts[measure])


def _suffix(path: Path) -> str:
    """Only JSON Lines tells how far into a compressed file it is."""
    return suffix_of(path) if suffix_of(path) in JSON_LINES_SUFFIXES else path.suffix.lower()
