"""What no package supplies: regions, seas, rivers and ranges, and more names for known places."""

import json
from collections.abc import Iterator
from importlib.resources import files
from itertools import count

from onoma.places.keys import name_keys
from onoma.places.records import ADJECTIVE, MAIN, Name, Record
from onoma.places.storing import Draft
from onoma.scoring.resolution import distance_km

# These places are as well known as a town with this many alternate names.
RENOWNED = 30
_SAME_LANDMARK_KM = {"region": 500, "feature": 50}


def add_supplement(draft: Draft) -> None:
    spare_ids = count(draft.free_id(), -1)
    records, names = [], []
    for kind, lat, lon, country, spellings, *known_id in _rows("landmarks.txt"):
        place, name = int(known_id[0]) if known_id else next(spare_ids), spellings.split("|")[0]
        records.append(Record(place, name, kind, float(lat), float(lon), country, fame=RENOWNED))
        names += _names(place, spellings)
    draft.add_places(records)
    draft.file_names()
    known = draft.connection.execute(
        """SELECT kind, country, spelling, id FROM places JOIN names ON place = id
        WHERE kind IN ('continent', 'country', 'admin1')"""
    )
    ids = {(kind, country, spelling): place for kind, country, spelling, place in known}
    for kind, country, spellings in _rows("aliases.txt"):
        # A package's next release may rename a province, which then goes without these names.
        if place_id := ids.get((kind, country, spellings.split("|")[0])):
            names += _names(place_id, spellings)
    draft.add_names(names)


def merge_landmarks(draft: Draft) -> None:
    """Where a dump brought GeoNames' own record of a landmark, that takes over its names."""
    query = draft.connection.execute
    for kind, lat, lon, _, spellings, *_ in _rows("landmarks.txt"):
        keys = json.dumps(name_keys(spellings.split("|")))
        rows = query(
            """SELECT id, lat, lon FROM names JOIN places ON id = place
            WHERE key IN (SELECT value FROM json_each(?)) AND kind IN ('region', 'feature')
            ORDER BY fame DESC, id""",
            [keys],
        ).fetchall()
        ours = [row[0] for row in rows if row[0] < 0 and row[1:] == (float(lat), float(lon))]
        reach = _SAME_LANDMARK_KM[kind]
        near = [
            r[0] for r in rows if r[0] > 0 and distance_km(float(lat), float(lon), *r[1:]) < reach
        ]
        if ours and near:
            query("DELETE FROM places WHERE id = ?", ours[:1])
            renown = "UPDATE places SET kind = ?, fame = max(fame, ?) WHERE id = ?"
            query(renown, [kind, RENOWNED, near[0]])
            draft.add_names(_names(near[0], spellings))


def _rows(table: str) -> Iterator[list[str]]:
    for line in (files("onoma.places") / "data" / table).read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line.split(";")


def _names(place: int, spellings: str) -> list[Name]:
    return [
        (spelling.lstrip("~"), place, ADJECTIVE if spelling.startswith("~") else MAIN)
        for spelling in spellings.split("|")
    ]
