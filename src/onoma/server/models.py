"""The models that a server holds. Requests pick among them by name, and can load no other."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, cast

from onoma.errors import InputError, ModelError
from onoma.files import StrPath
from onoma.loading import load
from onoma.pipeline import Pipeline
from onoma.runtime.catalogue import shipped_names
from onoma.runtime.routing import LanguageTagger
from onoma.runtime.tagger import ModelTagger, Tagger
from onoma.server.batching import Tag

Task = Literal["tag", "places"]
BY_LANGUAGE = "auto"


class LoadedModels:
    """calls: for each model's name, what to call for each task. The first is the default."""

    def __init__(self, calls: Mapping[str, Mapping[Task, Tag]]) -> None:
        self._calls = calls
        self.names = list(calls)

    def choose(self, name: str | None, task: Task) -> Tag:
        if name and name not in self._calls:
            raise InputError(f"No such model is loaded. Choose from: {', '.join(self.names)}.")
        return self._calls[name or self.names[0]][task]


def load_models(
    models: Sequence[StrPath], gazetteer: StrPath | None, threads: int, min_score: float
) -> LoadedModels:
    """With no `models`: the shipped fast ones, and a default that picks among them by language."""
    fast = [name for name in shipped_names() if not name.endswith("-accurate")]
    taggers: dict[str, Tagger] = {}
    for model in models or fast:
        name = _public_name(model)
        if name in taggers:
            raise ModelError(f"Two models would be served as {name!r}. Rename one's folder.")
        taggers[name] = load(model, threads=threads, min_score=min_score)

    def tasks(for_tags: Tagger, for_places: Tagger) -> dict[Task, Tag]:
        return {
            "tag": Pipeline(for_tags).tag,
            "places": Pipeline(for_places, places=True, gazetteer=gazetteer).tag,
        }

    def by_language(english: str) -> Tagger:
        names = {"en": english, "de": "de", "hu": "hu"}
        return LanguageTagger(names, lambda name: cast(ModelTagger, taggers[name]), min_score)

    calls = {} if models else {BY_LANGUAGE: tasks(by_language("en"), by_language("places"))}
    return LoadedModels(calls | {name: tasks(tagger, tagger) for name, tagger in taggers.items()})


def _public_name(model: StrPath) -> str:
    """Clients see a folder's own name, never its path."""
    folder = Path(model)
    return folder.absolute().name if folder.exists() else str(model)
