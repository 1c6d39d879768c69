"""Documents for the tests of scoring."""

import re

from hypothesis import strategies as st

from onoma import Document, Entity

_span = st.builds(
    lambda start, length, label: (start, start + length, label),
    st.integers(0, 12),
    st.integers(1, 5),
    st.sampled_from(["LOC", "PER"]),
)
span_lists = st.lists(_span, max_size=6, unique=True)


def document(*spans, **fields):
    """Each span is (start, end), with a label and a place if wanted."""

    def entity(start, end, label="LOC", place=None):
        return Entity(start, end, label, "x" * (end - start), place=place)

    return Document("x" * 50, tuple(entity(*span) for span in spans), **fields)


def marked(text, **fields):
    """Entities are written [Oslo|LOC], or with a score, [Oslo|LOC|0.9]."""
    plain, entities = "", []
    for at, part in enumerate(re.split(r"[][]", text)):
        if at % 2:
            part, label, *score = part.split("|")
            span = (len(plain), len(plain) + len(part))
            entities.append(Entity(*span, label, part, *map(float, score)))
        plain += part
    return Document(plain, tuple(entities), **fields)
