import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import get_entities
from seqeval.scheme import BILOU, IOB2, IOBES, Entities

from onoma.tags.schemes import (
    Chunk,
    chunks_from_tags,
    recognise_scheme,
    tags_from_chunks,
    well_formed_chunks,
)

EXAMPLE = [Chunk(1, 3, "LOC"), Chunk(3, 4, "LOC"), Chunk(5, 6, "PER")]
SPELLINGS = {
    "IOB1": "O I-LOC I-LOC B-LOC O I-PER",
    "BIO": "O B-LOC I-LOC B-LOC O B-PER",
    "BIOES": "O B-LOC E-LOC S-LOC O S-PER",
    "BILOU": "O B-LOC L-LOC U-LOC O U-PER",
}


def any_tags(prefixes):
    tags = ["O", *(f"{prefix}-{label}" for prefix in prefixes for label in ("LOC", "a-b"))]
    return st.lists(st.sampled_from(tags), max_size=12)


@pytest.mark.parametrize("scheme", SPELLINGS)
def test_each_scheme_is_written_read_and_recognised(scheme):
    tags = SPELLINGS[scheme].split()
    assert tags_from_chunks(EXAMPLE, 6, scheme) == tags
    assert chunks_from_tags(tags) == EXAMPLE
    assert recognise_scheme([tags]) == scheme


def test_io_joins_like_neighbours():
    tags = tags_from_chunks(EXAMPLE, 6, "IO")
    assert chunks_from_tags(tags) == [Chunk(1, 4, "LOC"), Chunk(5, 6, "PER")]
    assert recognise_scheme([tags]) == "IO"


@given(any_tags("BI"), st.sampled_from(list(SPELLINGS)))
def test_chunks_survive_every_scheme(tags, scheme):
    chunks = chunks_from_tags(tags)
    written = tags_from_chunks(chunks, len(tags), scheme)
    assert chunks_from_tags(written) == well_formed_chunks(written, scheme) == chunks


@given(any_tags("BIES"))
def test_ill_formed_tags_are_read_as_seqeval_reads_them(tags):
    expected = [Chunk(first, last + 1, label) for label, first, last in get_entities(tags)]
    assert chunks_from_tags(tags) == expected


@pytest.mark.parametrize(
    ("scheme", "prefixes", "theirs"),
    [("BIO", "BI", IOB2), ("BIOES", "BIES", IOBES), ("BILOU", "BILU", BILOU)],
)
@given(data=st.data())
def test_well_formed_chunks_are_those_of_seqevals_strict_mode(scheme, prefixes, theirs, data):
    tags = data.draw(any_tags(prefixes))
    expected = [Chunk(e.start, e.end, e.tag) for e in Entities([tags], theirs).entities[0]]
    assert well_formed_chunks(tags, scheme) == expected


def test_a_stray_tag_does_not_change_the_scheme():
    assert recognise_scheme([["B-LOC", "O"], ["B-PER"], ["O", "I-LOC"]]) == "BIO"
