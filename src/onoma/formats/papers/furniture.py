"""Remove what belongs to the page and not the paper: running heads, page and line numbers."""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise

from onoma.formats.papers.printed import Line, rejoined

_MARGIN = 0.13
_EDGE_LINES = 6
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(r"(?i)\W{0,3}(?:page |p\. ?)?e?\d{1,5}(?: ?(?:of|/) ?\d{1,5})?\W{0,3}")
_STAMP = re.compile(r"(?i)downloaded (?:from|by)|^arxiv:\d|author manuscript|^\W*continued\W*$")


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    pages = [_without_line_numbers(lines) for lines in pages]
    edges = [_edges(lines) for lines in pages]
    places: defaultdict[str, list[Line]] = defaultdict(list)
    for line in (line for page in edges for edge in page for line in edge):
        places[_wording(line)].append(line)
    repeated = {id(line) for lines in places.values() for line in _repeats(lines, len(pages))}
    used = Counter(
        row
        for page in edges
        for row in {round(line.y) for line in page[0] + page[1] if id(line) in repeated}
    )
    rows = {row for row, count in used.items() if count >= 0.4 * len(pages)}
    unwanted = set()
    for top, bottom, sideways in edges:
        unwanted |= {id(line) for line in sideways if id(line) in repeated}
        unwanted |= {id(line) for line in sideways if _STAMP.search(line.text)}
        for edge in top, bottom:
            unwanted |= set(map(id, _outer_furniture(edge, repeated, rows)))
    return [[line for line in lines if id(line) not in unwanted] for lines in pages]


def _wording(line: Line) -> str:
    return _NOT_LETTERS.sub("", line.text)


def _edges(lines: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """The top and bottom lines, from the outside in, and the turned lines in the margins."""
    upright = sorted((line for line in lines if not line.turns), key=lambda line: line.y)
    turned = [line for line in lines if line.turns]
    return (
        [line for line in upright[:_EDGE_LINES] if line.y < 0.2 * line.page_height],
        [line for line in upright[::-1][:_EDGE_LINES] if line.y > 0.8 * line.page_height],
        [line for line in turned if abs(line.y / line.page_height - 0.5) > 0.42],
    )


def _repeats(lines: list[Line], page_count: int) -> list[Line]:
    """Those of the lines, all worded alike, that stand at the same height on other pages."""
    found = []
    lines = sorted(lines, key=lambda line: line.y)
    cuts = [at for at in range(1, len(lines)) if lines[at].y - lines[at - 1].y > 3]
    for start, end in pairwise([0, *cuts, len(lines)]):
        line = lines[start]
        count = len({line.page for line in lines[start:end]})
        # Chance repeats a short last line, or a row of figures, more easily than a running head.
        telling = len(_wording(line)) >= 8 and _in_margin(line)
        if count >= (2 if telling or page_count == 2 else max(3, page_count / 4)):
            found += lines[start:end]
    return found


def _in_margin(line: Line) -> bool:
    return not _MARGIN < line.y / line.page_height < 1 - _MARGIN


def _outer_furniture(edge: list[Line], repeated: set[int], rows: set[int]) -> list[Line]:
    """Furniture lies outside all text, so a table's repeated header under its title stays."""
    found = []
    gaps = [_gap_inside(edge[at:]) > 1.7 for at in range(len(edge))]
    # A page that the file holds twice repeats its text too, with no gap between the lines.
    is_copy = len(edge) == _EDGE_LINES and repeated.issuperset(map(id, edge))
    for at, (line, apart) in enumerate(zip(edge, gaps, strict=True)):
        if is_copy and not any(gaps[at : _EDGE_LINES // 2]):
            break
        numbered = _PAGE_NUMBER.fullmatch(line.text)
        # A head that a short paper prints only once is known by the row of the others.
        in_row = round(line.y) in rows and line.page > 1 and apart
        if id(line) in repeated or (_in_margin(line) and ((numbered and apart) or in_row)):
            found.append(line)
        elif not _in_margin(line):
            break
    return found


def _gap_inside(lines: list[Line]) -> float:
    """From the first line to the next row, in units of its size."""
    distances = (abs(line.y - lines[0].y) / lines[0].size for line in lines)
    return next((distance for distance in distances if distance > 0.5), math.inf)


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    for side in 0, -1:
        numbered = {id(line) for line in _line_numbers(lines, side)}
        if numbered:
            rest = (1, None) if side == 0 else (0, -1)
            lines = [line.cut(*rest) if id(line) in numbered else line for line in lines]
            lines = rejoined([line for line in lines if line.words])
    return lines


def _line_numbers(lines: list[Line], side: int) -> list[Line]:
    """Lines that begin or end with numbers that count down a margin in even steps."""
    found = [line for line in lines if line.words[side].isdecimal() and len(line.words[side]) < 6]
    if len(found) < 3:
        return []

    def inward(line: Line, word: int) -> tuple[float, float]:
        left, right = line.lefts[word], line.rights[word]
        return (left, right) if side == 0 else (-right, -left)

    outermost = min(inward(line, side)[1] for line in found)
    found = [line for line in found if inward(line, side)[0] < outermost]
    found.sort(key=lambda line: line.y)
    steps = Counter(int(b.words[side]) - int(a.words[side]) for a, b in pairwise(found))
    step = max(1, 5, 10, key=steps.__getitem__)
    are_years = all(1700 < int(line.words[side]) < 2100 for line in found)
    if are_years or steps[step] < max(2, 0.7 * (len(found) - 1)):
        return []
    # Numbered references and table rows fail here: their pages have text as far out as they are.
    numbered = set(map(id, found))
    others = [line for line in lines if id(line) not in numbered and not _in_margin(line)]
    if sum(inward(line, side)[0] < outermost for line in others if not line.turns) > 1:
        return []
    return found
