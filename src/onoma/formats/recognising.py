"""Which format an input is in."""

import re

from onoma.errors import InputError, Source
from onoma.formats.inputs import brat_partner
from onoma.formats.streams import Input

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
PAPER_SUFFIXES = (".pdf", ".xml", ".nxml")

_BY_SUFFIX = {
    ".ann": "brat",
    ".csv": "csv",
    ".parquet": "parquet",
    ".spacy": "spacy",
    **dict.fromkeys(PAPER_SUFFIXES, "paper"),
    **dict.fromkeys((".conll", ".conllu", ".conllup", ".iob", ".iob2", ".bio"), "conll"),
}
_TEXT_SUFFIXES = (".txt", ".text", ".md", "")
_UNREAD_SUFFIXES = (".xlsx", ".xls", ".ods", ".docx", ".doc", ".odt", ".rtf")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*(\{|\[\s*"))')


def recognise(file: Input, named: bool) -> str | None:
    """Go by the extension, and by the first lines where corpora use it for several formats."""
    suffix = file.suffix
    if suffix == ".xml":
        from onoma.formats.toponyms import is_toponym_corpus

        if is_toponym_corpus(file.head().encode()):
            return "toponyms"
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if file.path and brat_partner(file.path):
        return "brat"
    if suffix in _UNREAD_SUFFIXES and named:
        remedy = "CSV UTF-8" if suffix in (".xlsx", ".xls", ".ods") else "plain text or PDF"
        raise InputError(f"{suffix} files cannot be read. Save it as {remedy}.", Source(file.name))
    # One line is enough for JSON Lines, whose writer may be waiting for our answer.
    line = file.head(first_line_only=True).strip().partition("\r")[0].rstrip()
    if suffix in JSON_LINES_SUFFIXES:
        return "json" if line in ("{", "[") or re.match(r"\[\s*\{", line) else "jsonl"
    if _JSON_START.match(line) and line[0] == "{" and line[-1] == "}":
        return "jsonl"
    if line.startswith("%PDF-"):
        return "paper"
    head = file.head()
    if suffix == ".json" or _JSON_START.match(head):
        return "json"
    from onoma.formats.column_layout import looks_like_columns

    if file.options.split == "file" and not file.options.text_column and looks_like_columns(head):
        return "conll"
    if suffix in (".tsv", ".tab") or (file.options.text_column and named):
        return "tsv"
    if named and (file.options.tag_column is not None or file.options.tag_names):
        return "conll"
    return "text" if named or (suffix in _TEXT_SUFFIXES and "\0" not in head) else None
