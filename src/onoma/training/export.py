"""A trained network and its features to a model folder, which appears whole or not at all."""

import json
import shutil
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save

from onoma.features.words import State, WordFeature
from onoma.files import atomically
from onoma.nn.network import Network
from onoma.runtime import folder as layout
from onoma.runtime.decoding import Decoding
from onoma.training.onnx_export import export_graph

_EXAMPLE_WORDS = ["Onomatologists", "name", "3"]


def export_model(
    output: Path,
    network: Network,
    word_features: Mapping[str, WordFeature],
    shapes: Mapping[str, tuple[int, ...]],
    states: Mapping[str, State],
    assets: Path,
    decoding: Decoding,
    description: Mapping[str, Any],
) -> None:
    """Write the model, in place of any that is there. The network's tables must be frozen."""
    word_inputs = {
        f"in.{name}": (torch.from_numpy(example), 1 if example.dtype.kind == "f" else 2)
        for name, feature in word_features.items()
        for example in [feature.encode(_EXAMPLE_WORDS)]
    }
    token_inputs = {
        "words": (torch.zeros(3, 2, network.lexical.width), 2),
        "lengths": (torch.tensor([3, 2]), 1),
        **{f"in.{name}": (torch.zeros(3, 2, *shape).half(), 2) for name, shape in shapes.items()},
    }
    parts = {**states, "": {"transitions": decoding.transitions}}
    arrays = {
        f"{part}.{key}": np.ascontiguousarray(array)
        for part, state in parts.items()
        for key, array in state.items()
    }
    network.use_integers()
    replaced = output.with_name(f".{output.name}.replaced")
    with atomically(output) as draft:
        draft.mkdir()
        export_graph(network.lexical, word_inputs, draft / layout.LEXICAL_GRAPH)
        export_graph(network.contextual, token_inputs, draft / layout.CONTEXTUAL_GRAPH)
        (draft / layout.ARRAYS).write_bytes(save(arrays))
        if assets.is_dir():
            shutil.copytree(assets, draft / layout.ASSETS)
        behaviour = {
            "labels": decoding.tagset.labels,
            "word_width": network.lexical.width,
            "pooling": decoding.pooling,
            "calibration": decoding.calibration,
            "least_score": decoding.least_score,
        }
        digest = sha256(json.dumps([behaviour, description["recipe"]]).encode())
        for path in sorted(filter(Path.is_file, draft.rglob("*"))):
            digest.update(path.read_bytes())
        manifest = {
            "format": layout.FORMAT,
            "onoma": version("onoma"),
            "fingerprint": digest.hexdigest()[:16],
        }
        write_manifest(draft, {**manifest, **behaviour, **description})
        if (output / layout.MANIFEST).exists():
            shutil.rmtree(replaced, ignore_errors=True)
            output.rename(replaced)
    shutil.rmtree(replaced, ignore_errors=True)


def write_manifest(folder: Path, manifest: Mapping[str, Any]) -> None:
    (folder / layout.MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
