import shutil

import numpy as np
import pytest
from made_up import labelled

import onoma
from onoma.errors import RecipeError
from onoma.features.word_index import find
from onoma.text.tokens import tokenise
from onoma.training import run
from onoma.training.backbones import backbone
from onoma.training.place_fitting import fit_gazetteer
from onoma.training.recipe import load_recipe, parse_settings
from onoma.training.settings import Gazetteer

TEXTS = ["Yesterday Mara flew to Kristiansand .", "Oslo", "It rained in New Town , said Ødegård ."]


def offline_settings(recipe, encoder, request):
    """Settings that put small local inputs in place of a recipe's downloads."""
    settings = {"training.epochs": 1, "encoder.width": 8}
    if "elmo" in recipe:
        fixtures = request.getfixturevalue("shared") / "data/formats/elmo"
        settings["features.elmo.options"] = str(fixtures / "options.json")
        settings["features.elmo.weights"] = str(fixtures / "lm_weights.hdf5")
    for name, feature in load_recipe(recipe, "en", settings).features.items():
        if getattr(feature, "model", None):
            settings[f"features.{name}.model"] = str(encoder)
        if feature.kind == "transformer":
            settings[f"features.{name}.layers"] = [1, 2, 3]
        if feature.kind == "phonemes" and not shutil.which("espeak-ng"):
            settings[f"features.{name}"] = False
    return settings


@pytest.fixture
def agrees_after_export(monkeypatch, tmp_path):
    """Train, and compare the exported model's scores with the trained network's."""

    def check(recipe, settings):
        tokens, trained, fit = tokenise(TEXTS), [], run.fit
        feeds, make_feed = [], run.Run._feed

        def feed_and_probe(self, some):
            feeds.append(make_feed(self, tokens))
            return make_feed(self, some)

        def fit_and_probe(network, *arguments):
            summary = fit(network, *arguments)
            trained.append(feeds[0].predict(network))
            return summary

        monkeypatch.setattr(run.Run, "_feed", feed_and_probe)
        monkeypatch.setattr(run, "fit", fit_and_probe)
        output = tmp_path / "model"
        onoma.train(
            recipe, labelled(12), labelled(6, 1), output=output, settings=settings, threads=1
        )
        model = onoma.load(output).model
        exported = model.scores(tokens)
        np.testing.assert_allclose(exported, trained[0], atol=0.02)
        alone = onoma.load(output).model.scores(tokenise(TEXTS[1:2]))
        np.testing.assert_allclose(alone, exported[6:7], atol=1e-5)
        return model

    return check


@pytest.mark.parametrize("recipe", onoma.recipes())
def test_every_recipe_exports_what_it_trained(recipe, encoder, request, agrees_after_export):
    agrees_after_export(recipe, offline_settings(recipe, encoder, request))


@pytest.mark.parametrize("oov", ["zero", "random", "average", "nearest"])
def test_each_stand_in_for_a_missing_vector(oov, tmp_path, agrees_after_export):
    text = tmp_path / "text.txt"
    text.write_text("\n".join(document.text for document in labelled(300)))
    onoma.train_vectors(text, tmp_path / "v.bin", epochs=1, buckets=500, threads=1)
    settings = {"features.vectors.path": str(tmp_path / "v.bin"), "features.vectors.oov": oov}
    model = agrees_after_export("scratch", settings | {"training.epochs": 1})
    known, unknown, again = model.word_features["vectors"].encode(["OSLO", "Osloer", "Osloer"])
    assert (known[-2], unknown[-2]) == (1, 0)
    assert unknown.any() == (oov in ("random", "nearest"))
    assert np.array_equal(unknown, again)
    assert str(tmp_path) not in (model.folder / "model.json").read_text()


@pytest.mark.parametrize("mix", ["first", "mid", "last", "avg", "w-avg"])
def test_each_mix_of_layers(mix, encoder, request, agrees_after_export):
    settings = offline_settings("lstm-bert", encoder, request)
    agrees_after_export("lstm-bert", settings | {"features.transformer.mix": mix})


@pytest.mark.parametrize("learn", ["bpe", "wordpiece"])
def test_learnt_pieces_name_lists_and_layers_on_top(learn, tmp_path, agrees_after_export):
    (tmp_path / "places.txt").write_text("New Town\nOslo\n")
    settings = {
        "features.pieces.learn": learn,
        "features.lexicon.lists.LOC": str(tmp_path / "places.txt"),
        "encoder": {"layers": 2, "convolutions": [16], "dense": [8], "width": 8},
        "training.epochs": 1,
    }
    agrees_after_export("scratch", settings)


def test_a_fine_tuned_encoder_travels_in_the_model(encoder, request, agrees_after_export):
    settings = offline_settings("accurate", encoder, request)
    model = agrees_after_export("accurate", settings | {"features.transformer.fine_tune.epochs": 1})
    tuned = (model.folder / "assets/transformer/backbone.onnx").read_bytes()
    assert tuned != (backbone(str(encoder), [1, 2, 3], True) / "backbone.onnx").read_bytes()


def test_vectors_that_cover_nothing_stop_training(tmp_path):
    (tmp_path / "v.txt").write_text("кот 1 2\nдом 3 4\n", encoding="utf-8")
    with pytest.raises(RecipeError, match="cover almost none"):
        settings = {"features.vectors.path": str(tmp_path / "v.txt")}
        onoma.train("scratch", labelled(30), output=tmp_path / "m", settings=settings)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("training.epoch=3", r"unknown key training.epoch \(did you mean epochs\?\)"),
        ("features.pieces.widht=3", r"features.pieces.widht \(did you mean width"),
        ("training.dropout=2", "training.dropout = 2: Input should be less than 1"),
        ("decoder=sigmoid", 'needs scheme = "IO"'),
        ("features.elmo.mix=avg", "features.elmo.options is needed"),
        ("epochs", "is not KEY=VALUE"),
    ],
)
def test_a_bad_setting_is_named(setting, message):
    with pytest.raises(RecipeError, match=message):
        load_recipe("fast", "en", parse_settings([setting]))


def test_a_file_extends_a_recipe_by_language(tmp_path):
    path = tmp_path / "mine.toml"
    text = 'extends = "fast"\r\nfeatures.pieces = false\r\n[languages.de]\r\nencoder.width = 7\r\n'
    path.write_text(text, encoding="utf-8-sig")
    german = load_recipe(path, "de")
    assert german.encoder.width == 7 != load_recipe(path, "hu").encoder.width
    assert "pieces" not in german.features and "characters" in german.features


def test_a_recipe_cannot_extend_itself(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "a.toml"')
    with pytest.raises(RecipeError, match="extends itself"):
        load_recipe(tmp_path / "a.toml")


def test_a_learnt_projection_is_folded_into_the_vectors(tmp_path, agrees_after_export, monkeypatch):
    words = sorted({word for document in labelled(300) for word in document.text.split()})
    rows = np.random.default_rng(0).normal(size=(len(words), 40)).round(3)
    lines = (" ".join([word, *map(str, row)]) for word, row in zip(words, rows, strict=True))
    (tmp_path / "v.txt").write_text("\n".join(lines), encoding="utf-8")
    settings = {"features.vectors": {"path": str(tmp_path / "v.txt"), "width": 24}}
    model = agrees_after_export("scratch", settings | {"training.epochs": 1})
    assert model.word_features["vectors"].state["table"].shape == (len(words), 24)
    monkeypatch.undo()
    options = {"from_model": model.folder, "settings": {"training.epochs": 1}, "threads": 1}
    onoma.train("scratch", labelled(12), labelled(6, 1), output=tmp_path / "next", **options)
    assert onoma.load(tmp_path / "next").has_vector("Oslo")


def test_a_graded_gazetteer_tells_whole_names_from_parts(agrees_after_export):
    settings = {"features.gazetteer.style": "graded", "training.epochs": 1}
    feature = agrees_after_export("scratch", settings).word_features["gazetteer"]
    country, part, other = feature.encode(["KENYA", "Aires", "polymerase"])
    assert country.all() and not other.any()
    assert part[4:].all() and not part[:3].any()


def test_the_gazetteer_bit_marks_the_words_of_large_places_names():
    state = fit_gazetteer(Gazetteer(kind="gazetteer", min_population=100_000))
    assert (find(state["index"], ["zürich", "zurich", "burkina", "faso"]) >= 0).all()
    assert (find(state["index"], ["danish", "Zurich", "hallstatt"]) < 0).all()


def test_a_model_keeps_to_the_commit_that_it_learnt_with(encoder, request, tmp_path, monkeypatch):
    first = shutil.copytree(encoder, tmp_path / ("a" * 40))
    hub = {None: first, first.name: first}
    monkeypatch.setattr(
        "huggingface_hub.snapshot_download", lambda _, revision, **__: hub[revision]
    )
    settings = offline_settings("lstm-bert", encoder, request) | {
        "features.transformer.model": "a/b"
    }
    onoma.train(
        "lstm-bert",
        labelled(12),
        labelled(6, 1),
        output=tmp_path / "m",
        settings=settings,
        threads=1,
    )
    before = onoma.load(tmp_path / "m").model.scores(tokenise(TEXTS))
    hub[None] = tmp_path / "later"
    monkeypatch.setenv("ONOMA_CACHE", str(tmp_path / "empty"))
    assert np.array_equal(onoma.load(tmp_path / "m").model.scores(tokenise(TEXTS)), before)
