"""The lines of a one-token-a-line file, gathered into sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from onoma.errors import InputError, Source
from onoma.formats.column_layout import DOCUMENT_START, Layout, split_row
from onoma.formats.tagged import standard_tag

_LINES_AT_ONCE = 1000
_COMMENT = re.compile(r"#\s*(newdoc(?: id)?|sent_id|text)\s*(?:= ?(.*))?")


@dataclass(slots=True)
class Block:
    """A sentence's cells, row after row. `starts` is set if a document begins with it."""

    width: int
    cells: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    starts: bool = False

    def column(self, at: int) -> list[str]:
        return self.cells[at % self.width :: self.width]


def blocks(
    lines: Iterable[str], layout: Layout, file: str, ends: tuple[str, ...] = ()
) -> Iterator[Block]:
    """A line that starts with one of `ends`, which start with a hyphen, counts as blank."""
    tabs, width, separator = layout.tabs, layout.width, "\t" if layout.tabs else " "
    block, number, sentence = Block(width), layout.heading, ""
    for plain, line in _runs(islice(lines, layout.heading, None), layout):
        if plain:
            cells = plain.replace("\r", "").replace("\n", separator).split(separator)
            cells.pop()
            first, number = number + 1, number + len(cells) // width
            block.cells += cells
            block.lines += range(first, number + 1)
            continue
        number += 1
        line = line.removeprefix("\ufeff")
        if (starts := line.startswith(DOCUMENT_START)) or not line.strip() or line.startswith(ends):
            if block.cells and (starts or layout.sentence is None):
                yield block
                block = Block(width)
            block.starts |= starts
            continue
        row = split_row(line, tabs)
        if line[0] == "#" and _is_comment(row, layout, block):
            if match := _COMMENT.fullmatch(line.rstrip()):
                block.comments[match[1]] = match[2] or ""
                block.starts |= match[1].startswith("newdoc")
            continue
        if len(row) != width:
            raise InputError(
                f"{line.strip()!r:.80} has {len(row)} column{'s' * (len(row) > 1)}, but the "
                f"other lines have {width}, divided by {'tabs' if tabs else 'spaces'}. "
                "Give each token a line with all its columns.",
                Source(file, number),
            )
        # A table's rows name their sentence, on each row or on its first.
        if layout.sentence is not None and row[layout.sentence] not in ("", sentence):
            sentence = row[layout.sentence]
            if block.cells:
                yield block
                block = Block(width)
        block.cells += row
        block.lines.append(number)
    if block.cells:
        yield block


def _runs(lines: Iterator[str], layout: Layout) -> Iterator[tuple[str, str]]:
    """Either many plain rows, which are much faster to split as one, or any other single line."""
    separator = "\t" if layout.tabs else " "
    cell = rf"[^{separator}\t\r\n]++"
    row = rf"(?![\s#\ufeff-]){cell}(?:{separator}{cell}){{{layout.width - 1}}}(?<! )\r?\n"
    plain = f"(?:{row})++" if layout.sentence is None else "(?!)"
    pattern = re.compile(rf"({plain})|([^\r\n]*+(?:\r\n?|\n)|[^\r\n]+)")
    while text := "".join(islice(lines, _LINES_AT_ONCE)):
        yield from pattern.findall(text)


def _is_comment(row: list[str], layout: Layout, block: Block) -> bool:
    """`#` and hashtags are tokens too, but then they have a tag."""
    if layout.index:
        return True
    if len(row) != layout.width:
        return not block.cells
    if layout.tag is None:
        return row[0].startswith("# ")
    tag = standard_tag(row[layout.tag], layout.bare_labels)
    return not block.cells and (tag is None or row[2:3] == ["="])
