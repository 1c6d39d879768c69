"""One exported model: tokens in, tag scores out."""

from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from onoma.features.kinds import WORD_FEATURES
from onoma.features.words import WordFeature
from onoma.runtime import folder as layout
from onoma.runtime.batches import length_sorted
from onoma.runtime.decoding import Decoding
from onoma.runtime.sessions import open_session
from onoma.runtime.token_features import HubBackbones, TokenFeature, open_token_feature
from onoma.runtime.word_cache import WordCache
from onoma.tags.tagset import TagSet
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import Tokens

# Large enough to fill the vector units, and small enough to stay in the processor's cache.
_CELLS_A_BATCH = 1536
_OUTPUT = ["output"]


class Model:
    def __init__(self, folder: Path, hub: HubBackbones, threads: int) -> None:
        self.folder = folder
        self.manifest = manifest = layout.read_manifest(folder)
        arrays = layout.read_arrays(folder)
        self._lexical = open_session(folder / layout.LEXICAL_GRAPH, threads)
        self._contextual = open_session(folder / layout.CONTEXTUAL_GRAPH, threads)
        self.word_features: dict[str, WordFeature] = {}
        self.token_features: dict[str, TokenFeature] = {}
        self._lock = Lock()
        with layout.reading(folder):
            recipe = manifest["recipe"]
            self.lang: str = manifest["lang"]
            self.split_hyphens: bool = recipe["split_hyphens"]
            self.decoding = Decoding(
                TagSet(manifest["labels"], recipe["scheme"]),
                arrays[""]["transitions"],
                manifest["pooling"],
                tuple(manifest["calibration"]),
                manifest["least_score"],
            )
            for name, settings in recipe["features"].items():
                state = arrays.get(name, {})
                if kind := WORD_FEATURES.get(settings["kind"]):
                    self.word_features[name] = kind(settings, state, self.lang)
                else:
                    assets = folder / layout.ASSETS / name
                    self.token_features[name] = open_token_feature(
                        settings, state, self.lang, assets, hub, threads
                    )
            self._cache = WordCache(self._word_vectors, manifest["word_width"])
            self._contextual_inputs = {entry.name for entry in self._contextual.get_inputs()}
            self._check_parts_agree()

    def scores(self, tokens: Tokens) -> NDArray[np.float32]:
        """[token, tag]."""
        scores = np.empty((len(tokens) + 1, len(self.decoding.tagset)), dtype=np.float32)
        in_context = {name: feature(tokens) for name, feature in self.token_features.items()}
        bounds = tokens.sentence_bounds
        with self._lock:
            rows = self._cache.rows(tokens.words)
            for batch in length_sorted(bounds[:-1], bounds[1:] - bounds[:-1], _CELLS_A_BATCH):
                inputs = {"words": self._cache.table.take(rows[batch.tokens], axis=0)}
                if "lengths" in self._contextual_inputs:
                    inputs["lengths"] = batch.lengths.astype(np.int64, copy=False)
                for name, values in in_context.items():
                    inputs[f"in.{name}"] = values[batch.tokens].astype(np.float16, copy=False)
                scores[batch.tokens] = self._contextual.run(_OUTPUT, inputs)[0]
        return scores[:-1]

    def _word_vectors(self, words: list[str]) -> NDArray[np.float32]:
        spellings = list(map(plain_spelling, words))
        inputs = {f"in.{name}": f.encode(spellings) for name, f in self.word_features.items()}
        vectors: NDArray[np.float32] = self._lexical.run(_OUTPUT, inputs)[0]
        return vectors

    def _check_parts_agree(self) -> None:
        tags = len(self.decoding.tagset)
        if (
            self.decoding.transitions.shape != (tags, tags)
            or self._contextual.get_outputs()[0].shape[-1] != tags
            or self._word_vectors(["a"]).shape[1] != self._cache.table.shape[1]
        ):
            raise ValueError("its files come from different models")
