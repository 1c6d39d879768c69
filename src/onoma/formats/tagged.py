"""Tokens with a tag each, to documents and back."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from onoma.document import Document, Entity, Span
from onoma.errors import Source
from onoma.formats.faults import Fault, Origin
from onoma.formats.offsets import in_order
from onoma.tags.schemes import Chunk, Scheme, chunks_from_tags, tags_from_chunks, well_formed_chunks

_TAG = re.compile(r"([BIESLU])(?:[-_](\S.*))?", re.IGNORECASE)


class Sentence(NamedTuple):
    """`lines` has each token's line, and `text` the sentence as first written, if known."""

    words: Sequence[str]
    tags: Sequence[str]
    lines: Sequence[int]
    text: str | None = None


@lru_cache(maxsize=4096)
def standard_tag(tag: str, bare_labels: bool = False) -> str | None:
    """Spell a tag as `tags.schemes` expects, or give None if it is not one."""
    tag = tag.strip(' "\xa0')
    if tag in ("O", "o", "_", "-"):
        return "O"
    if bare_labels:
        return f"I-{tag}" if tag[:1].isalpha() else None
    match = _TAG.fullmatch(tag)
    # A tag without a type marks the one kind of entity that its corpus has.
    return match and f"{match[1].upper()}-{match[2] or 'ENTITY'}"


def has_bare_labels(tags: Sequence[str]) -> bool:
    """Whether a column is like Stanford's: O, PERSON, LOCATION."""
    others = [tag for tag in tags if tag != "O"]
    bare = sum(standard_tag(tag) is None and tag[:1].isalpha() for tag in others)
    return len(others) < len(tags) and bare > len(others) / 2


def tagged_document(
    sentences: Sequence[Sentence],
    file: str,
    scheme: Scheme | None = None,
    faults: Sequence[Fault] = (),
    well_formed: bool = False,
    unread: str | None = None,
    **fields: Any,
) -> Document:
    """Lay sentences out one to a line. With a scheme, note the tags that break it."""
    texts, spans, entities, entity_lines = [], [], [], {}
    faults, offset = list(faults), 0
    for sentence in sentences:
        text, tokens = _laid_out(sentence, offset)
        chunks = chunks_from_tags(sentence.tags)
        if chunks and scheme:
            faults += _ill_formed(sentence, chunks, scheme, file)
            chunks = well_formed_chunks(sentence.tags, scheme) if well_formed else chunks
        for first, last, label in chunks:
            start, end = tokens[first][0], tokens[last - 1][1]
            entities.append(Entity(start, end, label, text[start - offset : end - offset]))
            entity_lines[start, end, label] = sentence.lines[first]
        texts.append(text)
        spans.append(tokens)
        offset += len(text) + 1
    line = sentences[0].lines[0] if sentences else None
    source = Origin(file, line, entity_lines, tuple(faults), unread)
    return Document(
        "\n".join(texts), tuple(entities), sentences=tuple(spans), source=source, **fields
    )


def tagged_sentences(
    document: Document, scheme: Scheme = "BIO", lang: str = "en"
) -> Iterator[tuple[Sequence[Span], list[str]]]:
    """Each sentence's token spans and tags. Of overlapping entities, the outermost stays."""
    from onoma.text.alignment import aligned_sentences

    waiting = _outermost(document.entities)[::-1]
    match document.extra.get("onoma"):
        case {"language": "en" | "de" | "hu" as language}:  # as the tagger recognised it
            lang = language
    for tokens in aligned_sentences(document, lang):
        starts, ends = zip(*tokens, strict=True)
        chunks = []
        while waiting and waiting[-1].start < ends[-1]:
            entity = waiting.pop()
            first, last = bisect_right(ends, entity.start), bisect_left(starts, entity.end)
            if first < last:
                chunks.append(Chunk(first, last, entity.label))
        yield tokens, tags_from_chunks(chunks, len(tokens), scheme)


def _outermost(entities: Sequence[Entity]) -> list[Entity]:
    """In order, the entities that no earlier or longer one overlaps."""
    kept: list[Entity] = []
    for entity in in_order(entities):
        if not kept or entity.start >= kept[-1].end:
            kept.append(entity)
    return kept


def _laid_out(sentence: Sentence, offset: int) -> tuple[str, tuple[Span, ...]]:
    # Some corpora have empty tokens. A space keeps their place and their tag.
    words = sentence.words if all(sentence.words) else [word or " " for word in sentence.words]
    if sentence.text is not None and (found := _found_in(sentence.text, words, offset)):
        return sentence.text, found
    spans = []
    for word in words:
        end = offset + len(word)
        spans.append((offset, end))
        offset = end + 1
    return " ".join(words), tuple(spans)


def _found_in(text: str, words: Sequence[str], offset: int) -> tuple[Span, ...] | None:
    spans, end = [], 0
    for word in words:
        start = text.find(word, end)
        if start < 0 or ((gap := text[end:start].strip()) and any(map(str.isalnum, gap))):
            return None
        end = start + len(word)
        spans.append((offset + start, offset + end))
    return tuple(spans)


def _ill_formed(
    sentence: Sentence, chunks: list[Chunk], scheme: Scheme, file: str
) -> Iterator[Fault]:
    proper = tags_from_chunks(chunks, len(sentence.tags), scheme)
    if proper == sentence.tags:
        return
    for word, tag, line, due in zip(
        sentence.words, sentence.tags, sentence.lines, proper, strict=True
    ):
        # B opens a chunk in every scheme, so it is never in doubt where I would do.
        if tag != due and not (scheme in ("IO", "IOB1") and tag[0] == "B"):
            problem = f"{word!r} has the tag {tag}, which {scheme} does not allow there."
            yield Fault("tag", Source(file, line), problem, f"It was read as {due}.")
