"""Streams GeoNames' dump files into a gazetteer. GeoNames' readme.txt gives their columns."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tqdm import tqdm

from onoma.errors import InputError, Source
from onoma.formats.options import ReadOptions
from onoma.formats.streams import opened
from onoma.places.centres import centre_of
from onoma.places.generic import split_generic
from onoma.places.records import ALIAS, MAIN, SHORT, Name, Record, alternate_names
from onoma.places.storing import Draft
from onoma.places.supplement import RENOWNED
from onoma.text.patterns import LANGUAGES

_NOT_PLACES = re.compile(
    r"readme|countryInfo|featureCodes|iso-languagecodes|timeZones|hierarchy|shapes_|userTags|"
    r"adminCode5|deletes-|alternateNames(?:Deletes|Modifications)",
    re.IGNORECASE,
)
_KINDS = (
    {"CONT": "continent", "ADM1": "admin1", "ADM2": "admin2"}
    | dict.fromkeys(("PCL", "PCLI", "PCLD", "PCLF", "PCLS", "PCLIX", "TERR"), "country")
    | dict.fromkeys(("ADM3", "ADM4", "ADM5"), "town")
    | dict.fromkeys(("OCN", "SEA", "GULF", "RGN", "RGNH", "DSRT", "MTS", "PCLH", "ADM1H"), "region")
)
# The resolver learnt on areas with few aliases, and an airport must not outshine its city.
_MOST_FAME = {"A": 3, "S": RENOWNED // 3, "R": RENOWNED // 3, "U": RENOWNED // 3}
_BLOCK_BYTES = 1 << 18
_LONGEST_LINE = 1 << 16


def holds_no_places(name: str) -> bool:
    """Whether this is one of GeoNames' files that add nothing to the default gazetteer."""
    return bool(_NOT_PLACES.match(name))


class DumpReader:
    """Call `add` with each file, then `finish`."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._areas: dict[tuple[str, ...], tuple[int, str]] = {}
        self._readers = {19: self._add_places, 10: self._add_names, 4: self._add_areas}

    def add(self, path: Path) -> None:
        with _stream(path) as stream, tqdm(desc=path.name, unit=" rows", disable=None) as progress:
            columns = 0
            for first, lines in _blocks(stream, path):
                rows = [line.split("\t") for line in lines if line]
                if rows:
                    columns = columns or len(rows[0])
                    try:
                        self._readers[columns](rows)
                    except (KeyError, ValueError, OverflowError):
                        raise self._fault(lines, columns, Source(str(path), first)) from None
                    progress.update(len(rows))
        if not columns:
            raise InputError("this holds no rows. Download it again.", Source(str(path)))

    def finish(self) -> None:
        """The admin code files have no coordinates, so their areas wait for all the towns."""
        query = self._draft.connection.execute
        new = {
            codes: area
            for codes, area in self._areas.items()
            if not query("SELECT 1 FROM places WHERE id = ?", area[:1]).fetchone()
        }
        if new:
            points = defaultdict(list)
            towns = "SELECT country, admin1, admin2, lat, lon FROM places WHERE kind = 'town'"
            for town in query(towns):
                for codes in (town[:2], town[:3]):
                    if codes in new:
                        points[codes].append(town[3:])
            self._draft.add_places(
                [
                    Record(*new[codes], f"admin{len(codes) - 1}", *centre_of(inside), *codes)
                    for codes, inside in points.items()
                ]
            )

    def _add_places(self, rows: list[list[str]]) -> None:
        records, names = [], []
        for row in rows:
            id_, name, _, others, y, x, group, code, country, _, admin1, admin2 = row[:12]
            place, lat, lon = int(id_), float(y), float(x)
            if len(row) != 19 or place <= 0 or not (-90 <= lat <= 90 and -180 <= lon <= 180):
                raise ValueError
            kind = "town" if group == "P" else _KINDS.get(code, "feature")
            names.append((name, place, MAIN))
            fame = 0
            if others and others != name:
                spellings = others.split(",")
                fame = min(len(spellings), _MOST_FAME.get(group, 1000))
                names += alternate_names(place, spellings)
            if group == "A":
                names.append((split_generic(name)[0], place, SHORT))
            if admin1 == "00":  # GeoNames' code for no province in particular
                admin1 = ""
            size = int(row[14] or 0), fame, 1 if code == "PPLC" else 0
            records.append((place, name, kind, lat, lon, country, admin1, admin2, *size, 0))
        self._draft.add_places(records)
        self._draft.add_names(names)

    def _add_names(self, rows: list[list[str]]) -> None:
        names: list[Name] = []
        for _, place, language, name, _, _, _, _, _, _ in rows:
            if language in LANGUAGES or language == "abbr":
                names += alternate_names(int(place), [name])
        self._draft.add_names(names)

    def _add_areas(self, rows: list[list[str]]) -> None:
        names: list[Name] = []
        for code, name, _, id_ in rows:
            if "." not in code:
                raise ValueError
            self._areas[tuple(code.split(".", 2))] = int(id_), name
            names += [(name, int(id_), ALIAS), (split_generic(name)[0], int(id_), SHORT)]
        self._draft.add_names(names)

    def _fault(self, lines: list[str], columns: int, block: Source) -> InputError:
        """Go through a failed block line by line, to name the one at fault."""
        if columns not in self._readers:
            return InputError(
                "this is none of GeoNames' tab-separated dumps (allCountries, XX, citiesN, "
                "alternateNamesV2, admin1CodesASCII, admin2Codes). Your own table goes in --sites.",
                Source(block.file),
            )
        for number, line in enumerate(lines, block.line or 1):
            try:
                self._readers[columns]([line.split("\t")] if line else [])
            except (ValueError, OverflowError):
                found = line.count("\t") + 1
                cause = f"has {found} of {columns} columns" if found != columns else None
                return InputError(
                    f"{line[:60]!r} {cause or 'has a faulty id, coordinate or population'}. "
                    "Mend the line, or download the file again.",
                    Source(block.file, number),
                )
        raise AssertionError("a block failed, but none of its lines does")


@contextmanager
def _stream(path: Path) -> Iterator[IO[bytes]]:
    with opened(path, ReadOptions()) as file:
        if path.suffix.lower() != ".zip":
            yield file.stream
            return
        try:
            with zipfile.ZipFile(file.stream) as archive:
                members = [
                    name
                    for name in archive.namelist()
                    if name.endswith(".txt") and "/." not in name and not holds_no_places(name)
                ]
                if len(members) != 1:
                    raise InputError(
                        f"this archive holds {len(members)} dumps, not one. Unpack it.",
                        Source(str(path)),
                    )
                with archive.open(members[0]) as member:
                    yield member
        except (zipfile.BadZipFile, zlib.error) as error:
            raise InputError(
                f"this archive is damaged or cut short ({error}). Download it again.",
                Source(str(path)),
            ) from None


def _blocks(stream: IO[bytes], path: Path) -> Iterator[tuple[int, list[str]]]:
    """Whole lines, a block at a time, with the number of the first."""
    first = 1
    while block := stream.read(_BLOCK_BYTES) + stream.readline(_LONGEST_LINE):
        try:
            text = block.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = first + block.count(b"\n", 0, error.start)
            raise InputError(
                "this is not UTF-8 text, as GeoNames' dumps are. Download the file again.",
                Source(str(path), line),
            ) from None
        yield first, text.replace("\r", "").split("\n")
        first += block.count(b"\n")
