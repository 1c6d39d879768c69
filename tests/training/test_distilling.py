import numpy as np
import pytest
from made_up import labelled, save_encoder, spans

import onoma
from onoma import Document, Entity
from onoma.errors import InputError
from onoma.runtime.model import Model
from onoma.tags.tagset import TagSet
from onoma.training.labels import open_to
from onoma.training.passages import sample_passages
from onoma.training.teachers import translation


def test_a_student_learns_from_a_teacher_whose_labels_are_cached(
    small_model, run, tmp_path, monkeypatch
):
    text = tmp_path / "text.txt"
    text.write_text("\n\n".join(document.text for document in labelled(150, 5)))
    command = ["distil", small_model, "--text", text, "--recipe", "scratch", "--threads", 1]
    assert run(*command, "-o", tmp_path / "a", "--set", "training.epochs=5").exit_code == 0
    found = onoma.load(tmp_path / "a")("Yesterday Tom Lind flew to Cairo.")
    assert spans(found) == [("Tom Lind", "PER"), ("Cairo", "LOC")]

    monkeypatch.setattr(Model, "scores", lambda *_: pytest.fail("the teacher was asked again"))
    assert run(*command, "-o", tmp_path / "b", "--set", "training.epochs=1").exit_code == 0


def test_a_hugging_face_classifier_teaches_beside_gold(tmp_path):
    teacher = save_encoder(tmp_path / "teacher", ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"])
    text = [Document(document.text) for document in labelled(20, 5)]
    options = {"recipe": "scratch", "settings": {"training.epochs": 1, "scheme": "BIO"}}
    summary = onoma.distil(teacher, text, labelled(30), output=tmp_path / "m", **options)
    assert summary["model_labelled_tokens"] > 100 and summary["gold_tokens"] > 100
    other = labelled(30, names=(("DRUG", ["Mara"]), ("LOC", ["Oslo"])))
    with pytest.raises(InputError, match="DRUG, which the teacher never gives"):
        onoma.distil(teacher, text, other, output=tmp_path / "n", **options)


@pytest.mark.parametrize(
    ("tags", "tag", "supported"),
    [
        (["O", "B-X", "I-X"], "B-X", ["B-X", "S-X"]),
        (["O", "B-X", "I-X"], "I-X", ["I-X", "E-X"]),
        (["O", "I-X"], "I-X", ["B-X", "I-X", "E-X", "S-X"]),
        (["O", "B-X", "I-X", "L-X", "U-X"], "U-X", ["S-X"]),
        (["O", "B-X", "I-X"], "O", ["O"]),
    ],
)
def test_a_teachers_tags_in_the_students_scheme(tags, tag, supported):
    target = TagSet(["X"], "BIOES")
    row = translation(tags, target)[tags.index(tag)]
    assert [target.tags[at] for at in np.flatnonzero(row == 1)] == supported


def test_gold_without_a_label_does_not_teach_its_absence():
    (document,) = open_to(
        ["LOC", "MISC", "PER"], [Document("Oslo", (Entity(0, 4, "LOC", "Oslo"),))]
    )
    assert document.unannotated_labels == ("MISC", "PER")


def test_gold_without_any_label_is_refused(small_model, tmp_path):
    text = [Document(document.text) for document in labelled(20, 5)]
    with pytest.raises(InputError, match="training data has no labelled entities"):
        onoma.distil(small_model, text, text, labelled(8), recipe="scratch", output=tmp_path / "m")


def test_a_larger_sample_holds_a_smaller_one():
    documents = labelled(200)
    small, large = (sample_passages(documents * 2, words) for words in (100, 400))
    assert small == large[: len(small)]
    assert len(set(large)) == len(large)
    assert 400 <= sum(len(passage.split()) for passage in large) < 415
