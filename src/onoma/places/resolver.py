"""The trained part: small networks that turn evidence into a belief in each candidate.

The first sees a name and the words beside it. Each later one also sees what the one before it
believes of the passage's other names. "None of these" competes with the candidates throughout.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from onoma.errors import ModelError
from onoma.places.evidence import CONTEXT_FEATURES, OWN_FEATURES, Evidence
from onoma.places.options import EARTH_KM, Floats
from onoma.scoring.resolution import NEAR_KM

WEIGHTS = Path(__file__).parent / "data" / "resolver.json"
FORMAT_VERSION = 1
_FEATURES = [*OWN_FEATURES, *CONTEXT_FEATURES]
_NEAR = np.cos(NEAR_KM / EARTH_KM)


class Network(NamedTuple):
    """A linear model, and one hidden layer beside it."""

    linear: Floats
    bias: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats

    def units(self, features: Floats) -> Floats:
        return np.maximum(features @ self.hidden + self.hidden_bias, 0)

    def logits(self, features: Floats, units: Floats) -> Floats:
        return features @ self.linear + units @ self.output + self.bias


def softmax(logits: Floats, starts: np.ndarray, owner: np.ndarray) -> tuple[Floats, Floats]:
    """The belief in each candidate, and for each name in none of them, whose logit is 0."""
    top = np.maximum(np.maximum.reduceat(logits, starts), 0)
    odds, none = np.exp(logits - top[owner]), np.exp(-top)
    total = np.add.reduceat(odds, starts) + none
    return odds / total[owner], none / total


def features_of(evidence: Evidence, beliefs: Floats | None) -> Floats:
    return evidence.own if beliefs is None else np.hstack([evidence.own, evidence.context(beliefs)])


@dataclass(frozen=True)
class Resolver:
    """calibration: slope and intercept that correct the log-odds of an answer being right."""

    networks: Sequence[Network]
    calibration: tuple[float, float] = (1.0, 0.0)

    def beliefs(self, evidence: Evidence) -> Floats:
        beliefs = None
        for network in self.networks:
            features = features_of(evidence, beliefs)
            logits = network.logits(features, network.units(features))
            beliefs, _ = softmax(logits, evidence.starts, evidence.owner)
        assert beliefs is not None
        return beliefs

    def rank(self, beliefs: Floats, points: Floats) -> tuple[list[int], list[float]]:
        """One name's candidates, best first, and each one's chance of being within 161 km.

        A town and the county named after it share the belief, but do not make each other doubtful.
        """
        near = np.clip((points @ points.T > _NEAR) @ beliefs.astype(float), 1e-4, 1 - 1e-4)
        order = np.argsort(-near * np.sqrt(beliefs), kind="stable")
        slope, intercept = self.calibration
        scores = 1 / (1 + np.exp(-intercept) * (near / (1 - near)) ** -slope)
        return order.tolist(), scores.tolist()

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        saved = json.loads(path.read_bytes())
        if saved["format"] != FORMAT_VERSION or saved["features"] != _FEATURES:
            raise ModelError(f"{path} is for other features. Run scripts/train_resolver.py.")
        networks = [
            Network(**{name: np.array(values, np.float32) for name, values in network.items()})
            for network in saved["networks"]
        ]
        return cls(networks, tuple(saved["calibration"]))

    def save(self, path: Path, about: str) -> None:
        networks = [
            {name: values.astype(float).round(4).tolist() for name, values in n._asdict().items()}
            for n in self.networks
        ]
        saved = {"format": FORMAT_VERSION, "about": about, "features": _FEATURES}
        saved |= {"calibration": self.calibration, "networks": networks}
        path.write_text(json.dumps(saved, separators=(",", ":")) + "\n", encoding="utf-8")
