"""JSON Lines, and JSON files that hold a list of records."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.formats.options import ReadOptions
from onoma.formats.record_reading import from_record
from onoma.formats.records import Record, json_bytes
from onoma.formats.streams import Input, undecodable

# Not strict: people paste tabs into strings.
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_BLOCK_BYTES = 100_000
MAX_LINE_BYTES = 128 << 20


class JsonLines(NamedTuple):
    """Whole lines of UTF-8 not yet parsed, so that a worker process can do that.

    `stored` is about how many bytes they take in their file, for a progress bar.
    """

    data: bytes
    source: Source
    options: ReadOptions
    stored: int

    @property
    def size(self) -> int:
        return len(self.data)

    def parse(self) -> Iterator[Document | InputError]:
        file, options = self.source.file, self.options
        for number, line in enumerate(self.data.splitlines(), self.source.line or 1):
            source = Source(file, number)
            try:
                # Files joined with cat have a byte-order mark in the middle.
                if not (text := line.decode().strip(" \t\ufeff")):
                    continue
                record, end = _DECODER.raw_decode(text)
                if text[end:] not in ("", ","):
                    raise json.JSONDecodeError("Extra data", text, end)
            except UnicodeError:
                yield undecodable(source, options.encoding)
            except (ValueError, RecursionError) as error:
                yield _not_json(error, source)
            else:
                yield record_or_error(record, source, options)


def read_json_lines(file: Input) -> Iterator[JsonLines | InputError]:
    """A file is cut the same way on every run; a pipe gives what it has so far."""
    stream = file.utf8_stream()
    read = stream.read if file.path else stream.read1
    number, position = 1, 0
    while data := read(_BLOCK_BYTES):
        if not data.endswith(b"\n"):
            data += stream.readline(MAX_LINE_BYTES)
        too_long = len(data) > MAX_LINE_BYTES and not data.endswith(b"\n")
        if too_long:
            data = data[: data.rfind(b"\n") + 1]
        before, position = position, file.bytes_read
        yield JsonLines(data, Source(file.name, number), file.options, position - before)
        number += len(data.splitlines()) if b"\r" in data else data.count(b"\n")
        if too_long:
            problem = f"this line is over the limit of {MAX_LINE_BYTES >> 20} MB. Split its text."
            yield InputError(problem, Source(file.name, number))
            while (rest := stream.readline(_BLOCK_BYTES)) and not rest.endswith(b"\n"):
                pass
            number += 1


def read_json(file: Input) -> Iterator[Document | InputError]:
    """Read a list of records, or records laid out over several lines, keeping each one's line."""
    text = "".join(file.lines()).rstrip()
    at, end = len(text) - len(text.lstrip()), len(text)
    if text.startswith("[", at):
        if not text.endswith("]"):
            raise InputError("the JSON list never ends: the file is cut short.", Source(file.name))
        at, end = at + 1, end - 1
    line, counted = 1, 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and (at := gap.end()) < end:
        line, counted = line + text.count("\n", counted, at), at
        try:
            record, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise _not_json(error, Source(file.name, getattr(error, "lineno", line))) from None
        yield record_or_error(record, Source(file.name, line), file.options)


def record_or_error(record: Any, source: Source, options: ReadOptions) -> Document | InputError:
    try:
        return from_record(record, source, options)
    except InputError as error:
        return error


def write_json(records: Iterable[Record], stream: IO[bytes]) -> None:
    stream.write(b"[")
    for count, record in enumerate(records):
        stream.write((b",\n" if count else b"\n") + json_bytes(record))
    stream.write(b"\n]\n")


def _not_json(error: Exception, source: Source) -> InputError:
    cause = str(error)
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')} at character {error.colno}"
    return InputError(
        f'this is not valid JSON ({cause}). A record looks like {{"text": "..."}}.',
        source,
    )
