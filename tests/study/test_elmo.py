import json
import re

import h5py
import numpy as np
import pytest

from onoma import Document
from onoma.errors import InputError
from onoma.runtime.elmo import Elmo
from onoma.text.tokens import given_tokens
from onoma.training.elmo_export import export_elmo

OPTIONS = {
    "lstm": {
        "cell_clip": 0.5,
        "proj_clip": 0.4,
        "use_skip_connections": True,
        "n_layers": 2,
        "projection_dim": 4,
        "dim": 6,
    },
    "char_cnn": {
        "embedding": {"dim": 3},
        "filters": [[1, 2], [3, 5]],
        "n_highway": 1,
        "max_characters_per_token": 12,
        "activation": "tanh",
    },
}
CELLS = [[f"RNN_{d}/RNN/MultiRNNCell/Cell{n}/LSTMCell" for n in (0, 1)] for d in (0, 1)]
SHAPES = {
    "char_embed": (261, 3),
    "CNN/W_cnn_0": (1, 1, 3, 2),
    "CNN/b_cnn_0": (2,),
    "CNN/W_cnn_1": (1, 3, 3, 5),
    "CNN/b_cnn_1": (5,),
    "CNN_high_0/W_carry": (7, 7),
    "CNN_high_0/b_carry": (7,),
    "CNN_high_0/W_transform": (7, 7),
    "CNN_high_0/b_transform": (7,),
    "CNN_proj/W_proj": (7, 4),
    "CNN_proj/b_proj": (4,),
} | {
    f"{cell}/{name}": shape
    for cell in CELLS[0] + CELLS[1]
    for name, shape in {"W_0": (8, 24), "B": (24,), "W_P_0": (6, 4)}.items()
}


def tokens_of(*sentences):
    spans = [tuple(word.span() for word in re.finditer(r"\S+", text)) for text in sentences]
    return given_tokens(
        [Document(t, sentences=(s,)) for t, s in zip(sentences, spans, strict=True)]
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elmo")
    (folder / "options.json").write_text(json.dumps(OPTIONS))
    random = np.random.default_rng(0)
    with h5py.File(folder / "weights.hdf5", "w") as file:
        for name, shape in SHAPES.items():
            file[name] = random.normal(size=shape).astype(np.float32)
    export_elmo(folder / "options.json", folder / "weights.hdf5", folder / "elmo.onnx")
    return folder


def test_top_layer_matches_the_reference_implementation(shared, tmp_path):
    folder = shared / "data/formats/elmo"
    export_elmo(folder / "options.json", folder / "lm_weights.hdf5", tmp_path / "elmo.onnx")
    firsts = [sentences[0] for sentences in json.loads((folder / "sentences.json").read_text())]
    expected = []
    for number in range(len(firsts)):
        with h5py.File(folder / f"lm_embeddings_{number}.hdf5") as file:
            expected.append(np.hstack(file["0"][...]))
    found = Elmo(tmp_path / "elmo.onnx").embed(tokens_of(*firsts))
    np.testing.assert_allclose(found[:, 2], np.vstack(expected), atol=1e-5, rtol=0)


def test_lstm_layers_follow_the_equations_where_clipping_bites(folder):
    found = Elmo(folder / "elmo.onnx").embed(tokens_of("Sie flog nach Köln ."))
    with h5py.File(folder / "weights.hdf5") as file:
        weights = {name: file[name][...] for name in SHAPES}

    def sigmoid(x):
        return 1 / (1 + np.exp(-x))

    def word(codes):
        embedded = weights["char_embed"][([258, *codes, 259] + [260] * 12)[:12]]
        pooled = []
        for n, span in enumerate((1, 3)):
            windows = np.array([embedded[at : at + span] for at in range(13 - span)])
            scores = np.einsum("wsc,scf->wf", windows, weights[f"CNN/W_cnn_{n}"][0])
            pooled += list(scores.max(axis=0) + weights[f"CNN/b_cnn_{n}"])
        x = np.tanh(pooled)
        gate = sigmoid(x @ weights["CNN_high_0/W_carry"] + weights["CNN_high_0/b_carry"])
        new = x @ weights["CNN_high_0/W_transform"] + weights["CNN_high_0/b_transform"]
        x = gate * np.maximum(new, 0) + (1 - gate) * x
        return x @ weights["CNN_proj/W_proj"] + weights["CNN_proj/b_proj"]

    def lstm(inputs, cell):
        memory, outputs = np.zeros(6), [np.zeros(4)]
        for x in inputs:
            gates = np.r_[x, outputs[-1]] @ weights[f"{cell}/W_0"] + weights[f"{cell}/B"]
            i, j, f, o = np.split(gates, 4)
            memory = (sigmoid(f + 1) * memory + sigmoid(i) * np.tanh(j)).clip(-0.5, 0.5)
            outputs.append(
                (sigmoid(o) * np.tanh(memory) @ weights[f"{cell}/W_P_0"]).clip(-0.4, 0.4)
            )
        return np.array(outputs[1:])

    words = np.array([word(w) for w in [[256], *"Sie flog nach Köln .".encode().split(), [257]]])
    halves = []
    for step, (lower, upper) in zip((1, -1), CELLS, strict=True):
        middle = lstm(words[::step], lower)
        assert np.abs(middle).max() == 0.4
        top = lstm(middle, upper) + middle
        halves.append(np.stack([words, middle[::step], top[::step]], axis=1)[1:-1])
    np.testing.assert_allclose(found, np.concatenate(halves, axis=2), atol=1e-4)


def test_batch_mates_and_padding_change_nothing(folder):
    elmo = Elmo(folder / "elmo.onnx")
    sentences = ["Oslo", "She flew to Peru .", "Donaudampfschifffahrt \ud800 " * 100] * 6
    alone = np.vstack([elmo.embed(tokens_of(sentence)) for sentence in sentences])
    np.testing.assert_allclose(elmo.embed(tokens_of(*sentences)), alone, atol=1e-5)


def test_no_tokens(folder):
    assert Elmo(folder / "elmo.onnx").embed(tokens_of()).shape == (0, 3, 8)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("{", "options.json: is not ELMo's"),
        ('{"lstm": {}}', "char_cnn"),
        (json.dumps(OPTIONS).replace('"n_layers": 2', '"n_layers": 3'), "n_layers is 3"),
        (json.dumps(OPTIONS).replace('"dim": 6', '"dim": 7'), r"W_0 is \(8, 24\).* \(8, 28\)"),
        (json.dumps(OPTIONS).replace('"n_highway": 1', '"n_highway": 2'), "W_carry is missing"),
    ],
)
def test_options_that_do_not_fit_are_named(folder, tmp_path, options, message):
    (tmp_path / "options.json").write_text(options)
    with pytest.raises(InputError, match=message):
        export_elmo(tmp_path / "options.json", folder / "weights.hdf5", tmp_path / "elmo.onnx")
    assert not (tmp_path / "elmo.onnx").exists()


def test_cut_weights_are_named(folder, tmp_path):
    (tmp_path / "cut.hdf5").write_bytes((folder / "weights.hdf5").read_bytes()[:5000])
    with pytest.raises(InputError, match=r"cut\.hdf5: is not a whole HDF5 file"):
        export_elmo(folder / "options.json", tmp_path / "cut.hdf5", tmp_path / "elmo.onnx")
