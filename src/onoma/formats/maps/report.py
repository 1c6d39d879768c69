"""One HTML file that holds the map, the tables and every sentence, and asks for nothing else."""

import json
from base64 import b64encode
from collections.abc import Hashable, Iterable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any, TextIO

from onoma.document import Entity
from onoma.formats.maps.duplicates import DUPLICATE
from onoma.formats.maps.mentions import Paper, is_back_matter, place_fields, place_key

_SCRIPTS = ("elements.js", "collection.js", "painting.js", "map.js", "details.js", "report.js")


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


@cache
def report_script() -> str:
    return "\n".join(map(asset, _SCRIPTS))


def script_source(script: str) -> str:
    """What a Content-Security-Policy says to allow this inline script, and no other."""
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"


def write_report(papers: Iterable[Paper], out: TextIO) -> None:
    """Papers are written as they come, so only the distinct places stay in memory."""
    from onoma.formats.maps.outline import countries

    outline = _embedded(countries())
    head, tail = asset("report.html").split("$data")
    style = asset("base.css") + asset("report.css")
    out.write(Template(head).substitute(style=style, allowed=script_source(report_script())))
    places = _PlaceList()
    out.write(f'{{"countries":{outline},\n"papers":[')
    for number, paper in enumerate(papers):
        out.write((",\n" if number else "\n") + _embedded(_paper_data(paper, places)))
    out.write(f'],\n"places":{_embedded(places.data)}}}')
    out.write(Template(tail).substitute(script=report_script()))


class _PlaceList:
    def __init__(self) -> None:
        self.data: list[dict[str, Any]] = []
        self.numbers: dict[Hashable, int] = {}

    def number(self, mention: Entity) -> int:
        number = self.numbers.setdefault(place_key(mention), len(self.data))
        if number == len(self.data):
            place = mention.place
            known = place_fields(place) | {"lat": place.lat, "lon": place.lon} if place else {}
            self.data.append(known | {"name": known.get("name") or mention.text})
        return number


def _paper_data(paper: Paper, places: _PlaceList) -> dict[str, Any]:
    """A sentence is [text, page, section, is back matter, mentions], and a mention in it is
    [place, start, end, the resolver's score]."""
    sentences: dict[tuple[int, str], list[Any]] = {}
    for mention in paper.mentions if paper.status != DUPLICATE else ():
        about = mention.extra
        text, start = about["sentence"], about["sentence_start"]
        where = [about.get("page"), about.get("section"), int(is_back_matter(mention))]
        score = mention.place.extra.get("score") if mention.place else None
        sentences.setdefault((start, text), [text, *where, []])[-1].append(
            [places.number(mention), mention.start - start, mention.end - start, score]
        )
    return {
        "name": paper.name,
        # A report gets passed on, so it shows one folder and not the user's whole path.
        "file": paper.file and "/".join(Path(paper.file).parts[-2:]),
        "status": paper.status,
        "problem": paper.problem,
        **{key: str(paper.fields.get(key) or "") for key in ("title", "doi")},
        "ranking": [places.numbers[key] for key in paper.ranking],
        "sites": sum(ranked.is_study_site for ranked in paper.ranking.values()),
        "sentences": list(sentences.values()),
    }


def _embedded(data: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
