"""Tag strings to labelled token spans and back, in every scheme."""

import re
from collections.abc import Iterable, Sequence
from sys import intern
from typing import Literal, NamedTuple

Scheme = Literal["IO", "IOB1", "BIO", "BIOES", "BILOU"]

TAG = re.compile(r"O|[BIESLU](?:-\S.*)?")
_OPENS = frozenset("BSU")
_CLOSES = frozenset("ELSU")


class Chunk(NamedTuple):
    """A label over tokens `start` to `end`, exclusive."""

    start: int
    end: int
    label: str


def chunks_from_tags(tags: Sequence[str]) -> list[Chunk]:
    """Read tags of any scheme. As in conlleval, a tag that continues nothing opens a chunk."""
    chunks = []
    start, end, label, is_open = 0, 0, "", False
    for index, tag in enumerate(tags):
        if tag == "O":
            continue
        if not (is_open and index == end and tag[0] not in _OPENS and tag[2:] == label):
            if end:
                chunks.append(Chunk(start, end, label))
            start, label = index, intern(tag[2:])
        end, is_open = index + 1, tag[0] not in _CLOSES
    if end:
        chunks.append(Chunk(start, end, label))
    return chunks


def tags_from_chunks(chunks: Iterable[Chunk], length: int, scheme: Scheme) -> list[str]:
    """Encode ordered chunks that do not overlap. IO cannot keep like neighbours apart."""
    tags = ["O"] * length
    for start, end, label in chunks:
        tags[start:end] = [f"I-{label}"] * (end - start)
        if scheme == "IO":
            continue
        if scheme != "IOB1" or (start > 0 and tags[start - 1][1:] == f"-{label}"):
            tags[start] = f"B-{label}"
        if scheme in ("BIOES", "BILOU"):
            last, single = "ES" if scheme == "BIOES" else "LU"
            tags[end - 1] = f"{last if end - start > 1 else single}-{label}"
    return tags


def well_formed_chunks(tags: Sequence[str], scheme: Scheme) -> list[Chunk]:
    """Read only the chunks that `scheme` would write just as they stand."""
    chunks = chunks_from_tags(tags)
    proper = tags_from_chunks(chunks, len(tags), scheme)
    return [c for c in chunks if list(tags[c.start : c.end]) == proper[c.start : c.end]]


def recognise_scheme(sentences: Iterable[Sequence[str]]) -> Scheme:
    """Name the scheme that a column of tags follows, forgiving a few ill-formed ones."""
    prefixes: set[str] = set()
    # Only BIO opens an isolated chunk with B, and only IOB1 and IO with I.
    lead_of_b = 0
    for tags in sentences:
        prefixes.update(tag[0] for tag in set(tags))
        for start, _, label in chunks_from_tags(tags):
            if start == 0 or tags[start - 1][2:] != label:
                lead_of_b += 1 if tags[start][0] == "B" else -1
    if prefixes & {"L", "U"}:
        return "BILOU"
    if prefixes & {"E", "S"}:
        return "BIOES"
    if "I" in prefixes and "B" not in prefixes:
        return "IO"
    return "BIO" if lead_of_b >= 0 else "IOB1"
