import re

import pytest

from onoma import Document, Entity
from onoma.places.geocoder import Geocoder


@pytest.fixture(scope="session")
def geocoder():
    return Geocoder()


@pytest.fixture(scope="session")
def marked():
    """A document from a text whose entities are in square brackets."""

    def document(markup, label="LOC", **fields):
        text, entities = "", []
        for at, piece in enumerate(re.split(r"[\[\]]", markup)):
            if at % 2:
                entities.append(Entity(len(text), len(text) + len(piece), label, piece))
            text += piece
        return Document(text, tuple(entities), **fields)

    return document


@pytest.fixture(scope="session")
def resolve(geocoder, marked):
    def places(markup, keep_spans=False, gazetteer=None, **fields):
        chosen = Geocoder(gazetteer) if gazetteer else geocoder
        return [entity.place for entity in chosen(marked(markup, **fields), keep_spans).entities]

    return places
