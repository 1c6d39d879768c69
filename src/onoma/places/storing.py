"""Writes a gazetteer: one SQLite file, which appears whole or not at all."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from onoma.errors import InputError, Source
from onoma.files import atomically
from onoma.places.keys import name_keys
from onoma.places.records import Name

APPLICATION_ID = int.from_bytes(b"Onom")
FORMAT_VERSION = 1

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE IF NOT EXISTS places (
    id INTEGER PRIMARY KEY, name TEXT, kind TEXT, lat REAL, lon REAL,
    country TEXT, admin1 TEXT, admin2 TEXT,
    population INTEGER, fame INTEGER, capital INTEGER, approximate INTEGER);
CREATE TABLE IF NOT EXISTS names (
    key TEXT, place INTEGER, role INTEGER, spelling TEXT, PRIMARY KEY (key, place)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS provinces ON places (country, admin1) WHERE kind = 'admin1';
CREATE TABLE IF NOT EXISTS about (edition TEXT);
DELETE FROM about;
CREATE TEMP TABLE unsorted (key TEXT, spelling TEXT, place INTEGER, role INTEGER);
"""
# A draft that fails is thrown away, so it needs no journal.
_BULK_SETTINGS = """
PRAGMA journal_mode = OFF; PRAGMA temp.journal_mode = OFF; PRAGMA synchronous = OFF;
PRAGMA cache_size = -32000; PRAGMA threads = 2;
"""
# A place that comes again brings its own point, but may not know its population or its names.
_ADD_PLACES = """
INSERT INTO places VALUES {} ON CONFLICT (id) DO UPDATE SET
    lat = excluded.lat, lon = excluded.lon, approximate = excluded.approximate,
    population = max(population, excluded.population), fame = max(fame, excluded.fame)
"""
_ROWS_A_STATEMENT = 80


class Draft:
    """A gazetteer being written."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def add_places(self, records: Sequence[tuple[Any, ...]]) -> None:
        """Each record has the fields of `Record`."""
        self._insert(_ADD_PLACES, records)

    def add_names(self, names: Iterable[Name]) -> None:
        names = list(names)
        keys = name_keys([name[0] for name in names])
        rows = [(key, *name) for key, name in zip(keys, names, strict=True) if key]
        self._insert("INSERT INTO unsorted VALUES {}", rows)

    def file_names(self) -> None:
        """Filing the names in order of key is what keeps a large build linear."""
        self.connection.execute(
            """INSERT INTO names SELECT key, place, role, spelling FROM unsorted WHERE true
            ORDER BY key, place ON CONFLICT DO UPDATE
            SET role = excluded.role, spelling = excluded.spelling WHERE excluded.role < role"""
        )
        self.connection.execute("DELETE FROM unsorted")

    def free_id(self) -> int:
        """This and all lower ids are unused, for places that GeoNames does not have."""
        (lowest,) = self.connection.execute("SELECT min(id) FROM places").fetchone()
        return min(int(lowest or 0), 0) - 1

    def _insert(self, statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
        """Many rows a statement take half the time of `executemany`."""
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            batch = rows[start : start + _ROWS_A_STATEMENT]
            slots = f"({'?,' * (len(batch[0]) - 1)}?)"
            values: list[Any] = []
            for row in batch:
                values += row
            self.connection.execute(statement.format(",".join([slots] * len(batch))), values)


def is_gazetteer(path: Path) -> bool:
    """SQLite keeps the application id in bytes 68 to 71 of the file."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return int.from_bytes(file.read(72)[68:]) == APPLICATION_ID


@contextmanager
def drafting(path: Path, edition: str, base: Path | None = None) -> Iterator[Draft]:
    """Write `path`, starting from a copy of the gazetteer `base`.

    edition: a digest of all that goes into it.
    """
    with atomically(path) as draft_path:
        if base:
            shutil.copyfile(base, draft_path)
        try:
            with closing(sqlite3.connect(draft_path)) as connection:
                connection.executescript(_BULK_SETTINGS + _SCHEMA)
                connection.execute("INSERT INTO about VALUES (?)", [edition])
                draft = Draft(connection)
                yield draft
                draft.file_names()
                connection.commit()
        except sqlite3.OperationalError as error:
            raise InputError(
                f"the gazetteer cannot be written ({error}). Check that this folder, and the "
                "one for temporary files (TMPDIR), can be written and have room.",
                Source(str(path)),
            ) from None
