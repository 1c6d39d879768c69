"""Words that say what kind of place a name stands for: County, province of, Landkreis, megye."""

import re

_AREA = (
    "autonomous (?:region|prefecture|community|okrug|oblast|republic)|regional district|"
    "(?:county|count(?:ie)|province|prefecture|district|state|region|department|governorate|"
    "division|canton|territory|emirate|voivodeship|oblast'?|krai|kray|parish|co\\.?)s?|"
    "sheng|rayon|raion|okrug|ken|ilçesi|İlçesi|pagasts|tumani|län|fylke|apskritis|"
    "(?:vár)?megy[eé]\\w*|járás\\w*|tartomány\\w*|állam(?:ban|ból|ba)?|kreis(?:es)?|provinz"
)
_TOWN = (
    "city|town|village|township|twp\\.?|borough|municipality|commune|kommune?|shi|"
    "város\\w*|község\\w*"
)
_AREA_BEFORE = (
    "(?:county|province|prefecture|district|state|region|department|governorate|canton|"
    "commonwealth|provincia|departamento|partido|distrito|estado|región)s? (?:of|del?)|"
    "county|co\\.|amphoe|huyện|tỉnh|kabupaten|shahrestān-e|powiat|obshtina|okres|"
    "(?:land)?kreis(?:es)?|(?:politischer |regierungs)?bezirk|kantons?|provinz|bundes(?:land|staat)"
)
_TOWN_BEFORE = (
    "(?:city|town|village|township|borough|municipality) of|municipio(?: de)?|municipiul|"
    "comuna|gemeente|oraş|kota|(?:hanse|haupt)?stadt|gemeinde"
)
_AFTER = re.compile(rf"[\s-]+(?:(?P<area>{_AREA})|{_TOWN})(?!\w)", re.IGNORECASE)
_LAST = re.compile(rf"{_AFTER.pattern}$", re.IGNORECASE)
_FIRST = re.compile(rf"\b(?:(?P<area>{_AREA_BEFORE})|{_TOWN_BEFORE})\s+", re.IGNORECASE)
_BEFORE = re.compile(rf"{_FIRST.pattern}$", re.IGNORECASE)


def split_generic(name: str) -> tuple[str, str]:
    """("Kisumu", "area") for "Kisumu County"; "town" for a town's word; "" for none."""
    if " " in name or "-" in name:
        if found := _LAST.search(name):
            return name[: found.start()], _meaning(found)
        if found := _FIRST.match(name):
            return name[found.end() :], _meaning(found)
    return name, ""


def generic_beside(text: str, start: int, end: int) -> str:
    """What the words next to a span call it: "area", "town" or ""."""
    found = _AFTER.match(text, end) or _BEFORE.search(text, max(0, start - 20), start)
    return _meaning(found) if found else ""


def _meaning(found: re.Match[str]) -> str:
    return "area" if found["area"] else "town"
