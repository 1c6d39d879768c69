import shlex
from math import log

import pytest

import onoma
from onoma.errors import RecipeError
from onoma.experiments.runs import Experiment
from onoma.experiments.space import Choices, Range, parse_space
from onoma.experiments.tune import best_options
from onoma.training.recipe import load_recipe, parse_settings

RATE = "training.learning_rate"


@pytest.fixture
def search(corpus, tmp_path, monkeypatch):
    """A search over a made-up objective, which is best at a rate of 0.01 and fails above 0.5."""

    def run(self, recipe, settings, seed):
        rate = settings.get(RATE, 0.01)
        if rate > 0.5:
            raise RecipeError("The loss blew up.")
        return {"dev_f1": 1 - abs(log(rate / 0.01)) / 20, "seconds": 1, "model": "model"}

    monkeypatch.setattr(Experiment, "run", run)
    return lambda **options: onoma.tune("scratch", corpus["train"], output=tmp_path, **options)


def test_the_command_finds_the_rate_that_learns(corpus, tmp_path, run):
    data = ["--train", corpus["train"], "--dev", corpus["dev"], "-o", tmp_path, "--threads", 1]
    options = ["--set", "training.epochs=4", "--search", f"{RATE}=1e-9,0.005"]
    printed = run("tune", "scratch", *data, *options).stdout
    assert f"--set training.epochs=4 --set {RATE}=0.005" in printed
    model = printed.partition("Best model: ")[2].strip()
    assert onoma.load(model)("Ann flew to Oslo today").entities
    assert (tmp_path / f"{RATE}.png").read_bytes().startswith(b"\x89PNG")
    assert "already trained" in run("tune", "scratch", *data, *options).stderr


def test_a_longer_search_repeats_the_shorter_one_and_closes_in(search):
    short, long = (search(search={RATE: "1e-7..10:log"}, trials=n) for n in (7, 25))
    assert long["trials"][:7] == short["trials"]
    assert 0.005 < long["best"]["settings"][RATE] < 0.02
    assert any(trial["dev_f1"] is None for trial in long["trials"])


def test_the_first_trial_is_the_recipe_as_it_stands(search):
    own = load_recipe("scratch").training
    first = search(trials=1)["best"]["settings"]
    assert first == {RATE: own.learning_rate, "training.dropout": own.dropout}


def test_the_recipe_is_read_for_the_language_of_the_model_to_adapt(search, corpus, tmp_path):
    recipe = tmp_path / ".mine.toml"
    recipe.write_text(f'extends = "scratch"\nlanguages.de.{RATE} = 0.0001')
    result = onoma.tune(recipe, corpus["train"], output=tmp_path, from_model="de", trials=1)
    assert result["best"]["settings"][RATE] == 0.0001


def test_a_small_grid_is_tried_once_in_full(search):
    result = search(search={"encoder.dense": "[],[8,4]", "decoder": ["crf", "softmax"]})
    assert (
        len({repr(trial["settings"]) for trial in result["trials"]}) == len(result["trials"]) == 4
    )


def test_the_best_options_read_back_as_the_settings():
    settings = {"encoder.dense": [8, 4], "scheme": "BIO", "split_hyphens": True, RATE: 1.5e-05}
    printed = best_options({"settings": {}, "best": {"settings": settings}})
    assert parse_settings(shlex.split(printed)[1::2]) == settings


def test_ranges_and_choices():
    assert parse_space({"a": "1..3", "b": "1e-4 .. .5:log", "c": "BIO, 2,true"}) == {
        "a": Range(1, 3),
        "b": Range(1e-4, 0.5, log=True),
        "c": Choices(["BIO", 2, True]),
    }


@pytest.mark.parametrize(
    ("space", "message"),
    [
        ({RATE: "0.5..0.1"}, "low to high"),
        ({RATE: "0..1:log"}, "above 0"),
        ({RATE: "0.1"}, "nothing to search"),
        ({RATE: "1,2"}, "Every trial failed"),
        ({"training.dropout": "0.5..1.5"}, "less than 1"),
        ({"training.droput": "0.1,0.2"}, "did you mean dropout"),
        ({"training.epochs": "1,2"}, "both set and searched"),
    ],
)
def test_a_wrong_search_gets_its_remedy(search, space, message):
    with pytest.raises(RecipeError, match=message):
        search(search=space, settings={"training.epochs": 1})
