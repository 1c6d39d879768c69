import pytest

from onoma.text.sentences import MAX_SENTENCE_TOKENS
from onoma.text.tokens import split_sentences, tokenise


def sentences(text, lang="en"):
    return [text[spans[0][0] : spans[-1][1]] for spans in split_sentences(text, lang)]


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "It rained. |Did it? |Yes! |Then it stopped."),
        ("en", 'He said "Go." |Then J. R. R. Tolkien left St. Louis.'),
        ("en", "They grew (Fig. 2). |E. coli grew too, e.g. in Oslo."),
        ("en", "Yahoo! and others paid 3.5 million."),
        ("en", "The crates left Costa\r\nRica and reached\r\nRotterdam.\r\n|They were full."),
        ("en", "Field notes\r\n\r\n|The crates left"),
        ("en", "Study Area\n|The island is small."),
        ("en", "Oslo\n|New York\n|Lima"),
        ("en", "Oslo\t|Norway"),
        ("en", "we met dr. lee of acme corp. today.\n|thanks\n|anna berg\n|john smith"),
        ("en", "the crates left costa\nrica. |they were full."),
        ("de", "Am 3. Oktober kam Dr. Müller. |Es war 1990. |Dann ging er."),
        ("de", "Er sah St . Moritz und Anna B . Kurz . |Dann ging er ."),
        ("de", "Th. Mann sah den 1. FC Köln in Frankfurt a. M. siegen."),
        ("de", "„Berlin“, sagte er. |»Gut.« |Sie ging."),
        ("hu", "2020. március 15-én II. Rákóczi Ferenc jött. |Ez 1990. |A Magyar Rt. nőtt."),
        ("hu", "Sz. Károly és Mr. Joyce a Bp. Honvéd tagja. |Igaz?"),
    ],
)
def test_sentences(lang, marked):
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert sentences(marked.replace("|", ""), lang) == expected


@pytest.mark.parametrize("text", ["", " \t\r\n", "\u200b\u00a0"])
def test_no_words_no_sentences(text):
    assert split_sentences(text) == ()


def test_a_document_in_lower_case_leaves_its_neighbours_alone():
    texts = ["It is ca. one. or two", "it is one. or two", "It is one. or two"]
    assert tokenise(texts).sentence_bounds.tolist() == [0, 7, 11, 13, 19]


def test_an_endless_sentence_is_cut_between_names_and_loses_nothing():
    text = ("Papua New Guinea Highlands and the " * 300).strip()
    found = sentences(text)
    assert " ".join(found) == text
    assert all(len(sentence.split()) <= MAX_SENTENCE_TOKENS for sentence in found)
    assert sum(sentence.count("Papua New Guinea Highlands") for sentence in found) == 300
