import json
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from scoring.made_up import marked

import onoma
from onoma import OnomaError, Place

GOLD = [marked("[Ann|PER] left [New York|LOC]."), marked("[Acme|ORG] is in [Lima|LOC].")]
PREDICTED = [
    marked("[Ann|PER|.9] left New [York|LOC|.6]."),
    marked("[Acme|MISC] is in [Lima|LOC]."),
]


class Capitals:
    """A tagger for which each given token with a capital is a place."""

    def tag(self, documents):
        def tagged(document):
            spans = [span for sentence in document.sentences or () for span in sentence]
            words = [onoma.Entity(a, b, "LOC", document.text[a:b], 0.9) for a, b in spans]
            return replace(document, entities=tuple(w for w in words if w.text.istitle()))

        return list(map(tagged, documents))

    def has_vector(self, word):
        return word != "Oslo"


def f1(result):
    return result["strict"]["micro"]["f1"]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    onoma.write(GOLD, "gold.jsonl")
    onoma.write(PREDICTED, "out.jsonl")
    onoma.write(PREDICTED, "out.conll")


@pytest.mark.parametrize("predictions", ["out.jsonl", "out.conll"])
def test_the_command_gives_fractions(run, files, predictions):
    result = json.loads(
        run("evaluate", "gold.jsonl", "--predictions", predictions, "--json").stdout
    )
    assert (f1(result), result["overlap"]["macro"]["recall"]) == (0.5, 0.75)
    assert {label: scores["f1"] for label, scores in result["labels"].items()} == {
        "LOC": 0.5,
        "MISC": 0,
        "ORG": 0,
        "PER": 1,
    }


def test_the_report_has_every_table_and_names_one_sided_labels(run, files):
    options = ["--predictions", "out.jsonl", "--beta", 2, "--train", "out.conll"]
    result = run("evaluate", "gold.jsonl", *options)
    for part in ("strict micro", "F2", "50.00", "predicted label", "unseen", "calibration error"):
        assert part in result.stdout
    assert "Only the gold has ORG" in result.stderr
    assert "Only the predictions have MISC" in result.stderr


def test_labels_are_renamed_and_then_chosen(run, files):
    options = ["--predictions", "out.jsonl", "--map", "MISC=ORG", "--labels", "ORG, PER", "--json"]
    result = json.loads(run("evaluate", "gold.jsonl", *options).stdout)
    assert (f1(result), list(result["labels"])) == (1, ["ORG", "PER"])


@pytest.mark.parametrize("labels", [(), ["LOC"], ["Location"]])
def test_another_spelling_of_a_label_is_the_same_label(labels):
    gold, predicted = [marked("[Oslo|Location]")], [marked("[Oslo|LOC]")]
    assert f1(onoma.evaluate(gold, predictions=predicted, labels=labels)) == 1


def test_a_model_gets_the_golds_tokens_unless_asked_otherwise(tmp_path):
    path = tmp_path / "gold.conll"
    path.write_text("Oslo B-LOC\nand O\nNew B-LOC\nYork I-LOC\n")
    result = onoma.evaluate(path, Capitals())
    assert (f1(result), result["oov"]) == (0.4, {"entities": 1, "accuracy": 1})
    assert f1(onoma.evaluate(path, Capitals(), raw_text=True)) == 0


def test_predictions_that_also_hold_the_gold_are_pointed_out(run, files, tmp_path):
    (tmp_path / "both.conll").write_text("Oslo B-LOC B-PER\nfroze O O\n")
    command = ["evaluate", "both.conll", "--predictions", "both.conll", "--json"]
    assert "--predicted-column" in run(*command).stderr
    assert f1(json.loads(run(*command, "--predicted-column", 3).stdout)) == 0


def placed(place):
    document = marked("It rained in [Oslo|LOC].")
    return [replace(document, entities=(replace(document.entities[0], place=place),))]


OSLO = Place(3143244, "Oslo", 59.91, 10.75, "NO")


def test_places_are_scored_where_both_sides_have_them(tmp_path):
    wrong = placed(Place(5040425, "Oslo", 48.2, -97.13, "US"))
    result = onoma.evaluate(placed(OSLO), predictions=wrong, errors=tmp_path / "errors.html")
    assert result["resolution"]["same_id_or_within_161_km"] == 0
    assert "wrong place" in (tmp_path / "errors.html").read_text()
    assert "resolution" not in onoma.evaluate(placed(OSLO), predictions=placed(None))
    assert "resolution" not in onoma.evaluate(placed(None), predictions=wrong)


def test_the_golds_spans_are_looked_up_without_its_answers():
    right = onoma.evaluate(placed(OSLO), keep_spans=True)["resolution"]
    wrong = onoma.evaluate(placed(Place(1, "Oslo", 0, 0)), keep_spans=True)["resolution"]
    assert (right["id_accuracy"], wrong["answered"], wrong["id_accuracy"]) == (1, 1, 0)


def test_the_page_shows_each_error_and_the_text_stays_text(tmp_path):
    text = "<script>x</script> [<b>A|<i>] met {} &amp; \ud83c"
    gold, predicted = (
        marked(text.format("[Bo|PER]")),
        marked(text.replace("<i>", "<u>").format("Bo")),
    )
    onoma.evaluate([gold] * 2, predictions=[predicted] * 2, errors=tmp_path / "errors.html")
    parser, tags, shown = HTMLParser(), set(), []
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.handle_data = shown.append
    parser.feed((tmp_path / "errors.html").read_text(encoding="utf-8"))
    assert tags.isdisjoint({"script", "b", "i", "u"})
    assert "".join(shown).count("<script>x</script> <b>A met Bo &amp;") == 4
    assert {"wrong label", "missed"} <= set(shown)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "en"}, "only one of"),
        ({"beta": 0}, "above 0"),
        ({"beta": float("nan")}, "above 0"),
        ({"raw_text": True}, "needs a model"),
        ({"labels": ["loc"]}, "Choose from: LOC, MISC, ORG, PER"),
        ({"errors": "gold.jsonl"}, ".html"),
        ({"predictions": PREDICTED[:1]}, "not for the gold's text"),
        ({"predictions": None}, "Give a model or predictions"),
        ({"predictions": None, "keep_spans": True}, "none to score"),
        ({"gold": [marked("Nothing.")]}, "no entities"),
    ],
)
def test_a_wrong_request_gets_its_remedy(options, message):
    with pytest.raises(OnomaError, match=message):
        onoma.evaluate(**{"gold": GOLD, "predictions": PREDICTED} | options)


def test_a_label_that_the_model_has_but_never_gave_is_not_called_foreign(caplog):
    entities = (onoma.Entity(0, 2, "PER", "it"), onoma.Entity(6, 8, "DRUG", "so"))
    gold = [onoma.Document("it is so", entities)]
    onoma.evaluate(gold, "en")
    assert "Only the gold has DRUG, and" in caplog.text
