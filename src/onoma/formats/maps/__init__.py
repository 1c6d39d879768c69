"""Geocoded documents as a table, as GeoJSON, or as a report with a map."""

from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from itertools import count
from typing import IO

from onoma.document import Document
from onoma.errors import InputError
from onoma.formats.maps.duplicates import marking_duplicates
from onoma.formats.maps.geojson import write_geojson
from onoma.formats.maps.mentions import Paper
from onoma.formats.maps.report import write_report
from onoma.formats.maps.table import write_table

_WRITERS = {"csv": write_table, "geojson": write_geojson, "html": write_report}


def print_map(
    documents: Iterable[Document],
    format: str,
    stream: IO[bytes],
    failures: Iterable[InputError] = (),
) -> None:
    """In one pass over the documents. `failures` are listed after them, each with its cause."""
    # A lone surrogate comes out as the escape that JSON has for it.
    out = TextIOWrapper(stream, encoding="utf-8", errors="backslashreplace", newline="")
    _WRITERS[format](_papers(documents, failures), out)
    out.detach()


def _papers(documents: Iterable[Document], failures: Iterable[InputError]) -> Iterator[Paper]:
    yield from marking_duplicates(map(Paper.of, documents, count(1)))
    # Only now, because a stream's failures turn up while its documents are read.
    yield from map(Paper.failed, failures)
