import numpy as np
import onnx
import pytest

from onoma.runtime.backbone import GRAPH, Backbone, Windowing
from onoma.text.tokens import tokenise
from onoma.training.backbones import backbone

LONG = "It rained in Oslo, said Anna Berg of Kristiansand. " * 30


@pytest.fixture(scope="module")
def folder(encoder):
    return backbone(str(encoder), [1, 2], quantise=True)


def test_eight_bits_stay_close_to_the_float_encoder(encoder, folder):
    tokens = tokenise([LONG])
    exact, rough = (
        Backbone(f, 256, 8, "mean", 1).embed(tokens).astype(float)
        for f in (backbone(str(encoder), [1, 2], quantise=False), folder)
    )
    assert exact.shape == (len(tokens), 2, 64)
    assert np.linalg.norm(rough - exact) < 0.02 * np.linalg.norm(exact)


def test_no_pair_of_products_can_overflow_sixteen_bits(folder):
    """Processors without VNNI add two uint8 x int8 products in a saturating int16."""
    graph = onnx.load(folder / GRAPH).graph
    weights = [onnx.numpy_helper.to_array(w) for w in graph.initializer if w.data_type == 3]
    assert len(weights) == 12  # Six a layer; the unused third layer is dropped.
    assert all(2 * 255 * int(np.abs(w).max()) < 2**15 for w in weights)


def test_a_document_reads_the_same_beside_any_other(folder):
    network = Backbone(folder, 256, 8, "mean", 1)
    alone = network.embed(tokenise(["It rained in Oslo."]))
    among = network.embed(tokenise(["It rained in Oslo.", "It rained in Lima.", "", LONG]))
    assert np.array_equal(alone, among[: len(alone)])


def test_windows_keep_each_token_once_with_context(folder):
    windowing, tokens = Windowing(folder, 256, 8), tokenise([LONG, "", "x" * 90, LONG])
    text = windowing.pieces(tokens)
    windows = list(windowing.windows(tokens, text.bounds))
    assert [t for w in windows for t in range(w.start, w.end)] == list(range(len(tokens)))
    assert max(len(windowing.framed(text, window)) for window in windows) <= 64
    assert windows[1].first < windows[1].start < windows[1].end < windows[1].last
