"""From a file of word vectors, or an encoder's whole words, to a model's own compact table."""

import json
import logging
from collections import Counter

import numpy as np

from onoma.errors import RecipeError
from onoma.features.pieces import open_tokenizer
from onoma.features.vector_files import VectorFile, coverage, read_vectors
from onoma.features.word_index import build_index
from onoma.features.words import State
from onoma.training.backbones import pretrained_folder
from onoma.training.piece_fitting import input_table, pieces_by_id
from onoma.training.reduction import as_bytes, main_directions
from onoma.training.settings import Vectors

log = logging.getLogger("onoma")

_LEAST_COVERAGE = 0.2


def fit_vectors(settings: Vectors, training: Counter[str], counts: Counter[str]) -> State:
    """`counts` say which words to keep under a limit; `training` which can be tuned."""
    origin = settings.path or settings.model or ""
    source = read_vectors(origin) if settings.path else _whole_words(origin)
    covered = coverage(source.keys, filter(str.isalpha, training.elements()))
    log.info("Vectors from %s cover the training words: %s.", origin, covered)
    if covered.oov > (1 - _LEAST_COVERAGE) * covered.total:
        raise RecipeError(
            f"The vectors in {origin} cover almost none of the training words ({covered}). "
            f"Check their language and encoding; their first keys are {source.keys[:5]}."
        )
    if settings.oov == "nearest" and source.ngrams is None:
        raise RecipeError(
            f'oov = "nearest" needs subwords, and {origin} has none. '
            "Use a fastText .bin file, such as `onoma vectors train` makes."
        )
    keys, rows = _kept(source, counts, settings.limit)
    index, entries = build_index(keys)
    kept_rows, new_rows = np.unique(rows, return_inverse=True)
    table = source.table[kept_rows]
    projection = np.eye(table.shape[1], dtype=np.float32)
    if settings.components and settings.components < table.shape[1]:
        lengths = np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-9)
        projection = main_directions(table / lengths, settings.components)
    state: dict[str, np.ndarray] = {
        "index": index,
        "rows": new_rows[entries].astype(np.int32),
        "table": as_bytes(table @ projection, axis=1),
    }
    if settings.oov == "nearest" and source.ngrams:
        state["ngrams"] = as_bytes(source.ngrams.table @ projection, axis=None)
        state["ngram_lengths"] = np.array([source.ngrams.min_n, source.ngrams.max_n])
    if settings.tune:
        state["tuned"] = build_index([word for word, count in training.items() if count > 1])[0]
    return state


def _kept(
    source: VectorFile, counts: Counter[str], limit: int | None
) -> tuple[list[str], np.ndarray]:
    """The commonest keys of the text, and then the file's first names."""
    if limit is None or limit >= len(source.keys):
        return source.keys, source.rows
    listed = dict(zip(source.keys, source.rows.tolist(), strict=True))
    # A look-up falls back on lower case, so a key that shares that row adds nothing.
    row_of = {k: row for k, row in listed.items() if k == k.lower() or listed.get(k.lower()) != row}
    uses: Counter[str] = Counter()
    for word, count in counts.items():
        uses[word if word in row_of else word.lower()] += count
    keys = sorted(row_of, key=lambda key: (-uses[key], not key.istitle()))[:limit]
    return keys, np.array([row_of[key] for key in keys])


def _whole_words(model: str) -> VectorFile:
    description, table = input_table(pretrained_folder(model))
    tokenizer = open_tokenizer(json.dumps(description))
    words = [tokenizer.decode([number]).strip() for number in range(len(pieces_by_id(description)))]
    splits = tokenizer.encode_batch_fast(words, add_special_tokens=False)
    rows = [number for number, split in enumerate(splits) if split.ids == [number]]
    return VectorFile([words[row] for row in rows], np.array(rows), table - table.mean(axis=0))
