"""`onoma.train`: checks a request, and turns it into a run."""

import json
import logging
import os
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onoma.document import Document
from onoma.errors import InputError, RecipeError, require_extra
from onoma.files import StrPath
from onoma.runtime import folder as layout
from onoma.runtime.catalogue import find_model
from onoma.tags.tagset import TagSet
from onoma.training.corpus import Corpus, learnable, open_to, read_corpus, split_off_dev
from onoma.training.examples import gold_examples
from onoma.training.recipe import load_recipe, validated

if TYPE_CHECKING:
    from onoma.training.distilling import TaughtText
    from onoma.training.settings import Recipe

log = logging.getLogger("onoma")

# Decoding costs the square of the number of tags.
MOST_LABELS = 200
# The networks are too small to keep more threads busy.
_MOST_DEFAULT_THREADS = 4


def train(
    recipe: StrPath,
    train: Corpus,
    dev: Corpus | None = None,
    *,
    output: StrPath,
    lang: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    from_model: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    device: str = "cpu",
    threads: int | None = None,
    watch: Corpus | None = None,
    reading: Mapping[str, Any] | None = None,
    taught: "TaughtText | None" = None,
) -> dict[str, Any]:
    """Train a model, write it to the folder `output`, and return its dev F1 and history.

    Without `dev`, a tenth of the documents is held out. `watch` is scored after each epoch, for
    curves, and decides nothing. `from_model` gives the network and its first weights; the recipe
    then gives only the schedule. `reading` holds options for `onoma.read`.
    `taught` is what `onoma.distil` adds.
    """
    require_extra("train", "torch", "onnx", "pydantic", "transformers")
    if seed < 0:
        raise RecipeError(f"The seed is {seed}. Choose one from 0 up.")
    folder = Path(output).resolve()
    _refuse_occupied(folder, may_hold_model=resume or overwrite)
    base = None if from_model is None else find_model(from_model)
    inherited = layout.read_manifest(base) if base else {}
    lang = (lang or inherited.get("lang", "en")).lower()
    chosen = _recipe(recipe, lang, settings or {}, inherited)
    threads = threads or default_threads()

    gold = learnable(read_corpus(train, **reading or {}))
    held_out = {
        name: read_corpus(c, **reading or {})
        for name, c in (("dev", dev), ("watch", watch))
        if c is not None
    }
    if dev is None and (gold or not taught):
        _refuse_unlabelled(gold, "training")
        gold, held_out["dev"] = split_off_dev(gold, seed)
        log.info("Held out %d of the documents as dev data.", len(held_out["dev"]))
    tagset = TagSet(_labels(gold, taught), chosen.scheme)
    if taught:
        gold = open_to(taught.labels, gold)
        held_out = {name: open_to(taught.labels, some) for name, some in held_out.items()}
    examples = [gold_examples(gold, tagset, lang, chosen.split_hyphens)] if gold else []
    if "dev" not in held_out and taught:
        held_out["dev"] = taught.hold_out(lang, chosen.split_hyphens)
    for name, documents in held_out.items():
        _refuse_unlabelled(documents, name)

    identity = [
        chosen.model_dump(),
        lang,
        seed,
        inherited.get("fingerprint"),
        taught and taught.identity,
    ]
    signature = _signature(identity, [gold, *held_out.values()])
    if resume and (folder / layout.MANIFEST).exists():
        finished: dict[str, Any] = layout.read_manifest(folder)["training"]
        if finished["signature"] == signature:
            log.info("%s is already trained.", folder)
            return finished
        _refuse_occupied(folder, may_hold_model=overwrite)
    if taught:
        examples.append(taught.examples(tagset, lang, chosen.split_hyphens))

    from onoma.training.run import Plan, Run

    plan = Plan(chosen, lang, tagset, examples, held_out, seed, base, signature)
    return Run(plan, folder, device, threads).train(resume, overwrite)


def default_threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_DEFAULT_THREADS)


def _refuse_occupied(folder: Path, may_hold_model: bool) -> None:
    if not folder.exists():
        return
    own = {
        layout.MANIFEST,
        layout.ARRAYS,
        layout.LEXICAL_GRAPH,
        layout.CONTEXTUAL_GRAPH,
        layout.ASSETS,
    }
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else {folder.name}
    if names - own or (names and layout.ARRAYS not in names):
        raise RecipeError(f"{folder} holds files that are not a model's. Choose another output.")
    if names and not may_hold_model:
        raise RecipeError(
            f"{folder} already holds a model. Choose another output, or add --overwrite."
        )


def _recipe(
    name: StrPath, lang: str, settings: Mapping[str, Any], base: dict[str, Any]
) -> "Recipe":
    if not base:
        return load_recipe(name, lang, settings)
    if fixed := [key for key in settings if not key.startswith("training.")]:
        raise RecipeError(f"With --from, the model fixes {fixed[0]}. Only training.* can be set.")
    schedule = load_recipe(name, lang, settings).training.model_dump()
    return validated(base["recipe"] | {"training": schedule}, "of the model to adapt")


def _refuse_unlabelled(documents: Sequence[Document], role: str) -> None:
    if not any(document.entities for document in documents):
        remedy = "`onoma check` shows what is read from a file"
        if role == "dev":
            remedy = "Give a labelled --dev, or more training documents"
        raise InputError(f"The {role} data has no labelled entities. {remedy}.")


def _labels(gold: Sequence[Document], taught: "TaughtText | None") -> list[str]:
    labels = {entity.label for document in gold for entity in document.entities}
    if not taught:
        _refuse_unlabelled(gold, "training")
    elif unknown := labels.difference(taught.labels):
        raise InputError(
            f"The gold data has {', '.join(sorted(unknown))}, which the teacher never gives, so it "
            f"would teach their absence. Use a teacher that has them; this one has "
            f"{', '.join(taught.labels)}."
        )
    if len(labels) > MOST_LABELS:
        raise InputError(
            f"The data has {len(labels)} labels, and {MOST_LABELS} is the limit. "
            "`onoma check` counts them; is the right column read as the tags?"
        )
    return sorted(taught.labels if taught else labels)


def _signature(identity: list[Any], corpora: Sequence[Sequence[Document]]) -> str:
    digest = sha256(json.dumps(identity).encode())
    for documents in corpora:
        content = [
            (
                d.text,
                [(e.start, e.end, e.label) for e in d.entities],
                d.unannotated,
                d.unannotated_labels,
            )
            for d in documents
        ]
        digest.update(json.dumps(content).encode())
    return digest.hexdigest()[:16]
