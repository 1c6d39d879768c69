"""The rows of a CSV or TSV file, and which of them is the header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from onoma.errors import InputError, Source

_DELIMITERS = (",", ";", "\t", "|")
# For a table of one column, whose commas belong to the text.
_NO_DELIMITER = "\x1f"
_TITLE_ROWS = 30
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


class Dialect(NamedTuple):
    delimiter: str
    padded: bool = False


class Header(NamedTuple):
    dialect: Dialect
    line: int
    cells: list[str]


def rows(
    lines: Iterable[str], dialect: Dialect, file: str
) -> Iterator[tuple[int, list[str] | InputError]]:
    """Each row with its first line. A stray quote spoils its own line and no other."""
    csv.field_size_limit(2**31 - 1)
    source = iter(lines)
    taken: list[str] = []
    again: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.pop() if again else next(source, None)) is not None:
            taken.append(line)
            yield line

    number = 1
    while True:
        delimiter, padded = dialect
        try:
            for row in csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=padded, strict=True
            ):
                yield number, row
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            if delimiter in ("\t", _NO_DELIMITER):  # often written with no quoting at all
                yield number, taken[0].rstrip("\r\n").split(delimiter)
            else:
                problem = "a quoted cell does not end properly. Double each quote inside a cell."
                yield number, InputError(problem, Source(file, number))
            again += reversed(taken[1:])
            number += 1
            taken.clear()


def find_header(head: Sequence[str], names: Sequence[str], tabs: bool) -> Header | None:
    """The first row with one of `names` as a cell. Only titles and notes may stand above it."""
    found = []
    usual = usual_dialect(head, tabs)[0].delimiter
    for delimiter in _delimiters(head, tabs):
        widest = 0
        for line, row in islice(_good_rows(head, Dialect(delimiter, True)), _TITLE_ROWS):
            cells = [cell.strip() for cell in row]
            filled = sum(map(bool, cells))
            if any(cell.lower() in names for cell in cells):
                # Otherwise this is a row of data that happens to hold the word.
                if not widest or (delimiter == usual and widest < max(filled, 2)):
                    padded = f"{delimiter} " in head[line - 1] and delimiter != "\t"
                    dialect = Dialect(delimiter if len(row) > 1 else _NO_DELIMITER, padded)
                    found.append(Header(dialect, line, cells))
                break
            widest = max(widest, 0 if _EXCEL_HINT.fullmatch(head[line - 1]) else filled)
    return min(found, key=lambda header: (header.line, -len(header.cells)), default=None)


def usual_dialect(head: Sequence[str], tabs: bool) -> tuple[Dialect, list[str]]:
    """Without a known header: the delimiter that divides most rows alike, and the first of them."""

    def judge(delimiter: str) -> tuple[int, Dialect, list[str]]:
        table = [row for _, row in _good_rows(head, Dialect(delimiter)) if any(row)]
        width, count = (Counter(map(len, table)).most_common(1) or [(0, 0)])[0]
        first = next((row for row in table if len(row) == width), [])
        return count * (width > 1), Dialect(delimiter), first

    return max(map(judge, _delimiters(head, tabs)), key=lambda judged: judged[0])[1:]


def _delimiters(head: Sequence[str], tabs: bool) -> list[str]:
    if head and (hint := _EXCEL_HINT.fullmatch(head[0])) and hint[1] in _DELIMITERS:
        return [hint[1]]
    return sorted(_DELIMITERS, key=lambda delimiter: not (tabs and delimiter == "\t"))


def _good_rows(head: Sequence[str], dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    return ((line, row) for line, row in rows(head, dialect, "") if isinstance(row, list))
