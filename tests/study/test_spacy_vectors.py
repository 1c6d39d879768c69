import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.strings import hash_string
from spacy.symbols import IDS
from spacy.vocab import Vocab

from onoma.errors import InputError
from onoma.features.vector_files import read_vectors
from onoma.features.vector_formats.spacy_model import _SYMBOLS, string_hashes

WORDS = ["Oslo", "Győr", "number", "Donaudampfschifffahrt"]


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A model laid out as pip installs one."""
    vocab = Vocab()
    for number, word in enumerate(WORDS):
        vocab.set_vector(word, np.full(3, number, np.float32))
    vocab.vectors.add(vocab.strings.add("OSLO"), row=0)
    vocab.strings.add("vectorless")
    (tmp_path / "xx_tiny_md/xx_tiny_md-1.0").mkdir(parents=True)
    (tmp_path / "xx_tiny_md/__init__.py").write_text("raise SystemExit('must not be run')")
    vocab.to_disk(tmp_path / "xx_tiny_md/xx_tiny_md-1.0/vocab")
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "xx_tiny_md"


def test_a_model_is_read_by_name_or_folder(package):
    for name in "xx_tiny_md", package, package / "xx_tiny_md-1.0":
        vectors = read_vectors(name)
        found = dict(zip(vectors.keys, vectors.table[vectors.rows, 0], strict=True))
        assert found == {"OSLO": 0} | {word: number for number, word in enumerate(WORDS)}


def test_what_is_not_a_model_with_vectors_is_named(package, tmp_path):
    Vocab().to_disk(tmp_path / "small")
    (tmp_path / "empty").mkdir()
    (package / "xx_tiny_md-1.0/vocab/vectors").write_bytes(b"")
    for name, message in {
        tmp_path / "small": "no table of word vectors",
        tmp_path / "empty": "not a spaCy model",
        package: "damaged",
        "xx_absent_lg": "no such file or installed spaCy model",
        "glove.txt": "no such file",
    }.items():
        with pytest.raises(InputError, match=message):
            read_vectors(name)


@given(st.lists(st.text(st.characters(codec="utf-8"), max_size=30)))
def test_hashes_are_those_of_spacy(strings):
    assert string_hashes(strings) == list(map(hash_string, strings))


def test_symbols_are_numbered_as_in_spacy():
    assert {IDS[word]: word for word in _SYMBOLS.values()} == _SYMBOLS
