"""One format into another, with an account of what did not fit."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.files import StrPath
from onoma.formats.checking import is_unlabelled
from onoma.formats.inputs import Inputs, refuse_to_overwrite
from onoma.formats.losses import Inventory, Loss
from onoma.formats.output_names import check_output, is_stream
from onoma.formats.reading import read
from onoma.formats.writing import is_map, write
from onoma.paths import listed
from onoma.tags.schemes import Scheme

_READ_AS = {"conllu": "conll", "conllup": "conll", "label-studio": "json"} | dict.fromkeys(
    ("doccano", "prodigy", "huggingface"), "jsonl"
)
# Outputs that present the documents, and so cannot be read back and compared with them.
_PLACE_VIEWS = {
    "csv": "a table with a row for each mention of a place",
    "geojson": "a point for each resolved place of each document",
    "html": "a report of the places, with a map",
}
_TEXT_VIEWS = {"html": "a page of highlighted text"}

_TAGS_EVERY_TOKEN = ("conll", "conllu", "conllup", "huggingface")

_log = logging.getLogger("onoma")


class Conversion(NamedTuple):
    documents: int
    losses: list[Loss]


def convert(
    inputs: Inputs,
    output: StrPath,
    *,
    to: str | None = None,
    scheme: Scheme = "BIO",
    lang: str = "en",
    lossless: bool = False,
    **options: Any,
) -> Conversion:
    """Write the inputs as one output, then read it back to see what it lacks.

    Losses are logged and returned. With `lossless`, they are an error and nothing is written.
    """
    inputs = listed(inputs)
    format_ = check_output(output, to)
    refuse_to_overwrite(inputs, output)
    inventory = Inventory()
    documents: Iterable[Document] = inventory.note(read(inputs, **options))
    if format_ == "geojson":
        documents = _with_places(documents, output)
    left_out: list[Source | None] = []
    if format_ in _TAGS_EVERY_TOKEN:
        documents = _labelled_only(documents, left_out)
    mapped, documents = is_map(format_, documents)
    view = (_PLACE_VIEWS if mapped else _TEXT_VIEWS).get(format_)

    def write_and_compare(path: StrPath) -> list[Loss]:
        write(documents, path, format=format_, scheme=scheme, lang=lang)
        if not (count := inventory.documents):
            return []
        if view:
            return [Loss("documents as records that can be read back", count, count)]
        return inventory.missing_from(_read_back(path, format_))

    if not (lossless or is_stream(output)):
        losses = write_and_compare(output)
    else:
        documents = list(documents)
        with tempfile.TemporaryDirectory(prefix="onoma-") as folder:
            losses = write_and_compare(Path(folder, f"trial{Path(output).suffix}"))
        if losses and lossless:
            reason = (
                f"it would be {view}, which does not convert back to documents."
                if view
                else f"{format_} would lose:{_lines(losses)}"
            )
            problem = f"not written, because {reason}\nJSON Lines holds the most."
            raise InputError(problem, Source(str(output)))
        write(documents, output, format=format_, scheme=scheme, lang=lang)
    if losses and view:
        message = "The output is %s. It does not convert back to documents, so keep the input."
        _log.warning(message, view)
    elif losses:
        _log.warning("Lost in writing %s:%s", format_, _lines(losses))
    if left_out:
        message = "Left out %d rejected, skipped or unlabelled document(s). The first is at %s."
        _log.warning(message, len(left_out), left_out[0])
    return Conversion(inventory.documents - len(left_out), losses)


def _with_places(documents: Iterable[Document], output: StrPath) -> Iterator[Document]:
    """Refuse to map entities that nobody has looked up, which would give an empty map."""
    tagged = geocoded = False
    for document in documents:
        tagged, geocoded = tagged or bool(document.entities), geocoded or document.geocoded
        yield document
    check_output(output, "geojson", places=geocoded or not tagged)


def _labelled_only(
    documents: Iterable[Document], left_out: list[Source | None]
) -> Iterator[Document]:
    """A row of Os would claim that a text has no entities, and so mislead training."""
    for document in documents:
        if is_unlabelled(document):
            left_out.append(document.source)
        else:
            yield document


def _read_back(path: StrPath, format_: str) -> Iterable[Document]:
    if format_ == "brat":
        return read(path)
    return read(path, format=_READ_AS.get(format_, format_), on_error=lambda _: None)


def _lines(losses: list[Loss]) -> str:
    return "".join(f"\n  {loss}" for loss in losses)
