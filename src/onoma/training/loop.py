"""Epochs of training. Each draws its randomness from the seed and its number alone."""

import copy
import logging
import math
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from onoma.errors import RecipeError
from onoma.nn.network import Network
from onoma.runtime.batches import Batch, batch_of
from onoma.training.checkpoint import Checkpoint
from onoma.training.examples import Examples
from onoma.training.feed import Feed
from onoma.training.optimisers import Optimiser
from onoma.training.settings import Training

log = logging.getLogger("onoma")

_FEWEST_EPOCHS, _MOST_EPOCHS = 4, 40
# A small corpus gets small batches, so that an epoch still has this many steps.
_FEWEST_STEPS = 30
# Sorting by exact length would put the same sentences together in every epoch.
_LENGTH_JITTER = 0.15


class Lesson(NamedTuple):
    examples: Examples
    feed: Feed
    repeats: int


def fit(
    network: Network,
    lessons: Sequence[Lesson],
    measure: Callable[[], dict[str, float]],
    settings: Training,
    seed: int,
    checkpoint: Checkpoint,
    saved: dict[str, Any] | None,
) -> dict[str, Any]:
    """Train, and leave the network as it was at its best "dev_f1" by `measure`."""
    optimiser = Optimiser(network, settings)
    history: list[dict[str, float]] = []
    best = network.state_dict()
    if saved:
        network.load_state_dict(saved["network"])
        optimiser.restore(saved["optimiser"])
        history, best = saved["history"], saved["best"]
    tokens = sum(int(x.examples.informative_sentences()[1].sum()) * x.repeats for x in lessons)
    epochs = settings.epochs or min(
        _MOST_EPOCHS, max(_FEWEST_EPOCHS, round(settings.token_budget / tokens))
    )
    batch_tokens = min(settings.batch_tokens, max(1, tokens // _FEWEST_STEPS))
    for epoch in range(len(history) + 1, epochs + 1):
        began = time.perf_counter()
        random = np.random.default_rng([seed, epoch])
        torch.manual_seed(random.integers(2**31))
        steps = _shuffled_batches(lessons, batch_tokens, settings.batch_sentences, random)
        loss = _run_epoch(network, optimiser, steps, epoch, epochs) / tokens
        if not math.isfinite(loss):
            raise RecipeError(f"The loss blew up in epoch {epoch}. Lower training.learning_rate.")
        scores = measure()
        history.append(
            {"epoch": epoch, "loss": loss, **scores, "seconds": time.perf_counter() - began}
        )
        if _best_of(history)["epoch"] == epoch:
            best = copy.deepcopy(network.state_dict())
        shown = "".join(
            f"  {key.replace('_f1', ' F1')} {100 * f1:.2f}" for key, f1 in scores.items()
        )
        log.info(
            "Epoch %d/%d  loss %.4f%s  %.1f s", epoch, epochs, loss, shown, history[-1]["seconds"]
        )
        checkpoint.save(
            {
                "network": network.state_dict(),
                "optimiser": optimiser.state(),
                "history": history,
                "best": best,
            }
        )
    network.load_state_dict(best)
    return {"best_epoch": _best_of(history)["epoch"], "history": history}


def _best_of(history: list[dict[str, float]]) -> dict[str, float]:
    # On a small dev set many epochs tie, and the last of them has learnt most.
    return max(reversed(history), key=lambda epoch: epoch["dev_f1"])


def _run_epoch(
    network: Network,
    optimiser: Optimiser,
    steps: list[tuple[Lesson, Batch]],
    epoch: int,
    epochs: int,
) -> float:
    network.train()
    total = 0.0
    # One divisor for all batches, so that a token weighs the same in each.
    sentences = sum(len(batch.lengths) for _, batch in steps) / len(steps)
    bar = tqdm(steps, desc=f"Epoch {epoch}/{epochs}", unit="batch", disable=None, leave=False)
    for done, (lesson, batch) in enumerate(bar):
        scores = lesson.feed.scores(network, batch)
        evidence = torch.from_numpy(lesson.examples.evidence[batch.tokens]).to(scores)
        lengths = torch.from_numpy(batch.lengths).to(scores.device)
        loss = network.decoder(scores, evidence, lengths, lesson.examples.soft)
        (loss / sentences).backward()
        optimiser.step((epoch - 1 + (done + 0.5) / len(steps)) / epochs)
        total += loss.item()
    return total


def _shuffled_batches(
    lessons: Sequence[Lesson], tokens: int, sentences: int | None, random: np.random.Generator
) -> list[tuple[Lesson, Batch]]:
    steps = []
    for lesson in lessons:
        starts, lengths = (
            np.tile(a, lesson.repeats) for a in lesson.examples.informative_sentences()
        )
        order = (lengths * random.uniform(1, 1 + _LENGTH_JITTER, len(lengths))).argsort()
        numbers = (
            np.arange(len(order)) // sentences if sentences else lengths[order].cumsum() // tokens
        )
        for members in np.split(order, np.flatnonzero(np.diff(numbers)) + 1):
            steps.append((lesson, batch_of(starts[members], lengths[members])))
    return [steps[at] for at in random.permutation(len(steps))]
