"""Which columns of a one-token-a-line file hold the words and the tags."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from onoma.errors import InputError, Source
from onoma.formats.tagged import has_bare_labels, standard_tag

DOCUMENT_START = "-DOCSTART-"
SAMPLE_LINES = 5000
# What a cell cannot hold.
BREAKS = str.maketrans("\t\r\n", "   ")

_WORD_HEADINGS = ("form", "token", "tokens", "word", "words", "text")
_TAG_HEADING = re.compile(r"(\w+:)?(ner?|(ner|bio|iob2?)?[_ -]?(tag|label)s?|bio|iob2?)", re.I)
_SENTENCE_HEADING = re.compile(r"sent(ence)?[ _-]?(#|id|idx|no|number)?")
_CONLLU = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_SYNTAX_LABELS = frozenset(("NP", "VP", "PP", "NN", "NC", "VC", "ADVP"))
_TITLE_LINES = 20
_FEWEST_NUMBERS = 8
_INDEX = re.compile(r"\d+([-.]\d+)?")
_SURE_TAG = re.compile(r"O|[BI]-\S+")
_NOTHING_MORE = re.compile(r"[_-]|NER=[^|]+(\|SpaceAfter=No)?")
_OTHER_COMMENT = re.compile(r"# (?!newdoc|sent_id|text =|global\.columns).+=|#\t\S+\t\[")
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
    holds_more: bool = False


def split_row(line: str, tabs: bool) -> list[str]:
    line = line.rstrip("\r\n")
    # Never str.split(): a no-break space is a token's own character.
    return line.rstrip("\t ").split("\t") if tabs else _SPACES.split(line.strip("\t "))


def looks_like_columns(head: str) -> bool:
    """Whether the start of a file that could be plain text or a table has tags in it."""
    if head.lstrip().startswith((DOCUMENT_START, "# global.columns")):
        return True
    lines = re.split(r"\r\n?|\n", head)[:2000]
    if {"text", "entities"} <= set(lines[0].split("\t")):  # a table of documents
        return False
    tabs, rows, total = _usual_rows(lines[_heading_line(lines) :])
    if len(rows) < max(2, total / 2) or not 2 <= len(rows[0]) <= 16:
        return False
    # A table of sentences may have a class label that looks like a tag.
    if sum(cell.count(" ") > 1 for row in rows for cell in row) > len(rows) / 2:
        return False
    return any(
        any(map(_SURE_TAG.fullmatch, column))
        and (_is_tags(column) or (has_bare_labels(column) and column.count("O") > len(rows) / 3))
        # Lines of verse may all start with "O", so tags come first only before a tab.
        for column in list(zip(*rows, strict=True))[0 if tabs else 1 :]
    )


def find_layout(lines: Sequence[str], file: str, tag_column: str | int | None) -> Layout:
    """Judge by a file's first lines."""
    heading = _heading_line(lines)
    tabs, rows, _ = _usual_rows(lines[max(heading - 1, 0) :])
    if not rows:
        return Layout(tabs, 1)
    width = len(rows[0])
    names = _names(split_row(lines[heading - 1], tabs)) if heading else _declared_names(lines)
    columns = list(zip(*(rows[1:] if heading and rows[1:] else rows), strict=True))
    index = width > 2 and all(map(_INDEX.fullmatch, columns[0])) and columns[0][0][0] in "01"
    index = index and (names[0] == "id" if names else not _is_tags(columns[1]))
    if len(names) != width:
        names = list(_CONLLU) if index and width == len(_CONLLU) else []
    word = _first(names, _WORD_HEADINGS.__contains__)
    if word is None:
        tags_first = width == 2 and _is_tags(columns[0]) and not _is_tags(columns[1])
        word = _past_numbers(columns, int(index or tags_first), file)
    if tag_column is None:
        tag = _find_tags(columns, names, word)
    else:
        tag = _named_column(tag_column, names, width, file)
    misc = tag is None and "misc" in names
    if tag == word or (tag is None and width > 1 and not names):
        raise InputError(
            f"expected a column of words and one of tags such as B-LOC and O, but the lines are "
            f"like {' '.join(rows[-1])!r:.80}. Name the tags with --tag-column, counting from 1.",
            Source(file),
        )
    sentence = _first(names, _SENTENCE_HEADING.fullmatch)
    tag = names.index("misc") if misc else tag
    unused = set(range(index, width)) - {word, sentence, None if misc else tag}
    return Layout(
        tabs,
        width,
        word,
        tag,
        index,
        bare_labels=tag is not None and not misc and has_bare_labels(columns[tag]),
        prefix=_language_prefix(columns[word]),
        heading=heading,
        misc=misc,
        sentence=sentence,
        holds_more=any(not all(map(_NOTHING_MORE.fullmatch, columns[at])) for at in unused)
        or any(map(_OTHER_COMMENT.match, lines)),
    )


def _first(names: list[str], fits: Callable[[str], object]) -> int | None:
    return next((at for at, name in enumerate(names) if fits(name)), None)


def _past_numbers(columns: list[tuple[str, ...]], first: int, file: str) -> int:
    """A long column of nothing but numbers counts sentences or tokens, and holds no words."""
    for at, column in enumerate(columns[first:], first):
        numbers = len(column) >= _FEWEST_NUMBERS and all(map(_INDEX.fullmatch, column))
        if not numbers and (at == first or not _is_tags(column)):
            return at
    raise InputError('no column holds words. Put them under the heading "word".', Source(file))


def _language_prefix(words: Sequence[str]) -> str:
    """WikiANN starts every word with its language, as in "de:Anton"."""
    match = re.match(r"[a-z]{2,3}(-[a-z-]+)?:", words[0])
    shared = match and len(words) > 1 and all(word.startswith(match[0]) for word in words)
    return match[0] if match and shared else ""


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


def _heading_line(lines: Sequence[str]) -> int:
    """The line that heads the columns, as in a table, or 0."""
    for number, line in enumerate(lines[:_TITLE_LINES], 1):
        cells = split_row(line, "\t" in line)
        if any(map(_SURE_TAG.fullmatch, cells)):
            break
        names = _names(cells)
        headed = any(map(_TAG_HEADING.fullmatch, names)) and set(_WORD_HEADINGS) & set(names)
        if headed and not line.startswith("# "):
            return number
    return 0


def _names(cells: list[str]) -> list[str]:
    return [cell.strip(' "').lower() for cell in cells]


def _declared_names(lines: Sequence[str]) -> list[str]:
    declared = (line for line in lines[:_TITLE_LINES] if line.startswith("# global.columns"))
    return next(declared, "").partition("=")[2].lower().split()


def _find_tags(columns: list[tuple[str, ...]], names: list[str], word: int) -> int | None:
    """Of several columns of entity tags, the first is the outer level or the gold one."""
    others = [
        at for at in range(len(columns)) if at != word and not (names and names[at] in _CONLLU)
    ]
    found = [at for at in others if _is_tags(columns[at])]
    found = [at for at in found if _SYNTAX_LABELS.isdisjoint(t[2:] for t in columns[at])] or found
    if found:
        return next((at for at in found if set(columns[at]) != {"O"}), found[-1])
    named = [at for at in others if names and _TAG_HEADING.fullmatch(names[at])]
    return next(iter(named or [at for at in others[::-1] if has_bare_labels(columns[at])]), None)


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
