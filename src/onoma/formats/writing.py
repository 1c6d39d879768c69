"""Documents to a file, in the format that its name asks for."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, get_args

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.files import StrPath, atomically
from onoma.formats.json_files import write_json
from onoma.formats.output_names import STANDARD_OUTPUT, check_output, is_stream
from onoma.formats.records import to_line, to_record
from onoma.formats.streams import through_compression
from onoma.tags.schemes import Scheme

_DIALECTS = {
    "doccano": "doccano_record",
    "prodigy": "prodigy_record",
    "label-studio": "label_studio_record",
    "huggingface": "token_record",
}
_WRITERS = {
    "conll": ("column_writing", "write_conll"),
    "conllu": ("column_writing", "write_conllu"),
    "conllup": ("column_writing", "write_conllup"),
    "csv": ("table_writing", "write_csv"),
    "tsv": ("table_writing", "write_tsv"),
    "parquet": ("parquet", "write_parquet"),
    "spacy": ("docbin", "write_docbin"),
    "html": ("highlight", "write_html"),
}
_NEED_TOKENS = ("conll", "conllu", "conllup", "spacy")
_MAP_FORMATS = ("html", "csv", "geojson")
_MOST_DOCUMENTS_AHEAD = 1000


def write(
    documents: Iterable[Document],
    path: StrPath,
    *,
    format: str | None = None,
    scheme: Scheme = "BIO",
    lang: str = "en",
    failures: Iterable[InputError] | None = None,
) -> None:
    """Write documents as they come; the file appears only when it is whole. "-" is standard output.

    `scheme` and `lang` matter to formats that hold tokens and tags. Geocoded documents
    become a map or a list of places in .html, .geojson and .csv. So do any documents that come
    with `failures`: the inputs, if any, that a search for places could not read.
    """
    format = check_output(path, format)
    if scheme not in get_args(Scheme):
        raise InputError(f"Unknown scheme {scheme!r}. Choose from: {', '.join(get_args(Scheme))}.")
    documents = iter([documents] if isinstance(documents, Document) else documents)
    if format == "brat" and os.fspath(path) in STANDARD_OUTPUT:
        raise InputError("brat needs a folder, such as -o labels/.")
    if format == "brat":
        from onoma.formats.brat_writing import write_brat

        write_brat(documents, Path(path))
        return
    with _opened(path) as stream:
        if failures is None:
            mapped, documents = is_map(format, documents)
        else:
            mapped = format in _MAP_FORMATS
        if mapped:
            from onoma.formats.maps import print_map

            print_map(documents, format, stream, () if failures is None else failures)
        else:
            _write_stream(documents, stream, format, scheme, lang)


def is_map(format: str, documents: Iterable[Document]) -> tuple[bool, Iterator[Document]]:
    """Whether the output lists places and not documents, and the documents again.

    A saved record without entities does not show whether it was geocoded, so later ones decide.
    """
    rest, ahead = iter(documents), []
    if format in ("html", "csv"):
        for document in islice(rest, _MOST_DOCUMENTS_AHEAD):
            ahead.append(document)
            if document.geocoded or document.entities:
                break
    return format == "geojson" or any(d.geocoded for d in ahead), chain(ahead, rest)


def line_encoder(format: str) -> Callable[[Document], bytes] | None:
    """For a format whose file is just its documents' lines, the function that makes one."""
    if format == "jsonl":
        return to_line
    if format in _DIALECTS and format != "label-studio":
        return partial(to_line, shape=_shape(format))
    return None


def _shape(format: str) -> Any:
    if format not in _DIALECTS:
        return to_record
    return getattr(import_module("onoma.formats.exports"), _DIALECTS[format])


@contextmanager
def _opened(path: StrPath) -> Iterator[IO[bytes]]:
    target = Path(path)
    if os.fspath(path) in STANDARD_OUTPUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if target.is_dir():
        raise InputError("this is a folder. Name a file to write.", Source(str(target)))
    with (
        nullcontext(target) if is_stream(target) else atomically(target.resolve()) as draft,
        draft.open("wb") as raw,
        through_compression(raw, target, "wb") as stream,
    ):
        yield stream


def _write_stream(
    documents: Iterable[Document], stream: IO[bytes], format: str, scheme: Scheme, lang: str
) -> None:
    if format in _WRITERS:
        module, name = _WRITERS[format]
        writer = getattr(import_module(f"onoma.formats.{module}"), name)
        writer(documents, stream, *((scheme, lang) if format in _NEED_TOKENS else ()))
        return
    shape = _shape(format)
    if format == "huggingface":
        shape = partial(shape, scheme=scheme, lang=lang)
    if format in ("json", "label-studio"):
        write_json(map(shape, documents), stream)
    else:
        for document in documents:
            stream.write(to_line(document, shape))
