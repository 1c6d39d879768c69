"""Going on from an exported model, with labels of the user's own."""

from pathlib import Path

import onnx
import torch
from torch import Tensor

from onoma.nn.network import Network
from onoma.runtime import folder as layout
from onoma.tags.tagset import TagSet


def restore_weights(network: Network, tagset: TagSet, folder: Path) -> None:
    """Fill a network that has the model's recipe and frozen tables."""
    manifest = layout.read_manifest(folder)
    sources = _tag_sources(TagSet(manifest["labels"], manifest["recipe"]["scheme"]), tagset)
    with layout.reading(folder):
        network.lexical.load_state_dict(_weights(folder / layout.LEXICAL_GRAPH, network.lexical))
        weights = _weights(folder / layout.CONTEXTUAL_GRAPH, network.contextual)
        for name in ("output.weight", "output.bias"):
            weights[name] = sources @ weights[name]
        network.contextual.load_state_dict(weights)
        moves = torch.from_numpy(layout.read_arrays(folder)[""]["transitions"]).nan_to_num(neginf=0)
    for parameter in network.decoder.parameters():
        parameter.data = sources @ moves @ sources.T


def _weights(graph_file: Path, module: torch.nn.Module) -> dict[str, Tensor]:
    graph = onnx.load_model_from_string(graph_file.read_bytes()).graph
    if any(map(onnx.external_data_helper.uses_external_data, graph.initializer)):
        raise ValueError("a graph names other files")
    stored = {
        entry.name: torch.tensor(onnx.numpy_helper.to_array(entry)) for entry in graph.initializer
    }
    # Export stores equal tensors once.
    stored |= {
        node.output[0]: stored[node.input[0]]
        for node in graph.node
        if node.op_type == "Identity" and node.input[0] in stored
    }
    return {name: stored[name] for name in module.state_dict()}


def _tag_sources(old: TagSet, new: TagSet) -> Tensor:
    """[new tag, old tag]. A known tag carries over; B-NEW starts as the mean of the old Bs."""
    sources = torch.tensor([
        [float(theirs == ours if ours in old.tags else theirs[0] == ours[0]) for theirs in old.tags]
        for ours in new.tags
    ])  # fmt: skip
    return sources / sources.sum(dim=1, keepdim=True)
