"""The values that every layer shares. Offsets count code points and ends are exclusive."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from onoma.errors import Source

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Place:
    """A point on the map that a name stands for."""

    geonames_id: int | None
    name: str | None = None
    lat: float | None = None
    lon: float | None = None
    country: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Entity:
    """A labelled span. `text` is always `document.text[start:end]`."""

    start: int
    end: int
    label: str
    text: str
    score: float | None = None
    place: Place | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Document:
    """A text, never altered, and what is known about it.

    extra: the input's other fields, which pass through to the output.
    sentences: each sentence's token spans, where the input came already tokenised.
    unannotated: zones that nobody labelled; training and scoring leave them out.
    unannotated_labels: labels that nobody looked for; their absence teaches nothing.
    geocoded: whether places were looked up, so that an entity without one is a known unknown.
    layout: for a paper, where its text stood: pages, boxes and sections.
    """

    text: str
    entities: tuple[Entity, ...] = ()
    id: Any = field(default=None, hash=False)
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    sentences: tuple[tuple[Span, ...], ...] | None = field(default=None, repr=False)
    unannotated: tuple[Span, ...] = ()
    unannotated_labels: tuple[str, ...] = ()
    geocoded: bool = False
    source: Source | None = field(default=None, compare=False, repr=False)
    layout: Any = field(default=None, compare=False, repr=False)

    def _repr_html_(self) -> str:
        """Jupyter's hook. Only this late look-up points up the layers."""
        html: str = import_module("onoma.formats.highlight").html_fragment(self)
        return html
