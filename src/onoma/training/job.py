"""`onoma.train`: checks a request, and turns it into a run."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onoma.errors import RecipeError, require_extra
from onoma.files import StrPath
from onoma.machine import cores
from onoma.runtime import folder as layout
from onoma.runtime.catalogue import find_model
from onoma.tags.tagset import TagSet
from onoma.training.corpus import Corpus, learnable, read_corpora, read_corpus, split_off_dev
from onoma.training.destination import refuse_occupied, signature_of
from onoma.training.examples import gold_examples
from onoma.training.labels import check_held_out, merged, model_labels, open_to
from onoma.training.recipe import language_code, load_recipe, validated

if TYPE_CHECKING:
    from onoma.training.settings import Recipe
    from onoma.training.taught_text import TaughtText

log = logging.getLogger("onoma")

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
    refuse_occupied(folder, may_hold_model=resume or overwrite)
    base = None if from_model is None else find_model(from_model)
    inherited = layout.read_manifest(base) if base else {}
    lang = language_code(lang or inherited.get("lang", "en"))
    chosen = _recipe(recipe, lang, settings or {}, inherited)

    gold = learnable(merged(read_corpora(train, **reading or {})))
    labels = model_labels(gold, taught.labels if taught else None)
    held_out = {
        name: read_corpus(corpus, **reading or {})
        for name, corpus in (("dev", dev), ("test", watch))
        if corpus is not None
    }
    if taught:
        gold = open_to(labels, gold)
        held_out = {name: open_to(labels, documents) for name, documents in held_out.items()}
    if dev is None and taught and not gold:
        held_out["dev"] = taught.hold_out(lang, chosen.split_hyphens)
    elif dev is None:
        gold, held_out["dev"] = split_off_dev(gold, seed)
        log.info("Held out %d of the documents as dev data.", len(held_out["dev"]))
    for name, documents in held_out.items():
        check_held_out(documents, name, labels)

    from onoma.training.checkpoint import Checkpoint
    from onoma.training.run import Plan, Run

    sources = (inherited.get("fingerprint"), taught and taught.identity)
    signature = signature_of(chosen.model_dump(), [gold, *held_out.values()], lang, seed, sources)
    # A checkpoint beside a model is that of a run which was told to overwrite it.
    if (
        resume
        and (folder / layout.MANIFEST).exists()
        and not Checkpoint(folder, signature).is_ours()
    ):
        finished: dict[str, Any] = layout.read_manifest(folder)["training"]
        if finished["signature"] == signature:
            log.info("%s is already trained.", folder)
            return finished
        refuse_occupied(folder, may_hold_model=overwrite)

    tagset = TagSet(labels, chosen.scheme)
    examples = [gold_examples(gold, tagset, lang, chosen.split_hyphens)] if gold else []
    if taught:
        examples.append(taught.examples(tagset, lang, chosen.split_hyphens))
    plan = Plan(chosen, lang, tagset, examples, held_out, seed, base, signature)
    return Run(plan, folder, device, threads or default_threads()).train(resume, overwrite)


def default_threads() -> int:
    return min(cores(), _MOST_DEFAULT_THREADS)


def _recipe(
    name: StrPath, lang: str, settings: Mapping[str, Any], base: dict[str, Any]
) -> "Recipe":
    if not base:
        return load_recipe(name, lang, settings)
    if fixed := [key for key in settings if key.partition(".")[0] != "training"]:
        raise RecipeError(f"With --from, the model fixes {fixed[0]}. Only training.* can be set.")
    schedule = load_recipe(name, lang, settings).training.model_dump()
    return validated(base["recipe"] | {"training": schedule}, "of the model to adapt")
