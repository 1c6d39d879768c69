from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from onoma import Document, Entity
from onoma.text.alignment import aligned_sentences
from onoma.text.tokens import split_sentences


def labelled(text, spans, **fields):
    return Document(text, tuple(Entity(a, b, "X", text[a:b]) for a, b in spans), **fields)


def words(document):
    return [[document.text[a:b] for a, b in spans] for spans in aligned_sentences(document)]


@st.composite
def documents(draw):
    pieces = st.sampled_from(["Oslo", "New-York", "the", ". ", " ", "\n\n", "🌧"])
    text = "A" + "".join(draw(st.lists(pieces, max_size=20)))
    visible = st.sampled_from([at for at, character in enumerate(text) if not character.isspace()])
    pairs = draw(st.lists(st.tuples(visible, visible), max_size=4))
    return labelled(text, [(min(pair), max(pair) + 1) for pair in pairs])


@given(documents())
def test_every_entity_is_whole_tokens_of_one_sentence(document):
    sentences = aligned_sentences(document)
    for entity in document.entities:
        [home] = [spans for spans in sentences if entity.start in dict(spans)]
        assert entity.end in dict(home).values()

    def covered(sentences):
        return [at for start, end in chain(*sentences) for at in range(start, end)]

    assert covered(sentences) == covered(split_sentences(document.text))


def test_only_what_an_entity_needs_is_changed():
    document = labelled("Oslo-based Yahoo! Movies grew. Well-known.", [(0, 4), (11, 24)])
    assert words(document) == [
        ["Oslo", "-based", "Yahoo", "!", "Movies", "grew", "."],
        ["Well-known", "."],
    ]


def test_given_tokens_are_kept():
    document = labelled("a.b c. D", [(4, 6)], sentences=(((0, 3), (4, 6), (7, 8)),))
    assert words(document) == [["a.b", "c.", "D"]]
