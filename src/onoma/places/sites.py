"""A user's table of field sites: a name, a latitude and a longitude in each row."""

import re
from pathlib import Path
from typing import NamedTuple

from onoma.errors import InputError, Source
from onoma.formats.options import ReadOptions
from onoma.formats.streams import opened
from onoma.formats.table_rows import Header, find_header, rows
from onoma.places.gazetteer import Gazetteer
from onoma.places.keys import name_key
from onoma.places.records import MAIN, Record
from onoma.places.storing import Draft

# As keys, the likeliest first: a table may have both a "site" number and a "site name".
_HEADINGS = {
    "name": "sitename name locality site place placename location station village ort nev",
    "latitude": "latitude lat decimallatitude breite breitengrad szelesseg",
    "longitude": "longitude lon long lng decimallongitude lange langengrad hosszusag",
    "country": "countrycode country land orszag",
    "aliases": "aliases alias alternatenames othernames",
}
_REQUIRED = ("name", "latitude", "longitude")
_SUMMARIES = ("total", "sum", "mean", "average")
_UNIT = re.compile(r"\s*[(\[](?![^)\]]*\b[SW]\b)[^)\]]*[)\]]")
_NUMBER = r"(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:E[-+]\d\d?)?"
_ANGLE = re.compile(
    rf"""(?P<before>[-+NSEW]?)\s*(?P<degrees>{_NUMBER})\s*
    (?:[°º]\s*(?:(?P<minutes>{_NUMBER})\s*['′’]\s*(?:(?P<seconds>{_NUMBER})\s*(?:["″”]|'')\s*)?)?)?
    (?P<after>[NSEW]?)""",
    re.VERBOSE,
)
_AXES = {"latitude": ("N", "S", 90), "longitude": ("E", "W", 180)}


class Site(NamedTuple):
    names: tuple[str, ...]
    lat: float
    lon: float
    country: str
    source: Source


def read_sites(path: Path, encoding: str) -> list[Site]:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError("this is a workbook. Save the sheet as CSV UTF-8.", Source(str(path)))
    with opened(path, ReadOptions(encoding=encoding)) as file:
        lines = list(file.lines())
    header = _header(lines[:200], path)
    columns = _columns(header, Source(str(path), header.line))
    sites = []
    for line, row in rows(lines, header.dialect, str(path)):
        if line <= header.line:
            continue
        if isinstance(row, InputError):
            raise row
        cells, source = [" ".join(cell.split()) for cell in row], Source(str(path), line)
        if any(cells[len(header.cells) :]):
            raise InputError(
                "this row has more cells than the header. Put quotes round any cell that holds "
                f"{header.dialect.delimiter!r}.",
                source,
            )
        is_site = any(cells) and cells != header.cells
        cells += [""] * len(header.cells)
        if is_site and name_key(cells[columns["name"]]) not in _SUMMARIES:
            sites.append(_site({field: cells[at] for field, at in columns.items()}, source))
    if not sites:
        raise InputError("there are no sites under the header.", Source(str(path)))
    return sites


def add_sites(draft: Draft, sites: list[Site], gazetteer: Gazetteer) -> None:
    """Rows that repeat a site, one for each visit say, make one place."""
    distinct: dict[tuple[str, float, float], int] = {}
    first_id = draft.free_id()
    for site in sites:
        place = distinct.setdefault((site.names[0], site.lat, site.lon), first_id - len(distinct))
        country = _country_code(site, gazetteer)
        draft.add_places([Record(place, site.names[0], "site", site.lat, site.lon, country)])
        draft.add_names((name, place, MAIN) for name in site.names)


def _header(head: list[str], path: Path) -> Header:
    words = {cell.strip().lower() for line in head for cell in re.split(r'[,;\t|"]', line)}
    latitudes = [word for word in words if _heading(word) in _HEADINGS["latitude"].split()]
    header = find_header(head, latitudes, tabs=path.suffix.lower() != ".csv")
    if header is None:
        raise InputError(
            "no column is headed 'latitude'. The header needs name, latitude and longitude.",
            Source(str(path)),
        )
    return header


def _heading(cell: str) -> str:
    """Without its unit: "Latitude (°N)". One that turns the sign, "(°W)", stays unknown."""
    return name_key(_UNIT.sub("", cell.upper()))


def _columns(header: Header, source: Source) -> dict[str, int]:
    found, columns = list(map(_heading, header.cells)), {}
    for field, headings in _HEADINGS.items():
        heading = next((each for each in headings.split() if each in found), None)
        if heading and found.count(heading) > 1:
            raise InputError(f"several columns are headed {field!r}. Rename all but one.", source)
        if heading:
            columns[field] = found.index(heading)
        elif field in _REQUIRED:
            problem = f"no column is headed {field!r}. Rename one of: {', '.join(header.cells)}."
            raise InputError(problem, source)
    return columns


def _site(cells: dict[str, str], source: Source) -> Site:
    if not name_key(cells["name"]):
        raise InputError("this site has no name. Give it one, or delete the row.", source)
    others = filter(None, map(str.strip, re.split("[;|]", cells.get("aliases", ""))))
    lat, lon = (_degrees(cells[axis], axis, source) for axis in _AXES)
    return Site((cells["name"], *others), lat, lon, cells.get("country", ""), source)


def _degrees(cell: str, axis: str, source: Source) -> float:
    """-1.29, -1,29, 1.29 S or 1°17'24"S."""
    positive, negative, limit = _AXES[axis]
    found = _ANGLE.fullmatch(cell.upper().replace("−", "-").replace("–", "-"))
    if found and (side := found["before"] + found["after"]) in ("", "+", "-", positive, negative):
        degrees, minutes, seconds = (
            float((found[part] or "0").replace(",", "."))
            for part in ("degrees", "minutes", "seconds")
        )
        value = round(degrees + minutes / 60 + seconds / 3600, 7)
        if value <= limit and minutes < 60 and seconds < 60:
            return -value if side in ("-", negative) else value
    raise InputError(
        f"{cell!r:.40} is not a {axis}. Write degrees from -{limit} to {limit}, such as -1.29 or "
        f"1°17'24\"{negative}, and check that latitude and longitude are not swapped.",
        source,
    )


def _country_code(site: Site, gazetteer: Gazetteer) -> str:
    if not site.country:
        return ""
    listings = sorted(gazetteer.find(name_key(site.country)), key=lambda listing: listing.role)
    for listing in listings:
        if listing.record.kind == "country":
            return listing.record.country
    raise InputError(
        f"{site.country!r:.40} is not a known country. Give its two-letter ISO code, or nothing.",
        site.source,
    )
