import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import labelled, spans

import onoma
from onoma import Document
from onoma.errors import ModelError
from onoma.runtime import decoding, passes, word_cache
from onoma.tags.lattice import to_lattice, viterbi
from onoma.tags.tagset import TagSet
from onoma.text.tokens import split_sentences, tokenise

PARTS = ["Oslo", "Anna Berg", "in", " ", ".", "\r\n", "\u00ad", "ﬃ", "🌧️", "\ud800", "\0", "e\u0301"]
texts = st.lists(st.sampled_from(PARTS) | st.text(max_size=4), max_size=12).map(" ".join)


@pytest.fixture(scope="module")
def tagger(small_model):
    return onoma.load(small_model)


@given(st.lists(texts, max_size=5))
def test_offsets_are_exact_and_answers_ignore_batch_mates(tagger, some):
    together = tagger.tag(some)
    assert [document.text for document in together] == some
    assert together == [tagger(text) for text in some]
    for document in together:
        assert all(e.text == document.text[e.start : e.end] != "" for e in document.entities)
        assert all(0 < e.score <= 1 for e in document.entities)
        assert all(a.end <= b.start for a, b in pairwise(document.entities))


def test_answers_ignore_order_threads_and_the_cache(tagger, small_model, monkeypatch):
    some = [document.text for document in labelled(60, 7)]
    expected = tagger.tag(some)
    monkeypatch.setattr(word_cache, "_MOST_VALUES", 500)
    forgetful = onoma.load(small_model, threads=2)
    assert forgetful.tag(some[::-1]) == expected[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(forgetful, some)) == expected


@pytest.mark.parametrize("tokenised", [False, True])
def test_a_long_document_is_tagged_to_its_end(tagger, tokenised):
    sentence = "It rained in Oslo. "
    repeats = passes.CHARACTERS_A_PASS // len(sentence) + 500
    text = sentence * repeats
    found = tagger(Document(text, sentences=split_sentences(text) if tokenised else None))
    assert [e.start for e in found.entities] == list(range(13, len(text), len(sentence)))


def test_pipe_is_lazy_and_keeps_other_fields(tagger):
    endless = (Document("It rained in Lima.", id=number, extra={"a": 1}) for number in count())
    first = list(islice(tagger.pipe(endless), 3))
    assert [(d.id, d.extra, spans(d)) for d in first] == [
        (number, {"a": 1}, [("Lima", "LOC")]) for number in range(3)
    ]


def test_wrong_arguments_are_named(tagger):
    with pytest.raises(TypeError, match="call the tagger itself"):
        tagger.tag("one text")
    with pytest.raises(TypeError, match="not NoneType"):
        tagger.tag([None])


def test_min_score_filters(tagger, small_model):
    text = "Zork met Quux near Oslo, said Anna Berg."
    scores = sorted(entity.score for entity in tagger(text).entities)
    kept = onoma.load(small_model, min_score=scores[-1])(text).entities
    assert scores[0] < scores[-1] and {entity.score for entity in kept} == {scores[-1]}


@given(st.integers(0, 1000), st.integers(1, 6), st.sampled_from([0.5, 3, 10]))
def test_skipping_viterbi_never_changes_the_best_path(seed, length, spread):
    tagset, random = TagSet(["LOC", "PER"], "BIOES"), np.random.default_rng(seed)
    scores = random.normal(0, spread, (length, len(tagset))).astype(np.float32)
    scores[:, 0] = np.minimum(scores[:, 0], scores[:, 1:].max(axis=1))
    moves = np.where(tagset.legal, random.normal(size=tagset.legal.shape), -np.inf)
    path = viterbi(to_lattice(scores[:, None], np.array([length])), moves)[:-1, 0]
    starts, ends = tagset.spans(path, np.array([0]))
    found = decoding.Decoding(tagset, moves).mentions(scores, tokenise(["a " * length]))
    assert (found.starts.tolist(), found.ends.tolist()) == (starts.tolist(), ends.tolist())
    assert found.labels.tolist() == tagset.label_of[path[starts]].tolist()


def test_a_names_other_mentions_settle_a_doubtful_label(tagger):
    tagset = tagger.model.decoding.tagset
    person, place = tagset.tags.index("S-PER"), tagset.tags.index("S-LOC")
    scores = np.full((2, len(tagset)), -9, dtype=np.float32)
    scores[0, person], scores[1, [person, place]] = 9, (1, 1.5)
    pooled = decoding.Decoding(tagset, np.where(tagset.legal, 0, -np.inf), pooling=2)
    for some, labels in (
        (["Jordan JORDAN"], ["PER", "PER"]),
        (["Jordan", "Jordan"], ["PER", "LOC"]),
    ):
        assert [e.label for d in pooled.entities(scores, tokenise(some), some) for e in d] == labels


@pytest.mark.parametrize(
    "name", ["model.json", "arrays.safetensors", "lexical.onnx", "contextual.onnx"]
)
@pytest.mark.parametrize("damage", ["cut", "delete", "link"])
def test_a_damaged_folder_gets_one_message(small_model, tmp_path, run, name, damage):
    path = shutil.copytree(small_model, tmp_path / "m") / name
    path.unlink()
    if damage == "cut":
        path.write_bytes((small_model / name).read_bytes()[:200])
    elif damage == "link":
        path.symlink_to(small_model / name)
    result = run("tag", "-m", path.parent, "--text", "Oslo")
    assert result.exit_code == 1
    assert name in result.stderr and result.stderr.count("Error:") <= 2


def test_a_later_format_asks_for_an_upgrade(small_model, tmp_path):
    path = shutil.copytree(small_model, tmp_path / "m") / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    with pytest.raises(ModelError, match="Upgrade Onoma"):
        onoma.load(path.parent)


def test_a_graph_cannot_read_other_files(small_model, tmp_path, monkeypatch):
    import onnx

    path = shutil.copytree(small_model, tmp_path / "m") / "contextual.onnx"
    onnx.save(onnx.load(path), path, save_as_external_data=True, location="weights.bin")
    monkeypatch.chdir(path.parent)
    with pytest.raises(ModelError, match=r"contextual\.onnx"):
        onoma.load(path.parent)


def test_a_model_loads_from_a_repository(small_model, monkeypatch):
    def download(repository, allow_patterns, local_dir, revision):
        if repository != "someone/model":
            raise OSError("404")
        return shutil.copytree(small_model, local_dir, dirs_exist_ok=True)

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert spans(onoma.load("someone/model")("It rained in Oslo.")) == [("Oslo", "LOC")]
    with pytest.raises(ModelError, match="Check the name and the connection"):
        onoma.load("someone/other")
    with pytest.raises(ModelError, match="There is no model 'english'"):
        onoma.load("english")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_line_end_ends_a_list_item(line_end):
    assert tokenise([f"Paris{line_end}London"]).sentence_bounds.tolist() == [0, 1, 2]


def test_retagging_drops_the_record_of_an_earlier_choice(tagger):
    earlier = Document("Oslo", extra={"onoma": {"model": None}, "model": "mine"})
    assert tagger(earlier).extra == {"model": "mine"}
