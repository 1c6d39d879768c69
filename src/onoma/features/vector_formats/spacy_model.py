"""A spaCy model's vectors, read from its files so that spaCy need not be installed."""

import importlib.util
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onoma.errors import InputError, Source, require_extra

# spaCy numbers its own symbols and does not store their text. These are ordinary words too.
_SYMBOLS = {
    64: "ID", 101: "X", 401: "agent", 405: "aux", 407: "cc", 411: "cop", 415: "det", 423: "mark",
    424: "meta", 432: "number", 441: "possessive", 443: "prep", 449: "root", 456: "_",
}  # fmt: skip
_MURMUR = 0xC6A4A7935BD1E995
_SEED = 1


def read(model: Path) -> tuple[list[str], NDArray[np.intp], NDArray[np.float32]]:
    """Keys come in the order of their rows, which need not be that of frequency."""
    folder = _vocabulary_folder(model)
    require_extra("train", "msgpack")
    import msgpack

    source = Source(str(model))
    try:
        table = np.load(folder / "vectors", mmap_mode="c", allow_pickle=False)
        row_of = msgpack.unpackb((folder / "key2row").read_bytes(), strict_map_key=False)
        strings = json.loads((folder / "strings.json").read_bytes())
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"is damaged ({error}). Install the model again.", source) from None
    named = [*zip(string_hashes(strings), strings, strict=True), *_SYMBOLS.items()]
    keys = [string for key, string in named if key in row_of]
    rows = np.array([row_of[key] for key, _ in named if key in row_of], np.intp)
    if not keys:
        raise InputError(
            "this spaCy model has no table of word vectors. Those of the _md and _lg models can "
            "be read, but not floret vectors.",
            source,
        )
    if table.ndim != 2 or rows.max() >= len(table):
        raise InputError("has fewer vectors than words. Install the model again.", source)
    order = rows.argsort(kind="stable")
    return [keys[at] for at in order.tolist()], rows[order], np.asarray(table, np.float32)


def _vocabulary_folder(model: Path) -> Path:
    homes = [model]
    if not model.is_dir():
        # Finding a top-level package does not run it.
        package = importlib.util.find_spec(str(model)) if str(model).isidentifier() else None
        homes = [Path(home) for home in (package and package.submodule_search_locations) or ()]
    for home in homes:
        for pattern in ("key2row", "vocab/key2row", "*/vocab/key2row"):
            if found := sorted(home.glob(pattern)):
                return found[0].parent
    problem = "is not a spaCy model" if homes else "there is no such file or installed spaCy model"
    raise InputError(
        f"{problem}. Give a GloVe, word2vec or fastText file, or a spaCy model's folder or name.",
        Source(str(model)),
    )


def string_hashes(strings: list[str]) -> list[int]:
    """spaCy's keys: MurmurHash64A, computed at once for all the strings of each length."""
    encoded = [string.encode(errors="surrogatepass") for string in strings]
    by_length = defaultdict(list)
    for at, string in enumerate(encoded):
        by_length[len(string)].append(at)
    hashes = np.empty(len(strings), np.uint64)
    for length, members in by_length.items():
        # The last block holds the odd bytes, if there are any.
        padded = np.array([encoded[at] for at in members], f"S{length // 8 * 8 + 8}")
        *blocks, tail = padded.view("<u8").reshape(len(members), -1).T
        state = np.full(len(members), _SEED ^ (length * _MURMUR % 2**64), np.uint64)
        for block in blocks:
            state = (state ^ _fold(block * _MURMUR) * _MURMUR) * _MURMUR
        if length % 8:
            state = (state ^ tail) * _MURMUR
        hashes[members] = _fold(_fold(state) * _MURMUR)
    return list(hashes.tolist())


def _fold(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return values ^ (values >> np.uint64(47))
