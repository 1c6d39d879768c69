"""Token features for training: each computed once, and kept on disk for later runs."""

import json
import shutil
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from onoma.files import atomically, cache_folder
from onoma.runtime.token_features import ELMO_GRAPH, TokenFeature
from onoma.tags.tagset import TagSet
from onoma.text.tokens import Tokens
from onoma.training import settings as kinds
from onoma.training.backbones import EXPORT_VERSION, backbone
from onoma.training.examples import Examples

_TOKENS_A_SHARD = 20_000
# These shape the network after the feature, not the feature's values.
_IRRELEVANT = {"mix", "width", "dropout"}


def prepare_assets(
    feature: kinds.AnyFeature, assets: Path, gold: Examples, tagset: TagSet, seed: int, device: str
) -> None:
    """Put in `assets` the network that a model must carry because no hub holds it."""
    if assets.exists():
        return
    if isinstance(feature, kinds.Elmo):
        from onoma.training.elmo_export import export_elmo

        with atomically(assets) as draft:
            draft.mkdir()
            export_elmo(Path(feature.options), Path(feature.weights), draft / ELMO_GRAPH)
    elif isinstance(feature, kinds.Transformer) and feature.fine_tune:
        from onoma.training.fine_tuning import fine_tune

        with atomically(assets) as draft:
            fine_tune(feature, feature.fine_tune, gold, tagset, seed, device, draft)
    elif isinstance(feature, kinds.Transformer) and Path(feature.model).is_dir():
        with atomically(assets) as draft:
            shutil.copytree(backbone(feature.model, feature.layers, feature.quantise), draft)


class FrozenFeature:
    """One feature's values for some tokens, as [token, layer, width], mapped from disk."""

    def __init__(self, feature: TokenFeature, identity: str, tokens: Tokens, name: str) -> None:
        self._shards: list[NDArray[Any]] = []
        self._firsts = [0]
        with tqdm(total=len(tokens), desc=name, unit="token", disable=None, leave=False) as bar:
            for shard in _shards(tokens):
                self._shards.append(stored(feature, identity, shard))
                self._firsts.append(self._firsts[-1] + len(shard))
                bar.update(len(shard))
        self.shape = self._shards[0].shape[1:]

    def __getitem__(self, tokens: NDArray[np.intp]) -> NDArray[np.float16]:
        """`tokens` is [time, sentence], and no sentence crosses a shard."""
        values = np.empty((*tokens.shape, *self.shape), dtype=np.float16)
        owners = np.searchsorted(self._firsts, tokens[0], side="right") - 1
        for column, owner in enumerate(owners.tolist()):
            rows = np.maximum(tokens[:, column] - self._firsts[owner], 0)
            values[:, column] = self._shards[owner][rows]
        return values


def identity_of(settings: dict[str, Any], state: Any, lang: str, assets: Path) -> str:
    relevant = {key: settings[key] for key in settings.keys() - _IRRELEVANT}
    digest = sha256(json.dumps([EXPORT_VERSION, lang, relevant], sort_keys=True).encode())
    for content in (
        *map(state.get, sorted(state)),
        *map(Path.read_bytes, sorted(assets.glob("*"))),
    ):
        digest.update(content)
    return digest.hexdigest()


def stored(feature: TokenFeature, identity: str, tokens: Tokens) -> NDArray[Any]:
    """The feature's values, from the cache if they are there."""
    content = [
        identity,
        tokens.words,
        tokens.sentence_bounds.tolist(),
        tokens.document_bounds.tolist(),
    ]
    path = cache_folder("features") / f"{sha256(json.dumps(content).encode()).hexdigest()[:32]}.npy"
    if not path.exists():
        with atomically(path) as draft, draft.open("wb") as file:
            np.save(file, feature(tokens).astype(np.float16, copy=False))
    return np.asarray(np.load(path, mmap_mode="r"))


def _shards(tokens: Tokens) -> Iterator[Tokens]:
    """Whole documents where they are of ordinary length, and otherwise whole sentences."""
    start = 0
    while start < len(tokens):
        wanted = min(start + _TOKENS_A_SHARD, len(tokens))
        end = _next_bound(tokens.document_bounds, wanted)
        if end > wanted + 2 * _TOKENS_A_SHARD:
            end = _next_bound(tokens.sentence_bounds, wanted)
        yield tokens.between(start, end)
        start = end


def _next_bound(bounds: NDArray[np.intp], at: int) -> int:
    return int(bounds[bounds.searchsorted(at)])
