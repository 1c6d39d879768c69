"""`onoma.distil`: a teacher labels text, and a student learns from those labels and from gold."""

from itertools import chain
from pathlib import Path
from typing import Any

from onoma.errors import InputError, require_extra
from onoma.files import StrPath
from onoma.training.corpus import Corpus, sources
from onoma.training.destination import refuse_occupied
from onoma.training.job import default_threads, train
from onoma.training.passages import sample_passages
from onoma.training.recipe import load_recipe
from onoma.training.taught_text import TaughtText
from onoma.training.teachers import open_teacher


def distil(
    teacher: StrPath,
    text: Corpus,
    gold: Corpus = (),
    dev: Corpus | None = None,
    *,
    recipe: StrPath = "fast",
    words: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Train a student on `text` as `teacher` labels it, and on any `gold`.

    The teacher is an Onoma model or a Hugging Face token classifier. Its labels are cached, so a
    second run labels only what is new. `words` takes a sample of the text. With neither gold nor
    dev, the student is scored against the teacher. `options` are those of `onoma.train`.
    """
    require_extra("train", "torch", "onnx", "pydantic", "transformers")
    # Refused now, since opening a teacher can take minutes.
    may_hold_model = bool(options.get("resume") or options.get("overwrite"))
    refuse_occupied(Path(options["output"]), may_hold_model)
    load_recipe(recipe, options.get("lang") or "en", options.get("settings"))
    documents = chain.from_iterable(sources(text, **options.get("reading") or {}))
    passages = sample_passages(documents, words)
    if len(passages) < 2:
        raise InputError(
            "There is too little unlabelled text to learn from. Give some pages of it."
        )
    opened = open_teacher(teacher, options.get("threads") or default_threads())
    if not options.get("from_model"):
        options["lang"] = options.get("lang") or opened.lang
        if opened.split_hyphens:
            options["settings"] = {"split_hyphens": True, **(options.get("settings") or {})}
    return train(recipe, gold, dev, taught=TaughtText(opened, passages), **options)
