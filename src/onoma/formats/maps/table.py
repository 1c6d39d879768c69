"""CSV: a row for each mention, and one for each input that has none."""

import csv
import json
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from onoma.document import Entity
from onoma.formats.maps.mentions import Paper, is_back_matter, place_fields, place_key
from onoma.formats.table_writing import safe_cell

_COLUMNS = (
    *("id", "status", "text", "name", "kind", "admin1", "country", "lat", "lon", "is_area"),
    *("geonames_id", "place_score", "rank", "study_site", "page", "section", "back_matter"),
    *("sentence", "start", "end", "label", "score", "file", "problem"),
)


def write_table(papers: Iterable[Paper], out: TextIO) -> None:
    """The documents' own fields follow Onoma's columns, so the rows wait on disk for the header."""
    passed: dict[str, None] = {}
    with tempfile.TemporaryFile("w+", encoding="ascii") as spool:
        for paper in papers:
            fields = {
                f"input_{name}" if name in _COLUMNS else name: safe_cell(value)
                for name, value in paper.fields.items()
            }
            passed.update(dict.fromkeys(fields))
            rows = [list(map(_cell, map(row.get, _COLUMNS))) for row in _rows(paper)]
            spool.write(json.dumps([rows, fields]) + "\n")
        spool.seek(0)
        # Excel takes a CSV file for UTF-8 only if it starts with the byte-order mark.
        out.write("\ufeff")
        table = csv.writer(out)
        table.writerow([*_COLUMNS, *map(safe_cell, passed)])
        for rows, fields in map(json.loads, spool):
            ending = [fields.get(name) for name in passed]
            table.writerows(row + ending for row in rows)


def _cell(value: str | float | bool | None) -> str | float | None:
    if isinstance(value, bool):
        return "true" if value else "false"
    return safe_cell(value) if isinstance(value, str) else value


def _rows(paper: Paper) -> Iterator[dict[str, Any]]:
    about = {"id": paper.name, "status": paper.status, "file": paper.file, "problem": paper.problem}
    if not paper.mentions:
        yield about
    for mention in paper.mentions:
        row = about | _mention_fields(mention)
        if ranked := paper.ranking.get(place_key(mention)):
            row |= {"rank": ranked.rank, "study_site": ranked.is_study_site}
        yield row


def _mention_fields(mention: Entity) -> dict[str, Any]:
    row = {name: getattr(mention, name) for name in ("text", "start", "end", "label", "score")}
    row |= {name: mention.extra.get(name) for name in ("page", "section", "sentence")}
    row["back_matter"] = is_back_matter(mention)
    if place := mention.place:
        row |= place_fields(place)
        row |= {"lat": place.lat, "lon": place.lon, "place_score": place.extra.get("score")}
    return row
