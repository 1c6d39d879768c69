"""Which reader a source of vectors needs, and the checks that all of them share."""

import bz2
import gzip
import logging
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onoma.errors import InputError, Source
from onoma.features.ngrams import Ngrams
from onoma.features.vector_formats import binary, spacy_model, text
from onoma.files import StrPath

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_HEAD_BYTES = 1 << 16


def read_any(
    name: StrPath,
) -> tuple[list[str], NDArray[np.intp], NDArray[np.float32], Ngrams | None]:
    path = Path(name).expanduser()
    source = Source(str(name))
    if path.is_dir() or not path.exists():
        return *spacy_model.read(path), None
    try:
        raw_keys, table, ngrams = _read_file(path, source)
    except (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        raise InputError(f"cannot be read ({error}). Fetch the file again.", source) from None
    if not table.size:
        raise InputError("holds no vectors. Give a GloVe, word2vec or fastText file.", source)
    keys = _decode(raw_keys, source)
    finite = np.isfinite(table.sum(axis=1))
    if not finite.all():
        raise InputError(
            f"the vector of {keys[finite.argmin()]!r} holds NaN or infinity. "
            "Fetch or train the vectors again.",
            source,
        )
    return keys, np.arange(len(keys)), table, ngrams


def _read_file(
    path: Path, source: Source
) -> tuple[list[bytes], NDArray[np.float32], Ngrams | None]:
    with _open(path, source) as stream:
        head = stream.read(_HEAD_BYTES)
        stream.seek(0)
        if binary.is_fasttext(head):
            return binary.read_fasttext(stream, source)
        if binary.is_word2vec(head):
            return *binary.read_word2vec(stream, source), None
        return *text.read(stream, source), None


@contextmanager
def _open(path: Path, source: Source) -> Iterator[Any]:
    if path.suffix.lower() != ".zip":
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            yield stream
        return
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        if len(names) != 1:
            raise InputError(
                f"holds {len(names)} files ({', '.join(names[:5])}). Unpack the one you want.",
                source,
            )
        with archive.open(names[0]) as stream:
            yield stream


def _decode(raw_keys: list[bytes], source: Source) -> list[str]:
    # word2vec cuts long words in the middle of a character, so published files hold a few of these.
    keys = [key.decode(errors="replace") for key in raw_keys]
    broken = [k for k, raw in zip(keys, raw_keys, strict=True) if "�" in k and k.encode() != raw]
    if broken:
        logging.getLogger("onoma").warning(
            f"{source}: {len(broken):,} of {len(keys):,} words are not UTF-8 and will match "
            f"nothing, such as {broken[0]!r}. If you need them, save the file as UTF-8."
        )
    return keys
