"""Trains each run that results.json lacks, and writes the tables of docs/results.md.

A stopped command goes on from its last epoch, and from results.json on any machine.
"""

import argparse
import json
import logging
import shutil
import statistics
from functools import partial
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

import onoma
from benchmarks.harness import DATA, ROOT
from benchmarks.study_rows import TABLES, Row
from onoma.files import atomically, cache_folder
from onoma.runtime.folder import read_arrays
from onoma.training.frozen_features import identity_of, stored
from onoma.training.recipe import load_recipe

SCORES = Path(__file__).with_name("results.json")
PAGE = ROOT / "docs" / "results.md"
MARK = "<!-- The tables below are written by python -m benchmarks.results -->"
NER, SEMEVAL = DATA / "ner", DATA / "places" / "semeval2019"
# Language, train, dev, test. Hungarian has no test labels, so its dev data comes out of train.
CORPORA = {
    "conll": ("en", *(NER / "conll2003-en" / f"eng.{s}" for s in ("train", "testa", "testb"))),
    "de": ("de", *(NER / "wikiann-de" / s for s in ("train", "dev", "test"))),
    "hu": ("hu", NER / "wikiann-hu" / "train-hu.tsv", None, NER / "wikiann-hu" / "dev-hu.tsv"),
    "semeval": ("en", *(SEMEVAL / s for s in ("train", "validation", "test"))),
}
TEXTS = {"en": "en-wikipedia", "de": "de-wikipedia", "hu": "hu-novels"}


def key_of(row: Row, seed: int) -> str:
    """Changes with any key of the recipe, so that a stale score is never shown."""
    recipe = load_recipe(row.recipe, CORPORA[row.corpus][0], row.settings)
    settings = recipe.model_dump_json(exclude={"description"}, exclude_defaults=True)
    return f"{row.corpus}-{row.recipe}-{sha256(settings.encode()).hexdigest()[:8]}-{seed}"


def own_vectors(lang: str) -> Path:
    path = cache_folder("results") / f"{lang}.bin"
    if not path.exists():
        onoma.train_vectors(
            DATA / "text" / f"{TEXTS[lang]}.txt.xz", path, lang=lang, min_count=3, epochs=3
        )
    return path


def with_cached_features(folder: Path, threads: int) -> onoma.Tagger:
    """Many rows read one test set with one frozen transformer, which takes longer than training."""
    tagger = onoma.load(folder, threads=threads)
    model, states = tagger.model, read_arrays(folder)
    for name, feature in model.token_features.items():
        identity = identity_of(
            model.manifest["recipe"]["features"][name], states[name], model.lang, folder / "assets"
        )
        model.token_features[name] = partial(stored, feature, identity)
    return tagger


def measure(row: Row, seed: int, threads: int) -> dict[str, float]:
    lang, train, dev, test = CORPORA[row.corpus]
    settings = dict(row.settings)
    if settings.get("features.vectors.path") == "GLOVE":
        settings["features.vectors.path"] = str(DATA / "vectors" / "glove.6B.50d.subset.txt.xz")
    elif settings.get("features.vectors.path") == "OWN":
        settings["features.vectors.path"] = str(own_vectors(lang))
    folder = cache_folder("results") / key_of(row, seed)
    summary = onoma.train(
        row.recipe,
        train,
        dev,
        output=folder,
        lang=lang,
        settings=settings,
        seed=seed,
        resume=True,
        threads=threads,
    )
    report = onoma.evaluate(test, with_cached_features(folder, threads), places=False)
    shutil.rmtree(folder)
    scores = report["overlap"]["macro"] if row.corpus == "semeval" else report["strict"]["micro"]
    return {
        "dev": round(summary["dev_f1"], 4),
        "dev_before_export": round(summary["history"][summary["best_epoch"] - 1]["dev_f1"], 4),
        "test": round(scores["f1"], 4),
    } | ({"oov": report["oov"]["accuracy"]} if report.get("oov") else {})


def saved() -> dict[str, dict[str, float]]:
    return json.loads(SCORES.read_text()) if SCORES.exists() else {}


def line(row: Row, scores: dict[str, dict[str, float]]) -> str:
    runs = [scores[key] for seed in range(row.seeds) if (key := key_of(row, seed)) in scores]
    cells = ["not run", "", ""]
    if runs:
        tests = [100 * run["test"] for run in runs]
        spread = f" ± {statistics.stdev(tests):.2f}" if len(runs) > 1 else ""
        dev = 100 * statistics.mean(run["dev"] for run in runs)
        cells = [
            f"{statistics.mean(tests):.2f}{spread}",
            f"{dev:.2f}",
            f"{len(runs)} of {row.seeds}",
        ]
        if "features.vectors.oov" in row.settings and runs[0].get("oov") is not None:
            cells[0] += f" ({100 * runs[0]['oov']:.1f})"
    return f"| {row.name} | {row.study or ''} | {' | '.join(cells)} |"


def record(new: dict[str, dict[str, float]]) -> None:
    with FileLock(cache_folder("results") / "lock"):
        rows = [row for table in TABLES.values() for row in table]
        current = {key_of(row, seed) for row in rows for seed in range(row.seeds)}
        scores = {key: score for key, score in (saved() | new).items() if key in current}
        with atomically(SCORES) as draft:
            draft.write_text(json.dumps(scores, indent=1, sort_keys=True) + "\n")
        lines = [PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK]
        for title, rows in TABLES.items():
            lines += [
                "",
                f"## {title}",
                "",
                "| Run | Study | Test F1 | Dev F1 | Seeds |",
                "|---|---|---|---|---|",
            ]
            lines += [line(row, scores) for row in rows]
        PAGE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "only", nargs="*", help="run the rows whose table or name holds one of these"
    )
    parser.add_argument("--seeds", type=int, default=3, help="run at most this many seeds of a row")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("onoma").setLevel(logging.INFO)
    for seed in range(arguments.seeds):
        for title, rows in TABLES.items():
            for row in rows:
                wanted = any(part in f"{title}: {row.name}" for part in arguments.only or [""])
                if wanted and seed < row.seeds and key_of(row, seed) not in saved():
                    print(f"{title}: {row.name}, seed {seed}", flush=True)
                    record({key_of(row, seed): measure(row, seed, arguments.threads)})
    record({})


if __name__ == "__main__":
    main()
