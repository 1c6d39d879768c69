"""A Hugging Face encoder to the folder that `runtime.backbone` runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from onoma.errors import ModelError, RecipeError
from onoma.nn.quantised import quantise as quantise_in_place
from onoma.runtime.backbone import GRAPH, Windowing
from onoma.text.tokens import tokenise
from onoma.training.onnx_export import export_graph
from onoma.training.pretrained import open_encoder, write_reading_instructions

# Shows the quantiser which of a layer's inputs run large.
_ORDINARY_TEXT = (
    "In May 2019, Dr. Anna Weber (Oslo University) counted 45 geese near Lake Balaton; "
    "few came back. "
    "Am Montag fuhr die Kanzlerin mit dem Zug nach Köln, obwohl es regnete. "
    "A polgármester szerint a szegedi híd jövőre sem készül el."
)


class _Outputs(nn.Module):
    """Gives [window, piece, layer, width]. Export drops the layers above the last one used."""

    def __init__(self, encoder: Any, layers: Sequence[int] | None) -> None:
        super().__init__()
        self.encoder, self._layers = encoder, layers

    def forward(self, ids: Tensor) -> Tensor:
        if self._layers is None:
            logits: Tensor = self.encoder(input_ids=ids).logits
            return logits[:, :, None]
        states = self.encoder(input_ids=ids, output_hidden_states=True).hidden_states
        return torch.stack([states[layer] for layer in self._layers], dim=2)


def export_backbone(
    source: Path, layers: Sequence[int] | None, quantise: bool, folder: Path
) -> None:
    """With no `layers`, export a token classifier's scores."""
    with torch.random.fork_rng(devices=[]):
        encoder = open_encoder(source, classifier=layers is None)
    config = encoder.config
    if layers is None:
        if not any("TokenClassification" in name for name in config.architectures or ()):
            raise ModelError(f"{source} is not a token-classification model, so it cannot teach.")
        tags = [config.id2label[number] for number in range(config.num_labels)]
        write_reading_instructions(source, config, folder, shape=[1, len(tags)], tags=tags)
    else:
        depth = config.num_hidden_layers
        if any(not -depth - 1 <= layer <= depth for layer in layers):
            raise RecipeError(f"layers = {list(layers)}, but this encoder has layers 0 to {depth}.")
        write_reading_instructions(source, config, folder, shape=[len(layers), config.hidden_size])
    windowing, tokens = Windowing(folder, window=256, context=0), tokenise([_ORDINARY_TEXT])
    text = windowing.pieces(tokens)
    ids = torch.from_numpy(windowing.framed(text, next(windowing.windows(tokens, text.bounds))))
    outputs = _Outputs(encoder, layers).eval()
    if quantise:
        quantise_in_place(outputs, ids[None])
    export_graph(outputs, {"ids": (ids[:8].repeat(2, 1), 2)}, folder / GRAPH)
