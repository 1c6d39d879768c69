"""Documents as the rows of a CSV or TSV file."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable
from typing import IO, Any

from onoma.document import Document
from onoma.formats.records import to_json, to_line

# Apostrophes count too, so that taking one off always gives the original back.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?")


def safe_cell(value: Any) -> str:
    """A value as a cell that a spreadsheet will not run as a formula."""
    if not isinstance(value, str):
        return "" if value is None else to_json(value)
    return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value


def original_cell(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and safe_cell(cell[1:]) == cell else cell


def write_csv(documents: Iterable[Document], stream: IO[bytes], delimiter: str = ",") -> None:
    """A row for each document, with its entities as JSON in the last column."""
    # The header needs every record's fields, so the records wait on disk.
    names = {"text": None}
    with tempfile.TemporaryFile() as spool:
        for document in documents:
            spool.write(line := to_line(document))
            names.update(dict.fromkeys(json.loads(line)))
        spool.seek(0)
        header = sorted({**names, "entities": None}, key=lambda n: (n != "id", n == "entities"))
        # Excel takes a CSV file for UTF-8 only if it starts with the byte-order mark.
        stream.write("\ufeff".encode() if delimiter == "," else b"")
        stream.write(_row(header, delimiter))
        for record in map(json.loads, spool):
            stream.write(_row(map(record.get, header), delimiter))


def write_tsv(documents: Iterable[Document], stream: IO[bytes]) -> None:
    write_csv(documents, stream, "\t")


def _row(values: Iterable[Any], delimiter: str) -> bytes:
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(map(safe_cell, values))
    return line.getvalue().encode(errors="replace")
