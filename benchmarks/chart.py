"""Speed against accuracy on CoNLL++, both from one pass on one core. Writes docs/chart.png."""

from matplotlib.figure import Figure

import onoma
from benchmarks.accuracy import PEERS, THREE, conllpp, with_spans
from benchmarks.harness import ROOT, print_table
from benchmarks.sides import side

SYSTEMS = {
    "en": "Onoma en",
    "en-accurate": "Onoma en-accurate",
    "en_core_web_sm": "spaCy sm",
    "en_core_web_lg": "spaCy lg",
    "dslim/bert-base-NER": "dslim BERT\n(trained on CoNLL)",
}


def measure(model: str) -> tuple[float, float]:
    gold = conllpp()
    texts = [document.text for document in gold]
    result = side(PEERS.get(model, "onoma"), model, texts)
    report = onoma.evaluate(gold, predictions=with_spans(gold, result["entities"]), labels=THREE)
    words = sum(len(text.split()) for text in texts)
    return words / result["seconds"], 100 * report["strict"]["micro"]["f1"]


def main() -> None:
    points = {model: measure(model) for model in SYSTEMS}
    print_table(["System", "Words/s", "F1"], [(model, *point) for model, point in points.items()])
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    for model, point in points.items():
        axes.scatter(*point, s=60, color="0.5" if model in PEERS else "tab:blue")
        axes.annotate(SYSTEMS[model], point, xytext=(8, 0), textcoords="offset points", va="center")
    axes.set(
        xscale="log", xlabel="Words a second on one core", ylabel="F1 on CoNLL++ (PER, LOC, ORG)"
    )
    axes.margins(x=0.24, y=0.18)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(ROOT / "docs" / "chart.png", dpi=120)


if __name__ == "__main__":
    main()
