"""The XML of two news corpora whose place names have coordinates: LGL and GeoWebNews."""

import logging
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from onoma.document import Document, Entity, Place
from onoma.errors import InputError, Source
from onoma.formats.streams import Input

# GeoWebNews also marks common nouns that refer to a place, such as "the city".
_NOT_NAMES = {"Literal_Expression", "Non_Lit_Expression", "Non_Toponym"}


def is_toponym_corpus(head: bytes) -> bool:
    """Whether a file that starts with these bytes is one of the two."""
    return bool(re.search(rb"<articles>.*<article (?:docid|file)=", head, re.DOTALL))


def read_toponyms(file: Input) -> Iterator[Document]:
    """One document an article. Each toponym is a LOC, with its place where the corpus gives one."""
    try:
        articles = ElementTree.parse(file.stream).getroot()
    except ElementTree.ParseError as error:
        raise InputError(
            f"this is not well-formed XML ({error}). Fetch the corpus again.",
            Source(file.name, error.position[0]),
        ) from None
    for article in articles.iter("article"):
        name, text = article.get("docid") or article.get("file"), article.findtext("text") or ""
        toponyms = [t for t in article.iter("toponym") if t.findtext("type") not in _NOT_NAMES]
        try:
            marked = sorted((_entity(t, text) for t in toponyms), key=lambda e: (e.start, e.end))
        except ValueError as error:
            raise InputError(
                f"a toponym of article {name} is faulty ({error}). Mend or remove it.",
                Source(file.name),
            ) from None
        entities = [entity for entity in marked if 0 <= entity.start < entity.end <= len(text)]
        if lost := len(marked) - len(entities):
            message = "%s: left out %d toponyms that lie outside the text of article %s."
            logging.getLogger("onoma").warning(message, file.name, lost, name)
        extra = {key: value for key in ("title", "domain") if (value := article.findtext(key))}
        yield Document(text, tuple(entities), name, extra, geocoded=True, source=Source(file.name))


def _entity(toponym: Element, text: str) -> Entity:
    start, end = int(toponym.findtext("start", "")), int(toponym.findtext("end", ""))
    if (tag := toponym.find("gaztag")) is not None:
        place = _place(tag.get("geonameid"), *map(tag.findtext, ("name", "lat", "lon")))
    else:
        fields = ("geonamesID", "normalisedName", "latitude", "longitude")
        place = _place(*map(toponym.findtext, fields))
    return Entity(start, end, "LOC", text[start:end], place=place)


def _place(*fields: str | None) -> Place | None:
    geonames_id, name, lat, lon = fields
    if not (lat and lon):
        return None
    return Place(int(geonames_id) if geonames_id else None, name or None, float(lat), float(lon))
