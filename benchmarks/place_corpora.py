"""The corpora whose place names have coordinates, split as the resolver was trained."""

import zlib

from benchmarks.harness import DATA
from onoma.document import Document
from onoma.formats.reading import read
from onoma.formats.toponyms import read_toponyms

PLACES = DATA / "places"


def semeval(split: str) -> list[Document]:
    return list(read(PLACES / "semeval2019" / split))


def lgl(held_out: bool) -> list[Document]:
    """A quarter of the newspapers are held out whole, since each repeats its own towns."""
    articles = read_toponyms(PLACES / "lgl" / "lgl.xml")
    return [a for a in articles if (zlib.crc32(a.extra["domain"].encode()) % 4 == 0) == held_out]


def geowebnews() -> list[Document]:
    return list(read_toponyms(PLACES / "geowebnews" / "GWN.xml"))
