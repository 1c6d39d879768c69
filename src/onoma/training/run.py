"""One run of training, from examples to a model folder."""

import logging
import shutil
import time
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch

from onoma.document import Document
from onoma.errors import RecipeError
from onoma.features.kinds import WORD_FEATURES
from onoma.nn.network import Network
from onoma.nn.tables import freeze_tables
from onoma.runtime import folder as layout
from onoma.runtime.decoding import Decoding
from onoma.runtime.token_features import open_token_feature
from onoma.tags.tagset import TagSet
from onoma.text.tokens import Tokens
from onoma.training.adapting import restore_weights
from onoma.training.backbones import hub_backbone
from onoma.training.checkpoint import Checkpoint
from onoma.training.dev import HeldOut
from onoma.training.examples import Examples, recased_sample, tokens_as_tagged
from onoma.training.export import export_model
from onoma.training.feature_fitting import Fitted, count_words, fit_features
from onoma.training.feed import Feed
from onoma.training.folding import fold_projections
from onoma.training.frozen_features import FrozenFeature, identity_of, prepare_assets
from onoma.training.loop import Lesson, fit
from onoma.training.settings import Recipe

log = logging.getLogger("onoma")


@dataclass(frozen=True)
class Plan:
    """`held_out` has the "dev" documents, and perhaps "test" ones to watch."""

    recipe: Recipe
    lang: str
    tagset: TagSet
    examples: list[Examples]
    held_out: dict[str, list[Document]]
    seed: int
    base: Path | None
    signature: str


class Run:
    def __init__(self, plan: Plan, output: Path, device: str, threads: int) -> None:
        self._plan, self._output, self._device, self._threads = plan, output, device, threads
        self._recipe = plan.recipe.model_dump()
        self._checkpoint = Checkpoint(output, plan.signature)
        try:
            torch.zeros(1, device=device)
        except (RuntimeError, AssertionError) as error:
            raise RecipeError(f"PyTorch cannot use the device {device!r}: {error}") from None

    def train(self, resume: bool, overwrite: bool) -> dict[str, Any]:
        threads_before = torch.get_num_threads()
        saved = self._checkpoint.open(resume, overwrite)
        try:
            torch.set_num_threads(self._threads)
            # Fading gradients reach denormal sizes, on which processors are many times slower.
            torch.set_flush_denormal(True)
            with torch.random.fork_rng(devices=[]):
                summary = self._train(saved)
        finally:
            torch.set_num_threads(threads_before)
            torch.set_flush_denormal(False)
        self._checkpoint.remove()
        return summary

    def _train(self, saved: dict[str, Any] | None) -> dict[str, Any]:
        plan, began = self._plan, time.perf_counter()
        examples = self._with_recased_copies()
        self._open_features(examples)
        lessons = [
            Lesson(
                some, self._feed(some.tokens), 1 if some.soft else plan.recipe.training.gold_repeats
            )
            for some in examples
        ]
        held_out = {
            name: HeldOut(
                documents,
                self._feed(tokens_as_tagged(documents, plan.lang, plan.recipe.split_hyphens)),
                plan.recipe.training.metric,
            )
            for name, documents in plan.held_out.items()
        }
        shapes = {name: feature.shape for name, feature in lessons[0].feed.in_context.items()}
        network = self._new_network(shapes).to(self._device)

        def decoding() -> Decoding:
            return Decoding(plan.tagset, network.decoder.transitions().numpy(force=True))

        def measure() -> dict[str, float]:
            return {
                f"{n}_f1": h.f1(h.feed.predict(network), decoding()) for n, h in held_out.items()
            }

        preparation = time.perf_counter() - began
        course = fit(
            network, lessons, measure, plan.recipe.training, plan.seed, self._checkpoint, saved
        )
        freeze_tables(network.cpu())
        dev, final = held_out["dev"], decoding()
        scores = dev.feed.predict(network)
        if plan.recipe.pool_documents:
            final = dev.best_pooling(scores, final)
        final = dev.calibrated(scores, final)
        if plan.recipe.drop_doubtful:
            final = dev.without_doubtful(scores, final)
        summary: dict[str, Any] = {
            "dev_f1": dev.f1(scores, final),
            "seconds": preparation + sum(epoch["seconds"] for epoch in course["history"]),
            "seed": plan.seed,
            "signature": plan.signature,
            "gold_tokens": sum(len(some.tokens) for some in plan.examples if not some.soft),
            "model_labelled_tokens": sum(len(some.tokens) for some in plan.examples if some.soft),
        } | course
        description = {
            "lang": plan.lang,
            "recipe": _without_local_paths(self._recipe),
            "training": summary,
        }
        features = fold_projections(network.lexical, self._word_features)
        states = self._fitted.states | {name: feature.state for name, feature in features.items()}
        assets = self._checkpoint.assets
        export_model(self._output, network, features, shapes, states, assets, final, description)
        log.info(
            "Wrote %s: epoch %d, dev F1 %.2f.",
            self._output,
            summary["best_epoch"],
            100 * summary["dev_f1"],
        )
        return summary

    def _with_recased_copies(self) -> list[Examples]:
        plan = self._plan
        # The same copies for every seed, so that their frozen features are computed once.
        random, share = np.random.default_rng(0), plan.recipe.training.recase
        copies = [recased_sample(some, share, random) for some in plan.examples] if share else []
        return [some for some in (*plan.examples, *copies) if len(some.tokens)]

    def _open_features(self, examples: list[Examples]) -> None:
        plan, assets = self._plan, self._checkpoint.assets
        if plan.base:
            arrays = layout.read_arrays(plan.base)
            self._fitted = Fitted({name: arrays.get(name, {}) for name in plan.recipe.features})
            if (plan.base / layout.ASSETS).is_dir():
                shutil.copytree(plan.base / layout.ASSETS, assets, dirs_exist_ok=True)
        else:
            counts = count_words(chain.from_iterable(some.tokens.words for some in examples))
            self._fitted = fit_features(plan.recipe, counts, plan.lang)
            for name, feature in plan.recipe.features.items():
                prepare_assets(
                    feature, assets / name, examples[0], plan.tagset, plan.seed, self._device
                )
        self._word_features, self._token_features = {}, {}
        for name, settings in self._recipe["features"].items():
            inputs = (settings, self._fitted.states[name], plan.lang)
            if kind := WORD_FEATURES.get(settings["kind"]):
                self._word_features[name] = kind(*inputs)
            else:
                opened = open_token_feature(*inputs, assets / name, hub_backbone, self._threads)
                self._token_features[name] = (opened, identity_of(*inputs, assets / name))

    def _feed(self, tokens: Tokens) -> Feed:
        in_context = {
            name: FrozenFeature(feature, identity, tokens, name)
            for name, (feature, identity) in self._token_features.items()
        }
        return Feed(tokens, self._word_features, in_context)

    def _new_network(self, shapes: dict[str, tuple[int, ...]]) -> Network:
        plan = self._plan
        torch.manual_seed(plan.seed)
        tables = {name: torch.from_numpy(table) for name, table in self._fitted.tables.items()}
        network = Network(self._recipe, plan.tagset, self._word_features, tables, shapes)
        if plan.base:
            freeze_tables(network)
            restore_weights(network, plan.tagset, plan.base)
        return network


def _without_local_paths(value: Any) -> Any:
    """Models get shared, and their maker's folders are nobody else's business."""
    if isinstance(value, dict):
        return {key: _without_local_paths(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_local_paths, value))
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value
