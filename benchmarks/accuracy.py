"""The shipped models and their peers on test sets, from raw text through the public API."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import onoma
from benchmarks.harness import print_table
from benchmarks.sides import side
from onoma import Document, Entity
from onoma.scoring.spans import score
from scripts.shipped import corpora

THREE = ("PER", "LOC", "ORG")
ONTONOTES = {"PERSON": "PER", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC", "ORG": "ORG"}
PEERS = {
    "en_core_web_sm": "spacy",
    "en_core_web_lg": "spacy",
    "de_core_news_lg": "spacy",
    "dslim/bert-base-NER": "transformers",
}


class Test(NamedTuple):
    documents: Callable[[], list[Document]]
    labels: tuple[str, ...]
    metric: tuple[str, str] = ("strict", "micro")


def conllpp() -> list[Document]:
    return list(onoma.read(corpora.NER / "conllpp" / "conllpp_test.txt"))


def recased(recase: Callable[[str], str]) -> Test:
    def documents() -> list[Document]:
        originals = corpora.uner("test")
        # A letter that would change length stays, so that offsets hold.
        texts = (
            "".join(recase(c) if len(recase(c)) == 1 else c for c in d.text) for d in originals
        )
        return [replace(d, text=text) for d, text in zip(originals, texts, strict=True)]

    return Test(documents, THREE)


def germeval_main() -> list[Document]:
    """Derived words and compounds are no main label, so they are left out on both sides."""
    labels = corpora.GERMEVAL | {
        f"{label}{kind}": corpora.UNSURE for label in (*THREE, "OTH") for kind in ("deriv", "part")
    }
    return corpora.mapped([corpora.NER / "germeval2014" / "test.txt"], labels)


def semeval(matching: str) -> Test:
    return Test(lambda: corpora.semeval("test"), ("LOC",), (matching, "macro"))


TESTS = {
    "en": {
        "UNER EWT": Test(lambda: corpora.uner("test"), THREE),
        "CoNLL++": Test(conllpp, THREE),
        "UNER EWT in lower case": recased(str.lower),
        "UNER EWT in capitals": recased(str.upper),
    },
    "de": {"GermEval 2014, main labels": Test(germeval_main, (*THREE, "MISC"))},
    "hu": {"NerKor": Test(lambda: corpora.nerkor("test"), (*THREE, "MISC"))},
    "places": {"SemEval-2019, overlap macro": semeval("overlap")},
}
SYSTEMS = {
    "en": ["en", "en-accurate", "en_core_web_lg", "dslim/bert-base-NER"],
    "de": ["de", "de-accurate", "de_core_news_lg"],
    "hu": ["hu", "hu-accurate"],
    "places": ["places", "places-accurate"],
}


def with_spans(gold: list[Document], found: list[list]) -> list[Document]:
    """The documents with a side's answers, whose labels become ours."""
    return [
        Document(d.text, tuple(Entity(a, b, ONTONOTES.get(x, x), d.text[a:b]) for a, b, x in spans))
        for d, spans in zip(gold, found, strict=True)
    ]


def report(model: str | Path, test: Test) -> dict:
    gold = test.documents()
    texts = [document.text for document in gold]
    if model in PEERS:
        predicted = with_spans(gold, side(PEERS[model], model, texts)["entities"])
    else:
        predicted = onoma.load(model).tag(texts)
    result = onoma.evaluate(gold, predictions=predicted, labels=test.labels, places=False)
    if test.metric[0] == "overlap":
        result["in lists"] = score(map(_listed, gold), map(_listed, predicted)).as_dict()
    return result


def _listed(document: Document) -> Document:
    """Only the entities in tables and lists, where few of the words nearby are in lower case."""

    def is_listed(entity: Entity) -> bool:
        before, after = (
            document.text[max(0, entity.start - 80) : entity.start],
            document.text[entity.end : entity.end + 80],
        )
        words = before.split()[-6:] + after.split()[:6]
        return sum(word.isalpha() and word.islower() for word in words) <= len(words) / 5

    return replace(document, entities=tuple(filter(is_listed, document.entities)))


def figures(model: str | Path, tests: dict[str, Test]) -> dict[str, float]:
    """F1 by test; the calibration error on each unaltered one; strict beside overlap."""
    found = {}
    for name, test in tests.items():
        result = report(model, test)
        matching, average = test.metric
        found[name] = result[matching][average]["f1"]
        if matching == "overlap":
            found[name.replace("overlap", "strict")] = result["strict"][average]["f1"]
            in_lists = result["in lists"]["overlap"]["micro"]["f1"]
            found[name.replace("overlap macro", "tables and lists, overlap micro")] = in_lists
        if model not in PEERS and " in " not in name:
            found[f"{name.split(',')[0]}, calibration error"] = result["calibration"][
                "expected_error"
            ]
    return {name: round(figure, 4) for name, figure in found.items()}


def headline_scores(name: str, folder: Path) -> dict[str, float]:
    return figures(folder, TESTS[name.removesuffix("-accurate")])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", help="default: all")
    only = parser.parse_args().systems
    rows = (
        (system, test, f"{100 * figure:.1f}")
        for group, systems in SYSTEMS.items()
        for system in systems
        if system in only or not only
        for test, figure in figures(system, TESTS[group]).items()
    )
    print_table(["System", "Test", "Per cent"], rows)


if __name__ == "__main__":
    main()
