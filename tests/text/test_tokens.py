import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from onoma import Document
from onoma.text.patterns import LANGUAGES, token_pattern
from onoma.text.sentences import MAX_SENTENCE_TOKENS
from onoma.text.tokens import given_tokens, split_sentences, tokenise

PIECES = [
    *["Oslo", "the", "Dr.", "z.", "3.", "1848.", "XIX.", "U.S.", "n't", "'s", "5%"],
    *["www.a.org", "a@b.org", "Győr", "ﬃ", "東京"],
    *".,!?…-\"'“)(#&/",
    *[" ", " ", " ", "  ", "\n", "\r\n", "\n\n", "\t", "\f", "\u00a0", "\u2029", " " * 40],
    *["\u00ad", "\u200b", "\u200d", "\ufeff", "\u0308", "🌧\ufe0f", "\ud83c", "\x00"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=30)
languages = st.sampled_from([*LANGUAGES, "xx"])


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "Dr. Lee left the U.S. on Jan. 5.", "Dr.|Lee|left|the|U.S.|on|Jan.|5|."),
        ("en", "I can't, she's in Peru’s north", "I|ca|n't|,|she|'s|in|Peru|’s|north"),
        ("en", "O'Brien saw Xi'an and 'Oslo'", "O'Brien|saw|Xi'an|and|'|Oslo|'"),
        ("en", "Guinea-Bissau, Oslo–Bergen, A/B", "Guinea-Bissau|,|Oslo|–|Bergen|,|A|/|B"),
        ("en", "$1,000.50 at 9:30 on 1996-08-22.", "$|1,000.50|at|9:30|on|1996-08-22|."),
        ("en", "(https://a.org/b?c=1), a.b@c.org.", "(|https://a.org/b?c=1|)|,|a.b@c.org|."),
        ("en", "AT&T told @ann of #Lisbon...", "AT&T|told|@ann|of|#Lisbon|..."),
        ("en", "ST. LOUIS is No. 5. No.", "ST.|LOUIS|is|No.|5|.|No|."),
        ("en", "Denmark13 and Peru² had H5N1", "Denmark|13|and|Peru|²|had|H5N1"),
        ("de", "Am 3. Mai kam er, z. B. am 17.8.1786.", "Am|3.|Mai|kam|er|,|z.|B.|am|17.8.1786|."),
        ("de", "Friedrich II. zahlte 3,5 Mio. Euro", "Friedrich|II.|zahlte|3,5|Mio.|Euro"),
        ("de", "„Baden-Württemberg“ geht's gut", "„|Baden-Württemberg|“|geht|'s|gut"),
        ("de", "Goethestr. 5, Frankfurt a. M.", "Goethestr.|5|,|Frankfurt|a.|M|."),
        ("de", "Vom Bodensee zum Brocken", "Vom|Bodensee|zum|Brocken"),
        ("hu", "2020. március 15-én, 1848–49-es", "2020.|március|15-én|,|1848–49-es"),
        ("hu", "1848. III. 15-én, 2020. 03. 15. után", "1848.|III.|15-én|,|2020.|03.|15.|után"),
        ("hu", "dr. Kovács a XIX. században", "dr.|Kovács|a|XIX.|században"),
        ("hu", "a Kft.-nek, az U.S.A.-ban 5%-kal", "a|Kft.-nek|,|az|U.S.A.-ban|5%-kal"),
        ("hu", "a 2003/87/EK irányelv", "a|2003/87/EK|irányelv"),
        ("hu", "Gy. Szabó New York-i", "Gy.|Szabó|New|York-i"),
        ("en", "Costa\r\nRica, New\u00a0York", "Costa|Rica|,|New|York"),
        ("en", "Mada-\r\ngascar, Guinea-\nBissau", "Mada-\r\ngascar|,|Guinea-\nBissau"),
        ("de", "Han\u00adno\u00adver, Han\u00ad\nnover", "Han\u00adno\u00adver|,|Han\u00ad\nnover"),
        ("en", "\ufeffSheﬃeld\u200bZu\u0308rich.", "Sheﬃeld|Zu\u0308rich|."),
        ("en", "Oslo🌧\ufe0f👩\u200d🔬👍🏽Peru", "Oslo|🌧\ufe0f|👩\u200d🔬|👍🏽|Peru"),
    ],
)
def test_tokens(lang, text, expected):
    assert tokenise([text], lang).words == expected.split("|")


def test_splitting_hyphens_keeps_a_word_broken_at_the_line_end():
    words = tokenise(["Oslo-based Mada-\ngascar"], split_hyphens=True).words
    assert words == ["Oslo", "-", "based", "Mada-\ngascar"]


@settings(max_examples=200)
@given(texts, languages, st.booleans())
def test_tokens_are_ordered_offsets_that_miss_nothing_visible(text, lang, split_hyphens):
    tokens = tokenise([text], lang, split_hyphens)
    spans = list(zip(tokens.starts, tokens.ends, strict=True))
    assert tokens.words == [text[start:end] for start, end in spans]
    assert all(word and word == word.strip() for word in tokens.words)
    for (_, end), (start, _) in pairwise([(0, 0), *spans, (len(text), len(text))]):
        assert end <= start
        assert all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf") for c in text[end:start])
    bounds = tokens.sentence_bounds.tolist()
    assert bounds == sorted({0, *bounds, len(tokens)})


@settings(max_examples=300)
@given(st.lists(texts, max_size=4), languages)
@example(["It rained.", " " * 40 + "Notes\nOslo froze."], "en")
def test_batch_mates_change_nothing(batch, lang):
    together = tokenise(batch, lang)
    apart = given_tokens([Document(t, sentences=split_sentences(t, lang)) for t in batch])
    assert together.words == apart.words
    for name in ("starts", "ends", "sentence_bounds", "document_bounds"):
        assert getattr(together, name).tolist() == getattr(apart, name).tolist()


def test_tokens_know_their_document_among_empty_ones():
    tokens = tokenise(["", "a b", " \t\r\n", "\u200b\u00a0", "c"])
    assert tokens.document_of(tokens.sentence_bounds[:-1]).tolist() == [1, 4]


def test_given_tokens_are_kept_and_only_a_long_sentence_is_cut():
    spans = tuple((at, at + 3) for at in range(0, 2400, 4))
    tokens = given_tokens([Document("a.b " * 600, sentences=((), spans[:2], spans[2:]))])
    assert tokens.words == ["a.b"] * 600
    assert tokens.sentence_bounds.tolist() == [0, 2, 258, 514, 600]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_repetition_is_bounded_so_time_is_linear(lang):
    pattern = token_pattern(lang, False).pattern
    bare = re.sub(r"\\.|\[(?:\\.|[^\]])+\]", "x", pattern)
    assert not re.search(r"(?<![}?])[*+]|\{\d*,\}", bare)


@pytest.mark.parametrize(
    "unit", ["a", ".", "a.", "a-", "a@", "1.", "! ", "\n", "A\n", "www..", "\u0301", "👨\u200d"]
)
def test_nasty_input_gives_bounded_tokens_and_sentences(unit):
    """Quadratic time would take hours here."""
    text = unit * (200_000 // len(unit))
    tokens = tokenise([text])
    assert "".join(tokens.words).count(unit[0]) == "".join(text.split()).count(unit[0])
    assert max(map(len, tokens.words), default=0) < 2100
    assert all(b - a <= MAX_SENTENCE_TOKENS for a, b in pairwise(tokens.sentence_bounds))
