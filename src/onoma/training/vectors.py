"""fastText vectors from the user's own text, and how much of a corpus a vector file covers."""

import logging
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import pairwise
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from onoma.document import Document
from onoma.errors import InputError, RecipeError, Source, require_extra
from onoma.features.vector_files import Coverage, coverage, read_vectors
from onoma.files import StrPath, atomically
from onoma.formats.column_layout import looks_like_columns
from onoma.formats.inputs import Inputs, input_files, is_archive
from onoma.formats.options import ReadOptions
from onoma.formats.reading import read
from onoma.formats.streams import opened
from onoma.paths import listed
from onoma.runtime.passes import parts, passes
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import Tokens, given_tokens, tokenise

log = logging.getLogger("onoma")

# fastText's own defaults for skip-gram, where gensim's differ.
_LEARNING_RATE = 0.05
_SAMPLING = 1e-4
# Past this many distinct words, about 1 GB of counts, the rarest so far are forgotten.
_MOST_WORDS_COUNTED = 10_000_000


@dataclass(frozen=True, slots=True)
class SkipGram:
    """The settings of `train_vectors`. Only one thread gives the same vectors on every run."""

    size: int = 100
    epochs: int = 5
    window: int = 5
    min_count: int = 5
    min_n: int = 3
    max_n: int = 6
    buckets: int = 200_000
    vocabulary: int = 500_000
    max_words: int | None = None
    seed: int = 0
    threads: int = 1

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            value, least = getattr(self, name), {"seed": 0, "max_n": self.min_n}.get(name, 1)
            most = 2**63 if name == "max_words" else 2**31
            if value is not None and not least <= value < most:
                raise RecipeError(f"{name} is {value}, but must be from {least} to {most - 1:,}.")


def train_vectors(
    inputs: Inputs,
    output: StrPath,
    *,
    lang: str = "en",
    overwrite: bool = False,
    reading: dict[str, Any] | None = None,
    **settings: Any,
) -> None:
    """Train skip-gram vectors with subwords, and write them in fastText's .bin format.

    `settings` are the fields of `SkipGram`, and `reading` holds the options of `onoma.read`.
    The text is tokenised once, into a temporary file beside `output`.
    """
    chosen, path = SkipGram(**settings), Path(output)
    if path.suffix != ".bin" or path.is_dir():
        raise InputError("the output must be a file whose name ends in .bin.", Source(str(path)))
    if path.exists() and not overwrite:
        raise InputError("exists. Choose another name, or give --overwrite.", Source(str(path)))
    require_extra("train", "gensim")
    from gensim.models.fasttext import save_facebook_model

    batches = _tokens(_streamed(inputs, reading or {}), lang)
    with (
        atomically(path) as draft,
        tempfile.TemporaryFile("w+", encoding="utf-8", dir=path.parent) as corpus,
    ):
        _spool((tokens for _, tokens in batches), corpus, chosen.max_words)
        model = _fit(corpus, chosen)
        with draft.open("wb") as stream:
            save_facebook_model(model, stream)
    log.info(f"Wrote {len(model.wv):,} words and {chosen.buckets:,} n-gram buckets to {path}.")


def vector_coverage(
    vectors: StrPath, inputs: Inputs, *, lang: str = "en", reading: dict[str, Any] | None = None
) -> dict[str, Coverage]:
    """Count a corpus's "tokens", distinct "words" and "entity tokens" against a vector file."""
    documents = _streamed(inputs, reading or {})
    keys = read_vectors(vectors).keys
    every: Counter[str] = Counter()
    in_entities: Counter[str] = Counter()
    for group, tokens in _tokens(documents, lang):
        words = list(map(plain_spelling, tokens.words))
        every.update(words)
        for document, (first, last) in zip(group, pairwise(tokens.document_bounds), strict=True):
            inside: set[int] = set()
            for entity in document.entities:
                start = first + tokens.ends[first:last].searchsorted(entity.start, "right")
                inside.update(
                    range(start, first + tokens.starts[first:last].searchsorted(entity.end))
                )
            in_entities.update(words[at] for at in inside)
    if not every:
        raise InputError("The input holds no words. Give text or a labelled corpus.")
    counted = {"tokens": every, "words": every.keys(), "entity tokens": in_entities}
    return {name: coverage(keys, words) for name, words in counted.items()}


def _streamed(inputs: Inputs, reading: dict[str, Any]) -> Iterator[Document]:
    """Plain text comes line by line, so that no file is held whole."""
    inputs = listed(inputs)
    for file in input_files(inputs):
        if file.path and file.path.is_file() and not is_archive(file):
            with opened(file.path, ReadOptions(**reading)) as peek:
                # Asking for lines would have the tags in a .txt file read as words.
                if looks_like_columns(peek.head()):
                    return read(inputs, **reading)
    reading = {"split": "line"} | reading
    return read(inputs, **reading)


def _tokens(documents: Iterable[Document], lang: str) -> Iterator[tuple[list[Document], Tokens]]:
    pieces = (
        part
        for document in documents
        for _, part in ([(0, document)] if document.entities else parts(document))
    )
    for group in passes(pieces):
        if raw := [document for document in group if document.sentences is None]:
            yield raw, tokenise([document.text for document in raw], lang)
        if given := [document for document in group if document.sentences is not None]:
            yield given, given_tokens(given)


def _spool(batches: Iterable[Tokens], corpus: IO[str], max_words: int | None) -> None:
    written = 0
    with tqdm(desc="Tokenising", unit=" words", unit_scale=True, disable=None) as progress:
        for tokens in batches:
            room = None if max_words is None else max_words - written
            words = list(map(plain_spelling, tokens.words[:room]))
            bounds = pairwise(tokens.sentence_bounds.tolist())
            corpus.writelines(" ".join(words[a:b]) + "\n" for a, b in bounds if a < len(words))
            written += len(words)
            progress.update(len(words))
            if written == max_words:
                return


@dataclass(slots=True)
class _Sentences:
    """gensim goes through these once to count, and then once an epoch."""

    corpus: IO[str]
    progress: Any = None

    def __iter__(self) -> Iterator[list[str]]:
        self.corpus.seek(0)
        for words in map(str.split, self.corpus):
            yield words
            if self.progress is not None:
                self.progress.update(len(words))


def _fit(corpus: IO[str], settings: SkipGram) -> Any:
    from gensim.models import FastText

    try:
        model = FastText(
            sg=1,
            alpha=_LEARNING_RATE,
            sample=_SAMPLING,
            vector_size=settings.size,
            window=settings.window,
            min_count=settings.min_count,
            min_n=settings.min_n,
            max_n=settings.max_n,
            bucket=settings.buckets,
            max_vocab_size=max(_MOST_WORDS_COUNTED, 2 * settings.vocabulary),
            max_final_vocab=settings.vocabulary,
            seed=settings.seed,
            workers=settings.threads,
        )
        model.build_vocab(_Sentences(corpus))
    except MemoryError:
        raise RecipeError("The vectors do not fit in memory. Lower --buckets or --size.") from None
    words = model.corpus_total_words
    if not len(model.wv):
        raise InputError(
            f"No word occurs {model.effective_min_count} times or more among the {words:,} read. "
            "Give more text, or lower --min-count."
        )
    total = words * settings.epochs
    with tqdm(total=total, desc="Training", unit=" words", unit_scale=True, disable=None) as bar:
        model.train(_Sentences(corpus, bar), total_words=words, epochs=settings.epochs)
    return model
