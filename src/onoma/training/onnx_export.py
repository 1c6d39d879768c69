"""A torch module to an ONNX file."""

import warnings
from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn

_OPSET = 17


def export_graph(module: nn.Module, inputs: Mapping[str, tuple[Tensor, int]], path: Path) -> None:
    """Each input is an example, and the number of its leading axes that vary."""
    with warnings.catch_warnings(), torch.no_grad():
        # The tracing exporter warns of its own age. The newer one unrolls an LSTM's time axis.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            tuple(example for example, _ in inputs.values()),
            str(path),
            input_names=list(inputs),
            output_names=["output"],
            dynamic_axes={
                name: {axis: f"{name}.{axis}" for axis in range(varying)}
                for name, (_, varying) in inputs.items()
            },
            opset_version=_OPSET,
            # Weights then keep their names, so that training can go on from the file.
            do_constant_folding=False,
            dynamo=False,
        )
