"""Geocoded documents as a table, as GeoJSON, or as a report with a map."""

from collections.abc import Iterable
from io import TextIOWrapper
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.files import StrPath, atomically
from onoma.formats.maps.geojson import write_geojson
from onoma.formats.maps.mentions import Paper
from onoma.formats.maps.report import write_report
from onoma.formats.maps.table import write_table

_WRITERS = {".csv": write_table, ".geojson": write_geojson, ".html": write_report}
MAP_SUFFIXES = frozenset(_WRITERS)


def write_map(
    documents: Iterable[Document], path: StrPath, failures: Iterable[InputError] = ()
) -> None:
    """Write the format that `path` ends in. `failures` are listed too, each with its cause."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix not in _WRITERS:
        problem = f"Places cannot be written as '{suffix}'. Use {', '.join(_WRITERS)}."
        raise InputError(problem, Source(str(path)))
    with atomically(path.resolve()) as draft, draft.open("wb") as stream:
        print_map(documents, suffix, stream, failures)


def print_map(
    documents: Iterable[Document],
    suffix: str,
    stream: BinaryIO,
    failures: Iterable[InputError] = (),
) -> None:
    """The same onto a stream, in one pass over the documents."""
    papers = chain(map(Paper.of, documents, count(1)), map(Paper.failed, failures))
    # A lone surrogate comes out as the escape that JSON has for it.
    out = TextIOWrapper(stream, encoding="utf-8", errors="backslashreplace", newline="")
    _WRITERS[suffix](papers, out)
    out.detach()
