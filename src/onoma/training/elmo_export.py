"""ELMo, from the options.json and HDF5 weights of its authors' releases to one ONNX graph.

The network is frozen, and torch has no LSTM that clips its cell, so the graph is written directly.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onoma.errors import InputError, Source, require_extra
from onoma.files import StrPath, atomically
from onoma.runtime.elmo import CHARACTERS, DIRECTIONS, LAYERS

_OPSET = 18
_IR_VERSION = 8
_ACTIVATIONS = {"relu": "Relu", "tanh": "Tanh"}


def export_elmo(options: StrPath, weights: StrPath, path: StrPath) -> None:
    """Write the graph that `runtime.elmo.Elmo` runs."""
    require_extra("train", "h5py", "onnx")
    import h5py

    # Python names a missing or unreadable file more clearly than HDF5 does.
    with open(weights, "rb") as stream:
        try:
            with h5py.File(stream) as arrays:
                graph = _Graph(arrays, Source(str(weights)))
                model = _build(graph, json.loads(Path(options).read_text("utf-8-sig")))
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"is not ELMo's options.json ({type(error).__name__}: {error}). "
                "Give the file that was published with the weights.",
                Source(str(options)),
            ) from None
        except OSError as error:
            if error.filename:
                raise
            raise InputError(
                f"is not a whole HDF5 file ({error}). Give ELMo's weights.hdf5.",
                Source(str(weights)),
            ) from None
    with atomically(Path(path)) as draft:
        draft.write_bytes(model.SerializeToString())


class _Graph:
    """Collects statements in ONNX's text syntax, and the arrays that they name."""

    def __init__(self, arrays: Any, source: Source) -> None:
        self._arrays = arrays
        self._source = source
        self.statements: list[str] = []
        self.constants: dict[str, NDArray[Any]] = {}

    def weight(self, name: str, *shape: int) -> NDArray[np.float32]:
        found = getattr(self._arrays.get(name), "shape", None)
        if found != shape:
            raise InputError(
                f"{name} is {found or 'missing'}, where the options call for {shape}. "
                "Give the options.json and the weights of one and the same ELMo model.",
                self._source,
            )
        return np.asarray(self._arrays[name], np.float32)

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants[name] = array
        return name

    def add(self, operator: str, *inputs: str | NDArray[Any]) -> str:
        names = [item if isinstance(item, str) else self.constant(item) for item in inputs]
        output = f"value{len(self.statements)}"
        self.statements.append(f"{output} = {operator}({', '.join(names)})")
        return output

    def dense(self, values: str, group: str, name: str, inputs: int, outputs: int) -> str:
        product = self.add("MatMul", values, self.weight(f"{group}/W_{name}", inputs, outputs))
        return self.add("Add", product, self.weight(f"{group}/b_{name}", outputs))


def _build(graph: _Graph, options: dict[str, Any]) -> Any:
    from onnx import numpy_helper, parser

    cnn, lstm = options["char_cnn"], options["lstm"]
    width = int(lstm["projection_dim"])
    if lstm["n_layers"] != LAYERS - 1:
        raise ValueError(f"n_layers is {lstm['n_layers']}, and ELMo has {LAYERS - 1}")
    words = _word_vectors(graph, cnn, width)
    for number, direction in enumerate(DIRECTIONS):
        layers = [graph.add("Gather", words, direction)]
        for depth in range(LAYERS - 1):
            cell = f"RNN_{number}/RNN/MultiRNNCell/Cell{depth}/LSTMCell"
            states = _lstm(graph, layers[-1], cell, lstm)
            if depth and lstm["use_skip_connections"]:
                states = graph.add("Add", states, layers[-1])
            layers.append(states)
        stacked = [graph.add("Unsqueeze", layer, np.array([2])) for layer in layers]
        graph.statements.append(f"{direction}_layers = Concat<axis=2>({', '.join(stacked)})")
    inputs = [f"int64[words, {int(cnn['max_characters_per_token'])}] characters"]
    inputs += [f"int64[time, batch] {direction}" for direction in DIRECTIONS]
    outputs = [f"float[time, batch, {LAYERS}, {width}] {name}_layers" for name in DIRECTIONS]
    model = parser.parse_model(
        f'<ir_version: {_IR_VERSION}, opset_import: ["": {_OPSET}]> '
        f"elmo ({', '.join(inputs)}) => ({', '.join(outputs)}) {{ {' '.join(graph.statements)} }}"
    )
    for name, array in graph.constants.items():
        model.graph.initializer.append(numpy_helper.from_array(array, name))
    return model


def _word_vectors(graph: _Graph, cnn: dict[str, Any], width: int) -> str:
    """Convolutions over a word's bytes, highway layers, and a projection: [words, width]."""
    size = cnn["embedding"]["dim"]
    embedded = graph.add("Gather", graph.weight("char_embed", CHARACTERS, size), "characters")
    channels = graph.add("Transpose<perm=[0, 2, 1]>", embedded)
    pooled = []
    for number, (span, count) in enumerate(cnn["filters"]):
        kernel = graph.weight(f"CNN/W_cnn_{number}", 1, span, size, count)[0].transpose()
        convolved = graph.add("Conv", channels, kernel, graph.weight(f"CNN/b_cnn_{number}", count))
        pooled.append(graph.add("ReduceMax<keepdims=0>", convolved, np.array([2])))
    values = graph.add(_ACTIVATIONS[cnn["activation"]], graph.add("Concat<axis=1>", *pooled))
    filters = sum(count for _, count in cnn["filters"])
    for number in range(cnn["n_highway"]):
        group = f"CNN_high_{number}"
        gate = graph.add("Sigmoid", graph.dense(values, group, "carry", filters, filters))
        changed = graph.add("Relu", graph.dense(values, group, "transform", filters, filters))
        values = graph.add("Add", values, graph.add("Mul", gate, graph.add("Sub", changed, values)))
    return values if filters == width else graph.dense(values, "CNN_proj", "proj", filters, width)


def _lstm(graph: _Graph, inputs: str, cell: str, lstm: dict[str, Any]) -> str:
    """TensorFlow's LSTM with a projection and clipping, from a zero state: [time, batch, width]."""
    width, size = int(lstm["projection_dim"]), int(lstm["dim"])
    kernel = graph.weight(f"{cell}/W_0", 2 * width, 4 * size)
    # TensorFlow adds 1 to the forget gate's bias as it runs.
    bias = graph.weight(f"{cell}/B", 4 * size) + np.array([0, 0, 1, 0], np.float32).repeat(size)
    driven = graph.add("Add", graph.add("MatMul", inputs, kernel[:width]), bias)
    batch = graph.add("Shape<start=1, end=2>", inputs)
    zero_cell, zero_output = (
        graph.add("ConstantOfShape", graph.add("Concat<axis=0>", batch, np.array([length])))
        for length in (size, width)
    )
    recurrent = graph.constant(kernel[width:])
    projection = graph.constant(graph.weight(f"{cell}/W_P_0", size, width))
    cell_limits, output_limits = (
        ", ".join(
            graph.constant(np.array(sign * (limit or np.inf), np.float32)) for sign in (-1, 1)
        )
        for limit in (lstm.get("cell_clip"), lstm.get("proj_clip"))
    )
    states = f"value{len(graph.statements)}"
    graph.statements.append(f"""
        {states}_cell, {states}_last, {states} = Scan({zero_cell}, {zero_output}, {driven}) <
            num_scan_inputs = 1,
            body = step (float[batch, {size}] cell, float[batch, {width}] output,
                         float[batch, {4 * size}] driven)
                => (float[batch, {size}] next_cell, float[batch, {width}] next_output,
                    float[batch, {width}] emitted) {{
                fed_back = MatMul(output, {recurrent})
                gates = Add(driven, fed_back)
                i, j, f, o = Split<axis=1, num_outputs=4>(gates)
                input_gate = Sigmoid(i)
                candidate = Tanh(j)
                forget_gate = Sigmoid(f)
                output_gate = Sigmoid(o)
                kept = Mul(forget_gate, cell)
                added = Mul(input_gate, candidate)
                unclipped = Add(kept, added)
                next_cell = Clip(unclipped, {cell_limits})
                squashed = Tanh(next_cell)
                hidden = Mul(output_gate, squashed)
                projected = MatMul(hidden, {projection})
                next_output = Clip(projected, {output_limits})
                emitted = Identity(next_output)
            }}
        >""")
    return states
