"""Chunks in, bytes of output out: in this process for a small job, in workers for a large one."""

import math
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from onoma.bulk.chunks import Chunk
from onoma.document import Document
from onoma.errors import InputError
from onoma.formats.reading import parsed
from onoma.machine import room_for_workers
from onoma.pipeline import Pipeline

MAX_CHARACTERS = 100_000_000
# Places are resolved in the light of the whole document, which must fit in memory as tokens.
MAX_CHARACTERS_FOR_PLACES = 10_000_000

_SECONDS_WORTH_WORKERS = 1.5
_MOST_CHUNKS_AHEAD = 16


class Tagged(NamedTuple):
    """`counts` has items, bytes, documents and failures, and the documents in each language."""

    data: bytes
    failures: list[InputError]
    counts: Counter[str]


@dataclass
class ChunkTagger:
    """Parses, tags and serialises, so that a parent process only moves bytes."""

    options: dict[str, Any]
    encode: Callable[[list[Document]], bytes]

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline(**self.options)

    def __reduce__(self) -> tuple[Any, ...]:
        return ChunkTagger, (self.options, self.encode)

    def __call__(self, chunk: Chunk) -> Tagged:
        limit = MAX_CHARACTERS_FOR_PLACES if self.options.get("places") else MAX_CHARACTERS
        documents, failures = [], []
        for read in parsed(chunk.items):
            if isinstance(read, InputError):
                failures.append(read)
            elif len(read.text) > limit:
                failures.append(_too_long(read, limit))
            else:
                documents.append(read)
        documents = self.pipeline.tag(documents)
        counts = Counter(
            items=len(chunk.items),
            bytes=chunk.stored,
            documents=len(documents),
            failures=len(failures),
        )
        if self.options.get("model") is None and self.pipeline.tagger is not None:
            counts.update(d.extra["onoma"]["language"] for d in documents if d.text.strip())
        return Tagged(self.encode(documents), failures, counts)


def tag_chunks(
    tagger: ChunkTagger, chunks: Iterator[Chunk], workers: int | None
) -> Generator[Tagged, None, None]:
    """In order. With `workers` None, the first chunk's time tells whether the rest needs any."""
    if workers == 1:
        yield from map(tagger, chunks)
        return
    while True:
        enough = 2
        if workers is None:
            if (first := next(chunks, None)) is None:
                return
            start = time.process_time()
            tagged = tagger(first)
            seconds = max(time.process_time() - start, _SECONDS_WORTH_WORKERS / _MOST_CHUNKS_AHEAD)
            yield tagged
            enough = max(2, math.ceil(_SECONDS_WORTH_WORKERS / seconds))
        ahead = []
        for chunk in islice(chunks, enough):
            ahead.append(chunk)
            if chunk.before_lull:
                break
        if len(ahead) == enough and not ahead[-1].before_lull:
            break
        if not ahead:
            return
        yield from map(tagger, ahead)
    count = workers or room_for_workers(tagger.options.get("threads", 1))
    if count == 1:
        yield from map(tagger, chain(ahead, chunks))
        return
    from onoma.bulk.workers import in_workers

    vars(tagger).pop("pipeline", None)  # This process needs its model no longer.
    yield from in_workers(tagger, chain(ahead, chunks), count, lambda chunk: chunk.before_lull)


def _too_long(document: Document, limit: int) -> InputError:
    return InputError(
        f"this document has {len(document.text):,} characters, and the limit is {limit:,}. "
        "Cut it up; for plain text, give --split paragraph.",
        document.source,
    )
