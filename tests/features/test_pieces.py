import json
import string

from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from onoma.features.pieces import Splitter
from onoma.training.piece_fitting import as_wordpiece

LETTERS = "abAB1éÉőßİǅ"
MARKS = string.punctuation + "×–\u0301\x7f東"


@given(
    st.lists(st.text(st.sampled_from(LETTERS * 3 + MARKS), min_size=1, max_size=9), min_size=1),
    st.booleans(),
    st.sampled_from([None, True, False]),
)
def test_the_short_way_splits_as_the_library_does(words, lowercase, strip_accents):
    pieces = ["[UNK]", "ab", "e", "-", "_", *LETTERS, *(f"##{letter}" for letter in LETTERS)]
    tokenizer = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(pieces)}))
    tokenizer.normalizer = normalizers.BertNormalizer(
        lowercase=lowercase, strip_accents=strip_accents
    )
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    for word, row in zip(words, Splitter(tokenizer.to_str()).ids(words, 4), strict=True):
        ids = tokenizer.encode(word).ids
        assert (row[row > 0] - 1).tolist() == (ids if len(ids) <= 4 else ids[:3] + ids[-1:])


def test_a_unigram_vocabulary_keeps_its_ids_when_split_by_longest_match():
    pieces = ["<unk>", "▁", "▁Buda", "▁Bu", "pest", "en", "da", "ő"]
    model = {"type": "Unigram", "unk_id": 0, "vocab": [[piece, -1.0] for piece in pieces]}
    splitter = Splitter(json.dumps(as_wordpiece({"model": model})))
    rows = splitter.ids(["Budapesten", "ően", "x"], 8)
    assert (rows - 1).tolist() == [[2, 4, 5], [7, 5, -1], [0, -1, -1]]
