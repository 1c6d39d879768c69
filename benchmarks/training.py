"""Training on one core: an epoch beside Flair, each recipe, and what adapting `en` gains."""

import os
import sys
import tempfile
from itertools import islice
from pathlib import Path

import onoma
from benchmarks.harness import DATA, ONOMA, parser, print_table, run
from onoma.runtime.folder import read_manifest

CONLL = DATA / "ner" / "conll2003-en"
# One of each kind of network. The other recipes differ from these in settings alone.
RECIPES = """fast scratch accurate bilstm-cnn-crf thesis chiu-nichols subword-units window-mlp
    window-cnn lstm-bert""".split()  # noqa: SIM905
FLAIR_PYTHON = os.environ.get("FLAIR_PYTHON", sys.executable)


def epoch(folder: Path, _: float) -> None:
    settings = {"training.epochs": 1}
    summary = onoma.train(
        "fast",
        CONLL / "eng.train",
        CONLL / "eng.testa",
        output=folder / "epoch",
        settings=settings,
        threads=1,
    )
    ours = summary["history"][0]["seconds"]
    theirs = run(FLAIR_PYTHON, "-P", Path(__file__).with_name("flair_epoch.py"), CONLL).json()
    header = ["Onoma `fast`, s, with dev scoring", "Flair, s", "Times faster"]
    print_table(header, [(ours, theirs, theirs / ours)])


def recipes(folder: Path, scale: float) -> None:
    """Whole processes with an empty cache. Scale 10 is all of CoNLL-2003's train split."""
    documents = list(onoma.read(CONLL / "eng.train"))
    train, dev = folder / "train.jsonl", folder / "dev.jsonl"
    onoma.write(documents[:: max(1, round(10 / scale))], train)
    onoma.write(islice(onoma.read(CONLL / "eng.testa"), 10), dev)
    os.environ["ONOMA_CACHE"] = str(folder / "cache")

    def timed(recipe: str) -> tuple[str, float, float, float]:
        options = ("-o", folder / recipe, "--set", "training.epochs=1", "--threads", 1)
        done = run(ONOMA, "train", recipe, "--train", train, "--dev", dev, *options)
        summary = read_manifest(folder / recipe)["training"]
        seconds = summary["history"][0]["seconds"]
        return recipe, summary["gold_tokens"] / seconds, done.seconds - seconds, done.peak_mb

    header = ["Recipe", "Tokens/s in an epoch", "Seconds before and after", "Peak MB"]
    print_table(header, map(timed, RECIPES))


def adapting(folder: Path, _: float) -> None:
    def test_f1(domain: str, base: str | None) -> str:
        data, output = DATA / "ner" / "crossner" / domain, folder / f"{domain}-{base}"
        onoma.train(
            "fast", data / "train.txt", data / "dev.txt", output=output, from_model=base, threads=1
        )
        return f"{100 * onoma.evaluate(data / 'test.txt', output)['strict']['micro']['f1']:.1f}"

    rows = ((domain, test_f1(domain, None), test_f1(domain, "en")) for domain in ("ai", "music"))
    print_table(["CrossNER test F1", "`fast`", "`fast --from en`"], rows)


def main() -> None:
    sections = {"epoch": epoch, "recipes": recipes, "adapting": adapting}
    options = parser(__doc__)
    options.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    chosen = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in chosen.only:
            sections[name](Path(folder), chosen.scale)


if __name__ == "__main__":
    main()
