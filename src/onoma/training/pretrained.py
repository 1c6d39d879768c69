"""Hugging Face encoders and their tokenisers, opened quietly and without running their code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import transformers

from onoma.errors import ModelError
from onoma.features.pieces import open_tokenizer
from onoma.runtime.backbone import DESCRIPTION, TOKENIZER


@contextmanager
def _opening(folder: Path) -> Iterator[None]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except Exception as error:  # Each architecture fails in its own way.
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"{folder} is not a Hugging Face encoder with safetensors weights ({cause})."
        ) from None


def _config(folder: Path) -> Any:
    stated = json.loads((folder / "config.json").read_bytes())
    # Models from before the key existed, such as gbert, are BERTs.
    return transformers.AutoConfig.for_model(**{"model_type": "bert"} | stated)


def open_encoder(folder: Path, classifier: bool = False) -> Any:
    kind = transformers.AutoModelForTokenClassification if classifier else transformers.AutoModel
    with _opening(folder):
        return kind.from_pretrained(
            folder,
            config=_config(folder),
            trust_remote_code=False,
            use_safetensors=True,
            attn_implementation="eager",
            dtype="float32",
        ).eval()


def tokenizer_description(folder: Path) -> dict[str, Any]:
    """The tokeniser as JSON, set to read each word as if a space came before it."""
    with _opening(folder):
        wrapper = transformers.AutoTokenizer.from_pretrained(
            folder, config=_config(folder), trust_remote_code=False
        )
        description: dict[str, Any] = json.loads(wrapper.backend_tokenizer.to_str())
    for step in _splitting_steps(description):
        if step.get("type") == "ByteLevel":
            step["add_prefix_space"] = True
        elif step.get("type") == "Metaspace":
            step["prepend_scheme"] = "always"
    return description


def _splitting_steps(description: dict[str, Any]) -> list[dict[str, Any]]:
    splitter = description["pre_tokenizer"] or {}
    return list(splitter.get("pretokenizers", [splitter]))


def write_reading_instructions(source: Path, config: Any, folder: Path, **more: Any) -> None:
    """Write what `Windowing` needs to feed the encoder."""
    described = tokenizer_description(source)
    description = json.dumps(described, ensure_ascii=False)
    tokenizer = open_tokenizer(description)
    framed = tokenizer.encode("a")
    word = [at for at, special in enumerate(framed.special_tokens_mask) if not special]
    opening = framed.ids[: word[0]]
    if any(step.get("type") == "ByteLevel" for step in _splitting_steps(described)):
        # RoBERTa and its kin expect no space before a text's first word, and miss a name
        # that stands there. After a full stop it is an ordinary start of a sentence.
        opening += tokenizer.encode(".", add_special_tokens=False).ids
    unknown = [t for t in map(tokenizer.token_to_id, ("[UNK]", "<unk>")) if t is not None]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / TOKENIZER).write_text(description, encoding="utf-8")
    instructions = {
        "opening": opening,
        "closing": framed.ids[word[-1] + 1 :],
        "unknown": unknown[0] if unknown else 0,
        # RoBERTa's first two positions are taken by its padding.
        "positions": getattr(config, "max_position_embeddings", 512) - 2,
    }
    (folder / DESCRIPTION).write_text(json.dumps(instructions | more), encoding="utf-8")
