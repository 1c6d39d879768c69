"""brat's standoff files, with SemEval-2019's unannotated zones and GeoNames notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from onoma.document import Document, Entity, Place, Span
from onoma.errors import InputError, Source
from onoma.formats.faults import Origin
from onoma.formats.inputs import brat_partner
from onoma.formats.offsets import covered_text, in_order, same_words
from onoma.formats.streams import Input, opened

_SPAN = re.compile(r"(T\S*)[\t ]+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:[\t ](.*))?")
_NOTE = re.compile(r"#\S*\tAnnotatorNotes (T\S*)(?:\t(.*))?")
_ANNOTATION = re.compile(r"(?:[TRENAM#]\d\S*|[*#])\t")
_GEONAMES_ID = re.compile(r"<geoID>\s*(\d+)", re.IGNORECASE)
_COORDINATES = re.compile(r"<latlo?ng>\s*(-?\d+\.?\d*)\s*[, ]\s*(-?\d+\.?\d*)\s*<", re.IGNORECASE)
_PLACE_NOTE = re.compile(r"<(?:geoID|latlo?ng)>", re.IGNORECASE)
ZONE_LABEL = "Protein"


@dataclass(slots=True)
class _Mention:
    id: str
    label: str
    fragments: list[Span]
    quoted: str | None
    line: int
    notes: list[str] = field(default_factory=list)


def read_brat(file: Input) -> Iterator[Document]:
    partner = file.path and brat_partner(file.path)
    if not partner:
        raise InputError("brat needs a .txt and an .ann file of the same name.", Source(file.name))
    name = str(Path(file.name).with_suffix(partner.suffix))
    with opened(partner, file.options, name) as other:
        text_file, labels = (other, file) if file.suffix == ".ann" else (file, other)
        text = text_file.text()
        mentions, others = _parse(labels)
    zones, mentions = _zones(mentions, len(text))
    # Relations, events and attributes name their spans by id.
    entities = [_entity(mention, text, labels.name, bool(others)) for mention in mentions]
    lines = {(e.start, e.end, e.label): m.line for e, m in zip(entities, mentions, strict=True)}
    yield Document(
        text,
        tuple(in_order(entities)),
        file.stem,
        {"brat": others} if others else {},
        unannotated=zones,
        geocoded=any(_PLACE_NOTE.search(note) for each in mentions for note in each.notes),
        source=Origin(labels.name, None, lines),
    )


def _parse(file: Input) -> tuple[list[_Mention], list[str]]:
    """The spans with their notes, and every other annotation as it stands."""
    mentions: list[_Mention] = []
    notes, others = [], []
    last: _Mention | None = None
    for number, line in enumerate(re.split(r"\r\n?|\n", file.text().removeprefix("\ufeff")), 1):
        if span := _SPAN.fullmatch(line):
            edges = list(map(int, re.split("[ ;]", span[3])))
            fragments = list(zip(edges[::2], edges[1::2], strict=True))
            mentions.append(last := _Mention(span[1], span[2], fragments, span[4], number))
        elif note := _NOTE.fullmatch(line):
            notes.append((note[1], (note[2] or "").strip(), line))
        elif _ANNOTATION.match(line) and line[0] != "T":
            others.append(line)
        elif last and last.quoted is not None and not re.match(r"T\d+\s", line):
            last.quoted += f"\n{line}"  # a span's text that runs on
        elif line.strip() and not (notes and not re.match(r"T\d+\s", line)):
            raise InputError(
                f"{line!r:.80} is not a brat annotation. A span is an id, a tab, a label with "
                "two offsets, a tab and the text: T1\\tLOC 0 4\\tOslo.",
                Source(file.name, number),
            )
        if not span and _ANNOTATION.match(line):
            last = None
    by_id = {mention.id: mention for mention in mentions}
    for target, text, line in notes:
        if target in by_id:
            by_id[target].notes.append(text)
        else:
            others.append(line)
    return mentions, others


def _zones(mentions: list[_Mention], length: int) -> tuple[tuple[Span, ...], list[_Mention]]:
    """Pair BEGIN with END in file order: the corpus has mistyped offsets and a reversed pair."""
    markers: list[_Mention] = []
    rest: list[_Mention] = []
    for mention in mentions:
        is_marker = mention.label == ZONE_LABEL and mention.notes[:1] in (["BEGIN"], ["END"])
        (markers if is_marker else rest).append(mention)
    zones = []
    begins, ends = ([m for m in markers if m.notes[0] == word] for word in ("BEGIN", "END"))
    for begin, end in zip(begins, ends, strict=False):
        first, last = sorted((begin, end), key=lambda marker: marker.fragments[-1][1])
        zones.append((min(first.fragments[0][0], length), min(last.fragments[-1][1], length)))
    return tuple(zones), rest


def _entity(mention: _Mention, text: str, file: str, keep_id: bool) -> Entity:
    fragments = mention.fragments
    start, end = min(start for start, _ in fragments), max(end for _, end in fragments)
    quoted = (mention.quoted or "").strip() or None
    joined = " ".join(text[first:last] for first, last in fragments)
    if quoted and same_words(quoted, joined):
        quoted = None
    covered, misquoted = covered_text(text, start, end, quoted, Source(file, mention.line))
    extra: dict[str, Any] = dict(misquoted)
    if not same_words(covered, joined):
        extra["fragments"] = [list(fragment) for fragment in fragments]
    if keep_id:
        extra["brat_id"] = mention.id
    if notes := [note for note in mention.notes if note and not _PLACE_NOTE.search(note)]:
        extra["note"] = " ".join(notes)
    return Entity(start, end, mention.label, covered, None, _place(" ".join(mention.notes)), extra)


def _place(note: str) -> Place | None:
    id_, point = _GEONAMES_ID.search(note), _COORDINATES.search(note)
    lat, lon = map(float, point.groups()) if point else (None, None)
    if lat is not None and lon is not None and (abs(lat) > 90 or abs(lon) > 180):
        lat = lon = None
    return Place(int(id_[1]) if id_ else None, None, lat, lon) if id_ or lat is not None else None
