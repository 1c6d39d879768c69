"""From a model's name to a tagger. This is the one place where tagging may call on training."""

from functools import partial

from onoma.errors import ModelError
from onoma.files import StrPath
from onoma.runtime.catalogue import find_model
from onoma.runtime.model import Model
from onoma.runtime.routing import LanguageTagger
from onoma.runtime.tagger import ModelTagger, Tagger
from onoma.training.backbones import hub_backbone


def load(
    model: StrPath | None = None, *, threads: int = 1, min_score: float = 0.0, english: str = "en"
) -> Tagger:
    """Open a shipped model by name, a model folder, or a Hugging Face repository.

    With no model, each document gets the shipped one for its language; `english` names the one
    for English. Entities that score under `min_score` are left out.
    """
    if not 0 <= min_score <= 1:
        raise ModelError(f"min_score is {min_score}, but scores lie between 0 and 1.")
    open_tagger = partial(_open, threads=threads, min_score=min_score)
    if model is None:
        return LanguageTagger({"en": english, "de": "de", "hu": "hu"}, open_tagger, min_score)
    return open_tagger(model)


def _open(model: StrPath, threads: int, min_score: float) -> ModelTagger:
    return ModelTagger(Model(find_model(model), hub_backbone, threads), min_score)
