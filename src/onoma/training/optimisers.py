"""How gradients become steps."""

from typing import Any

import torch
from torch import nn

from onoma.training.settings import Training

_WARM_UP = 0.08


def one_cycle(progress: float) -> float:
    """The share of the peak rate: up quickly, then down to almost nothing."""
    return max(0.01, min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP)))


class Optimiser:
    """Large tables have sparse gradients, so that a step touches only the batch's rows."""

    def __init__(self, network: nn.Module, settings: Training) -> None:
        self._settings = settings
        tables = [m.weight for m in network.modules() if isinstance(m, nn.Embedding) and m.sparse]
        self._dense = [p for p in network.parameters() if all(p is not t for t in tables)]
        self._parts: list[torch.optim.Optimizer]
        if settings.optimiser == "sgd":
            self._parts = [torch.optim.SGD(network.parameters())]
        else:
            decay = settings.weight_decay
            self._parts = [torch.optim.AdamW(self._dense, weight_decay=decay, fused=True)]
            self._parts += [torch.optim.SparseAdam(tables)] if tables else []

    def step(self, progress: float) -> None:
        settings = self._settings
        nn.utils.clip_grad_norm_(self._dense, settings.clip, foreach=True)
        share = one_cycle(progress) if settings.schedule == "one-cycle" else 1
        for part in self._parts:
            part.param_groups[0]["lr"] = settings.learning_rate * share
            part.step()
            part.zero_grad()

    def state(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def restore(self, state: list[dict[str, Any]]) -> None:
        for part, saved in zip(self._parts, state, strict=True):
            part.load_state_dict(saved)
