"""Geocoded documents made from a handful of names, with no model and no gazetteer."""

import re
from dataclasses import replace

from onoma import Document, Entity, Place


def _place(geonames_id, name, lat, lon, country, kind):
    return Place(geonames_id, name, lat, lon, country, {"kind": kind, "score": 0.9})


PLACES = {
    "Oslo": _place(3143244, "Oslo", 59.91, 10.75, "NO", "town"),
    "Kisumu": _place(191245, "Kisumu", -0.1, 34.76, "KE", "town"),
    "Hilden": _place(2904795, "Hilden", 51.17, 6.93, "DE", "town"),
    "Szeged": _place(715429, "Szeged", 46.25, 20.15, "HU", "town"),
    "Bavaria": _place(2951839, "Bavaria", 49.0, 11.5, "DE", "admin1"),
    "Kenya": _place(192950, "Kenya", 1.0, 38.0, "KE", "country"),
    "Peru": _place(3932488, "Peru", -10.0, -75.25, "PE", "country"),
    "Africa": _place(6255146, "Africa", 7.19, 21.09, None, "continent"),
    "Atlantis": None,
}


def placed(document):
    entities = tuple(
        Entity(*found.span(), "LOC", found[0], 0.99, PLACES[found[0]])
        for found in re.finditer("|".join(PLACES), document.text)
    )
    return replace(document, entities=entities, geocoded=True)


def paper(name, extra=(), **sections):
    """A paper with one sentence and one page for each section."""
    text, entities = "", []
    for page, (section, sentence) in enumerate(sections.items(), 1):
        shift = len(text)
        where = {"sentence": sentence, "sentence_start": shift, "section": section, "page": page}
        entities += [
            replace(entity, start=entity.start + shift, end=entity.end + shift, extra=where)
            for entity in placed(Document(sentence)).entities
        ]
        text += sentence + "\n\n"
    return Document(text, tuple(entities), name, dict(extra), geocoded=True)


MALARIA = paper(
    "malaria.pdf",
    {"title": "Malaria by the lake"},
    affiliations="Institute of Health, Oslo.",
    introduction="Malaria burdens Africa and Peru, but not Atlantis.",
    methods="Mosquitoes 🦟 were collected in Kisumu, Kenya.",
    results="DNA was extracted with a kit (Qiagen, Hilden, Germany).",
)
TICKS = paper("ticks.pdf", methods="Ticks were sampled across Bavaria.", discussion="See Kisumu.")
