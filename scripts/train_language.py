"""Fit the model that tells short English, German and Hungarian texts apart, and score it."""

import random
import re
import unicodedata

import numpy as np
import torch

import onoma
from benchmarks.harness import paragraphs, print_table
from onoma import Document
from onoma.text import letters
from onoma.text.language import language_of
from onoma.text.patterns import LANGUAGES
from scripts.shipped import corpora

_SNIPPETS = 1_000_000
_LENGTHS = (1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 12, 20)
# A doubtful text should go to English.
_SHARES = (0.6, 0.2, 0.2)
_ENGLISH_MARGIN = 1.5
_BATCH = 512


def sentences(documents: list[Document]) -> list[str]:
    return [d.text[s[0][0] : s[-1][1]] for d in documents for s in d.sentences or ()]


def snippets(chance: random.Random) -> list[tuple[str, int]]:
    """Runs of words, in which a name is often swapped for one from any of the languages."""
    gold = [
        corpora.ewt() + corpora.tweets() + corpora.crossner("train"),
        corpora.germeval("train"),
        corpora.nerkor_train(),
    ]
    names = [[e.text for d in some for e in d.entities if e.label != "MISC"] for some in gold]
    more = [("en-wikipedia", "en-science-pmc"), ("de-wikipedia",), ()]
    lines = [
        sentences(some) + [line for file in files for line in _prose(file)]
        for some, files in zip(gold, more, strict=True)
    ]
    made = []
    for language in chance.choices(range(len(LANGUAGES)), _SHARES, k=_SNIPPETS):
        words, length = chance.choice(lines[language]).split(), chance.choice(_LENGTHS)
        start = chance.choice((0, chance.randint(0, max(0, len(words) - length))))
        words = words[start : start + length]
        while chance.random() < 0.25:
            words.insert(chance.randint(0, len(words)), chance.choice(chance.choice(names)))
        text = " ".join(words)
        made.append((text.lower() if chance.random() < 0.1 else text, language))
    return [(unicodedata.normalize("NFC", text), language) for text, language in made]


def _prose(file: str) -> list[str]:
    return [s for line in paragraphs(file, 600_000) for s in re.split(r"(?<=[a-z]\.) ", line)]


def fit(examples: list[tuple[str, int]], epochs: int = 1) -> np.ndarray:
    rows = [np.append(letters.buckets(text), letters.BUCKETS).astype(int) for text, _ in examples]
    targets = torch.tensor([language for _, language in examples])
    table = torch.nn.EmbeddingBag(letters.BUCKETS + 1, len(LANGUAGES), mode="sum")
    torch.nn.init.zeros_(table.weight)
    optimiser = torch.optim.AdamW(table.parameters(), lr=0.02, weight_decay=0.05)
    firsts = list(range(0, len(rows), _BATCH)) * epochs
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(firsts))
    for first in firsts:
        batch = rows[first : first + _BATCH]
        offsets = torch.tensor([0, *map(len, batch[:-1])]).cumsum(0)
        scores = table(torch.from_numpy(np.concatenate(batch)), offsets)
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(scores, targets[first : first + _BATCH]).backward()
        optimiser.step()
        schedule.step()
    weights = table.weight.numpy(force=True)
    weights[-1, LANGUAGES.index("en")] += _ENGLISH_MARGIN
    return weights.astype(np.float16)


def report() -> None:
    conll = list(onoma.read(corpora.NER / "conll2003-en" / "eng.testa"))
    dev = [
        ("Universal NER EWT", "en", corpora.uner("dev")),
        ("CoNLL-2003", "en", conll),
        ("GermEval", "de", corpora.germeval("dev")),
        ("NerKor", "hu", corpora.nerkor_dev()),
    ]
    rows = []
    for name, language, documents in dev:
        right = [(language_of(s) == language, len(s.split()) >= 5) for s in sentences(documents)]
        shares = np.mean([r for r, _ in right]), np.mean([r for r, is_long in right if is_long])
        rows.append([name, *(f"{share:.2%}" for share in shares)])
    print_table(["Dev sentences", "Right", "Of five tokens or more"], rows)


if __name__ == "__main__":
    np.save(letters.WEIGHTS, fit(snippets(random.Random(0))))
    report()
