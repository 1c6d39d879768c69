import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import classification_report
from seqeval.metrics.sequence_labeling import precision_recall_fscore_support

import onoma

RATES = ("precision", "recall", "f1")


def test_conllevals_own_example(shared):
    folder = shared / "data/formats/conlleval"
    result = onoma.evaluate(folder / "output.txt")
    total = result["strict"]["micro"]

    def found(scores):
        return scores["true_positives"] + scores["false_positives"]

    def rates(scores):
        return [f"{100 * scores[rate]:.2f}" for rate in RATES]

    right = total["true_positives"]
    ours = [
        [*map(str, (result["tokens"], right + total["false_negatives"], found(total), right))],
        [f"{100 * result['tag_accuracy']:.2f}", *rates(total)],
        *([*rates(scores), str(found(scores))] for scores in result["labels"].values()),
    ]
    lines = (folder / "result.txt").read_text().splitlines()
    assert ours == [re.findall(r"\b\d[\d.]*\b", line) for line in lines]


def test_two_schemes_in_one_file(cases, run, tmp_path):
    path = tmp_path / cases["u16"]["file_name"]
    path.write_text(cases["u16"]["file_content"])
    result = json.loads(run("evaluate", path, "--json").stdout)
    assert [result["strict"]["micro"][key] for key in (*RATES, "true_positives")] == [1, 1, 1, 3]
    assert "tag_accuracy" not in result
    assert "gold IOB1, predicted BILOU" in run("evaluate", path).stdout


tags = st.sampled_from(["O", "O", *(f"{p}-{label}" for p in "BBIIES" for label in ("LOC", "PER"))])


@given(
    st.lists(st.lists(st.tuples(tags, tags), min_size=1, max_size=8), min_size=1, max_size=5),
    st.sampled_from([0.5, 2]),
)
def test_any_tags_score_as_in_seqeval(tmp_path_factory, sentences, beta):
    sentences = [[("B-LOC", "O")], *sentences]
    path = tmp_path_factory.getbasetemp() / "tags.txt"
    path.write_text("\n".join("".join(f"w {a} {b}\n" for a, b in rows) for rows in sentences))
    gold, predicted = ([[row[side] for row in rows] for rows in sentences] for side in (0, 1))
    result = onoma.evaluate(path, beta=beta)
    theirs = classification_report(gold, predicted, output_dict=True, zero_division=0)
    for name, ours in {"micro avg": result["strict"]["micro"], **result["labels"]}.items():
        expected = [theirs[name][key] for key in ("precision", "recall", "f1-score")]
        assert [ours[rate] for rate in RATES] == pytest.approx(expected)
    _, _, f_beta, _ = precision_recall_fscore_support(
        gold, predicted, average="micro", beta=beta, zero_division=0
    )
    assert result["strict"]["micro"]["f_beta"] == pytest.approx(f_beta)


def test_ill_formed_chunks_count_unless_asked_otherwise(tmp_path):
    path = tmp_path / "tags.txt"
    path.write_text("a B-LOC B-LOC\nb O O\nc B-LOC I-LOC\nd O O\ne B-LOC B-LOC\n")
    assert onoma.evaluate(path)["strict"]["micro"]["recall"] == 1
    assert onoma.evaluate(path, well_formed=True)["strict"]["micro"]["recall"] == 2 / 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Oslo B-LOC\nfroze O\n", "-m or --predictions"),
        ('{"text": "Oslo froze", "entities": []}\n', "-m or --predictions"),
        ("a O O\nb O O\nc O\n", "line 3"),
        ("", "no tokens"),
    ],
)
def test_a_file_without_two_columns_of_tags_is_refused(run, tmp_path, content, message):
    (tmp_path / "gold.txt").write_text(content)
    result = run("evaluate", tmp_path / "gold.txt")
    assert result.exit_code == 1
    assert message in result.stderr


def test_chunk_tags_taken_for_the_gold_get_a_warning(run, tmp_path):
    (tmp_path / "gold.txt").write_text("Oslo NNP I-NP I-LOC\nfroze VBD I-VP O\n")
    assert "-m or --predictions" in run("evaluate", tmp_path / "gold.txt").stderr


def test_the_benchmark_runs_and_both_sides_agree(request):
    command = [sys.executable, "-m", "benchmarks.evaluate", "--scale", "0.002"]
    table = subprocess.check_output(command, cwd=request.config.rootpath, text=True)
    report, alone, ours = (row.split("|")[2] for row in table.strip().splitlines()[2:])
    assert report == alone == ours
