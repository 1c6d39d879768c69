"""Where models are: inside the package, in a folder, or on the Hugging Face hub."""

from pathlib import Path
from typing import Any

from onoma.errors import ModelError
from onoma.files import StrPath, cache_folder
from onoma.runtime import folder as layout
from onoma.runtime.hub import download, is_repository_name

SHIPPED = Path(__file__).resolve().parents[1] / "shipped"


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob(f"*/{layout.MANIFEST}"))


def models() -> dict[str, dict[str, Any]]:
    """Each shipped model's manifest, by name: its labels, recipe, training and card."""
    return {name: layout.read_manifest(SHIPPED / name) for name in shipped_names()}


def find_model(model: StrPath) -> Path:
    """A shipped name wins over a folder of that name, which `./en` still reaches."""
    if isinstance(model, str) and model in shipped_names():
        return SHIPPED / model
    folder = Path(model)
    if not folder.exists():
        if not (isinstance(model, str) and is_repository_name(model) and "/" in model):
            raise ModelError(
                f"There is no model {str(model)!r}. Name a model's folder, a Hugging Face "
                f"repository, or one of: {', '.join(shipped_names())}."
            )
        files = [*layout.CONTENTS, f"{layout.ASSETS}/*"]
        folder = download(model, files, cache_folder("models") / model)
    layout.refuse_links_out(folder)
    return folder
