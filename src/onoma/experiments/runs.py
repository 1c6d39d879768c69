"""An experiment's data, and its training runs, each of which is done only once.

A run's folder is named after all that it depends on. So an experiment goes on where it stopped,
grows by more recipes or seeds, and never shows a stale result after a change.
"""

import hashlib
import json
import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.files import StrPath, atomically
from onoma.formats.records import json_bytes
from onoma.runtime.catalogue import find_model
from onoma.runtime.folder import read_manifest
from onoma.scoring.report import Table
from onoma.training.corpus import Corpus, read_corpora, read_corpus, split_off_dev
from onoma.training.job import train
from onoma.training.labels import merged
from onoma.training.recipe import load_recipe

FORMAT_VERSION = 1
_MARKER = "experiment.json"

log = logging.getLogger("onoma")


@dataclass(frozen=True)
class Experiment:
    """What all runs share. `watch` is scored each epoch, for the curves, and chooses nothing."""

    folder: Path
    train: list[Document]
    dev: list[Document]
    watch: list[Document] | None
    lang: str
    from_model: StrPath | None
    device: str
    threads: int | None

    def run(self, recipe: StrPath, settings: Mapping[str, Any], seed: int) -> dict[str, Any]:
        """Train, or go on training. Gives what `onoma.train` does, and the "model" folder."""
        resolved = load_recipe(recipe, self.lang, settings).model_dump(mode="json")
        digest = _digest([resolved, self._inputs])
        name = re.sub(r"[^\w-]", "_", Path(recipe).stem)[:40]
        model = self.folder / "runs" / f"{name}-{digest}-seed{seed}" / "model"
        result = train(
            recipe,
            self.train,
            self.dev,
            output=model,
            lang=self.lang,
            settings=settings,
            seed=seed,
            from_model=self.from_model,
            resume=True,
            device=self.device,
            threads=self.threads,
            watch=self.watch,
        )
        kept = {key: result[key] for key in ("dev_f1", "best_epoch", "seconds", "history")}
        return kept | {"model": str(model)}

    @cached_property
    def _inputs(self) -> list[object]:
        base = read_manifest(find_model(self.from_model)) if self.from_model else {}
        corpora = [
            _digest(map(_essence, part or ())) for part in (self.train, self.dev, self.watch)
        ]
        return [*corpora, self.lang, base.get("fingerprint")]


def shared_language(lang: str | None, from_models: Iterable[StrPath | None]) -> str:
    """By default, that of the first model to adapt. A wrong model fails now, not after hours."""
    bases = [read_manifest(find_model(model)) for model in from_models if model]
    return lang or (bases[0]["lang"] if bases else "en")


def read_splits(
    train: Corpus, dev: Corpus | None, **reading: Any
) -> tuple[list[Document], list[Document]]:
    """Without dev data, one slice of the training data serves every run."""
    documents = merged(read_corpora(train, **reading))
    if dev is None:
        return split_off_dev(documents, 0)
    return documents, read_corpus(dev, **reading)


def claim_folder(folder: Path, command: str) -> None:
    """Results replace older ones, so they go only where the same command wrote before."""
    marker, due = folder / _MARKER, {"command": command, "format_version": FORMAT_VERSION}
    if marker.is_file() and marker.read_bytes() == _json(due):
        return
    if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise InputError(
            f"this holds something other than the work of onoma {command}, in the format of this "
            "version. Choose a new folder.",
            Source(str(folder)),
        )
    write_json(marker, due)


def write_json(path: Path, value: Any) -> None:
    with atomically(path) as draft:
        draft.write_bytes(_json(value))


def write_results(folder: Path, result: Mapping[str, Any], table: Table) -> None:
    write_json(folder / "results.json", {"format_version": FORMAT_VERSION, **result})
    with atomically(folder / "results.md") as draft:
        draft.write_text(table.markdown(), encoding="utf-8")
    log.info("The results and plots are in %s", folder)


def _json(value: Any) -> bytes:
    return json.dumps(value, indent=1).encode() + b"\n"


def _essence(document: Document) -> object:
    spans = [(entity.start, entity.end, entity.label) for entity in document.entities]
    unannotated = (document.unannotated, document.unannotated_labels)
    return document.text, spans, document.sentences, unannotated


def _digest(values: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for value in values:
        digest.update(json_bytes(value))
    return digest.hexdigest()[:10]
