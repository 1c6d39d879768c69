from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.tags.schemes import chunks_from_tags
from onoma.tags.tagset import OUTSIDE, TagSet

SCHEMES = ["IO", "BIO", "BIOES"]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_legal_paths_are_those_that_the_scheme_writes(scheme):
    tagset = TagSet(["LOC", "PER"], scheme)
    for path in product(range(len(tagset)), repeat=3):
        chunks = chunks_from_tags([tagset.tags[tag] for tag in path])
        legal = all(tagset.legal[move] for move in pairwise([OUTSIDE, *path, OUTSIDE]))
        assert legal == (tagset.encode(chunks, 3) == list(path))


@given(
    st.lists(st.lists(st.sampled_from(["O", "B-LOC", "I-LOC", "I-PER"]), min_size=1), min_size=1),
    st.sampled_from(SCHEMES),
)
def test_spans_of_joined_paths_are_those_of_each_sentence(sentences, scheme):
    tagset = TagSet(["LOC", "PER"], scheme)
    path, firsts, expected = [], [], []
    for tags in sentences:
        ids = tagset.encode(chunks_from_tags(tags), len(tags))
        chunks = chunks_from_tags([tagset.tags[tag] for tag in ids])
        expected += [(len(path) + start, len(path) + end, label) for start, end, label in chunks]
        firsts.append(len(path))
        path += ids
    starts, ends = tagset.spans(np.array(path), np.array(firsts))
    labels = [tagset.labels[tagset.label_of[path[start]]] for start in starts]
    assert list(zip(starts, ends, labels, strict=True)) == expected
