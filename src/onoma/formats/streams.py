"""An open input, compressed or not, as bytes, lines or text."""

import codecs
import io
import sys
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib import import_module
from itertools import accumulate, chain, islice
from lzma import LZMAError
from pathlib import Path, PurePath
from typing import IO, Any

from onoma.errors import InputError, Source, require_extra
from onoma.formats.options import ReadOptions

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": "zstd"}
HEAD_BYTES = 1 << 16


def without_compression(name: str | PurePath) -> PurePath:
    path = PurePath(name)
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


def suffix_of(name: str | PurePath) -> str:
    """The extension that names the format: ".jsonl" for "a.JSONL.gz"."""
    return without_compression(name).suffix.lower()


def through_compression(stream: IO[bytes], name: str | PurePath, mode: str) -> Any:
    """Wrap a stream in the compression that a file's name asks for, if any."""
    library = COMPRESSIONS.get(PurePath(name).suffix.lower())
    if library is None:
        return stream
    if library == "zstd":
        require_extra("parquet", "pyarrow")
        import pyarrow

        if mode == "rb":
            return io.BufferedReader(pyarrow.CompressedInputStream(stream, "zstd"))
        return pyarrow.CompressedOutputStream(stream, "zstd")
    if library == "gzip":
        # Without a name and a time in its header, equal content gives equal bytes.
        return import_module("gzip").GzipFile("", mode, 6, stream, mtime=0)
    return import_module(library).open(stream, mode)


@dataclass(slots=True)
class Input:
    """`name` is for messages, and `stem` is the id of a document that has no other."""

    name: str
    stem: str | None
    path: Path | None
    stream: io.BufferedReader
    options: ReadOptions
    raw: IO[bytes] | None = None

    @property
    def bytes_read(self) -> int:
        """Of the file as it is stored, which may be compressed. Always 0 for a pipe."""
        return self.raw.tell() if self.raw and self.raw.seekable() else 0

    @property
    def suffix(self) -> str:
        return suffix_of(self.path) if self.path else ""

    def head(self, first_line_only: bool = False) -> str:
        """Look at the start without using it up. Works on pipes too."""
        data = (self.stream.readline if first_line_only else self.stream.read)(HEAD_BYTES)
        self.stream = io.BufferedReader(_Rewound(data, self.stream.read1), HEAD_BYTES)
        return data.decode(self.options.encoding, "replace").removeprefix("\ufeff")

    def utf8_stream(self) -> io.BufferedReader:
        if self.options.encoding == "utf-8":
            return self.stream
        recoded = codecs.EncodedFile(self.stream, "utf-8", self.options.encoding)
        return io.BufferedReader(_Rewound(b"", recoded.read))

    def lines(self) -> Iterator[str]:
        """With their ends as they are."""
        return chain.from_iterable(self._batches_of_lines())

    def _batches_of_lines(self) -> Iterator[list[str]]:
        encoding = "utf-8-sig" if self.options.encoding == "utf-8" else self.options.encoding
        # Bad bytes are let in and caught here, where the line is known.
        lines = io.TextIOWrapper(self.stream, encoding, "surrogateescape", newline="")
        # A pipe's writer may wait for our answer to each line.
        size = HEAD_BYTES if self.path and self.path.is_file() else 0
        done = 0
        while batch := lines.readlines(size) if size else list(islice(lines, 1)):
            try:
                "".join(batch).encode()
            except UnicodeEncodeError as error:
                sound = bisect_right(list(accumulate(map(len, batch))), error.start)
                yield batch[:sound]
                source = Source(self.name, done + sound + 1)
                raise undecodable(source, self.options.encoding) from None
            yield batch
            done += len(batch)

    def text(self) -> str:
        """All of it, unaltered: offsets count every CR and the byte-order mark."""
        data = self.stream.read()
        try:
            return data.decode(self.options.encoding, "surrogatepass")
        except UnicodeDecodeError as error:
            source = Source(self.name, data.count(b"\n", 0, error.start) + 1)
            raise undecodable(source, self.options.encoding) from None


@contextmanager
def opened(
    path: Path | None, options: ReadOptions, name: str | None = None, stem: str | None = None
) -> Iterator[Input]:
    """Open a file, or standard input for None."""
    name = name or (str(path) if path else "standard input")
    try:
        with ExitStack() as stack:
            raw = None
            if path is None:
                # Our own buffer, so that closing it leaves standard input open.
                stream: Any = sys.stdin.buffer
                stream = io.BufferedReader(_Rewound(b"", stream.read1), HEAD_BYTES)
            else:
                raw = stack.enter_context(path.open("rb", HEAD_BYTES))
                stream = stack.enter_context(through_compression(raw, path, "rb"))
            yield Input(name, stem, path, stream, options, raw)
    except UnicodeError:
        raise undecodable(Source(name), options.encoding) from None
    except (OSError, EOFError, LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise InputError(f"cannot be read: {cause}.", Source(name)) from None


def undecodable(source: Source, encoding: str) -> InputError:
    return InputError(
        f"this is not {encoding.upper()} text. Save it as UTF-8, or name its encoding: "
        "--encoding cp1252 (Western Windows), cp1250 (Hungarian Windows) or utf-16.",
        source,
    )


class _Rewound(io.RawIOBase):
    """Bytes already taken from a stream, and then the rest of it."""

    def __init__(self, head: bytes, read_more: Callable[[int], bytes]) -> None:
        self._waiting, self._read_more = head, read_more

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._waiting or self._read_more(len(buffer))
        count = min(len(data), len(buffer))
        buffer[:count], self._waiting = data[:count], data[count:]
        return count
