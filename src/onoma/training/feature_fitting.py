"""A recipe's features, fitted to the training text."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onoma.features.lexicon import read_names
from onoma.features.word_index import build_index, code_points
from onoma.features.words import State, spell_in_units, text_as_array
from onoma.formats.reading import read
from onoma.runtime.passes import parts, passes
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import tokenise
from onoma.training import settings as kinds
from onoma.training.backbones import latest_commit
from onoma.training.piece_fitting import fit_pieces
from onoma.training.vector_fitting import fit_vectors


@dataclass
class Fitted:
    """By feature name: its state, and any pretrained table that its embedder starts from."""

    states: dict[str, State] = field(default_factory=dict)
    tables: dict[str, NDArray[np.float32]] = field(default_factory=dict)


def count_words(words: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, count in Counter(words).items():
        counts[plain_spelling(word)] += count
    return counts


def fit_features(recipe: kinds.Recipe, counts: Counter[str], lang: str) -> Fitted:
    def with_extra_text(paths: list[str]) -> Counter[str]:
        texts = (
            (part.text for document in read(paths) for _, part in parts(document)) if paths else ()
        )
        words = (
            w for group in passes(texts) for w in tokenise(group, lang, recipe.split_hyphens).words
        )
        return counts + count_words(words)

    fitted = Fitted()
    for name, feature in recipe.features.items():
        state: State = {}
        match feature:
            case kinds.Words():
                state = _common_words(feature, counts)
            case kinds.Units():
                state = _alphabet(feature, counts, lang)
            case kinds.Pieces():
                state, table = fit_pieces(feature, with_extra_text(feature.text))
                if table is not None:
                    fitted.tables[name] = table
            case kinds.Vectors():
                state = fit_vectors(feature, counts, with_extra_text(feature.text))
            case kinds.Gazetteer():
                from onoma.training.place_fitting import fit_gazetteer

                state = fit_gazetteer(feature)
            case kinds.Lexicon():
                names = {label: read_names(path) for label, path in feature.lists.items()}
                state = {"names": text_as_array(json.dumps(names))}
            case kinds.Transformer():
                carried = feature.fine_tune is not None or Path(feature.model).is_dir()
                commit = "" if carried else latest_commit(feature.model)
                state = {"carried": np.array([carried]), "commit": text_as_array(commit)}
        fitted.states[name] = state
    return fitted


def _common_words(settings: kinds.Words, counts: Counter[str]) -> State:
    lowered = Counter(map(str.lower, counts.elements()))
    common = [
        word for word, count in lowered.most_common(settings.limit) if count >= settings.min_count
    ]
    return {"index": build_index(common)[0]}


def _alphabet(settings: kinds.Units, counts: Counter[str], lang: str) -> State:
    units, uses = np.unique(
        code_points(spell_in_units(list(counts), settings.kind, lang)), return_counts=True
    )
    # Units that occur in one word alone teach the embedding for unknown ones.
    return {"alphabet": units[(units > 0) & (uses > 1)].astype(np.int32)}
