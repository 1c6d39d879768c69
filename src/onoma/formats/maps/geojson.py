"""GeoJSON (RFC 7946): a point for each place of each paper, without the back matter."""

from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from onoma.formats.maps.mentions import Paper, place_fields
from onoma.formats.records import to_json


def write_geojson(papers: Iterable[Paper], out: TextIO) -> None:
    """The foreign member `problems` lists the duplicates and the inputs not read in full."""
    problems = []
    separator = "\n"
    out.write('{"type": "FeatureCollection", "features": [')
    for paper in papers:
        if paper.problem:
            problems.append({"id": paper.name, "status": paper.status, "problem": paper.problem})
        for feature in _features(paper):
            out.write(separator + to_json(feature))
            separator = ",\n"
    out.write(f'\n], "problems": {to_json(problems)}}}\n')


def _features(paper: Paper) -> Iterator[dict[str, Any]]:
    for rank, is_study_site, mentions in paper.ranking.values():
        first = mentions[0]
        place = first.place
        if place is None or place.lat is None or place.lon is None:
            continue
        yield {
            "type": "Feature",
            "geometry": {"type": "Point", "coordinates": [place.lon, place.lat]},
            "properties": place_fields(place)
            | {
                "document": paper.name,
                "mentions": len(mentions),
                "rank": rank,
                "study_site": is_study_site,
                "text": first.text,
                "page": first.extra.get("page"),
                "sentence": first.extra["sentence"],
            },
        }
