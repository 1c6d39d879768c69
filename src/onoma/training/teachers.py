"""Models that label text for a student: Onoma's own, or a Hugging Face token classifier."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onoma.errors import ModelError
from onoma.files import StrPath
from onoma.runtime.backbone import Backbone
from onoma.runtime.catalogue import find_model, shipped_names
from onoma.runtime.model import Model
from onoma.tags.schemes import TAG
from onoma.tags.tagset import TagSet
from onoma.text.tokens import Tokens
from onoma.training.backbones import backbone, hub_backbone, pretrained_folder

_LEAST_PROBABILITY = 1e-6
# Some classifiers open a name with I, so I counts for an opening too, though for less.
_OPENING_WITH_I = 0.05


@dataclass(frozen=True)
class Teacher:
    """`label` gives [token, tag] log-probabilities over the BIOES tags of `labels`."""

    labels: tuple[str, ...]
    identity: str
    label: Callable[[Tokens], NDArray[np.float16]]
    lang: str | None = None
    split_hyphens: bool = False


def open_teacher(name: StrPath, threads: int) -> Teacher:
    if name in shipped_names() or not (pretrained_folder(str(name)) / "config.json").exists():
        return _own(find_model(name), threads)
    return _classifier(backbone(str(name), layers=None, quantise=True), threads)


def translation(source_tags: list[str], target: TagSet) -> NDArray[np.float32]:
    """[source tag, target tag]: how far a tag of one scheme supports a tag of another."""
    prefixes = {tag[0] for tag in source_tags}

    def support(source: str, wanted: str) -> float:
        if source[1:] != wanted[1:]:
            return 0
        had = {"L": "E", "U": "S"}.get(source[0], source[0])
        if target.scheme == "IO" or "B" not in prefixes:
            return 1
        if target.scheme == "BIOES" and prefixes & set("ESLU"):
            return had == wanted[0]
        opened, opens = had in "BS", wanted[0] in "BS"
        return 1 if opened == opens else _OPENING_WITH_I * (opens and not prefixes & set("ESLU"))

    return np.array([[support(s, t) for t in target.tags] for s in source_tags], dtype=np.float32)


def as_evidence(probabilities: NDArray[np.float32]) -> NDArray[np.float16]:
    evidence: NDArray[np.float16] = np.log(probabilities + _LEAST_PROBABILITY).astype(np.float16)
    return evidence


def _own(folder: Path, threads: int) -> Teacher:
    model = Model(folder, hub_backbone, threads)
    labels = tuple(sorted(model.decoding.tagset.labels))
    to_bioes = translation(model.decoding.tagset.tags, TagSet(labels, "BIOES"))

    def label(tokens: Tokens) -> NDArray[np.float16]:
        return as_evidence(model.decoding.marginals(model.scores(tokens), tokens) @ to_bioes)

    return Teacher(labels, model.manifest["fingerprint"], label, model.lang, model.split_hyphens)


def _classifier(folder: Path, threads: int) -> Teacher:
    network = Backbone(folder, window=320, context=32, piece="first", threads=threads)
    tags = network.description["tags"]
    if "O" not in tags or any(tag != "O" and not (TAG.fullmatch(tag) and tag[2:]) for tag in tags):
        raise ModelError(f"A teacher's classes must be tags such as O and B-LOC, not {tags[:5]}.")
    labels = tuple(sorted({tag[2:] for tag in tags} - {""}))
    to_bioes = translation(tags, TagSet(labels, "BIOES"))

    def label(tokens: Tokens) -> NDArray[np.float16]:
        logits = network.embed(tokens)[:, 0].astype(np.float32)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        return as_evidence(weights / weights.sum(axis=1, keepdims=True) @ to_bioes)

    return Teacher(labels, folder.name, label)
