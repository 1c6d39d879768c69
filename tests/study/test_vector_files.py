import bz2
import gzip
import lzma
import struct
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import ft_ngram_hashes, load_facebook_vectors
from hypothesis import given
from hypothesis import strategies as st

from onoma.errors import InputError
from onoma.features.ngrams import ngram_buckets
from onoma.features.vector_files import coverage, read_vectors
from onoma.features.vector_formats import text

GLOVE = "und 0.5 -1 2e-1\nKöln 0.25 0 3\n"
EXPECTED = {"und": [0.5, -1, np.float32(0.2)], "Köln": [0.25, 0, 3]}


def as_dict(vectors):
    return dict(zip(vectors.keys, vectors.table[vectors.rows].tolist(), strict=True))


def word2vec(vectors, ending=b"\n"):
    records = [k.encode() + b" " + np.float32(v).tobytes() + ending for k, v in vectors.items()]
    return f"{len(vectors)} 3\n".encode() + b"".join(records)


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="vectors.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_vectors(tmp_path / name)

    return write_and_read


@pytest.mark.parametrize(
    "content",
    [
        GLOVE,
        "2 3\n" + GLOVE,
        "\ufeff2 3\r\n" + GLOVE.replace("\n", " \r\n"),
        "\n" + GLOVE.replace("\n", "\n\n"),
        GLOVE.rstrip(),
        GLOVE.replace(" ", "\t"),
        GLOVE.replace(" 0.", "\t0."),
        GLOVE.replace(" ", "  "),
        GLOVE + "und 9 9 9\n",
        word2vec(EXPECTED),
        word2vec(EXPECTED, ending=b""),
    ],
)
def test_every_layout_gives_the_same_vectors(read, content):
    assert as_dict(read(content)) == EXPECTED


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_whole_and_cut(read, suffix, module):
    for content in GLOVE.encode(), word2vec(EXPECTED):
        packed = module.compress(content)
        assert as_dict(read(packed, f"vectors.{suffix}")) == EXPECTED
        with pytest.raises(InputError, match="cannot be read"):
            read(packed[:-12], f"vectors.{suffix}")


def test_a_zip_must_hold_one_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("50d.txt", GLOVE)
    assert as_dict(read_vectors(tmp_path / "glove.zip")) == EXPECTED
    with zipfile.ZipFile(tmp_path / "glove.zip", "a") as archive:
        archive.writestr("100d.txt", GLOVE)
    with pytest.raises(InputError, match=r"50d\.txt, 100d\.txt"):
        read_vectors(tmp_path / "glove.zip")


def test_odd_tokens(read, cases):
    vectors = read(cases["u19"]["file_content"], cases["u19"]["file_name"])
    assert vectors.keys == ["und", "\xa0", ". . .", "2020", "a\x85b", "Köln"]
    assert as_dict(vectors)["Köln"] == pytest.approx([0.9, 0.1, 0.5])


KEYS = st.text(st.characters(codec="utf-8", exclude_characters=" \t\n\r\v\f\ufeff"), min_size=1)
VECTORS = st.lists(st.floats(-1e6, 1e6, width=32), min_size=3, max_size=3)


@given(st.dictionaries(KEYS | st.just(". . ."), VECTORS, min_size=1), st.booleans())
def test_any_keys_and_numbers_survive_as_text(tmp_path_factory, vectors, header):
    lines = [f"{len(vectors)} 3"] * header
    lines += [" ".join([key, *map(repr, vector)]) for key, vector in vectors.items()]
    path = tmp_path_factory.getbasetemp() / "any.vec"
    path.write_bytes("\n".join(lines).encode())
    assert as_dict(read_vectors(path)) == vectors


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Bonn 1 2", "found 2 numbers"),
        ("Bonn", "found 0 numbers"),
        ("Bonn 1 2 3 4", "found 4 numbers"),
        ("Bonn 1 0,5 3", "'0,5' is not a finite number"),
        ("Bonn 1 nan 3", "'nan' is not a finite number"),
        ("Bonn 1 2 1e99", "'1e99' is not a finite number"),
    ],
)
@pytest.mark.parametrize("good_lines", [0, 60])
def test_a_bad_line_is_named(read, monkeypatch, line, message, good_lines):
    monkeypatch.setattr(text, "_BATCH_BYTES", 100)
    content = f"{good_lines + 3} 3\n" + "a 1 2 3\n" * good_lines + f"{line}\n{GLOVE}"
    with pytest.raises(InputError, match=rf"vectors\.txt, line {good_lines + 2}: {message}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no vectors"),
        ("0 3\n", "holds no vectors"),
        ("2 0\n", "line 1: .* is not a vector"),
        ("3 3\n" + GLOVE, "line 1: the header promises 3 vectors, but 2 follow"),
        ("word,x,y\nund,1,2\n", "line 1: .* is not a vector"),
        (GLOVE.replace("\n", "\r"), "line 1: lines end in a bare carriage return"),
        (GLOVE.encode("utf-16"), "line 1: .*UTF-8"),
        (word2vec(EXPECTED)[:-5], "cut short"),
        (b"1" + word2vec(EXPECTED)[1:], "more follows the 1 vectors"),
        (word2vec({"a": [1, 2, 3], "b": [1, np.nan, 3]}), "'b' holds NaN"),
        (struct.pack("<3i", 793712314, 12, 100), "cut short"),
    ],
)
def test_a_bad_file_is_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_words_in_another_encoding_are_reported(read, caplog):
    read(GLOVE.encode("latin-1"))
    assert "1 of 2 words are not UTF-8" in caplog.text


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("test_glove.txt", {"no_header": True}),
        ("word2vec_pre_kv_c", {}),
        ("crime-and-punishment.vec", {}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("high_precision.kv.bin", {"binary": True}),
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_published_files_read_as_in_gensim(shared, name, options):
    path = shared / "data/formats/vectors" / name
    ours, theirs = read_vectors(path), KeyedVectors.load_word2vec_format(path, **options)
    assert ours.keys == theirs.index_to_key
    np.testing.assert_array_equal(ours.table, theirs.vectors)


@pytest.mark.parametrize("name", ["crime-and-punishment", "lee_fasttext", "toy-model"])
def test_a_fasttext_model_gives_the_vectors_that_fasttext_printed(shared, name):
    path = shared / "data/formats/vectors" / name
    model, printed = read_vectors(f"{path}.bin"), read_vectors(f"{path}.vec")
    assert model.keys == printed.keys
    np.testing.assert_allclose(model.table, printed.table, atol=1e-4)
    table, min_n, max_n = model.ngrams
    unknown = table[ngram_buckets("Győrött", min_n, max_n, len(table))].mean(axis=0)
    np.testing.assert_allclose(unknown, load_facebook_vectors(f"{path}.bin")["Győrött"], atol=1e-6)


@given(st.text(st.characters(codec="utf-8"), max_size=12), st.integers(1, 4), st.integers(0, 6))
def test_ngram_buckets_agree_with_gensim(word, min_n, max_n):
    assert ngram_buckets(word, min_n, max_n, 2_000_003) == ft_ngram_hashes(
        word, min_n, max_n, 2_000_003
    )


def test_coverage_tells_exact_from_other_cases():
    keys = ["us", "US", "Oslo", "NATO"]
    words = ["US", "Us", "OSLO", "nato", "Peru", "Peru"]
    assert coverage(keys, words) == (1, 3, 2)
    assert coverage(keys, set(words)) == (1, 3, 1)
    assert str(coverage(keys, words[:4])).startswith("25.0% exact, 75.0% ignoring case, 0.0% out")


def test_looking_words_up_imports_no_reader():
    code = "import sys, onoma.features.vector_files; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"gensim", "spacy", "msgpack", "onoma.features.vector_formats"} & set(loaded)
