import gzip
import json
import random

import numpy as np
import pytest
from gensim.models.fasttext import load_facebook_vectors

import onoma
from onoma.features.ngrams import ngram_buckets
from onoma.features.vector_files import read_vectors

TOPICS = [[f"{stem}{ending}" for ending in "abcdefghij"] for stem in ("Köln", "river")]
SMALL = ["--size", 8, "--buckets", 500, "--epochs", 1]


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    chooser = random.Random(0)
    lines = [" ".join(chooser.choices(TOPICS[n % 2], k=10)) + "." for n in range(2000)]
    path = tmp_path_factory.mktemp("text") / "text.txt.gz"
    path.write_bytes(gzip.compress("\r\n".join(lines).encode()))
    return path


def test_vectors_learn_topics_and_reach_unseen_words(text, tmp_path):
    onoma.train_vectors(text, tmp_path / "own.bin", size=16, buckets=2000, epochs=20)
    assert [path.name for path in tmp_path.iterdir()] == ["own.bin"]
    vectors = read_vectors(tmp_path / "own.bin")
    assert set(vectors.keys) == {".", *TOPICS[0], *TOPICS[1]}
    theirs = load_facebook_vectors(str(tmp_path / "own.bin"))
    np.testing.assert_allclose(vectors.table, theirs[vectors.keys], atol=1e-6)
    table, min_n, max_n = vectors.ngrams
    unseen = table[ngram_buckets("Kölnz", min_n, max_n, len(table))].mean(axis=0)
    assert {word for word, _ in theirs.similar_by_vector(unseen, topn=10)} == set(TOPICS[0])


def test_the_seed_decides_the_bytes(run, text, tmp_path):
    def trained(seed):
        output = tmp_path / "own.bin"
        run("vectors", "train", text, "-o", output, "--overwrite", "--seed", seed, *SMALL)
        return output.read_bytes()

    assert trained(1) == trained(1) != trained(2)


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ([], {"Dr.", "Li", "'s", "fine", ",", "cat"}),
        (["--max-words", 4], {"Dr.", "Li", "'s", "fine"}),
        (["--vocabulary", 1], {"cat"}),
    ],
)
def test_words_are_spelt_as_the_tagger_sees_them(run, tmp_path, options, keys):
    output = tmp_path / "own.bin"
    arguments = "-", "-o", output, "--min-count", 1, *SMALL, *options
    run("vectors", "train", *arguments, input="Dr. Li’s ﬁne, cat\ncat\n")
    assert set(read_vectors(output).keys) == keys


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "old.bin"], "--overwrite"),
        (["-o", "new.vec"], "ends in .bin"),
        (["-o", "new.bin", "--size", 0], "size is 0"),
        (["-o", "new.bin", "--max-n", 2], "max_n is 2, but must be from 3"),
        (["-o", "new.bin", "absent.txt"], "absent.txt: there is no such file"),
        (["-o", "old.bin", "--overwrite", "--min-count", 9999], "lower --min-count"),
    ],
)
def test_a_failed_run_changes_nothing(run, text, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.bin").write_text("old")
    result = run("vectors", "train", text, *SMALL, *options)
    assert result.exit_code == 1
    assert message in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.bin": "old"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("gold.txt", "to O\nOslo B-LOC\nto O\nPeru B-LOC\n"),
        (
            "gold.jsonl",
            '{"text": "to Oslo to Peru", "entities": [{"start": 3, "end": 7, "label": "LOC"}, '
            '{"start": 11, "end": 15, "label": "LOC"}]}\n',
        ),
    ],
)
def test_coverage_of_a_labelled_corpus(run, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    (tmp_path / "glove.txt").write_text("to 1 2\noslo 3 4\n")
    arguments = "vectors", "coverage", tmp_path / "glove.txt", tmp_path / name
    assert json.loads(run(*arguments, "--json").stdout) == {
        "tokens": {"exact": 2, "case": 1, "oov": 1},
        "words": {"exact": 1, "case": 1, "oov": 1},
        "entity tokens": {"exact": 0, "case": 1, "oov": 1},
    }
    table = [line.split() for line in run(*arguments).stdout.splitlines()]
    assert table[:2] == [
        ["Count", "Exact", "Case", "OOV"],
        ["Tokens", "4", "50.0%", "25.0%", "25.0%"],
    ]


def test_coverage_of_nothing_is_refused(run, tmp_path):
    (tmp_path / "glove.txt").write_text("to 1 2\n")
    result = run("vectors", "coverage", tmp_path / "glove.txt", "-", input="\n")
    assert result.exit_code == 1
    assert "no words" in result.stderr
