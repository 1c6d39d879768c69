"""What a stopped run needs to go on exactly where it was. It lies beside the output."""

import shutil
from pathlib import Path
from typing import Any

import torch

from onoma.errors import ModelError, RecipeError
from onoma.files import atomically

FORMAT = 1


class Checkpoint:
    """`signature` stands for the run's recipe, data and seed."""

    def __init__(self, output: Path, signature: str) -> None:
        self.folder = output.with_name(f"{output.name}.checkpoint")
        self.assets = self.folder / "assets"
        self._file = self.folder / "state.pt"
        self._signature = signature

    def is_ours(self) -> bool:
        return self._file.exists() and self._read()["signature"] == self._signature

    def open(self, resume: bool, overwrite: bool) -> dict[str, Any] | None:
        """The state after the last whole epoch, if the run goes on from one."""
        if not self._file.exists() and self._holds_other_files():
            raise RecipeError(
                f"Training keeps its checkpoint in {self.folder}, which holds other files. "
                "Move them, or choose another output."
            )
        saved = self._read() if self._file.exists() and (resume or not overwrite) else None
        if saved and saved["state"] and not resume:
            raise RecipeError(
                f"{self.folder} holds an unfinished run. Add --resume to go on with it, "
                "or --overwrite to start afresh."
            )
        if saved and resume and saved["signature"] == self._signature:
            state: dict[str, Any] | None = saved["state"]
            return state
        if saved and saved["state"] and not overwrite:
            raise RecipeError(
                f"The run in {self.folder} had another recipe, seed or data. Resume it with the "
                "command that began it, or add --overwrite to start afresh."
            )
        self.remove()
        self.save(None)
        return None

    def save(self, state: dict[str, Any] | None) -> None:
        with atomically(self._file) as draft, draft.open("wb") as file:
            torch.save({"format": FORMAT, "signature": self._signature, "state": state}, file)

    def remove(self) -> None:
        if self._file.exists():
            shutil.rmtree(self.folder)

    def _holds_other_files(self) -> bool:
        return self.folder.is_file() or any(p.suffix != ".partial" for p in self.folder.glob("*"))

    def _read(self) -> dict[str, Any]:
        try:
            saved: dict[str, Any] = torch.load(self._file, map_location="cpu", weights_only=True)
        except Exception:  # Each kind of damage has its own kind of error.
            raise ModelError(
                f"{self._file} is damaged. Delete {self.folder} to start afresh."
            ) from None
        if saved["format"] > FORMAT:
            raise ModelError(f"{self._file} comes from a later Onoma. Upgrade Onoma.")
        return saved
