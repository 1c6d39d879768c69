"""Training on one core: an epoch beside Flair, each recipe, and what adapting `en` gains."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import onoma
from benchmarks.harness import DATA, print_table, run

CONLL = DATA / "ner" / "conll2003-en"
# One of each kind of network. The other recipes differ from these in settings alone.
RECIPES = """fast scratch accurate bilstm-cnn-crf thesis chiu-nichols subword-units window-mlp
    window-cnn lstm-bert""".split()  # noqa: SIM905
FLAIR_PYTHON = os.environ.get("FLAIR_PYTHON", sys.executable)


def epoch(folder: Path) -> None:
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


def recipes(folder: Path) -> None:
    documents = list(onoma.read(CONLL / "eng.train"))

    def timed(recipe: str) -> tuple[str, float, float]:
        summary = onoma.train(
            recipe,
            documents[::5],
            documents[1:3],
            output=folder / recipe,
            settings={"training.epochs": 2},
            threads=1,
        )
        first, second = (epoch["seconds"] for epoch in summary["history"])
        return recipe, summary["seconds"] - first - second, summary["gold_tokens"] / second

    print_table(["Recipe", "Seconds to prepare", "Tokens/s in an epoch"], map(timed, RECIPES))


def adapting(folder: Path) -> None:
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    with tempfile.TemporaryDirectory() as folder:
        for name in parser.parse_args().only:
            sections[name](Path(folder))


if __name__ == "__main__":
    main()
