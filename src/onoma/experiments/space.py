"""The values that a search may give each recipe key."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from onoma.errors import RecipeError
from onoma.training.recipe import parse_settings

_NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_RANGE = re.compile(rf"({_NUMBER})\s*\.\.\s*({_NUMBER})(:log)?")
# A comma inside brackets belongs to a list that is one choice.
_CHOICE = re.compile(r"(?:\[[^\]]*\]|[^,])+")


@dataclass(frozen=True, slots=True)
class Range:
    """Of whole numbers, if both ends are."""

    low: float
    high: float
    log: bool = False

    @property
    def extremes(self) -> Sequence[Any]:
        return self.low, self.high

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int | float) and self.low <= value <= self.high

    def drawn_as(self, value: Any) -> Any:
        return value

    def suggest(self, trial: Any, key: str) -> Any:
        if isinstance(self.low, int) and isinstance(self.high, int):
            return trial.suggest_int(key, self.low, self.high, log=self.log)
        # Short enough to type, and the same on every processor, so that a search can be replayed.
        rounded = float(f"{trial.suggest_float(key, self.low, self.high, log=self.log):.3g}")
        return float(min(max(rounded, self.low), self.high))


@dataclass(frozen=True, slots=True)
class Choices:
    extremes: Sequence[Any]

    def __contains__(self, value: object) -> bool:
        return value in self.extremes

    def drawn_as(self, value: Any) -> Any:
        """Optuna draws positions, since it cannot hold a list as a choice."""
        return self.extremes.index(value)

    def suggest(self, trial: Any, key: str) -> Any:
        return self.extremes[trial.suggest_categorical(key, range(len(self.extremes)))]


Space = dict[str, Range | Choices]


def parse_space(given: Mapping[str, str | Sequence[Any]]) -> Space:
    """Each value is a list of choices, or text: "0.1..0.5", "1e-4..1e-2:log" or "64,128,256"."""
    return {key: _dimension(key, values) for key, values in given.items()}


def _dimension(key: str, values: str | Sequence[Any]) -> Range | Choices:
    if isinstance(values, str):
        if match := _RANGE.fullmatch(values.strip()):
            low, high = (
                int(n) if n.lstrip("+-").isdigit() else float(n) for n in match.group(1, 2)
            )
            if low >= high or (match[3] and low <= 0):
                raise RecipeError(
                    f"{key}={values}: a range goes from low to high, and a log range is above 0."
                )
            return Range(low, high, bool(match[3]))
        values = [parse_settings([f"{key}={v.strip()}"])[key] for v in _CHOICE.findall(values)]
    if len(values) < 2:
        raise RecipeError(
            f"There is nothing to search in {key}. Give choices, as in {key}=1,2,4, or a range, "
            f"as in {key}=0.1..0.5. To fix one value, use --set."
        )
    return Choices(list(values))
