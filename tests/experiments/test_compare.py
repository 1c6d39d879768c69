import json
from pathlib import Path
from statistics import fmean, stdev

import pytest
from made_up import PLACES, labelled

import onoma
from onoma import OnomaError
from onoma.experiments import runs
from onoma.experiments.variants import parse_variants
from onoma.runtime.folder import read_manifest
from onoma.training.run import Run

LEARNS, IDLES = "scratch@training.learning_rate=0.01", "scratch@training.learning_rate=1e-9"
OPTIONS = {"settings": {"training.epochs": 4}, "threads": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("comparison")


@pytest.fixture(scope="module")
def result(corpus, folder):
    return onoma.compare([LEARNS, IDLES], **corpus, output=folder, seeds=2, **OPTIONS)


@pytest.fixture
def no_training(monkeypatch):
    def refuse(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Run, "train", refuse)


def test_a_row_sums_up_what_evaluate_gives_for_each_model(result, corpus):
    for row in result["recipes"].values():
        scores = [onoma.evaluate(corpus["test"], run["model"]) for run in row["runs"]]
        f1 = [each["strict"]["micro"]["f1"] for each in scores]
        assert (row["f1"], row["f1_sd"]) == (fmean(f1), stdev(f1))
        assert [run["seed"] for run in row["runs"]] == [0, 1]
        assert all("test_f1" in epoch for run in row["runs"] for epoch in run["history"])


def test_a_recipe_that_cannot_learn_loses_to_the_first(result):
    first, second = result["recipes"].values()
    assert first["against_first"] is None
    assert second["against_first"]["mean"] == pytest.approx(second["f1"] - first["f1"])
    assert second["against_first"]["high"] < 0


def test_the_table_and_the_plots_are_written(result, folder):
    assert json.loads((folder / "results.json").read_text())["recipes"] == result["recipes"]
    assert f"| {IDLES} |" in (folder / "results.md").read_text()
    for name in ("curves.png", "scores.png"):
        assert (folder / name).read_bytes().startswith(b"\x89PNG")


def test_the_command_goes_on_from_finished_runs(result, corpus, folder, run, no_training):
    data = [part for name, path in corpus.items() for part in (f"--{name}", path)]
    command = ["compare", LEARNS, IDLES, *data, "-o", folder, "--set", "training.epochs=4"]
    assert json.loads(run(*command, "--seeds", 2, "--json").stdout) == result
    assert "95% interval" in run(*command, "--seeds", 2).stdout


@pytest.mark.parametrize("change", [{"seeds": 3}, {"metric": "overlap.macro"}, {"test": None}])
def test_a_change_is_trained_and_not_answered_from_old_runs(
    result, corpus, folder, no_training, change
):
    with pytest.raises(KeyboardInterrupt):
        onoma.compare([LEARNS], **corpus | {"output": folder, "seeds": 2} | OPTIONS | change)


def test_a_wrong_recipe_is_found_before_any_run(corpus, tmp_path, no_training):
    with pytest.raises(OnomaError, match="did you mean width"):
        onoma.compare([LEARNS, "scratch@encoder.widht=8"], **corpus, output=tmp_path)


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "results.json").write_text("mine")
    with pytest.raises(OnomaError, match="Choose a new folder"):
        runs.claim_folder(tmp_path, "compare")
    runs.claim_folder(tmp_path / "search", "tune")
    with pytest.raises(OnomaError, match="Choose a new folder"):
        runs.claim_folder(tmp_path / "search", "compare")


def test_a_corpus_that_lacks_a_label_does_not_teach_its_absence(tmp_path):
    paths = [tmp_path / "places.jsonl", tmp_path / "cities.jsonl"]
    onoma.write(labelled(200), paths[0])
    onoma.write(labelled(200, names=(("PER", ["Mara"]), ("CITY", PLACES))), paths[1])
    train, _ = runs.read_splits(paths, labelled(5))
    assert [train[at].unannotated_labels for at in (0, 200)] == [("CITY",), ("LOC",)]


def test_the_winner_is_named_with_the_model_that_did_best_on_dev(result):
    best = max(result["recipes"][LEARNS]["runs"], key=lambda run: run["dev_f1"])
    assert result["best"] == {"recipe": LEARNS, "model": best["model"]}


def test_one_recipe_can_adapt_a_model_while_another_starts_afresh(corpus, tmp_path):
    options = {"output": tmp_path, "seeds": 1, "settings": {"training.epochs": 1}, "threads": 1}
    rows = onoma.compare(["scratch", "scratch@from=de"], **corpus, **options)["recipes"]
    fresh, adapted = (read_manifest(Path(row["runs"][0]["model"])) for row in rows.values())
    assert fresh["lang"] == adapted["lang"] == "de"
    features = onoma.models()["de"]["recipe"]["features"].keys()
    assert adapted["recipe"]["features"].keys() == features != fresh["recipe"]["features"].keys()


def test_a_shared_model_is_said_to_replace_the_recipes_networks(caplog):
    parse_variants(["fast", "fast@training.epochs=2"], {}, "en")
    assert not caplog.text
    parse_variants(["fast", "scratch"], {}, "en")
    assert "RECIPE@from=en" in caplog.text


@pytest.mark.parametrize("command", ["compare", "tune"])
def test_the_reading_options_apply(command, corpus, tmp_path, run):
    result = run(
        command, "scratch", "--train", corpus["train"], "-o", tmp_path, "--id-column", "key"
    )
    assert "no field 'key'" in result.stderr
