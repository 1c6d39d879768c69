"""A progress bar for a job that takes more than a moment."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from tqdm import tqdm

from onoma.bulk.tagging import Tagged
from onoma.formats.inputs import File


def progress_bar(**options: Any) -> "tqdm[Any]":
    """A log file gets a line now and then; a terminal gets a live bar."""
    seconds = 0.2 if sys.stderr.isatty() else 10
    return tqdm(delay=1, mininterval=seconds, leave=False, smoothing=0.05, **options)


def with_progress(
    results: Iterable[Tagged], files: list[File], done: Counter[str]
) -> Iterator[Tagged]:
    """The end is known for plain files, by their size, and for papers, by their number."""
    paths = [file.path for file in files if file.path and file.path.is_file()]
    suffixes = {path.suffix.lower() for path in paths} if len(paths) == len(files) else {"?"}
    measure, unit, total = "documents", " documents", None
    if suffixes <= {".jsonl", ".ndjson", ".txt"}:
        measure, unit, total = "characters", "B", sum(path.stat().st_size for path in paths)
    elif suffixes <= {".pdf", ".xml", ".nxml"}:
        measure, unit, total = "items", " papers", len(paths)
    scale = unit != " papers"
    with progress_bar(total=total, initial=done[measure], unit=unit, unit_scale=scale) as bar:
        for tagged in results:
            yield tagged
            bar.update(tagged.counts[measure])
