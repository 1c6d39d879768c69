"""The corpora whose place names have coordinates, split as the resolver was trained."""

import zlib
from dataclasses import replace

from benchmarks.harness import DATA
from onoma.document import Document
from onoma.formats.reading import read
from scripts.shipped.corpora import semeval

__all__ = ["geowebnews", "lgl", "semeval", "with_ids_only"]

PLACES = DATA / "places"


def lgl(held_out: bool) -> list[Document]:
    """A quarter of the newspapers are held out whole, since each repeats its own towns."""
    articles = read(PLACES / "lgl" / "lgl.xml")
    return [a for a in articles if (zlib.crc32(a.extra["domain"].encode()) % 4 == 0) == held_out]


def geowebnews() -> list[Document]:
    return list(read(PLACES / "geowebnews" / "GWN.xml"))


def with_ids_only(document: Document) -> Document:
    """Forget the places, mostly buildings, that GeoNames itself does not have."""
    entities = (
        entity if entity.place and entity.place.geonames_id else replace(entity, place=None)
        for entity in document.entities
    )
    return replace(document, entities=tuple(entities))
