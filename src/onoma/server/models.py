"""The models that a server holds. Requests pick among them by name, and can load no other."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Literal, cast

from onoma.errors import InputError, ModelError
from onoma.files import StrPath
from onoma.formats.maps.mentions import is_place_label
from onoma.loading import load
from onoma.pipeline import Pipeline
from onoma.runtime.catalogue import shipped_names
from onoma.runtime.routing import LanguageTagger
from onoma.runtime.tagger import ModelTagger, Tagger
from onoma.server.batching import Tag

Task = Literal["tag", "places"]
BY_LANGUAGE = "auto"


class LoadedModels:
    """calls: for each model's name, what to call for each task. The first is the default.

    without_places: the models that have no label for places.
    """

    def __init__(
        self, calls: Mapping[str, Mapping[Task, Tag]], without_places: Collection[str] = ()
    ) -> None:
        self.without_places = list(without_places)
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
    taggers: dict[str, ModelTagger] = {}
    for name, model in map(_named, models or fast):
        if name in taggers:
            raise ModelError(f"Two models would be served as {name!r}. Name one: -m NAME={model}")
        taggers[name] = cast(ModelTagger, load(model, threads=threads, min_score=min_score))

    def tasks(for_tags: Tagger, for_places: Tagger) -> dict[Task, Tag]:
        return {
            "tag": Pipeline(for_tags).tag,
            "places": Pipeline(for_places, places=True, gazetteer=gazetteer).tag,
        }

    def by_language(english: str) -> Tagger:
        names = {"en": english, "de": "de", "hu": "hu"}
        return LanguageTagger(names, taggers.__getitem__, min_score)

    calls = {} if models else {BY_LANGUAGE: tasks(by_language("en"), by_language("places"))}
    calls |= {name: tasks(tagger, tagger) for name, tagger in taggers.items()}
    placeless = [name for name, own in taggers.items() if not any(map(is_place_label, own.labels))]
    return LoadedModels(calls, placeless)


def _named(model: StrPath) -> tuple[str, StrPath]:
    """Clients see the NAME of NAME=MODEL, or a folder's own name, but never its path."""
    if Path(model).exists():
        return Path(model).absolute().name, model
    match = re.fullmatch(r"([\w.-]+)=(.+)", str(model))
    return (match[1], match[2]) if match else (str(model), model)
