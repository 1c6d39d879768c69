"""The base forms that an inflected name, or an adjective made from a name, might have.

The rules work on keys and overgenerate: the gazetteer tells which forms exist.
"""

import re
from collections.abc import Iterator

from onoma.places.keys import name_key

_HUNGARIAN_CASE = re.compile(
    "b[ae]n?|bol|[oe]?n|r[ae]|[rt]ol|n[ae][lk]|h[oe]z|ig|v[ae]l|[aoe]?t|[oe]tt|ert|kent|"
    "(?:bel)?i(?:[ae]k)?"
)
# With -val and -vel the v becomes the name's last consonant: Berlinnel, Béccsel.
_HUNGARIAN_DOUBLED = re.compile(r"(.+)([^aeiou])\2([sz]|y|)[ae]l")
_GERMAN_ENDING = re.compile(r"(?<=[a-zäöüß]{2})e[nmrs]?(?= )")
_GERMAN_ADJECTIVE = re.compile(r"(.+)isch(?:e[nmrs]?)?")
_ENGLISH_ADJECTIVE = re.compile(r"(.{3,}?)(?:ian|ean|an|ese|ite|er|i)s?")
_SHORTEST_BASE = 3
_TRANSCRIPTIONS = {
    "de": {"tsch": "ch", "dsch": "j", "sch": "sh", "ch": "kh", "w": "v", "j": "y"},
    "hu": {"dzs": "j", "sz": "s", "cs": "ch", "zs": "zh", "s": "sh", "j": "y"},
}


def english_spelling(key: str, language: str) -> str:
    """A name from another script, as English transcribes it: Krasznojarszk, Laschkar Gah."""
    letters = _TRANSCRIPTIONS.get(language)
    if not letters or len(key) < 7:  # a short one would meet some name by chance
        return key
    return re.sub("|".join(letters), lambda found: letters[found[0]], key)


def base_forms(name: str, language: str) -> list[str]:
    """Keys for a name without its case ending: Szegeden, Berlins, den Vereinigten Staaten."""
    key = name_key(name)
    if language == "hu":
        forms = [key[:at] for at in range(len(key)) if _HUNGARIAN_CASE.fullmatch(key, at)]
        if doubled := _HUNGARIAN_DOUBLED.fullmatch(key):
            forms.append("".join(doubled.groups()))
    elif language == "de":
        forms = list(_german_bases(name))
    else:
        forms = [key[:-1]] if name.endswith(("'s", "’s")) else []
    return [form for form in forms if len(form) >= _SHORTEST_BASE or name[:2].isupper()]


def _german_bases(name: str) -> Iterator[str]:
    declined = {name}
    if _GERMAN_ENDING.search(name):
        declined |= {_GERMAN_ENDING.sub(ending, name) for ending in ("e", "er", "es")}
    for key in sorted(map(name_key, declined)):
        yield key
        for ending, base in (("s", ""), ("es", ""), ("den", "de")):
            if key.endswith(ending):
                yield key.removesuffix(ending) + base


def adjective_bases(adjective: str, language: str) -> list[str]:
    """Keys for the name behind an adjective or a people: Ohioan, kenianische, Berliner, német."""
    key = name_key(adjective)
    if language == "hu":
        if found := re.fullmatch("(.{3,})i(?:[ae]k)?", key):
            return [found[1]]
        stems = dict.fromkeys([key, re.sub("[aoe]?k$", "", key)])
        return [stem + ending for stem in stems for ending in ("orszag", "ia")]
    if language == "de":
        if found := _GERMAN_ADJECTIVE.fullmatch(key):
            stems = dict.fromkeys([found[1], re.sub("(?:an|es|n)$", "", found[1])])
            endings = ("isch", "ien", "en", "land", "enland", "ei", "a", "e", "")
            return [stem + ending for stem in stems for ending in endings]
        if found := re.fullmatch("(.*deutsch)(?:e[nmrs]?)?", key):
            return [found[1] + "land"]
        if found := re.fullmatch("(.{3,})er[ns]?", key):
            return [found[1] + ending for ending in ("", "en", "e")] + [found[1][:-1] + "en"]
        return []
    found = _ENGLISH_ADJECTIVE.fullmatch(key)
    names = [found[1] + ending for ending in (*"aoeyi", "ia", "")] if found else []
    return [key.removesuffix("s"), *names]
