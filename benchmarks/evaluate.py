"""Scoring a million tokens, against seqeval: whole processes, from one file to a report."""

import json
import random
import sys
import tempfile
from pathlib import Path

from benchmarks import harness

LABELS = ("PER", "LOC", "ORG", "MISC")

_SEQEVAL = """
import sys
from seqeval import metrics
gold, predicted = [], []
for block in open(sys.argv[1], encoding="utf-8").read().strip().split("\\n\\n"):
    _, gold_tags, predicted_tags = zip(*map(str.split, block.split("\\n")))
    gold.append(list(gold_tags))
    predicted.append(list(predicted_tags))
"""
_SEQEVAL_CALLS = {
    "seqeval, its report by label": (
        "classification_report(gold, predicted, output_dict=True)['micro avg']['f1-score']"
    ),
    "seqeval, F1 alone": "f1_score(gold, predicted)",
}


def write_tags(path: Path, tokens: float) -> None:
    """Like CoNLL-2003: 15 tokens a sentence, an entity to 9 tokens, and F1 near 90."""
    draw = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        while tokens > 0:
            for _ in range(draw.randint(2, 26)):
                tags = ["O"]
                if draw.random() < 0.12:
                    label = draw.choice(LABELS)
                    tags = [f"B-{label}", *[f"I-{label}"] * draw.choice((0, 0, 0, 1, 1))]
                for tag in tags:
                    guess = tag
                    if draw.random() < (0.005 if tag == "O" else 0.06):
                        guess = draw.choice(("O", f"B-{draw.choice(LABELS)}"))
                    file.write(f"w{draw.randrange(20_000)} {tag} {guess}\n")
                tokens -= len(tags)
            file.write("\n")


def main() -> None:
    tokens = int(1_000_000 * harness.parser(__doc__).parse_args().scale)
    runs = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tags.txt")
        write_tags(path, tokens)
        for name, call in _SEQEVAL_CALLS.items():
            run = harness.run(sys.executable, "-c", f"{_SEQEVAL}print(metrics.{call})", path)
            runs[name] = (run, float(run.output))
        ours = harness.run(harness.ONOMA, "evaluate", path, "--json")
    runs["`onoma evaluate`"] = (ours, json.loads(ours.output)["strict"]["micro"]["f1"])
    harness.print_table(
        (f"Scoring {tokens:,} tokens", "F1", "Seconds", "Peak MB", "Time against Onoma's"),
        (
            (name, f"{100 * f1:.4f}", run.seconds, run.peak_mb, run.seconds / ours.seconds)
            for name, (run, f1) in runs.items()
        ),
    )


if __name__ == "__main__":
    main()
