"""CSV and TSV: a document for each row, or a token for each row."""

import ast
import json
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.formats.column_layout import BREAKS, looks_like_columns
from onoma.formats.columns import column_documents
from onoma.formats.dialects import TAG_FIELDS
from onoma.formats.json_files import record_or_error
from onoma.formats.record_fields import OWN_FIELDS, SPAN_FIELDS
from onoma.formats.records import Record
from onoma.formats.streams import Input
from onoma.formats.table_rows import Dialect, Header, find_header, rows, usual_dialect
from onoma.formats.table_writing import original_cell

_HEAD_LINES = 200
_KNOWN = frozenset(("id", "text", "tokens", *OWN_FIELDS, *SPAN_FIELDS, *TAG_FIELDS))
# NumPy prints a list without commas, which Python would read as one long string.
_NUMPY_LIST = re.compile(r"""\[('[^']*'|"[^"]*")\s+['"]""")


def read_table(file: Input) -> Iterator[Document | InputError]:
    source = file.lines()
    head = list(islice(source, _HEAD_LINES))
    lines, wanted = chain(head, source), file.options.text_column
    if not any(line.strip() for line in head):
        return
    tabs = (file.options.format or file.suffix[1:]) != "csv"
    header = find_header(head, [(wanted or "text").strip().lower()], tabs)
    dialect, first = usual_dialect(head, tabs)
    if not wanted and looks_like_columns("".join(_tabbed(head, dialect, file.name, True))):
        yield from column_documents(_tabbed(lines, dialect, file.name), file)
    elif header := header or (None if wanted else find_header(head, ["tokens"], tabs)):
        yield from _documents(lines, header, file)
    elif wanted and wanted.isdecimal() and 1 <= int(wanted) <= len(first):
        numbers = [str(number + 1) for number in range(len(first))]
        yield from _documents(lines, Header(dialect, 0, numbers), file)
    else:
        raise InputError(
            f"no column is headed {wanted or 'text'!r}. Name the one with the text in "
            f"--text-column (or give its number, if there is no header): {', '.join(first):.300}.",
            Source(file.name),
        )


def _documents(
    lines: Iterable[str], header: Header, file: Input
) -> Iterator[Document | InputError]:
    names, options = _names(header.cells), file.options
    exact = {name.lower(): name for name in names} | {name: name for name in names}
    if text := options.text_column:
        options = replace(options, text_column=exact.get(text) or exact[text.strip().lower()])
    if id_ := options.id_column:
        if not (id_ := exact.get(id_) or exact.get(id_.lower())):
            problem = f"no column is headed {options.id_column!r}. Choose from: {', '.join(names)}."
            raise InputError(problem, Source(file.name, header.line))
        options = replace(options, id_column=id_)
    text_name = options.text_column or ("text" if "text" in names else "tokens")
    if sum(cell.lower() == text_name.lower() for cell in header.cells) > 1:
        problem = f"several columns are headed {text_name!r}. Rename all but one."
        raise InputError(problem, Source(file.name, header.line))
    lists = [n for n in names if n in _KNOWN - {"id", "text"} or n == options.tag_column]
    lists = [name for name in lists if name != options.text_column or name == "tokens"]
    unnamed = [name for name, cell in zip(names, header.cells, strict=True) if not cell]
    least, warned = names.index(text_name) + 1, False
    for line, row in rows(lines, header.dialect, file.name):
        if line <= header.line:
            continue
        if isinstance(row, InputError):
            yield row
            continue
        if not "".join(row).strip() or row == header.cells:
            continue
        source = Source(file.name, line)
        if len(row) < least or "".join(row[len(names) :]).strip():
            yield InputError(
                f"this row has {len(row)} cell{'s' * (len(row) > 1)} but the header has "
                f"{len(names)}. Put quotes round any cell that holds a line break or "
                f"{header.dialect.delimiter!r}.",
                source,
            )
            continue
        if len(row) < len(names) - len(unnamed) and not warned:
            warned = True
            message = "%s: this row is shorter than the header; missing cells are left empty."
            logging.getLogger("onoma").warning(message, source)
        # Only tables that Onoma wrote have guards against formulas to take off.
        cells = map(original_cell, row) if "entities" in lists else row
        record: Record = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
        for name in (*unnamed, "id"):
            if record.get(name) == "":
                del record[name]
        for name in lists:
            record[name] = _as_list(record[name], name)
        yield record_or_error(record, source, options)


def _names(cells: list[str]) -> list[str]:
    names: list[str] = []
    for number, cell in enumerate(cells, 1):
        # "Text" and "ID" are Onoma's fields; other headings pass through as they are spelt.
        own = cell.lower() in ("id", "text", "tokens", "entities") and cell.lower() not in cells
        name = cell.lower() if own else cell or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names.append(name)
    return names


def _as_list(cell: str, name: str) -> Any:
    """A list in JSON, or as pandas writes it. Any other cell stays as it is."""
    if not cell and name in OWN_FIELDS:
        return None
    if cell.startswith("[") and not _NUMPY_LIST.match(cell):
        for parse in (json.loads, ast.literal_eval):
            try:
                return parse(cell)
            except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                continue
    return cell


def _tabbed(
    lines: Iterable[str], dialect: Dialect, file: str, lenient: bool = False
) -> Iterator[str]:
    for _, row in rows(lines, dialect, file):
        if isinstance(row, list):
            yield "\t".join(cell.translate(BREAKS).strip(" ") for cell in row) + "\n"
        elif not lenient:
            raise row
