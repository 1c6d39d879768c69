"""What each shipped model learns from."""

from collections.abc import Callable
from dataclasses import dataclass
from xml.etree import ElementTree

import onoma
from benchmarks.harness import DATA
from onoma import Document
from onoma.training.passages import sample_passages
from onoma.training.taught_text import TaughtText
from onoma.training.teachers import open_teacher
from scripts.shipped import corpora
from scripts.shipped.made_up_listings import listings
from scripts.shipped.made_up_places import Maker

DSLIM = "dslim/bert-base-NER"
_TABLES, _LISTINGS = 700, 3000

Documents = Callable[[], list[Document]]


@dataclass(frozen=True)
class Plan:
    """A model's recipe is the file of its name in this folder.

    vocabulary: matches the texts whose words keep a vector.
    own_tokens: Onoma tokenises the gold and dev text, even where a corpus gives tokens.
    """

    lang: str
    gold: Documents
    dev: Documents
    teacher: str | None = None
    text: Callable[[], list[str]] = list
    vocabulary: str | None = None
    own_tokens: bool = False


def sample(words: int, *names: str) -> list[str]:
    return sample_passages(onoma.read([DATA / "text" / f"{name}.txt.xz" for name in names]), words)


def english_gold() -> list[Document]:
    # CrossNER's dev files are three times the size of its train files, so the two swap roles.
    return corpora.ewt() + corpora.joined(corpora.crossner("dev")) + corpora.tweets()


def english_students_gold() -> list[Document]:
    return english_gold() + listings(_labelled_by_dslim(), _LISTINGS)


def _labelled_by_dslim() -> list[Document]:
    passages = corpora.without_text_of(
        _semeval_held_out() + _english_tests(), sample(400_000, "en-wikipedia") + news()
    )
    return TaughtText(open_teacher(DSLIM, threads=1), passages).documents(passages, "en", False)


def _english_tests() -> list[Document]:
    return [*corpora.uner("test"), *onoma.read(corpora.NER / "conllpp" / "conllpp_test.txt")]


def english_dev() -> list[Document]:
    return corpora.uner("dev") + corpora.crossner("train")


def news() -> list[str]:
    articles = ElementTree.parse(DATA / "places" / "lgl" / "lgl.xml").iter("text")
    return sample_passages((Document(article.text or "") for article in articles), None)


def english_text(words: int) -> list[str]:
    passages = sample(words, "en-wikipedia", "en-science-mmwr", "en-science-elsevier") + news()
    return corpora.without_text_of(_english_tests(), passages)


def german_text() -> list[str]:
    return corpora.without_text_of(corpora.germeval("test"), sample(6_040_000, "de-wikipedia"))


def hungarian_text() -> list[str]:
    fragments = [d.text for d in onoma.read(corpora.NER / "wikiann-hu" / "train-hu.tsv")]
    lines = sample_passages([Document("\n".join(fragments))], None)
    return corpora.without_text_of(corpora.nerkor("test"), lines + sample(2_860_000, "hu-novels"))


def places_gold() -> list[Document]:
    return corpora.places_only(_general_gold()) + corpora.semeval("train")


def _general_gold() -> list[Document]:
    return corpora.ewt() + corpora.joined(corpora.crossner("dev"))


def places_students_gold() -> list[Document]:
    """A transformer knows tables, peoples and surnames already. A student has to be shown them."""
    people = [e.text for d in _general_gold() for e in d.entities if e.label == "PER"]
    maker = Maker(corpora.semeval("train"), people)
    made_up = [maker.table() for _ in range(_TABLES)]
    made_up += [*maker.with_other_places(), *maker.opening_with_namesakes()]
    general = corpora.places_only(_labelled_by_dslim())
    # The papers count twice, since the other sources also tag a place that acts as an adjective.
    return places_gold() + corpora.semeval("train") + made_up + general


def _semeval_held_out() -> list[Document]:
    return corpora.semeval("test") + corpora.semeval("validation")


def places_text() -> list[str]:
    passages = [
        *sample(170_000, "en-science-pmc"),
        *sample(100_000, "en-science-phytokeys"),
        *sample(130_000, "en-science-mmwr"),
        *sample(200_000, "en-wikipedia"),
    ]
    return corpora.without_text_of(_semeval_held_out(), passages)


_ENGLISH = {"lang": "en", "dev": english_dev}
_GERMAN = {
    "lang": "de",
    "gold": lambda: corpora.joined(corpora.germeval("train")),
    "dev": lambda: corpora.germeval("dev"),
}
_HUNGARIAN = {
    "lang": "hu",
    "gold": lambda: corpora.joined(corpora.nerkor_train()),
    "dev": corpora.nerkor_dev,
}
_PLACES = {"lang": "en", "dev": lambda: corpora.semeval("validation")}

PLANS = {
    "en-accurate": Plan(
        gold=english_gold,
        teacher=DSLIM,
        text=lambda: english_text(120_000),
        **_ENGLISH,
    ),
    "de-accurate": Plan(**_GERMAN),
    "hu-accurate": Plan(**_HUNGARIAN),
    "places-accurate": Plan(gold=places_gold, **_PLACES),
    "en": Plan(
        own_tokens=True,
        gold=english_students_gold,
        teacher="en-accurate",
        text=lambda: english_text(6_200_000),
        vocabulary="en-*.xz",
        **_ENGLISH,
    ),
    "de": Plan(
        own_tokens=True,
        teacher="de-accurate",
        text=german_text,
        vocabulary="de-*.xz",
        **_GERMAN,
    ),
    "hu": Plan(own_tokens=True, teacher="hu-accurate", text=hungarian_text, **_HUNGARIAN),
    "places": Plan(
        gold=places_students_gold,
        teacher="places-accurate",
        text=places_text,
        vocabulary="en-*.xz",
        **_PLACES,
    ),
}
