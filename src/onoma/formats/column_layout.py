"""Which columns of a one-token-a-line file hold the words and the tags."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from onoma.errors import InputError, Source
from onoma.formats.tagged import has_bare_labels, standard_tag

WORD_HEADINGS = ("form", "token", "tokens", "word", "words")
TAG_HEADING = re.compile(r"(\w+:)?(ner?|(ner|bio|iob2?)?[_ -]?(tag|label)s?|bio|iob2?)", re.I)
DOCUMENT_START = "-DOCSTART-"

_SENTENCE_HEADING = re.compile(r"sent(ence)?[ _-]?(#|id|idx|no|number)?")
_CONLLU = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_SYNTAX_LABELS = frozenset(("NP", "VP", "PP", "NN", "NC", "VC", "ADVP"))
_INDEX = re.compile(r"\d+([-.]\d+)?")
_SURE_TAG = re.compile(r"O|[BI]-\S+")
_SPACES = re.compile(r"[ \t]+")


@dataclass(frozen=True, slots=True)
class Layout:
    """`index` is true where the first column numbers the tokens. `heading` is a line to skip."""

    tabs: bool
    width: int
    word: int = 0
    tag: int | None = None
    index: bool = False
    bare_labels: bool = False
    prefix: str = ""
    heading: int = 0
    misc: bool = False
    sentence: int | None = None
    has_other_columns: bool = False


def split_row(line: str, tabs: bool) -> list[str]:
    line = line.rstrip("\r\n")
    # Never str.split(): a no-break space is a token's own character.
    return line.rstrip("\t ").split("\t") if tabs else _SPACES.split(line.strip("\t "))


def looks_like_columns(head: str) -> bool:
    """Whether the start of a file that could be plain text or a table has tags in it."""
    if head.lstrip().startswith((DOCUMENT_START, "# global.columns")):
        return True
    _, rows, total = _usual_rows(re.split(r"\r\n?|\n", head)[:2000])
    if len(rows) < max(2, total / 2) or len(rows[0]) > 16:
        return False
    # A table of sentences may have a class label that looks like a tag.
    if sum(cell.count(" ") > 1 for row in rows for cell in row) > len(rows) / 2:
        return False
    return any(
        any(map(_SURE_TAG.fullmatch, column))
        and (_is_tags(column) or (has_bare_labels(column) and column.count("O") > len(rows) / 2))
        for column in list(zip(*rows, strict=True))[1:]
    )


def find_layout(lines: Sequence[str], file: str, tag_column: str | int | None) -> Layout:
    """Judge by a file's first lines."""
    tabs, rows, _ = _usual_rows(lines)
    if not rows:
        return Layout(tabs, 1)
    width = len(rows[0])
    names, heading = _names(lines, rows[0], tabs)
    columns = list(zip(*(rows[1:] if heading and rows[1:] else rows), strict=True))
    index = width > 2 and all(map(_INDEX.fullmatch, columns[0])) and columns[0][0][0] in "01"
    index = index and (not _is_tags(columns[1]) or names[:1] == ["id"])
    if len(names) != width:
        names = list(_CONLLU) if index and width == len(_CONLLU) else []
    word = next((at for at, name in enumerate(names) if name in WORD_HEADINGS), int(index))
    if tag_column is None:
        tag = _find_tags(columns, names, word)
    else:
        tag = _named_column(tag_column, names, width, file)
    misc = tag is None and "misc" in names
    if tag is None and width > 1 and not names:
        raise InputError(
            f"none of the {width} columns holds tags such as B-LOC and O. "
            "Name it with --tag-column, counting from 1.",
            Source(file),
        )
    # WikiANN starts every word with its language.
    prefix = re.match(r"[a-z]{2,3}(-[a-z-]+)?:", columns[word][0])
    shared = prefix and len(rows) > 1 and all(w.startswith(prefix[0]) for w in columns[word])
    sentence = next(
        (at for at, name in enumerate(names) if _SENTENCE_HEADING.fullmatch(name)), None
    )
    used = (word, tag, sentence, 0 if index else None, names.index("misc") if misc else None)
    return Layout(
        tabs,
        width,
        word,
        names.index("misc") if misc else tag,
        index,
        tag is not None and has_bare_labels(columns[tag]),
        prefix[0] if prefix and shared else "",
        heading,
        misc,
        sentence,
        any(at not in used and set(cells) - {"_", "-"} for at, cells in enumerate(columns)),
    )


def _usual_rows(lines: Sequence[str]) -> tuple[bool, list[list[str]], int]:
    """Whether tabs divide the columns, the rows of the commonest width, and the count of all."""
    filled = [line for line in lines if line.strip() and not line.startswith(DOCUMENT_START)]
    data = [line for line in filled if line[0] != "#"]
    data = data or [line for line in filled if not line.startswith("# ")]
    tabs = sum("\t" in line.rstrip() for line in data) > len(data) / 2
    # Tabs that line columns up, or that alternate with spaces, are just white space.
    if tabs and any("\t\t" in line.strip() or "\t" not in line.rstrip() for line in data):
        tabs = len({len(split_row(line, False)) for line in data}) > 1
    rows = [split_row(line, tabs) for line in data]
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width > 1), default=0)
    return tabs, [row for row in rows if len(row) == width], len(rows)


def _names(lines: Sequence[str], first_row: list[str], tabs: bool) -> tuple[list[str], int]:
    """The columns' names, and the line of the heading row if they come from one."""
    for line in lines[:20]:
        if line.startswith("# global.columns"):
            return line.partition("=")[2].lower().split(), 0
    names = [cell.strip().lower() for cell in first_row]
    if any(map(TAG_HEADING.fullmatch, names[1:])) and not any(map(standard_tag, names[1:])):
        return names, next(
            n for n, line in enumerate(lines, 1) if split_row(line, tabs) == first_row
        )
    return [], 0


def _find_tags(columns: list[tuple[str, ...]], names: list[str], word: int) -> int | None:
    """Of several columns of entity tags, the first is the outer level or the gold one."""
    later = [at for at in range(word + 1, len(columns)) if not names or names[at] not in _CONLLU]
    found = [at for at in later if _is_tags(columns[at])]
    found = [at for at in found if _SYNTAX_LABELS.isdisjoint(t[2:] for t in columns[at])] or found
    if found:
        return next((at for at in found if set(columns[at]) != {"O"}), found[-1])
    named = [at for at in later if names and TAG_HEADING.fullmatch(names[at])]
    return next(iter(named or [at for at in later[::-1] if has_bare_labels(columns[at])]), None)


def _is_tags(column: Sequence[str]) -> bool:
    counts = Counter(column)
    tags = sum(n for tag, n in counts.items() if tag not in ("_", "-") and standard_tag(tag))
    blanks = counts["_"] + counts["-"]
    return tags > 0 and tags + blanks >= 0.66 * len(column) and not has_bare_labels(column)


def _named_column(column: str | int, names: list[str], width: int, file: str) -> int:
    name = str(column).lower()
    if name in names:
        return names.index(name)
    if name.lstrip("-").isdecimal() and 1 <= abs(int(name)) <= width:
        return int(name) - 1 if int(name) > 0 else width + int(name)
    choices = "".join(f", {name}" for name in names)
    raise InputError(
        f"there is no column {column!r}. Choose from 1 to {width}{choices}.", Source(file)
    )
