"""Features that depend on a token's context, and so cannot go behind the word cache."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from onoma.features.words import Settings, State, array_as_text
from onoma.text.tokens import Tokens

# Gives [token, layer, width].
TokenFeature = Callable[[Tokens], NDArray[Any]]
# Gives the folder of a hub model's exported backbone, for a feature's settings and a commit.
HubBackbones = Callable[[Settings, str], Path]

ELMO_GRAPH = "elmo.onnx"


def open_token_feature(
    settings: Settings, state: State, lang: str, assets: Path, hub: HubBackbones, threads: int
) -> TokenFeature:
    """`assets` is where the feature keeps a network of its own, if it has one."""
    if settings["kind"] == "lexicon":
        from onoma.features.lexicon import Lexicon

        lexicon = Lexicon(json.loads(array_as_text(state["names"])), lang)
        return lambda tokens: lexicon.match(tokens)[:, None]
    if settings["kind"] == "elmo":
        from onoma.runtime.elmo import Elmo

        return Elmo(assets / ELMO_GRAPH, threads).embed
    from onoma.runtime.backbone import Backbone

    folder = assets if state["carried"][0] else hub(settings, array_as_text(state["commit"]))
    return Backbone(
        folder, settings["window"], settings["context"], settings["piece"], threads
    ).embed
