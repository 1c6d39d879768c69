"""A search for the settings that give a recipe its best dev F1."""

import json
import logging
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from pathlib import Path
from typing import Any

from onoma.errors import RecipeError, require_extra
from onoma.experiments.runs import (
    Experiment,
    claim_folder,
    read_splits,
    shared_language,
    write_results,
)
from onoma.experiments.space import Choices, Range, Space, parse_space
from onoma.files import StrPath
from onoma.scoring.report import Table, percent
from onoma.training.corpus import Corpus
from onoma.training.recipe import load_recipe

# Optuna's usual ten would leave a search of this size mostly to chance.
_RANDOM_TRIALS = 5
# Whole numbers may hold fewer settings than there are trials.
_MOST_DRAWS_A_TRIAL = 10

log = logging.getLogger("onoma")


def tune(
    recipe: StrPath,
    train: Corpus,
    dev: Corpus | None = None,
    *,
    output: StrPath,
    search: Mapping[str, str | Sequence[Any]] | None = None,
    trials: int = 20,
    lang: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    from_model: StrPath | None = None,
    device: str = "cpu",
    threads: int | None = None,
    reading: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Train up to `trials` models with settings that Optuna picks, and plot dev F1 by setting.

    `search` gives each recipe key a list of choices or a range: "0.1..0.5" or "1e-4..1e-2:log".
    The default is the learning rate and the dropout. The search is seeded, so a second call
    replays it from the runs in `output`, and trains only the trials that are still missing.
    """
    require_extra("train", "torch", "pydantic", "optuna", "matplotlib")
    from onoma.experiments.plots import setting_plot

    if trials < 1 or seed < 0:
        raise RecipeError(f"trials is {trials} and seed is {seed}. Their least values are 1 and 0.")
    fixed, lang = dict(settings or {}), shared_language(lang, [from_model])
    own = load_recipe(recipe, lang, fixed).model_dump()
    space = parse_space(search) if search else _default_space(own, fixed)
    _check(space, fixed, lambda tried: load_recipe(recipe, lang, fixed | tried))
    folder, splits = Path(output), read_splits(train, dev, **reading or {})
    claim_folder(folder, "tune")
    experiment = Experiment(folder, *splits, None, lang, from_model, device, threads)

    def attempt(number: int, tried: dict[str, Any]) -> dict[str, Any]:
        log.info("Trial %d of %d: %s", number, trials, " ".join(_assignments(tried)))
        try:
            run = experiment.run(recipe, fixed | tried, seed)
        except RecipeError as error:
            log.warning("Trial %d failed: %s", number, error)
            return {"dev_f1": None, "error": str(error)}
        return {key: run[key] for key in ("dev_f1", "seconds", "model")}

    done = list(islice(_trials(space, own, trials, seed, attempt), trials))
    finished = [trial for trial in done if trial["dev_f1"] is not None]
    if not finished:
        raise RecipeError(f"Every trial failed. The last: {done[-1]['error']}")
    best = max(finished, key=lambda trial: trial["dev_f1"])
    result = {"recipe": str(recipe), "settings": fixed, "best": best, "trials": done}
    for key, values in space.items():
        setting_plot(folder / f"{key}.png", key, values, result)
    write_results(folder, result, trials_table(result))
    return result


def trials_table(result: Mapping[str, Any]) -> Table:
    rows = [
        [
            str(trial["number"]),
            *map(str, trial["settings"].values()),
            "failed" if trial["dev_f1"] is None else percent(trial["dev_f1"]),
        ]
        for trial in sorted(result["trials"], key=lambda trial: -(trial["dev_f1"] or 0))
    ]
    return Table("Trials, best first", ["trial", *result["best"]["settings"], "dev F1"], rows)


def best_options(result: Mapping[str, Any]) -> str:
    """What to add to `onoma train` for the best trial's settings."""
    settings = result["settings"] | result["best"]["settings"]
    return " ".join(f"--set {shlex.quote(pair)}" for pair in _assignments(settings))


def _assignments(settings: Mapping[str, Any]) -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _assignments({f"{key}.{inner}": item for inner, item in value.items()})
        else:
            yield f"{key}={value if isinstance(value, str) else json.dumps(value)}"


def _value_of(table: Any, key: str) -> Any:
    for part in key.split("."):
        table = (table or {}).get(part)
    return table


def _default_space(recipe: Mapping[str, Any], fixed: Mapping[str, Any]) -> Space:
    rate = recipe["training"]["learning_rate"]
    space: Space = {
        "training.learning_rate": Range(rate / 4, rate * 4, log=True),
        "training.dropout": Range(0.0, 0.6),
    }
    return {key: values for key, values in space.items() if key not in fixed}


def _check(
    space: Space, fixed: Mapping[str, Any], load: Callable[[dict[str, Any]], object]
) -> None:
    """Find a wrong key or value now, and not after hours of other trials."""
    if not space:
        raise RecipeError("There is nothing to search. Add --search KEY=VALUES.")
    for key, values in space.items():
        if key in fixed:
            raise RecipeError(f"{key} is both set and searched. Choose one.")
        if key == "training.metric":
            raise RecipeError("Trials must share one training.metric. Fix it with --set.")
        for value in values.extremes:
            load({key: value})


def _trials(
    space: Space,
    recipe: Mapping[str, Any],
    trials: int,
    seed: int,
    attempt: Callable[[int, dict[str, Any]], dict[str, Any]],
) -> Iterator[dict[str, Any]]:
    """Distinct trials: first the recipe's own values, then a small grid in full, or else TPE's."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=_RANDOM_TRIALS)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    own = {key: _value_of(recipe, key) for key in space}
    study.enqueue_trial(
        {k: space[k].drawn_as(value) for k, value in own.items() if value in space[k]}
    )
    grid = [range(len(values.extremes)) for values in space.values() if isinstance(values, Choices)]
    if len(grid) == len(space) and prod(map(len, grid)) <= trials:
        for point in product(*grid):
            study.enqueue_trial(dict(zip(space, point, strict=True)))

    scores: dict[str, float | None] = {}
    for _ in range(_MOST_DRAWS_A_TRIAL * trials):
        draw = study.ask()
        tried = {key: values.suggest(draw, key) for key, values in space.items()}
        if repr(tried) not in scores:
            number = len(scores) + 1
            trial: dict[str, Any] = {"number": number, "settings": tried} | attempt(number, tried)
            scores[repr(tried)] = trial["dev_f1"]
            yield trial
        # A failure scores 0, so that the search keeps away from it.
        study.tell(draw, scores[repr(tried)] or 0.0)
