"""What no package supplies: regions, seas, rivers and ranges, and more names for known places."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import count

from onoma.places.records import ADJECTIVE, MAIN, Name, Record
from onoma.places.storing import Draft

# These places are as well known as a town with this many alternate names.
RENOWNED = 30


def add_supplement(draft: Draft) -> None:
    spare_ids = count(draft.free_id(), -1)
    records, names = [], []
    for kind, lat, lon, country, spellings in _rows("landmarks.txt"):
        place, name = next(spare_ids), spellings.split("|")[0]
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


def _rows(table: str) -> Iterator[list[str]]:
    for line in (files("onoma.places") / "data" / table).read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line.split(";")


def _names(place: int, spellings: str) -> list[Name]:
    return [
        (spelling.lstrip("~"), place, ADJECTIVE if spelling.startswith("~") else MAIN)
        for spelling in spellings.split("|")
    ]
