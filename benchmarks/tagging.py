"""Tagging speed, start-up and memory on one core, beside spaCy's small models and dslim's BERT."""

import lzma
import re
import sys
from functools import cache

from benchmarks.harness import DATA, ONOMA, PEER_PYTHON, medians, parser, print_table, run
from benchmarks.sides import side
from onoma import Document
from onoma.text.tokens import split_sentences
from onoma.training.passages import sample_passages

SENTENCE = "She flew from Oslo to Peru."
SPACY_ONCE = (
    "import spacy, sys; print(spacy.load('en_core_web_sm', enable=['ner'])(sys.argv[1]).ents)"
)
# spaCy has no Hungarian model of its own, so its German one, the same network, reads that text.
LANGUAGES = {
    "en": ("en-wikipedia", "en_core_web_sm"),
    "de": ("de-wikipedia", "de_core_news_sm"),
    "hu": ("hu-novels", "de_core_news_sm"),
}
MEMORY = """
import itertools, resource, sys, onoma
from benchmarks.harness import paragraphs
words, lines = int(sys.argv[1]), paragraphs("en-wikipedia", 100_000)
def texts():
    letters = str.maketrans("0123456789", "aeioubdklm")
    fresh = ("Zq" + str(n).translate(letters) for n in itertools.count())
    for line in itertools.cycle(lines):
        yield " ".join(w if at % 10 else next(fresh) for at, w in enumerate(line.split()))
done, peaks = 0, []
for document in onoma.load("en").pipe(texts()):
    done += document.text.count(" ") + 1
    if done >= words * (len(peaks) + 1) / 4:
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
        if len(peaks) == 4:
            break
print(peaks)
"""


@cache
def _passages(name: str) -> list[str]:
    with lzma.open(DATA / "text" / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
        return sample_passages([Document(file.read())], None)


def unseen(name: str, words: float) -> list[str]:
    """Passages from the far end of the order in which the shipped models sampled theirs."""
    passages, chosen = list(_passages(name)), []
    while words > 0 and passages:
        chosen.append(passages.pop())
        words -= len(chosen[-1].split())
    return chosen


def words_a_second(system: str, model: str, texts: list[str], job: str = "all") -> float:
    return sum(len(text.split()) for text in texts) / side(system, model, texts, job)["seconds"]


def for_peer(texts: list[str], scale: float) -> list[str]:
    """A peer's rate is steady and its runs are long, so it never reads more than at scale 1."""
    return texts[: round(len(texts) / max(1, scale))]


def cold(scale: float):
    for lang, (name, small) in LANGUAGES.items():
        texts = unseen(name, 150_000 * scale)
        models = [lang, "auto", *(["places"] if lang == "en" else [])]
        sides = [("spacy", small, for_peer(texts, scale)), *(("onoma", m, texts) for m in models)]
        theirs, *rates = medians(words_a_second, sides)
        for model, ours in zip(models, rates, strict=True):
            yield f"{name}, `{model}`, words/s", ours, theirs, ours / theirs


def tokens(scale: float):
    texts = [
        "\n".join(" ".join(text[a:b] for a, b in sentence) for sentence in split_sentences(text))
        for text in unseen("en-wikipedia", 100_000 * scale)
    ]
    sides = (("onoma", "en", texts), ("spacy", "en_core_web_sm", for_peer(texts, scale)))
    ours, theirs = medians(lambda *one: words_a_second(*one, "tokens"), sides)
    yield "Already tokenised, tokens/s", ours, theirs, ours / theirs


def sentence(scale: float):
    texts = unseen("en-wikipedia", 30_000 * scale)
    sentences = [re.split(r"(?<=[a-z]\.)\s", text)[0] for text in texts]
    sides = (("onoma", "en"), ("spacy", "en_core_web_sm"))
    ours, theirs = medians(lambda *one: 1000 * side(*one, sentences, "each")["seconds"], sides, 5)
    yield "One unseen sentence a call, median ms", ours, theirs, theirs / ours


def start(scale: float):
    commands = ([ONOMA, "tag", "--text", SENTENCE], [PEER_PYTHON, "-c", SPACY_ONCE, SENTENCE])
    runs = [[run(*command) for command in commands] for _ in range(5)]
    ours, theirs = (sorted(pair[at] for pair in runs)[2] for at in (0, 1))
    yield (
        "A whole process for one sentence, s",
        ours.seconds,
        theirs.seconds,
        theirs.seconds / ours.seconds,
    )
    yield "Its peak memory, MB", ours.peak_mb, theirs.peak_mb, theirs.peak_mb / ours.peak_mb


def memory(scale: float):
    peaks = run(sys.executable, "-c", MEMORY, int(2_000_000 * scale)).json()
    yield (
        f"Peak MB after each quarter of {2 * scale:g}M words, a tenth of them distinct",
        ", ".join(f"{p:.0f}" for p in peaks),
        "",
        "",
    )


def accurate(scale: float):
    for lang, (name, _) in LANGUAGES.items():
        texts = unseen(name, 4000 * scale)
        ours = words_a_second("onoma", f"{lang}-accurate", texts)
        theirs = words_a_second("transformers", "dslim/bert-base-NER", for_peer(texts, scale))
        yield f"`{lang}-accurate` against the dslim pipeline, words/s", ours, theirs, ours / theirs


def main() -> None:
    sections = {
        section.__name__: section for section in (cold, tokens, sentence, start, memory, accurate)
    }
    options = parser(__doc__)
    options.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    arguments = options.parse_args()
    rows = (row for name in arguments.only for row in sections[name](arguments.scale))
    print_table(["What", "Onoma", "Peer", "Times better"], rows)


if __name__ == "__main__":
    main()
