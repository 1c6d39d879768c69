"""A model folder: inert data that runs no code and names no file outside itself."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors.numpy import load_file

from onoma.errors import ModelError, OnomaError

FORMAT = 1
MANIFEST = "model.json"
ARRAYS = "arrays.safetensors"
LEXICAL_GRAPH = "lexical.onnx"
CONTEXTUAL_GRAPH = "contextual.onnx"
ASSETS = "assets"
CONTENTS = (MANIFEST, ARRAYS, LEXICAL_GRAPH, CONTEXTUAL_GRAPH, ASSETS)
FEATURE_NAME = r"[A-Za-z][A-Za-z0-9_-]*"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Blame whatever goes wrong on the file: each parser has its own kinds of error."""
    try:
        yield
    except OnomaError:
        raise
    except Exception as error:
        raise ModelError(
            f"{path} is missing or damaged ({type(error).__name__}: {error}). "
            "Copy or train the model again."
        ) from None


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        raise ModelError(
            f"{folder} is not a model: it has no {MANIFEST}. "
            "Name the folder that `onoma train` wrote."
        )
    with reading(path):
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        if manifest["format"] > FORMAT:
            raise ModelError(
                f"{folder} has model format {manifest['format']}, and this Onoma reads up to "
                f"{FORMAT}. Upgrade Onoma."
            )
        for name in manifest["recipe"]["features"]:
            if not re.fullmatch(FEATURE_NAME, name):
                raise ValueError(f"{name!r} cannot name a feature")
    return manifest


def read_arrays(folder: Path) -> dict[str, dict[str, NDArray[Any]]]:
    """The arrays of each part: a feature's state under its name, the decoder's under ""."""
    parts: dict[str, dict[str, NDArray[Any]]] = {}
    with reading(folder / ARRAYS):
        for key, array in load_file(folder / ARRAYS).items():
            part, name = key.split(".")
            parts.setdefault(part, {})[name] = array
    return parts


def refuse_links_out(folder: Path) -> None:
    inside = folder.resolve()
    for path in (*(folder / name for name in CONTENTS), *(folder / ASSETS).rglob("*")):
        if not path.resolve().is_relative_to(inside):
            raise ModelError(
                f"{path} links to a file outside the model's folder. Put the file itself there."
            )
