import pytest
from hypothesis import given
from hypothesis import strategies as st
from papers.typesetting import column, mention, read, text

from onoma.document import Document, Entity
from onoma.formats.papers import BACK_MATTER, locate_mentions, read_paper

PROSE = [
    "The wells that we sampled were dry in most years, and",
    "this was true of all those that were dug by hand in {}.",
]
ENTRIES = [f"{n}. Smith AB, Jones C (200{n}) Frogs of Chile. Zool 4: 1-9." for n in range(1, 7)]
ADDRESS = ["1 Department of Zoology, University of Bergen,", "Bergen, Norway"]


def prose(name):
    return [PROSE[0], PROSE[1].format(name)]


def sections(document, *names):
    return [mention(document, name).get("section") for name in names]


def test_sections_of_a_pdf():
    def section(y, heading, lines, size=10):
        return [text(50, y, heading, 11, "B"), *column(50, y + 16, lines, size)]

    first = [
        text(50, 120, "Dry wells in northern Ghana", 18),
        text(50, 150, "Ann Paris, Bo Li, Cy Young"),
        *column(50, 175, ADDRESS, 8),
        *section(220, "Abstract", prose("Togo")),
        *section(300, "1. Introduction", prose("Benin")),
        text(50, 600, "Funding: A trust in Geneva paid for this.", 7),
    ]
    second = [
        *column(50, 150, prose("Niger")),
        *section(200, "2. Materials and methods", prose("Mali")),
        *section(280, "Where we dug", prose("Chad")),
        *section(360, "Acknowledgements", ["We thank the city of Oslo."]),
        *section(420, "References", ENTRIES, 8),
        text(50, 600, "Figure 1. Wells in Sudan.", 8),
    ]
    document = read(first, second)
    assert document.extra["title"] == "Dry wells in northern Ghana"
    assert sections(document, "Ghana", "Togo", "Benin", "Niger", "Mali", "Chad") == [
        "title", "abstract", "introduction", "introduction", "methods", "methods",
    ]  # fmt: skip
    assert sections(document, "Paris", "Norway", "Geneva", "Oslo", "Chile") == [
        "front", "affiliations", "acknowledgements", "acknowledgements", "references",
    ]  # fmt: skip
    assert mention(document, "Chad")["heading"] == "Where we dug"
    assert mention(document, "Sudan")["section"] not in BACK_MATTER


@pytest.mark.parametrize(
    ("size", "last", "expected"),
    [(13, "Conclusions", "body"), (11, "Conclusions", "methods"), (13, "Results", "methods")],
)
def test_an_essays_own_chapters_end_its_methods(size, last, expected):
    page = [text(50, 100, "Dry wells in northern Ghana", 18)]
    parts = [("Methods", 13, "Mali"), ("Reasons for change", size, "Chad"), (last, 13, "Togo")]
    for at, (heading, points, name) in enumerate(parts):
        y = 200 + 80 * at
        page += [text(50, y, heading, points, "B"), *column(50, y + 20, prose(name))]
    assert sections(read(page), "Mali", "Chad") == ["methods", expected]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("heading", [["REFERENCES"], []])
def test_sections_of_extracted_text(line_end, heading):
    lines = ["Dry wells", *ADDRESS, "Introduction", *prose("Benin"), "Methods", *prose("Mali")]
    lines += ["Acknowledgments", "We thank Oslo.", *heading, *ENTRIES]
    lines += [*prose("Peru") * 3, *prose("Laos")]  # The next article on the page.
    document = Document(line_end.join(lines))
    assert sections(document, "Norway", "Benin", "Mali", "Oslo", "Chile", "Laos") == [
        "affiliations", "introduction", "methods", "acknowledgements", "references", "methods",
    ]  # fmt: skip


def test_news_has_sentences_and_no_sections():
    news = "Cholera\nMinistry of Health, Kenya\nIt rained. Dr. Oti left Kisumu today. All is well."
    assert mention(Document(news), "Kisumu") == {
        "sentence": "Dr. Oti left Kisumu today.",
        "sentence_start": news.index("Dr."),
    }
    assert "section" not in mention(Document(news), "Kenya")


def test_a_record_read_back_keeps_its_section_and_other_fields():
    extra = {"section": "results", "page": 4, "mine": 1}
    document = Document(
        "Introduction\nPeru\nMethods\n", (Entity(13, 17, "LOC", "Peru", extra=extra),)
    )
    assert extra.items() <= locate_mentions(document).entities[0].extra.items()


def test_an_endless_sentence_is_cut_short():
    found = mention(Document("wordiness " * 200 + "Peru" + " wordiness" * 200), "Peru")
    assert "Peru" in found["sentence"] and len(found["sentence"]) <= 604


PIECES = [
    "Methods",
    "References",
    "Funding: x",
    "Table 1.",
    ". ",
    " ",
    "\n",
    "é𝑃",
    *ENTRIES,
    *ADDRESS,
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=40).map("\n".join), st.data())
def test_the_sentence_is_the_text_around_any_span(words, data):
    start = data.draw(st.integers(0, len(words) - 1))
    end = data.draw(st.integers(start + 1, len(words)))
    located = locate_mentions(Document(words, (Entity(start, end, "LOC", words[start:end]),)))
    found = located.entities[0].extra
    assert located.text == words
    assert words.startswith(found["sentence"], found["sentence_start"])
    assert (
        found["sentence_start"] <= start < end <= found["sentence_start"] + len(found["sentence"])
    )


@pytest.mark.parametrize("suffix", ["pdf", "xml"])
def test_a_real_paper(shared, suffix):
    document = read_paper(shared / f"data/papers/PMC4736959.{suffix}")
    assert document.extra["doi"] == "10.1155/2016/2045697"
    assert sections(document, "Iran", "Shiraz", "Taiwan", "Lithuania", "Dalby-Payne") == [
        "title", "affiliations", "introduction", "methods", "references",
    ]  # fmt: skip
