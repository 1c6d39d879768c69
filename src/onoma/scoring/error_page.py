"""One self-contained HTML page: the scores, then each error in its context."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

from onoma.document import Document, Entity
from onoma.errors import Source
from onoma.files import atomically
from onoma.scoring.matching import VERDICTS, Match
from onoma.scoring.report import Table, summary, tables
from onoma.scoring.resolution import error_km, is_known, is_right_place

_CONTEXT = 70
_MOST_ROWS = 1000
_MOST_EXAMPLES = 3
_WRONG_PLACE = "wrong place"

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Errors in context</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff;
  max-width: 78rem; margin: 0 auto; padding: 0 1.5rem 3rem }
nav { position: sticky; top: 0; background: #fff; padding: .6rem 0; border-bottom: 1px solid #ccd }
nav a { margin-right: 1.2rem; color: #0b5cad; white-space: nowrap }
h2 { scroll-margin-top: 3rem; margin: 2rem 0 .3rem }
h2::first-letter { text-transform: uppercase }
table { border-collapse: collapse }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #e4e7ec; vertical-align: top }
.scores { display: flex; flex-wrap: wrap; gap: 1.5rem 3rem; align-items: start; margin-top: 1rem }
.scores caption { font-weight: 600; text-align: left }
.scores :is(th, td):not(:first-child) { text-align: right; font-variant-numeric: tabular-nums }
.errors { width: 100%; table-layout: fixed; overflow-wrap: anywhere; text-align: left }
.errors th:first-child { width: 3.6rem }
.errors th:last-child { width: 58% }
.errors p { margin: 0 0 .3rem }
small { color: #5b6575 }
.gold { background: #ffe9a8 }
.predicted { border-bottom: 3px solid #0b5cad }
</style>
<h1>Errors in context</h1>
"""

_Example = tuple[Document, Match]
_Locator = Callable[[Document, Entity], Source | None]


def write_error_page(
    path: Path,
    result: Mapping[str, Any],
    gold: Sequence[Document],
    matches: Sequence[Sequence[Match]],
    locate: _Locator,
) -> None:
    """`matches` has one list for each gold document, and `locate` finds a gold entity's line."""
    kinds: dict[str, defaultdict[tuple[str, str], list[_Example]]] = {
        kind: defaultdict(list) for kind in (*VERDICTS[1:], _WRONG_PLACE)
    }
    for document, own in zip(gold, matches, strict=True):
        for match in own:
            truth, guess, verdict = match
            if verdict != "right":
                kinds[verdict][_labelled(truth), _labelled(guess)].append((document, match))
            if "resolution" in result and _is_misplaced(truth, guess):
                kinds[_WRONG_PLACE][_placed(truth), _placed(guess)].append((document, match))
    sections = {kind: list(rows.items()) for kind, rows in kinds.items() if rows}

    parts = [_HEAD, f"<p>{escape(summary(result))}</p><nav>"]
    parts += [f'<a href="#{kind.replace(" ", "-")}">{kind}</a> ' for kind in sections]
    parts.append('<span class="gold">gold</span> <span class="predicted">predicted</span></nav>')
    parts += ['<div class="scores">', *map(_score_table, tables(result)), "</div>"]
    for kind, rows in sections.items():
        parts += _section(kind, rows, locate)
    with atomically(path) as draft:
        draft.write_text("\n".join(parts), encoding="utf-8", errors="replace")


def _is_misplaced(gold: Entity | None, predicted: Entity | None) -> bool:
    if gold is None or predicted is None:
        return False
    return is_known(gold.place) and not is_right_place(gold.place, predicted.place)


def _labelled(entity: Entity | None) -> str:
    if entity is None:
        return ""
    return f"{escape(' '.join(entity.text.split()))} <small>{escape(entity.label)}</small>"


def _placed(entity: Entity | None) -> str:
    if entity is None or entity.place is None:
        return "<small>no place</small>"
    place = entity.place
    facts = [place.country, place.geonames_id and f"id {place.geonames_id}"]
    details = escape(", ".join(str(fact) for fact in facts if fact))
    return f"{escape(place.name or entity.text)} <small>{details}</small>"


def _score_table(table: Table) -> str:
    header = "".join(f"<th>{escape(cell)}" for cell in table.header)
    rows = "".join("<tr>" + "".join(f"<td>{escape(cell)}" for cell in row) for row in table.rows)
    return f"<table><caption>{escape(table.title)}</caption><tr>{header}{rows}</table>"


def _section(
    kind: str, rows: list[tuple[tuple[str, str], list[_Example]]], locate: _Locator
) -> Iterator[str]:
    rows.sort(key=lambda row: -len(row[1]))
    total = sum(len(examples) for _, examples in rows)
    yield f'<h2 id="{kind.replace(" ", "-")}">{kind} <small>{total:,}</small></h2>'
    if len(rows) > _MOST_ROWS:
        yield f"<p>The commonest {_MOST_ROWS:,} of {len(rows):,} different errors.</p>"
    yield '<table class="errors"><tr><th>Count<th>Gold<th>Predicted<th>Context'
    for (gold, predicted), examples in rows[:_MOST_ROWS]:
        contexts = "".join(_in_context(*example, locate) for example in examples[:_MOST_EXAMPLES])
        yield f"<tr><td>{len(examples):,}<td>{gold}<td>{predicted}<td>{contexts}"
    yield "</table>"


def _in_context(document: Document, match: Match, locate: _Locator) -> str:
    gold, predicted, _ = match
    sides = {side: e for side, e in (("gold", gold), ("predicted", predicted)) if e}
    edges = sorted({edge for e in sides.values() for edge in (e.start, e.end)})
    text = document.text
    before = text[max(0, edges[0] - _CONTEXT) : edges[0]]
    after = text[edges[-1] : edges[-1] + _CONTEXT]
    if edges[0] > _CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if edges[-1] + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    marked = ""
    for start, end in pairwise(edges):
        classes = " ".join(side for side, e in sides.items() if e.start <= start < e.end)
        marked += f'<span class="{classes}">{escape(text[start:end])}</span>'

    source = locate(document, gold) if gold else document.source
    # The page may be passed on, so it names no folders.
    notes = [str(Source(Path(source.file).name, source.line))] if source else []
    if predicted and predicted.score is not None:
        notes.append(f"score {predicted.score:.2f}")
    if gold and predicted and (km := error_km(gold.place, predicted.place)):
        notes.append(f"{km:,.0f} km apart")
    return f"<p>{escape(before)}{marked}{escape(after)} <small>{escape('; '.join(notes))}</small>"
