"""GloVe, word2vec and fastText text files: a word and its numbers on each line."""

import codecs
import re
from contextlib import suppress
from typing import IO

import numpy as np
from numpy.typing import NDArray

from onoma.errors import InputError, Source

# The number of vectors and their size. GloVe files go without.
HEADER = re.compile(rb"(\d{1,10})[ \t]+(\d{1,6})[ \t\r]*\n")

_NUMBER = re.compile(rb"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_BATCH_BYTES = 1 << 20
_REMEDY = "Each line must be UTF-8, with a word and then its numbers, separated by spaces."


def read(stream: IO[bytes], source: Source) -> tuple[list[bytes], NDArray[np.float32]]:
    lines, number = [stream.readline(_BATCH_BYTES).removeprefix(codecs.BOM_UTF8)], 1
    while lines[0].isspace():
        lines, number = [stream.readline(_BATCH_BYTES)], number + 1
    if not lines[0]:
        return [], np.empty((0, 0), np.float32)
    if re.search(rb"\d[ \t]*\r\S", lines[0]):
        raise InputError(
            "lines end in a bare carriage return. Save the file with LF or CRLF line ends.",
            Source(source.file, number),
        )
    header = HEADER.fullmatch(lines[0])
    size = int(header[2]) if header else count_numbers(lines[0])
    if not size:
        start = lines[0][:40].decode(errors="replace")
        raise InputError(f"{start!r} is not a vector. {_REMEDY}", Source(source.file, number))
    if header:
        lines, number = stream.readlines(_BATCH_BYTES), number + 1
    keys: list[bytes] = []
    # This grows in place, where joining the batches would hold the table twice.
    values = bytearray()
    while lines:
        new_keys, table = _parse_plain(lines, size) or _parse_each(lines, size, source, number)
        keys += new_keys
        values += table.tobytes()
        lines, number = stream.readlines(_BATCH_BYTES), number + len(lines)
    if header and int(header[1]) != len(keys):
        raise InputError(
            f"the header promises {int(header[1]):,} vectors, but {len(keys):,} follow. "
            "Fetch the file again, or correct the header if you edited it.",
            Source(source.file, 1),
        )
    return keys, np.frombuffer(values, np.float32).reshape(len(keys), size)


def count_numbers(line: bytes) -> int:
    """How many numbers end the line, after at least one word."""
    fields = line.split()[:0:-1]
    return next((n for n, field in enumerate(fields) if not _NUMBER.fullmatch(field)), len(fields))


def _parse_plain(lines: list[bytes], size: int) -> tuple[list[bytes], NDArray[np.float32]] | None:
    """Hand all the numbers to NumPy's parser at once. None if any line needs a closer look."""
    keys, _, numbers = zip(*(line.partition(b" ") for line in lines), strict=True)
    if not numbers[0].strip():
        return None
    with suppress(ValueError):
        table = np.loadtxt(numbers, np.float32, comments=None, ndmin=2, encoding="ascii")
        if table.shape == (len(lines), size) and np.isfinite(table).all():
            return [key.rstrip(b"\t") for key in keys], table
    return None


def _parse_each(
    lines: list[bytes], size: int, source: Source, first_number: int
) -> tuple[list[bytes], NDArray[np.float32]]:
    """Allow for blank lines, tabs and keys with spaces in them, and find the line at fault."""
    keys, vectors = [], []
    for number, line in enumerate(lines, first_number):
        if line.isspace():
            continue
        # Only ASCII white space splits bytes, so U+00A0 and U+0085 stay in their keys.
        key, *fields = line.rsplit(None, size)
        if len(fields) < size and line[:1].isspace():
            key, fields = b"", [key, *fields]
        try:
            vectors.append(_vector(key, fields, size))
        except ValueError as error:
            raise InputError(f"{error}. {_REMEDY}", Source(source.file, number)) from None
        keys.append(key)
    return keys, np.array(vectors, np.float32)


def _vector(key: bytes, fields: list[bytes], size: int) -> NDArray[np.float32]:
    found = len(fields) + count_numbers(key)
    if found != size:
        raise ValueError(f"found {found} numbers after the word, where vectors have {size}")
    with suppress(ValueError), np.errstate(over="ignore"):
        vector = np.array(list(map(float, fields)), np.float32)
        if np.isfinite(vector).all():
            return vector
    odd = next((f for f in fields if not _NUMBER.fullmatch(f) or not abs(float(f)) < 1e38), key)
    raise ValueError(f"{odd[:40].decode(errors='replace')!r} is not a finite number")
