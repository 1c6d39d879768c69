"""Files from the Hugging Face hub."""

import re
from pathlib import Path

from onoma.errors import ModelError


def is_repository_name(name: str) -> bool:
    return bool(re.fullmatch(r"(?:\w[\w.-]*/)?\w[\w.-]*", name, re.ASCII))


def download(
    repository: str, patterns: list[str], folder: Path | None = None, revision: str | None = None
) -> Path:
    """Fetch the matching files, with a progress bar. Offline, an earlier download serves."""
    from huggingface_hub import snapshot_download

    try:
        return Path(
            snapshot_download(
                repository, allow_patterns=patterns, local_dir=folder, revision=revision
            )
        )
    except Exception as error:  # The hub's client passes on its HTTP library's errors.
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"{repository!r} is no folder here, and the Hugging Face hub did not supply it "
            f"({cause}). Check the name and the connection: a model is downloaded once, and then "
            "works offline."
        ) from None
