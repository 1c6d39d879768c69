"""An output's format, as pieces that can be made apart and laid end to end.

A piece of JSON Lines is final, and compressed on its own: gzip, bzip2, xz and zstd all read joined
streams as one. For any other format a piece is pickled documents, and the writer runs at the end.
"""

import io
import pickle
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from onoma.document import Document
from onoma.errors import InputError
from onoma.formats.streams import through_compression
from onoma.formats.writing import line_encoder, write


@dataclass(frozen=True, slots=True)
class Output:
    """`name` decides the compression."""

    name: str
    format: str
    places: bool

    @property
    def in_lines(self) -> bool:
        return line_encoder(self.format) is not None

    def piece(self, documents: list[Document]) -> bytes:
        encode = line_encoder(self.format)
        if encode is None:
            return pickle.dumps([replace(d, layout=None) if d.layout else d for d in documents])
        buffer = _KeptOpen()
        with through_compression(buffer, self.name, "wb") as stream:
            stream.write(b"".join(map(encode, documents)))
        return buffer.getvalue()

    def join(self, spools: list[Path], path: Path, failures: Iterable[InputError]) -> None:
        """Make the output from files of pieces. A lone file of final pieces is moved there."""
        if not self.in_lines:
            self.write(_unpickled(spools), path, failures)
        elif not any(spool.stat().st_size for spool in spools):
            path.write_bytes(self.piece([]))
        elif len(spools) == 1:
            spools[0].replace(path)
        else:
            concatenate(spools, path)

    def write(
        self, documents: Iterable[Document], path: Path, failures: Iterable[InputError]
    ) -> None:
        write(documents, path, format=self.format, failures=failures if self.places else None)


def concatenate(parts: list[Path], path: Path) -> None:
    with path.open("wb") as whole:
        for part in parts:
            with part.open("rb") as stream:
                shutil.copyfileobj(stream, whole)


def _unpickled(spools: list[Path]) -> Iterator[Document]:
    for spool in spools:
        with spool.open("rb") as pieces:
            while pieces.peek(1):
                yield from pickle.load(pieces)


class _KeptOpen(io.BytesIO):
    """Some compressors close the stream under them."""

    def close(self) -> None:
        pass
