"""A flaw in labelled text, and where a reader found each label."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from onoma.document import Document, Entity
from onoma.errors import Source


@dataclass(frozen=True, slots=True)
class Fault:
    """`kind` is misaligned, overlap, duplicate, tag or unreadable."""

    kind: str
    source: Source | None
    problem: str
    repair: str = ""

    def __str__(self) -> str:
        message = f"{self.problem} {self.repair}".strip()
        return f"{self.source}: {message}" if self.source else message


@dataclass(frozen=True, slots=True)
class Origin(Source):
    """The source of a document that takes many lines: each entity's line, and the bad tags."""

    entity_lines: Mapping[tuple[int, int, str], int] = field(default_factory=dict, compare=False)
    faults: tuple[Fault, ...] = field(default=(), compare=False)
    # What else the file holds about the document, which Onoma has no place for.
    unread: str | None = field(default=None, compare=False)


def source_of(document: Document, entity: Entity) -> Source | None:
    source = document.source
    if isinstance(source, Origin):
        key = (entity.start, entity.end, entity.label)
        return Source(source.file, source.entity_lines.get(key, source.line))
    return source
