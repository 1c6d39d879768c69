"""One epoch on CoNLL-2003 on one core, beside Flair; and what adapting `en` gains on CrossNER."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import onoma
from benchmarks.harness import DATA, print_table, run

CONLL = DATA / "ner" / "conll2003-en"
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
    sections = {"epoch": epoch, "adapting": adapting}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    with tempfile.TemporaryDirectory() as folder:
        for name in parser.parse_args().only:
            sections[name](Path(folder))


if __name__ == "__main__":
    main()
