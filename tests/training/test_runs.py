import logging
from dataclasses import replace

import pytest
import torch
from made_up import PLACES, labelled, spans

import onoma
from onoma import Document, Entity
from onoma.errors import InputError, MissingExtraError, RecipeError
from onoma.tags.tagset import TagSet
from onoma.text.tokens import tokenise
from onoma.training import loop
from onoma.training.corpus import learnable, split_off_dev
from onoma.training.examples import gold_examples
from onoma.training.labels import merged


def train(output, **options):
    options = {"settings": {"training.epochs": 3, "training.recase": 0.2}, "threads": 1} | options
    return onoma.train("scratch", labelled(30), labelled(8, 1), output=output, **options)


def test_a_model_learns_its_data(small_model):
    found = onoma.load(small_model)("Yesterday Anna Berg flew to New Town.")
    assert spans(found) == [("Anna Berg", "PER"), ("New Town", "LOC")]


def test_a_stopped_run_resumes_to_the_same_model(tmp_path, monkeypatch):
    train(tmp_path / "whole")
    run_epoch = loop._run_epoch

    def stop_in_the_second(network, optimiser, steps, epoch, epochs):
        loss = run_epoch(network, optimiser, steps, epoch, epochs)
        if epoch == 2:
            raise KeyboardInterrupt
        return loss

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "_run_epoch", stop_in_the_second)
        train(tmp_path / "broken")
    assert not (tmp_path / "broken").exists()
    with pytest.raises(RecipeError, match="Add --resume"):
        train(tmp_path / "broken")
    with pytest.raises(RecipeError, match="another recipe, seed or data"):
        train(tmp_path / "broken", resume=True, seed=1)
    train(tmp_path / "broken", resume=True)
    train(tmp_path / "other", seed=1)

    whole, broken, other = (
        onoma.load(tmp_path / n).fingerprint for n in ("whole", "broken", "other")
    )
    assert whole == broken != other
    assert sorted(path.name for path in tmp_path.iterdir()) == ["broken", "other", "whole"]


def test_nothing_is_overwritten_unasked(tmp_path):
    first = train(tmp_path / "m")
    for options in ({}, {"resume": True, "seed": 1}):
        with pytest.raises(RecipeError, match="already holds a model"):
            train(tmp_path / "m", **options)
    assert train(tmp_path / "m", resume=True) == first
    assert train(tmp_path / "m", overwrite=True, seed=1)["seed"] == 1
    (tmp_path / "m" / "notes.txt").write_text("mine")
    with pytest.raises(RecipeError, match="not a model's"):
        train(tmp_path / "m", overwrite=True)


def test_adapting_keeps_what_was_learnt_and_takes_new_labels(small_model, tmp_path):
    data = labelled(30, names=(("PER", ["Mara", "Tom Lind"]), ("CITY", PLACES)))
    settings = {"training.epochs": 3}
    onoma.train(
        "fast", data, output=tmp_path / "m", from_model=small_model, settings=settings, threads=1
    )
    found = onoma.load(tmp_path / "m")("Yesterday Ida Holm flew to Lima.")
    assert spans(found) == [("Ida Holm", "PER"), ("Lima", "CITY")]


def test_adapting_starts_from_the_models_own_answers(small_model, tmp_path):
    settings = {"training.epochs": 1, "training.learning_rate": 1e-9}
    onoma.train(
        "fast",
        labelled(30),
        output=tmp_path / "m",
        from_model=small_model,
        settings=settings,
        threads=1,
    )
    tokens = tokenise(["Unseen Words near Oslo"])
    before, after = (onoma.load(m).model.scores(tokens) for m in (small_model, tmp_path / "m"))
    assert after == pytest.approx(before, abs=1e-4)


def test_adapting_takes_only_training_keys_whether_dotted_or_nested(small_model, tmp_path):
    summary = train(tmp_path / "m", from_model=small_model, settings={"training": {"epochs": 1}})
    assert len(summary["history"]) == 1
    with pytest.raises(RecipeError, match=r"the model fixes encoder\.width"):
        train(tmp_path / "n", from_model=small_model, settings={"encoder.width": 8})


def test_misaligned_spans_are_reported_with_repairs(cases, run, tmp_path):
    path = tmp_path / "train.jsonl"
    path.write_text(cases["u18"]["file_content"], encoding="utf-8")
    result = run("train", "scratch", "--train", path, "-o", tmp_path / "m")
    assert result.exit_code == 1
    assert all(word in result.stderr for word in ("line 1", "Kisumu", "line 2", "Malawi"))
    assert "line 3" not in result.stderr


def test_a_rare_overlap_is_reported_and_the_longer_span_learnt(caplog):
    nested = Document("New Town", (Entity(0, 3, "PER", "New"), Entity(0, 8, "LOC", "New Town")))
    with caplog.at_level(logging.WARNING):
        assert spans(learnable([*labelled(80), nested])[-1]) == [("New Town", "LOC")]
    assert "1 of the" in caplog.text


def test_what_was_not_annotated_stays_open():
    document = Document(
        "Oslo is Norse here", (Entity(0, 4, "LOC", "Oslo"),), unannotated=((14, 18),)
    )
    tagset = TagSet(["LOC", "MISC"], "IO")
    examples = gold_examples([replace(document, unannotated_labels=("MISC",))], tagset, "en", False)
    assert (examples.evidence == 0).tolist() == [[0, 1, 0], [1, 0, 1], [1, 0, 1], [1, 1, 1]]


def test_copies_of_a_text_stay_on_one_side_of_the_split():
    kept, held_out = split_off_dev(labelled(40) * 2, seed=3)
    assert len(held_out) == 8
    assert not {d.text for d in kept} & {d.text for d in held_out}


def test_unlabelled_data_is_refused(tmp_path):
    with pytest.raises(InputError, match="no labelled entities"):
        onoma.train("scratch", [Document("a b"), Document("c")], output=tmp_path / "m")


def test_a_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(MissingExtraError, match=r'pip install "\.\[train\]"'):
        train(tmp_path / "m")


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_an_absent_gpu_is_named(tmp_path):
    with pytest.raises(RecipeError, match="cannot use the device 'cuda'"):
        train(tmp_path / "m", device="cuda")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_training_on_a_gpu(tmp_path):
    assert train(tmp_path / "m", device="cuda", settings={"training.epochs": 8})["dev_f1"] > 0.8


def test_a_stopped_overwrite_resumes(tmp_path, monkeypatch):
    train(tmp_path / "m")
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr("onoma.training.run.export_model", None)
        train(tmp_path / "m", overwrite=True, seed=1)
    assert train(tmp_path / "m", resume=True, seed=1)["seed"] == 1


def test_a_folder_in_the_checkpoints_place_is_left_alone(tmp_path):
    (tmp_path / "m.checkpoint").mkdir()
    (tmp_path / "m.checkpoint" / "mine.txt").write_text("mine")
    with pytest.raises(RecipeError, match="holds other files"):
        train(tmp_path / "m", overwrite=True)


def test_resuming_notices_a_changed_input_file(tmp_path):
    settings = {"training.epochs": 1, "features.lexicon.lists.LOC": str(tmp_path / "l.txt")}
    (tmp_path / "l.txt").write_text("Oslo")
    train(tmp_path / "m", settings=settings)
    (tmp_path / "l.txt").write_text("Lima")
    with pytest.raises(RecipeError, match="already holds a model"):
        train(tmp_path / "m", settings=settings, resume=True)


def test_dev_labels_must_match_and_a_rare_label_stays_in_training(tmp_path):
    other = labelled(9, names=(("per", ["Mara"]), ("loc", ["Oslo"])))
    with pytest.raises(InputError, match="has loc, per, but the model learns LOC, PER"):
        onoma.train("scratch", labelled(30), other, output=tmp_path / "m")
    rare = Document("Flu", (Entity(0, 3, "DISEASE", "Flu"),))
    assert all(rare in split_off_dev([*labelled(9), rare], seed)[0] for seed in range(30))


def test_only_a_large_corpus_is_taken_to_lack_a_label():
    cities = labelled(200, names=(("PER", ["Mara"]), ("CITY", PLACES)))
    joined = merged([labelled(200), cities, labelled(3)])
    assert [joined[at].unannotated_labels for at in (0, 200, 400)] == [("CITY",), ("LOC",), ()]


def test_a_language_is_a_code(tmp_path):
    with pytest.raises(RecipeError, match="two-letter language code"):
        train(tmp_path / "m", lang="german")
