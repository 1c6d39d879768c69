"""Reads a gazetteer. One object serves any number of threads."""

import json
import sqlite3
import threading
import weakref
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from onoma.errors import InputError, Source
from onoma.files import StrPath
from onoma.places.default import default_gazetteer
from onoma.places.records import Record
from onoma.places.storing import FORMAT_VERSION, is_gazetteer

MOST_NAMESAKES = 40
_FIND = f"""
SELECT role, spelling, places.* FROM names JOIN places ON id = place WHERE key = ? {{}}
ORDER BY kind = 'site' DESC, population + 100 * fame DESC, id LIMIT {MOST_NAMESAKES}
"""
_WITHIN = "AND (country || '.' || admin1 IN {0} OR country IN {0})".format(
    "(SELECT value FROM json_each(?2))"
)
_REMEDY = "Make one with `onoma gazetteer build`. The default one, once deleted, rebuilds itself."


class Listing(NamedTuple):
    """A place, as found under one of its names."""

    role: int
    spelling: str
    record: Record


class Gazetteer:
    def __init__(self, path: StrPath | None = None) -> None:
        self.path = default_gazetteer() if path is None else Path(path).resolve()
        self._source = Source(str(path or self.path))
        if not is_gazetteer(self.path):
            problem = "this is not a gazetteer" if self.path.exists() else "there is no such file"
            raise InputError(f"{problem}. {_REMEDY}", self._source)
        self._lock = threading.Lock()
        # A gazetteer is replaced whole and never edited, so readers need no file locks.
        address = f"{self.path.as_uri()}?mode=ro&immutable=1"
        self._connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._check_format()
        self.edition: str = self._query("SELECT edition FROM about")[0][0]

    def find(self, key: str, within: Collection[str] = ()) -> list[Listing]:
        """The best-known places with this key, if asked only in areas such as "KE" or "US.LA"."""
        if within:
            rows = self._query(_FIND.format(_WITHIN), key, json.dumps(list(within)))
        else:
            rows = self._query(_FIND.format(""), key)
        return [Listing(row[0], row[1], Record(*row[2:])) for row in rows]

    def province(self, country: str, admin1: str) -> str | None:
        rows = self._query(
            "SELECT name FROM places WHERE kind = 'admin1' AND country = ? AND admin1 = ?",
            country,
            admin1,
        )
        return str(rows[0][0]) if rows and admin1 else None

    def spellings(self, min_population: int = 0) -> list[str]:
        """All names but codes and adjectives. Only towns need the population."""
        rows = self._query(
            """SELECT spelling FROM names JOIN places ON id = place
            WHERE role < 3 AND (population >= ? OR kind != 'town')""",
            min_population,
        )
        return [spelling for (spelling,) in rows]

    def _check_format(self) -> None:
        ((found,),) = self._query("PRAGMA user_version")
        if found != FORMAT_VERSION:
            raise InputError(
                f"this gazetteer has format {found}, and Onoma reads {FORMAT_VERSION}. {_REMEDY}",
                self._source,
            )

    def _query(self, statement: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(statement, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"this gazetteer is damaged ({error}). {_REMEDY}",
                self._source,
            ) from None
