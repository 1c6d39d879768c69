"""Documents as brat's standoff files."""

import re
from collections.abc import Iterable
from pathlib import Path

from onoma.document import Document, Entity, Place, Span
from onoma.errors import InputError, Source
from onoma.files import atomically
from onoma.formats.brat import ZONE_LABEL
from onoma.formats.inputs import is_not_data

_LINE_OF_TEXT = re.compile(r"[^\r\n\v\f\x1c-\x1e\x85\u2028\u2029]+")


def write_brat(documents: Iterable[Document], target: Path) -> None:
    """A folder of pairs of files, or one pair if `target` names an .ann file."""
    if target.suffix.lower() != ".ann":
        # Annotators edit these folders in place, so one with files in it is never replaced.
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(
                "this exists already. Name a new or empty folder.", Source(str(target))
            )
        with atomically(target.resolve()) as draft:
            _write_folder(documents, draft)
        return
    documents = iter(documents)
    document, text_path = next(documents, None), target.with_suffix(".txt")
    if document is None or next(documents, None) is not None:
        problem = "an .ann file holds exactly one document. End the name with / for a brat folder."
        raise InputError(problem, Source(str(target)))
    text, labels = _pair(document)
    if text_path.exists() and text_path.read_bytes() != text:
        raise InputError("this holds another text. Choose another name.", Source(str(text_path)))
    if not text_path.exists():
        with atomically(text_path) as draft:
            draft.write_bytes(text)
    with atomically(target) as draft:
        draft.write_bytes(labels)


def _write_folder(documents: Iterable[Document], folder: Path) -> None:
    """Write a pair of files for each document, and the configuration that lists the labels."""
    folder.mkdir()
    taken: set[str] = set()
    labels: set[str] = set()
    for number, document in enumerate(documents, 1):
        name = _file_name(document.id) or f"{number:06}"
        while name.lower() in taken or is_not_data(Path(f"{name}.ann").name):
            name += f"-{number}"
        taken.add(name.lower())
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for suffix, content in zip((".txt", ".ann"), _pair(document), strict=True):
            (folder / f"{name}{suffix}").write_bytes(content)
        labels.update(_label(entity) for entity in document.entities)
        labels.update([ZONE_LABEL] if document.unannotated else [])
    sections = ["[entities]", *sorted(labels), "[relations]", "[events]", "[attributes]", ""]
    (folder / "annotation.conf").write_bytes("\n".join(sections).encode(errors="replace"))


def _pair(document: Document) -> tuple[bytes, bytes]:
    """The contents of a document's .txt and .ann files."""
    text, lines = document.text, []
    given = [str(entity.extra.get("brat_id", "")) for entity in document.entities]
    others = document.extra.get("brat")
    # Relations are about the spans that they came with, which tagging replaces.
    keep = isinstance(others, list) and all(re.fullmatch(r"T\d+", id_) for id_ in given) and given
    others = [str(line) for line in others] if keep and others else []
    numbers = re.findall(r"(?m)^[T#](\d+)", "\n".join(given + others)) if keep else []
    number = max(map(int, numbers), default=0)

    def add(id_: str | None, label: str, fragments: Iterable[Span], notes: list[str]) -> None:
        nonlocal number
        number += 1
        id_ = id_ or f"T{number}"
        spans = list(fragments)
        # brat's spans cannot hold a line break, so they are cut at each one.
        parts = [m.span() for span in spans for m in _LINE_OF_TEXT.finditer(text, *span)] or spans
        offsets = ";".join(f"{start} {end}" for start, end in parts)
        quoted = " ".join(text[start:end] for start, end in parts)
        lines.append(f"{id_}\t{label} {offsets}\t{' '.join(_LINE_OF_TEXT.findall(quoted))}")
        for count, note in enumerate(notes):
            number += count
            lines.append(f"#{number}\tAnnotatorNotes {id_}\t{' '.join(note.split())}")

    for entity, id_ in zip(document.entities, given, strict=True):
        fragments = entity.extra.get("fragments") or [(entity.start, entity.end)]
        add(id_ if keep else None, _label(entity), fragments, _notes(entity, document.geocoded))
    for start, end in document.unannotated:
        if start < end:
            add(None, ZONE_LABEL, [(start, start + 1)], ["BEGIN"])
            add(None, ZONE_LABEL, [(end - 1, end)], ["END"])
    labels = "".join(f"{line}\n" for line in lines + others)
    return text.encode(errors="surrogatepass"), labels.encode(errors="surrogatepass")


def _file_name(id_: object) -> str:
    """An id is a user's text: it may name a subfolder, but no place outside the folder."""
    name = "" if id_ is None else str(id_)
    parent, _, last = name.rpartition("/")
    if re.fullmatch(r"[^\W_][\w-]{0,49}(/[^\W_][\w-]{0,49}){0,3}", parent) and (
        last := _file_name(last)
    ):
        return f"{parent}/{last}"
    return re.sub(r"[^\w .-]", "_", name).lstrip(".").encode()[:200].decode(errors="ignore")


def _label(entity: Entity) -> str:
    return "_".join(entity.label.split())


def _notes(entity: Entity, geocoded: bool) -> list[str]:
    notes = [str(entity.extra["note"])] if "note" in entity.extra else []
    if entity.place or geocoded:
        place = entity.place or Place(None)
        point = "NA" if place.lat is None else f"{place.lat!r}, {place.lon!r}"
        notes.append(f"<latlng>{point}</latlng><geoID>{place.geonames_id or 'NA'}</geoID>")
    return notes
