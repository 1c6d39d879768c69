"""Whether a run may write its folder, and whether what lies there came from the same run."""

import json
from collections.abc import Iterator, Sequence
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from onoma.document import Document
from onoma.errors import RecipeError
from onoma.runtime import folder as layout

_INPUT_KEYS = ("path", "text", "lists", "options", "weights")


def refuse_occupied(folder: Path, may_hold_model: bool) -> None:
    if not folder.exists():
        return
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else {folder.name}
    if names.difference(layout.CONTENTS) or (names and layout.ARRAYS not in names):
        raise RecipeError(f"{folder} holds files that are not a model's. Choose another output.")
    if names and not may_hold_model:
        raise RecipeError(
            f"{folder} already holds a model. Choose another output, or add --overwrite."
        )


def signature_of(recipe: dict[str, Any], corpora: Sequence[Sequence[Document]], *more: Any) -> str:
    """Stands for all that decides a run's result."""
    digest = sha256(json.dumps([recipe, *more]).encode())
    for path in filter(Path.is_file, map(Path, _input_paths(recipe))):
        with path.open("rb") as file:
            digest.update(file_digest(file, "sha256").digest())
    for documents in corpora:
        digest.update(b"corpus")
        for d in documents:
            spans = [(e.start, e.end, e.label) for e in d.entities]
            content = [d.text, spans, d.sentences, d.unannotated, d.unannotated_labels]
            digest.update(json.dumps(content).encode())
    return digest.hexdigest()[:16]


def _input_paths(recipe: dict[str, Any]) -> Iterator[str]:
    for feature in recipe["features"].values():
        for value in filter(None, map(feature.get, _INPUT_KEYS)):
            if isinstance(value, str):
                yield value
            else:
                yield from value.values() if isinstance(value, dict) else value
