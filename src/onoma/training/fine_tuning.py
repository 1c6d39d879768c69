"""Fine-tuning a transformer on the training tags. It is then frozen like any other backbone."""

import tempfile
from pathlib import Path

import torch
from torch import nn
from tqdm import tqdm

from onoma.runtime.backbone import Windowing
from onoma.tags.tagset import TagSet
from onoma.training.backbone_export import export_backbone
from onoma.training.backbones import pretrained_folder
from onoma.training.examples import Examples
from onoma.training.optimisers import one_cycle
from onoma.training.pretrained import open_encoder, write_reading_instructions
from onoma.training.settings import FineTuning, Transformer


def fine_tune(
    feature: Transformer,
    settings: FineTuning,
    gold: Examples,
    tagset: TagSet,
    seed: int,
    device: str,
    output: Path,
) -> None:
    torch.manual_seed(seed)
    source = pretrained_folder(feature.model)
    encoder = open_encoder(source).to(device).train()
    head = nn.Linear(encoder.config.hidden_size, len(tagset)).to(device)
    weights = [*encoder.parameters(), *head.parameters()]
    optimiser = torch.optim.AdamW(weights, fused=True)
    write_reading_instructions(source, encoder.config, output)
    windowing = Windowing(output, feature.window, feature.context)
    text = windowing.pieces(gold.tokens)
    windows = list(windowing.windows(gold.tokens, text.bounds))
    order = torch.cat([torch.randperm(len(windows)) for _ in range(settings.epochs)]).tolist()
    waiting = 0
    for done, number in enumerate(tqdm(order, desc="fine-tuning", disable=None, leave=False), 1):
        window = windows[number]
        ids = torch.from_numpy(windowing.framed(text, window)).to(device)
        first_pieces = torch.from_numpy(windowing.kept_bounds(text, window)[:-1])
        scores = head(encoder(input_ids=ids[None]).last_hidden_state[0, first_pieces])
        evidence = torch.from_numpy(gold.evidence[window.start : window.end]).to(device)
        (scores.logsumexp(-1) - (scores + evidence).logsumexp(-1)).sum().backward()
        waiting += len(ids)
        if waiting >= settings.batch_pieces or done == len(order):
            optimiser.param_groups[0]["lr"] = settings.learning_rate * one_cycle(done / len(order))
            nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            waiting = 0
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        encoder.cpu().save_pretrained(folder)
        for file in source.iterdir():
            if file.is_file() and file.name != "config.json" and "safetensors" not in file.name:
                (Path(folder) / file.name).write_bytes(file.read_bytes())
        export_backbone(Path(folder), feature.layers, feature.quantise, output)
