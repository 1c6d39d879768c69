"""Several recipes, each with several seeds, in one table."""

import json
import logging
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, get_args

import numpy as np

from onoma.document import Document
from onoma.errors import RecipeError, require_extra
from onoma.experiments.runs import (
    Experiment,
    claim_folder,
    read_splits,
    shared_language,
    write_json,
    write_results,
)
from onoma.experiments.variants import Variant, parse_variants
from onoma.files import StrPath
from onoma.loading import load
from onoma.scoring.bootstrap import paired_bootstrap
from onoma.scoring.report import Table, percent
from onoma.scoring.spans import Metric, score
from onoma.training.corpus import Corpus, read_corpus
from onoma.training.recipe import load_recipe

METRICS = get_args(Metric)
_FEWEST_DOCUMENTS = 20

log = logging.getLogger("onoma")


def compare(
    recipes: Sequence[StrPath],
    train: Corpus,
    dev: Corpus | None = None,
    test: Corpus | None = None,
    *,
    output: StrPath,
    lang: str | None = None,
    seeds: int | Sequence[int] = 3,
    settings: Mapping[str, Any] | None = None,
    metric: str | None = None,
    from_model: StrPath | None = None,
    device: str = "cpu",
    threads: int | None = None,
    reading: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Train every recipe with every seed, score them on `test` or else `dev`, and plot them.

    `settings` and `from_model` apply to all recipes; "fast@encoder.width=64" and "fast@from=en"
    set them for one. The first recipe is the baseline of the bootstrap, and gives the default
    `metric`, which chooses every run's epoch and scores it. `reading` holds options for
    `onoma.read`. Runs that `output` already holds are not repeated.
    """
    require_extra("train", "torch", "pydantic", "matplotlib")
    from onoma.experiments import plots

    seeds = range(seeds) if isinstance(seeds, int) else list(dict.fromkeys(seeds))
    if not seeds or not recipes:
        raise RecipeError("There is nothing to compare. Give a recipe and a seed at least.")
    variants = parse_variants(recipes, settings or {}, from_model)
    lang = shared_language(lang, (variant.from_model for variant in variants.values()))
    metric = _shared_metric(variants.values(), lang, metric)
    train_set, dev_set = read_splits(train, dev, **reading or {})
    test_set = None if test is None else read_corpus(test, **reading or {})
    folder, gold = Path(output), test_set or dev_set
    claim_folder(folder, "compare")
    fresh = Experiment(folder, train_set, dev_set, test_set, lang, None, device, threads)
    experiments = {v.from_model: replace(fresh, from_model=v.from_model) for v in variants.values()}

    done: dict[str, list[dict[str, Any]]] = {name: [] for name in variants}
    for seed in seeds:
        for name, (recipe, own, base) in variants.items():
            number = 1 + sum(map(len, done.values()))
            log.info("Run %d of %d: %s, seed %d", number, len(seeds) * len(done), name, seed)
            run = experiments[base].run(recipe, own | {"training.metric": metric}, seed)
            saved = Path(run["model"]).with_name("scores.json")
            if not saved.exists():
                write_json(saved, _measure(run["model"], gold))
            done[name].append({"seed": seed, **run, **json.loads(saved.read_bytes())})

    if len(done) > 1 and len(gold) < _FEWEST_DOCUMENTS:
        log.warning("The bootstrap draws whole documents, and %d are too few to trust.", len(gold))
    baseline = next(iter(done.values()))
    rows = {name: _summary(runs, baseline, metric) for name, runs in done.items()}
    winner = max(rows, key=lambda name: rows[name]["f1"])
    # The seed is chosen on dev, so that its test score stays honest.
    best_run = max(done[winner], key=lambda run: run["dev_f1"])
    result = {
        "metric": metric,
        "split": "dev" if test_set is None else "test",
        "recipes": rows,
        "best": {"recipe": winner, "model": best_run["model"]},
    }
    plots.learning_curves(folder / "curves.png", result)
    plots.box_plot(folder / "scores.png", result)
    write_results(folder, result, comparison_table(result))
    return result


def comparison_table(result: Mapping[str, Any]) -> Table:
    rows = []
    for name, row in result["recipes"].items():
        against = ["-"] * 3
        if gain := row["against_first"]:
            mean, low, high = (f"{100 * gain[key]:+.2f}" for key in ("mean", "low", "high"))
            p_value = "<0.001" if gain["p_value"] < 0.001 else f"{gain['p_value']:.3f}"
            against = [mean, f"{low} to {high}", p_value]
        scores = [percent(row[key]) for key in ("precision", "recall", "f1", "f1_sd", "dev_f1")]
        speeds = [f"{row[key]:,.0f}" for key in ("training_seconds", "words_per_second")]
        rows.append([name, *scores, *speeds, *against])
    header = ["recipe", "precision", "recall", "F1", "SD", "dev F1", "training s", "words/s"]
    title = (
        f"Scores on {result['split']}, {result['metric'].replace('.', ' ')}: "
        f"means over {len(row['runs'])} seed(s), and gains over the first recipe"
    )
    return Table(title, [*header, "gain", "95% interval", "p"], rows)


def _shared_metric(variants: Iterable[Variant], lang: str, metric: str | None) -> str:
    """Every recipe is read, so that a wrong one fails now and not after hours."""
    for recipe, settings, _ in variants:
        chosen = {"training.metric": metric} if metric else {}
        metric = load_recipe(recipe, lang, settings | chosen).training.metric
    return str(metric)


def _measure(model: str, gold: list[Document]) -> dict[str, Any]:
    """Tag on one thread, with a cold cache."""
    tagger = load(model)
    start = time.perf_counter()
    predicted = tagger.tag(gold)
    seconds = time.perf_counter() - start
    scores = score(gold, predicted)
    return {
        "scores": scores.as_dict(),
        "words_per_second": sum(len(document.text.split()) for document in gold) / seconds,
        "counts": {"strict": scores.strict.tolist(), "overlap": scores.overlap.tolist()},
    }


def _summary(
    runs: list[dict[str, Any]], baseline: list[dict[str, Any]], metric: str
) -> dict[str, Any]:
    matching, average = metric.split(".")
    rates = [run["scores"][matching][average] for run in runs]
    gain = None
    if runs is not baseline:
        theirs, ours = (
            [np.array(r["counts"][matching]) for r in side] for side in (baseline, runs)
        )
        gain = paired_bootstrap(theirs, ours, macro=average == "macro")._asdict()
    return {
        **{key: fmean(rate[key] for rate in rates) for key in ("precision", "recall", "f1")},
        "f1_sd": stdev(rate["f1"] for rate in rates) if len(runs) > 1 else None,
        "dev_f1": fmean(run["dev_f1"] for run in runs),
        "training_seconds": fmean(run["seconds"] for run in runs),
        "words_per_second": fmean(run["words_per_second"] for run in runs),
        "against_first": gain,
        "runs": [
            {"f1": rate["f1"]} | {key: value for key, value in run.items() if key != "counts"}
            for run, rate in zip(runs, rates, strict=True)
        ],
    }
