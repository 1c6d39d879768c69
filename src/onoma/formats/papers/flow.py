"""Let a paragraph run on across columns and pages, ahead of whatever was printed in between."""

from onoma.formats.papers import cues
from onoma.formats.papers.hyphens import HYPHENS
from onoma.formats.papers.paragraphs import Paragraph, ends_sentence, is_list_item, room_after
from onoma.formats.papers.printed import Style, same_size

# Full-page tables and figures can stand between the halves of a sentence.
_MAX_PAGES_BETWEEN = 8
_MAX_PARAGRAPHS_BETWEEN = 1000
_POINTS_AT_FIGURE = ("in", "see", "(see", "and", "of", "from")


def flowing(paragraphs: list[Paragraph], body: Style) -> list[Paragraph]:
    taken = set()
    for at, paragraph in enumerate(paragraphs):
        if at in taken:
            continue
        last = at
        while (rest := _continuation(paragraph, paragraphs, last, body)) and rest not in taken:
            paragraph.lines += paragraphs[rest].lines
            paragraph.block = paragraphs[rest].block
            taken.add(last := rest)
    return [paragraph for at, paragraph in enumerate(paragraphs) if at not in taken]


def _continuation(open_one: Paragraph, paragraphs: list[Paragraph], at: int, body: Style) -> int:
    """The number of the paragraph that completes this one, or 0."""
    line = open_one.lines[-1]
    if open_one.kind != "prose" or line is not open_one.block.lines[-1]:
        return 0
    in_body = open_one.is_in(body)
    if len(line.words) < 3 and not (in_body and len(open_one.lines) > 1):
        return 0
    style = body if in_body else open_one.style
    reach = _MAX_PAGES_BETWEEN if in_body else 1
    for later in range(at + 1, min(at + _MAX_PARAGRAPHS_BETWEEN, len(paragraphs))):
        other = paragraphs[later]
        if other.lines[0].page > line.page + reach or _ends_flow(other, in_body):
            break
        if other.lines[0].turns != line.turns or not _could_continue(open_one, other, style):
            continue
        before = paragraphs[later - 1] if later > at + 1 else None
        if before and _belongs_to_caption(other, before):
            continue
        return later if _continues(open_one, other, before, in_body) else 0
    return 0


def _ends_flow(paragraph: Paragraph, in_body: bool) -> bool:
    if paragraph.kind != "heading":
        return False
    section = cues.section_named(paragraph.lines[0].text)
    # A box or a table that interrupts the main text may have headings of its own.
    return section == "references" if in_body else section is not None


def _could_continue(open_one: Paragraph, other: Paragraph, style: Style) -> bool:
    first = other.lines[0]
    if other.kind == "caption":
        # "...as shown in" ends one column, and "Table 2. The..." begins the next.
        return other.is_in(style) and open_one.lines[-1].words[-1] in _POINTS_AT_FIGURE
    if other.kind != "prose" or not same_size(other.style.size, style.size):
        return False
    # A line may be set mostly in italics, but a lone letter marks a table's note.
    if not (other.is_in(style) or (first.words[0].islower() and len(first.words[0]) > 1)):
        return False
    # A running head that a short paper prints only once.
    at_edge = abs(first.y / first.page_height - 0.5) > 0.42 and len(other.block.lines) == 1
    if at_edge and not first.words[0].islower() and not ends_sentence(first):
        return False
    return len(first.words) >= 4 or ends_sentence(other.lines[-1]) or _is_broken(open_one)


def _belongs_to_caption(paragraph: Paragraph, before: Paragraph) -> bool:
    """A legend or a table's note, set like the prose and close under its caption or table."""
    above, line = before.lines[-1], paragraph.lines[0]
    return (
        before.kind in ("caption", "table")
        and above.page == line.page
        and 0 < line.y - above.y < 1.8 * line.size
        and not line.words[0][0].islower()
    )


def _is_broken(paragraph: Paragraph) -> bool:
    return paragraph.lines[-1].words[-1].endswith(HYPHENS)


def _continues(
    open_one: Paragraph, other: Paragraph, before: Paragraph | None, in_body: bool
) -> bool:
    line, first = open_one.lines[-1], other.lines[0]
    if is_list_item(first):
        return False
    full = room_after(line, open_one.block, first) <= (0.2 if in_body else 0)
    if first.words[0].lstrip("([")[:1].islower():
        return full or (in_body and not ends_sentence(line))
    if not full or (before and before.kind == "heading" and _heads(before, other)):
        return False
    if cues.IMPRINT.match(first.text) or cues.run_in_heading(first.text):
        return False
    moved_on = first.page > line.page or first.y < line.y
    if ends_sentence(line):
        # A full stop on a full line may be that of "St." or "U.S.": only an indent says more.
        flush = len(other.lines) > 1 and abs(first.left - other.lines[1].left) < 0.5 * first.size
        return in_body and moved_on and flush and line.right > open_one.block.right - line.size
    if len(open_one.lines) == 1 and not cues.prose_words(line.text):
        return False
    return moved_on or (in_body and len(open_one.lines) > 1)


def _heads(heading: Paragraph, paragraph: Paragraph) -> bool:
    above, line = heading.lines[-1], paragraph.lines[0]
    return above.page == line.page and 0 < line.y - above.y < 4 * line.size
