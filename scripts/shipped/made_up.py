"""A made-up document, put together from pieces of text that each have a label or none."""

from onoma import Document, Entity

Pieces = list[tuple[str, str | None]]


def document_of(pieces: Pieces) -> Document:
    text, entities = "", []
    for piece, label in pieces:
        if label:
            entities.append(Entity(len(text), len(text) + len(piece), label, piece))
        text += piece
    return Document(text, tuple(entities))
