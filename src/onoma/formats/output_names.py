"""What an output's name asks for: which format, and whether it is a file at all."""

import os
from pathlib import Path

from onoma.errors import InputError, Source, require_extra
from onoma.files import StrPath
from onoma.formats.streams import suffix_of, without_compression

# JSON for another tool: chosen by name, or by a second extension as in "a.doccano.jsonl".
_DIALECTS = ("doccano", "prodigy", "label-studio", "huggingface")
OUTPUT_FORMATS = (
    *("jsonl", "json", "conll", "conllu", "conllup", "csv", "tsv", "parquet", "spacy", "html"),
    *("brat", *_DIALECTS, "geojson"),
)
_SYNONYMS = {"ndjson": "jsonl", "htm": "html", "ann": "brat"} | dict.fromkeys(
    ("iob", "iob2", "bio"), "conll"
)
# /dev/stdout may lead to a file that the shell opened, which must not be replaced.
STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1")


def check_output(path: StrPath, format: str | None = None, *, places: bool = True) -> str:
    """The format that `write` would use. Call it early, to refuse a name before the work.

    places: whether the documents may have places.
    """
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
    if format == "geojson" and not places:
        raise InputError("GeoJSON holds places. Use `onoma places` to look them up.", Source(name))
    if format == "parquet" or name.lower().endswith(".zst"):
        require_extra("parquet", "pyarrow")
    if format == "spacy":
        require_extra("spacy", "spacy")
    return format


def is_stream(path: StrPath) -> bool:
    """Whether this is standard output, a pipe or a device, which cannot be replaced."""
    target = Path(path)
    if os.fspath(path) in STANDARD_OUTPUT:
        return True
    return target.exists() and not (target.is_file() or target.is_dir())
