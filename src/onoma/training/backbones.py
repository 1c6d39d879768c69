"""Hub transformers, exported once into the user's cache. A later use needs no torch."""

import json
import logging
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from onoma.errors import ModelError, require_extra
from onoma.features.words import Settings
from onoma.files import atomically, cache_folder
from onoma.runtime.hub import download, is_repository_name

log = logging.getLogger("onoma")

# Changes whenever an exported backbone's values do.
EXPORT_VERSION = 2
# Inert files only: no pickled weights and no code.
_INERT_FILES = [
    "config.json", "model.safetensors", "model-*.safetensors", "model.safetensors.index.json",
    "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "vocab.*", "merges.txt",
    "*.model",
]  # fmt: skip


def pretrained_folder(model: str) -> Path:
    """A Hugging Face model that the user named: a folder, or else a repository."""
    return Path(model) if Path(model).is_dir() else _from_hub(model)


def latest_commit(model: str) -> str:
    """A model records it, since the repository may later hold other weights."""
    # The hub's client names each snapshot's folder after its commit.
    return _from_hub(model).name


def hub_backbone(settings: Settings, commit: str) -> Path:
    """The backbone that a model folder names, which is never taken for a path."""
    if not re.fullmatch(r"[0-9a-f]{40}", commit):
        raise ValueError(f"{commit!r} is not a commit")
    return _cached(settings["model"], settings["layers"], settings["quantise"], None, commit)


def backbone(model: str, layers: Sequence[int] | None, quantise: bool) -> Path:
    """Export a model that the user named. With no `layers`, it is a token classifier."""
    return _cached(model, layers, quantise, Path(model) if Path(model).is_dir() else None)


def _from_hub(model: str, commit: str | None = None) -> Path:
    if not is_repository_name(model):
        raise ModelError(
            f"{model!r} is neither a folder nor the name of a Hugging Face repository."
        )
    return download(model, _INERT_FILES, revision=commit)


def _cached(
    model: str,
    layers: Sequence[int] | None,
    quantise: bool,
    local: Path | None,
    commit: str | None = None,
) -> Path:
    files = sorted(local.resolve().iterdir()) if local else []
    identity = [
        EXPORT_VERSION,
        model,
        commit,
        layers,
        quantise,
        [(str(f), f.stat().st_mtime) for f in files],
    ]
    folder = cache_folder("backbones") / sha256(json.dumps(identity).encode()).hexdigest()[:16]
    if not folder.is_dir():
        require_extra("accurate", "torch", "transformers", "onnx")
        from onoma.training.backbone_export import export_backbone

        source = local or _from_hub(model, commit)
        log.info("Preparing %s for fast tagging. This happens once.", model)
        try:
            with atomically(folder) as draft:
                export_backbone(source, layers, quantise, draft)
        except OSError:
            # Another process may have finished first.
            if not folder.is_dir():
                raise
    return folder
