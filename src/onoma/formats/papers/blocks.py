"""Gather a page's lines into blocks, and put the blocks in reading order."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from onoma.formats.papers import cues
from onoma.formats.papers.printed import Block, Line, same_size

_OPEN_BLOCKS = 6
# Past this, a page is a chart or a table drawn cell by cell, and its own order serves best.
_MAX_ORDERED_BLOCKS = 300


def line_pitches(pages: list[list[Line]]) -> dict[float, float]:
    """For each font size, the usual distance between lines, which a manuscript doubles."""
    seen: defaultdict[float, Counter[int]] = defaultdict(Counter)
    for lines in pages:
        for above, below in pairwise(lines):
            if above.size == below.size and 0.8 < (below.y - above.y) / above.size < 3.2:
                seen[above.size][round(below.y - above.y)] += len(above.words)
    return {size: counts.most_common(1)[0][0] for size, counts in seen.items()}


def page_blocks(lines: list[Line], pitches: dict[float, float], body_size: float) -> list[Block]:
    blocks: list[Block] = []
    recent: list[Block] = []
    zigzags = 0
    for line in _split_at_gutters(lines):
        fitting = (block for block in recent if _stands_under(line, block, pitches))
        block = next((b for b in fitting if _shares_column(line, b, b is recent[0])), None)
        if block is None:
            block = Block(line)
            blocks.append(block)
        else:
            zigzags += block is not recent[0] and len(line.words) > 2
            block.add(line)
            recent.remove(block)
        recent = [block, *recent[:_OPEN_BLOCKS]]
    drawn_across = zigzags > len(lines) / 3
    ordered = []
    for turns in range(4):
        upright = [block for block in blocks if block.lines[0].turns == turns]
        ordered += _in_reading_order(upright, body_size, drawn_across)
    return ordered


def _stands_under(line: Line, block: Block, pitches: dict[float, float]) -> bool:
    last = block.lines[-1]
    reach = max(1.3 * pitches.get(last.size, 0), 1.5 * last.size)
    overlaps = line.left < last.right and last.left < line.right
    return (
        0.5 * last.size < line.y - last.y < reach
        and line.turns == last.turns
        and (overlaps or abs(line.left - last.left) < 4 * last.size)
        and (same_size(line.size, last.size) or _runs_on(last, line))
    )


def _shares_column(line: Line, block: Block, drawn_next: bool) -> bool:
    """Columns may begin hard under a full-width abstract, or end hard above a wide table."""
    if drawn_next and (len(block.lines) < 4 or block.right - block.left < 10 * line.size):
        return True
    slack = 4 * line.size
    if len(block.lines) >= 4 and line.right > block.right + 2 * slack:
        return False
    return drawn_next or abs(line.left - block.left) < slack


def _runs_on(last: Line, line: Line) -> bool:
    """A line may be set mostly in small capitals, or in another font's size."""
    return (
        line.words[0].islower()
        and len(last.words) > 3
        and abs(line.size - last.size) < 0.25 * last.size
        and abs(line.left - last.left) < 3 * last.size
    )


def _split_at_gutters(lines: list[Line]) -> list[Line]:
    """Where two columns were drawn row by row, each of PDFium's lines holds a piece of both."""
    edges: Counter[int] = Counter()
    for line in lines:
        cuts = [0, *line.cell_starts(), len(line.words)]
        if 3 <= len(cuts) <= 4 and all(end - start >= 3 for start, end in pairwise(cuts)):
            edges.update(round(line.lefts[at]) for at in cuts[1:-1])
    gutters = [edge - 3 for edge, count in edges.most_common(2) if count >= 2]
    pieces = []
    for line in lines:
        cells = line.cell_starts() if gutters else []
        cuts = [
            at for at in cells if any(line.rights[at - 1] < x < line.lefts[at] for x in gutters)
        ]
        if cuts and cuts == cells:
            pieces += [line.cut(a, b) for a, b in pairwise([0, *cuts, len(line.words)])]
        else:
            pieces.append(line)
    return pieces


def _bands(top: NDArray[np.float64], bottom: NDArray[np.float64], gap: float) -> NDArray[np.intp]:
    """Number the page's stretches between white strips that cross all columns."""
    order = top.argsort()
    after_strip = top[order][1:] - np.maximum.accumulate(bottom[order])[:-1] > gap
    return top[order][1:][after_strip].searchsorted(top, side="right")


def _in_reading_order(blocks: list[Block], body_size: float, drawn_across: bool) -> list[Block]:
    """A block follows those above it and those to its left.

    The order of drawing settles the rest, unless it went across the columns or began on the right.
    """
    if not 1 < len(blocks) <= _MAX_ORDERED_BLOCKS:
        return blocks
    left, top, right, bottom, size, length = np.array(
        [(b.left, b.top, b.right, b.bottom, b.lines[0].size, len(b.lines)) for b in blocks]
    ).T
    same_column = (left[:, None] < right - 2) & (left < right[:, None] - 2)
    beside = (top[:, None] < bottom) & (top < bottom[:, None]) & (left[:, None] < left)
    # Small print in a narrow margin is a flow of its own, which neither waits nor is waited for.
    width = right - left
    in_margin = (size < 0.9 * body_size) & (
        width < 0.6 * width.max(where=size >= 0.9 * body_size, initial=0)
    )
    beside &= ~same_column & (in_margin[:, None] == in_margin)
    before = beside | (same_column & (top[:, None] < top))
    is_text = (length >= 3) & (width > 15 * size)
    right_first = np.tril(beside & is_text[:, None] & is_text).any()
    rank = np.arange(len(blocks))
    if drawn_across or right_first:
        rank = np.lexsort((left, _bands(top, bottom, 2.5 * body_size))).argsort()
    # References may begin afresh across the page, under the ends of both columns.
    for block in blocks:
        if cues.section_named(block.lines[0].text) == "references":
            above = bottom < block.top - body_size
            if (above | (top >= block.top - 1)).all():
                before |= above[:, None] & ~above
    waiting_for = before.sum(axis=0) + rank / len(blocks)
    ordered = []
    for _ in blocks:
        # Where blocks wait for each other in a ring, the least constrained goes first.
        at = int(waiting_for.argmin())
        ordered.append(blocks[at])
        waiting_for -= before[at]
        waiting_for[at] = np.inf
    return ordered
