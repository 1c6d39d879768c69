"""A learnt projection of word vectors, worked into their table so that the model stores less."""

import numpy as np

from onoma.features.words import WordFeature
from onoma.nn.embedders import StaticVectors
from onoma.nn.network import Lexical
from onoma.training.reduction import as_bytes


def fold_projections(lexical: Lexical, features: dict[str, WordFeature]) -> dict[str, WordFeature]:
    """Take the projections out of `lexical`, and return the features that it then reads."""
    folded = dict(features)
    for embedder, (name, feature) in zip(lexical.embedders, features.items(), strict=True):
        if isinstance(embedder, StaticVectors) and embedder.projection is not None:
            weights = embedder.projection.weight.numpy(force=True).T
            table = as_bytes(feature.state["table"].astype(np.float32) @ weights, axis=1)
            state = {**feature.state, "table": table}
            folded[name] = type(feature)(feature.settings, state, feature.lang)
            embedder.projection = None
    return folded
