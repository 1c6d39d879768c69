"""One format into another, with an account of what did not fit."""

import logging
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.files import StrPath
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
    mapped, documents = is_map(format_, documents)
    only_shows = mapped or format_ == "html"

    def write_and_compare(path: StrPath) -> list[Loss]:
        write(documents, path, format=format_, scheme=scheme, lang=lang)
        if only_shows:
            count = inventory.documents
            return [Loss("documents that are shown but cannot be read back", count, count)]
        return inventory.missing_from(_read_back(path, format_) if inventory.documents else ())

    if not (lossless or is_stream(output)):
        losses = write_and_compare(output)
    else:
        documents = list(documents)
        with tempfile.TemporaryDirectory(prefix="onoma-") as folder:
            losses = write_and_compare(Path(folder, f"trial{Path(output).suffix}"))
        if losses and lossless:
            problem = f"not written, because {format_} would lose:{_lines(losses)}"
            raise InputError(f"{problem}\nJSON Lines holds the most.", Source(str(output)))
        write(documents, output, format=format_, scheme=scheme, lang=lang)
    if losses:
        logging.getLogger("onoma").warning("Lost in writing %s:%s", format_, _lines(losses))
    return Conversion(inventory.documents, losses)


def _read_back(path: StrPath, format_: str) -> Iterable[Document]:
    if format_ == "brat":
        return read(path)
    return read(path, format=_READ_AS.get(format_, format_), on_error=lambda _: None)


def _lines(losses: list[Loss]) -> str:
    return "".join(f"\n  {loss}" for loss in losses)
