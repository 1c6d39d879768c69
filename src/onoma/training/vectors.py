"""fastText vectors from the user's own text."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import pairwise
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from onoma.errors import InputError, RecipeError, Source, require_extra
from onoma.files import StrPath, atomically
from onoma.formats.inputs import Inputs
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import Tokens
from onoma.training.vector_text import streamed, token_passes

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

    batches = token_passes(streamed(inputs, reading or {}), lang)
    with (
        atomically(path) as draft,
        tempfile.TemporaryFile("w+", encoding="utf-8", dir=path.parent) as corpus,
    ):
        _spool((tokens for _, tokens in batches), corpus, chosen.max_words)
        model = _fit(corpus, chosen)
        with draft.open("wb") as stream:
            save_facebook_model(model, stream)
    log.info(f"Wrote {len(model.wv):,} words and {chosen.buckets:,} n-gram buckets to {path}.")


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
