"""A progress bar for a job that takes more than a moment, and the summary at its end."""

import logging
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from onoma.bulk.tagging import Tagged
from onoma.errors import InputError
from onoma.formats.inputs import File

_SHOWN_FAILURES = 10

_log = logging.getLogger("onoma")


class Summary(NamedTuple):
    """`failures` counts bad records and unreadable files. `errors_file` lists them."""

    documents: int
    failures: int
    errors_file: Path | None = None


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


def summarise(
    counts: Counter[str], failures: Iterable[InputError] = (), errors_file: Path | None = None
) -> Summary:
    for _, failure in zip(range(_SHOWN_FAILURES), failures, strict=False):
        _log.warning("%s", failure)
    if other := counts["other_language"]:
        _log.warning(
            "%s document(s) did not look like English, German or Hungarian, and got no entities. "
            "To tag them anyway, name a model with -m.",
            f"{other:,}",
        )
    if failed := counts["failures"]:
        where = f" Each is listed in {errors_file}." if errors_file else ""
        _log.warning("Left out %s bad record(s) or unreadable file(s).%s", f"{failed:,}", where)
    return Summary(counts["documents"], failed, errors_file if failed else None)
