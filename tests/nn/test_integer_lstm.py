import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from onoma.nn.integer_lstm import IntegerBiLstm
from onoma.nn.layers import BiLstm
from onoma.runtime.sessions import open_session
from onoma.training.onnx_export import export_graph

INPUTS, WIDTH, BOUND = 10, 6, 3.0


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    torch.manual_seed(0)
    lstm, path = BiLstm(INPUTS, WIDTH), tmp_path_factory.mktemp("lstm") / "graph.onnx"
    examples = {"values": (torch.zeros(3, 2, INPUTS), 2), "lengths": (torch.tensor([3, 2]), 1)}
    export_graph(IntegerBiLstm(lstm, BOUND), examples, path)
    return lstm, path, open_session(path, 1)


@given(st.lists(st.integers(1, 40), min_size=1, max_size=5), st.integers(0, 99))
def test_it_stays_close_to_the_floats_and_ignores_batch_mates(exported, lengths, seed):
    lstm, _, session = exported
    random, lengths = np.random.default_rng(seed), np.array(lengths)
    sizes = random.uniform(0, BOUND, (len(lengths), 1))
    values = (sizes * random.uniform(-1, 1, (max(lengths), len(lengths), INPUTS))).astype("f4")
    exact = lstm(torch.from_numpy(values), torch.from_numpy(lengths)).numpy(force=True)
    together = session.run(None, {"values": values, "lengths": lengths})[0]
    for at, length in enumerate(lengths):
        inputs = {"values": values[:length, [at]], "lengths": lengths[[at]]}
        assert np.array_equal(session.run(None, inputs)[0][:, 0], together[:length, at])
        np.testing.assert_allclose(together[:length, at], exact[:length, at], atol=0.03)


def test_the_weights_are_rounded_once_and_to_seven_bits(exported, tmp_path):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(tmp_path / "opened.onnx")
    onnxruntime.InferenceSession(exported[1], options, providers=["CPUExecutionProvider"])
    graph = onnx.load(tmp_path / "opened.onnx").graph
    constants = {entry.name: onnx.numpy_helper.to_array(entry) for entry in graph.initializer}
    (node,) = (node for node in graph.node if node.op_type == "DynamicQuantizeLSTM")
    assert [np.abs(constants[name]).max() for name in node.input[1:3]] == [63, 63]
