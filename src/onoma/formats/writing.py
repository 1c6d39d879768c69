"""Documents to a file, in the format that its name asks for."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO, Any, get_args

from onoma.document import Document
from onoma.errors import InputError, Source, require_extra
from onoma.files import StrPath, atomically
from onoma.formats.json_files import write_json
from onoma.formats.records import to_line, to_record
from onoma.formats.streams import suffix_of, through_compression, without_compression
from onoma.tags.schemes import Scheme

# JSON for another tool: chosen by name, or by a second extension as in "a.doccano.jsonl".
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
OUTPUT_FORMATS = ("jsonl", "json", *_WRITERS, "brat", *_DIALECTS, "geojson")
_SYNONYMS = {"ndjson": "jsonl", "htm": "html", "ann": "brat"} | dict.fromkeys(
    ("iob", "iob2", "bio"), "conll"
)
# /dev/stdout may lead to a file that the shell opened, which must not be replaced.
STANDARD_OUTPUT = ("-", "/dev/stdout")
_NEED_TOKENS = ("conll", "conllu", "conllup", "spacy")


def write(
    documents: Iterable[Document],
    path: StrPath,
    *,
    format: str | None = None,
    scheme: Scheme = "BIO",
    lang: str = "en",
) -> None:
    """Write documents as they come; the file appears only when it is whole. "-" is standard output.

    `scheme` and `lang` matter to formats that hold tokens and tags. Geocoded documents
    become a map or a list of places in .html, .geojson and .csv.
    """
    format = check_output(path, format)
    if scheme not in get_args(Scheme):
        raise InputError(f"Unknown scheme {scheme!r}. Choose from: {', '.join(get_args(Scheme))}.")
    documents = iter([documents] if isinstance(documents, Document) else documents)
    target = Path(path)
    if format == "brat" and os.fspath(path) in STANDARD_OUTPUT:
        raise InputError("brat needs a folder, such as -o labels/.")
    if format == "brat":
        _write_brat(documents, target)
    elif os.fspath(path) in STANDARD_OUTPUT:
        _write_stream(documents, sys.stdout.buffer, format, scheme, lang)
        sys.stdout.buffer.flush()
    elif target.is_dir():
        raise InputError("this is a folder. Name a file to write.", Source(str(target)))
    elif target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
        with target.open("wb") as stream:
            _write_stream(documents, stream, format, scheme, lang)
    else:
        with (
            atomically(target.resolve()) as draft,
            draft.open("wb") as raw,
            through_compression(raw, target, "wb") as stream,
        ):
            _write_stream(documents, stream, format, scheme, lang)


def check_output(path: StrPath, format: str | None = None) -> str:
    """The format that `write` would use. Call it early, to refuse a name before the work."""
    name = os.fspath(path)
    if format is None:
        if name in STANDARD_OUTPUT:
            return "jsonl"
        if name.endswith(("/", os.sep)) or Path(name).is_dir():
            return "brat"
        suffix, inner = suffix_of(name)[1:], Path(without_compression(name).stem).suffix.lower()[1:]
        suffix = _SYNONYMS.get(suffix, suffix)
        format = inner if inner in _DIALECTS and suffix in ("json", "jsonl") else suffix
    if format not in OUTPUT_FORMATS:
        raise InputError(
            f"cannot write {f'the format {format!r}' if format else 'a name with no extension'}. "
            "End the name with .jsonl, .json, .csv, .tsv, .parquet, .conll, .conllu, .conllup, "
            ".spacy, .html or .geojson, or with / for a brat folder.",
            Source(name),
        )
    if format == "parquet" or name.lower().endswith(".zst"):
        require_extra("parquet", "pyarrow")
    if format == "spacy":
        require_extra("spacy", "spacy")
    return format


def is_map(format: str, first: Document | None) -> bool:
    """Whether the output lists places and not documents."""
    return format == "geojson" or (format in ("html", "csv") and bool(first and first.geocoded))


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


def _write_stream(
    documents: Iterable[Document], stream: IO[bytes], format: str, scheme: Scheme, lang: str
) -> None:
    documents = iter(documents)
    first = next(documents, None)
    documents = chain([first] if first else [], documents)
    if is_map(format, first):
        import_module("onoma.formats.maps").print_map(documents, f".{format}", stream)
        return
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


def _write_brat(documents: Iterable[Document], target: Path) -> None:
    from onoma.formats.brat_writing import brat_pair, write_brat

    if target.suffix.lower() != ".ann":
        # Annotators edit these folders in place, so one with files in it is never replaced.
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(
                "this exists already. Name a new or empty folder.", Source(str(target))
            )
        with atomically(target.resolve()) as draft:
            write_brat(documents, draft)
        return
    documents = iter(documents)
    document, text_path = next(documents, None), target.with_suffix(".txt")
    if document is None or next(documents, None) is not None:
        problem = "an .ann file holds exactly one document. End the name with / for a brat folder."
        raise InputError(problem, Source(str(target)))
    text, labels = brat_pair(document)
    if text_path.exists() and text_path.read_bytes() != text:
        raise InputError("this holds another text. Choose another name.", Source(str(text_path)))
    if not text_path.exists():
        with atomically(text_path) as draft:
            draft.write_bytes(text)
    with atomically(target) as draft:
        draft.write_bytes(labels)
