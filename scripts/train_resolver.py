"""Train the place resolver on SemEval's train split and three quarters of LGL's newspapers.

Passages made up from the gazetteer fill in what those lack. Run it as
`python -m scripts.train_resolver`. It prints cross-validated accuracy, which is what to tune by,
calibrates on the same folds, and writes the weights into the package.
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.place_corpora import lgl, semeval
from onoma.document import Document, Place
from onoma.places.evidence import Evidence
from onoma.places.geocoder import MIN_SCORE, Geocoder
from onoma.places.resolver import WEIGHTS, Network, Resolver, features_of, softmax
from onoma.scoring.calibration import expected_calibration_error, fit_platt
from onoma.scoring.resolution import is_known, is_right_place
from scripts.made_up_passages import made_up_passages

ABOUT = (
    "Trained on SemEval-2019 Task 12 (Weissenbacher et al. 2019) and LGL (Lieberman, Samet and "
    "Sankaranarayanan 2010)."
)
FOLDS = 5
EXCERPT = 400
MADE_UP = "made up"


class Settings(NamedTuple):
    rounds: int = 2
    width: int = 32
    steps: int = 120
    decay: float = 0.003


class Example(NamedTuple):
    """A passage. right, same: how many of its name's mentions each candidate gets right, or by id.

    known: how many mentions of each name have a gold place.
    """

    corpus: str
    fold: int
    evidence: Evidence
    right: np.ndarray
    same: np.ndarray
    known: np.ndarray


def examples_of(corpus: str, document: Document, geocoder: Geocoder) -> Iterator[Example]:
    fold = zlib.crc32(b"fold" + document.extra.get("domain", document.id).encode()) % FOLDS
    for evidence in geocoder.passages(document, keep_spans=True):
        right, same, known = [], [], []
        for name in evidence.names:
            entities = [document.entities[m.entity] for m in name.mentions if m.entity is not None]
            gold = Counter(entity.place for entity in entities if is_known(entity.place))
            known.append(gold.total())
            for *_, record in name.options.candidates:
                place = Place(record.id, None, record.lat, record.lon)
                right.append(sum(n for g, n in gold.items() if is_right_place(g, place)))
                same.append(sum(n for g, n in gold.items() if g.geonames_id == record.id))
        yield Example(corpus, fold, evidence, np.array(right), np.array(same), np.array(known))


def excerpts(document: Document) -> Iterator[Document]:
    """The entities of a few short stretches, to teach what to do with a lone sentence."""
    stretches = sorted({entity.start // EXCERPT for entity in document.entities})
    for stretch in stretches[1::4]:
        inside = tuple(e for e in document.entities if e.start // EXCERPT == stretch)
        yield replace(document, entities=inside)


def train(examples: list[Example], settings: Settings) -> Resolver:
    sizes = [len(name.options.candidates) for e in examples for name in e.evidence.names]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    known = np.concatenate([e.known for e in examples])
    right = 2 * np.concatenate([e.right for e in examples]) > known[owner]
    same = 2 * np.concatenate([e.same for e in examples]) > known[owner]
    # Any candidate within 161 km is right, but the one with the gold id is better.
    best = np.where(np.logical_or.reduceat(same, starts)[owner], same, right)
    weights = (np.sqrt(known) / np.sqrt(known).sum()).astype(np.float32)
    ends = np.cumsum([len(e.right) for e in examples])[:-1]
    networks, beliefs = [], [None] * len(examples)
    for _ in range(settings.rounds):
        features = np.concatenate(list(map(features_of, (e.evidence for e in examples), beliefs)))
        network = fit(features, starts, owner, (right, best), weights, settings)
        networks.append(network)
        logits = network.logits(features, network.units(features))
        beliefs = np.split(softmax(logits, starts, owner)[0], ends)
    return Resolver(networks)


def fit(
    features: np.ndarray,
    starts: np.ndarray,
    owner: np.ndarray,
    targets: Sequence[np.ndarray],
    weights: np.ndarray,
    settings: Settings,
) -> Network:
    """Adam on the log of the belief in the wanted candidates, or in none if there are none."""
    inputs, width, random = features.shape[1], settings.width, np.random.default_rng(0)
    shapes = (inputs, 1, (inputs, width), width, width)
    network = Network(*(random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))
    decays = np.array([0.1, 0, 1, 0, 1], np.float32) * np.float32(settings.decay)
    moments = [np.zeros((2, *values.shape), np.float32) for values in network]
    for step in range(1, settings.steps + 1):
        units = network.units(features)
        beliefs, _ = softmax(network.logits(features, units), starts, owner)
        error = beliefs.copy()
        for target in targets:
            wanted = (beliefs + 1e-20) * target
            error -= wanted / (np.add.reduceat(wanted, starts)[owner] + 1e-30) / len(targets)
        error *= weights[owner]
        back = error[:, None] * network.output * (units > 0)
        gradients = (error @ features, error.sum(), features.T @ back, back.sum(0), error @ units)
        rate = 0.1 * min(1, 2 * (1 - step / (settings.steps + 1)))
        for values, gradient, decay, moment in zip(
            network, gradients, decays, moments, strict=True
        ):
            gradient = gradient + decay * values
            moment[0] += 0.1 * (gradient - moment[0])
            moment[1] += 0.01 * (gradient**2 - moment[1])
            spread = np.sqrt(moment[1] / (1 - 0.99**step)) + 1e-8
            values -= rate * moment[0] / (1 - 0.9**step) / spread
    return network


def answers(resolver: Resolver, example: Example) -> Iterator[tuple[float, int, int, int]]:
    """For each name: the answer's score, and its right, same-id and known mentions."""
    evidence, beliefs = example.evidence, resolver.beliefs(example.evidence)
    for name, start, known in zip(evidence.names, evidence.starts, example.known, strict=True):
        end = start + len(name.options.candidates)
        (best, *_), scores = resolver.rank(beliefs[start:end], name.options.points)
        yield scores[best], example.right[start + best], example.same[start + best], known


def cross_validate(examples: list[Example], settings: Settings) -> dict[str, np.ndarray]:
    rows = {example.corpus: [] for example in examples}
    for fold in range(FOLDS):
        resolver = train([e for e in examples if e.fold != fold], settings)
        for example in examples:
            if example.fold == fold:
                rows[example.corpus] += answers(resolver, example)
    return {corpus: np.array(table) for corpus, table in rows.items()}


def calibrate(table: np.ndarray) -> tuple[float, float]:
    """Each name counts once, however often it is mentioned."""
    scores, right, _, known = table[table[:, 3] > 0].T
    slope, intercept = fit_platt(scores, right / known)
    return round(slope, 4), round(intercept, 4)


def report(tables: dict[str, np.ndarray], totals: Counter[str]) -> None:
    for corpus, total in totals.items():
        scores, right, same, known = tables[corpus][tables[corpus][:, 3] > 0].T
        answered = scores >= MIN_SCORE
        error = expected_calibration_error(scores.tolist(), (2 * right > known).tolist())
        print(
            f"{corpus}: right {right[answered].sum() / total:.3f}, "
            f"same id {same[answered].sum() / total:.3f}, calibration error {error:.3f}"
        )


def load_examples() -> tuple[list[Example], Counter[str]]:
    """Also each corpus's mentions with a gold place, with or without a candidate."""
    geocoder, papers = Geocoder(resolver=Resolver([])), semeval("train")
    corpora = {
        "SemEval": papers,
        "SemEval excerpts": [excerpt for paper in papers for excerpt in excerpts(paper)],
        "LGL": lgl(held_out=False),
        MADE_UP: made_up_passages(geocoder.gazetteer.path, 800),
    }
    examples, totals = [], Counter()
    for corpus, documents in corpora.items():
        for document in documents:
            examples += examples_of(corpus, document, geocoder)
            totals[corpus] += sum(is_known(entity.place) for entity in document.entities)
    return examples, totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    for name, default in Settings._field_defaults.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    options = vars(parser.parse_args())
    output, settings = options.pop("output"), Settings(**options)
    examples, totals = load_examples()
    tables = cross_validate(examples, settings)
    report(tables, totals)
    del tables[MADE_UP]
    calibration = calibrate(np.concatenate(list(tables.values())))
    replace(train(examples, settings), calibration=calibration).save(output, ABOUT)


if __name__ == "__main__":
    main()
