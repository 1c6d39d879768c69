"""The tagger that gives each document the shipped model for its language."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from threading import Lock

from onoma.document import Document, Entity
from onoma.formats.languages import stated_language
from onoma.runtime.catalogue import SHIPPED
from onoma.runtime.folder import read_manifest
from onoma.runtime.tagger import ModelTagger, Tagger, retagged
from onoma.text.language import language_of


class LanguageTagger(Tagger):
    """Opens a model when its language first turns up."""

    def __init__(
        self, names: Mapping[str, str], open_tagger: Callable[[str], ModelTagger], min_score: float
    ) -> None:
        self._names, self._open, self._min_score = names, open_tagger, min_score
        self._taggers: dict[str, ModelTagger] = {}
        self._lock = Lock()

    @property
    def fingerprint(self) -> str:
        each = [read_manifest(SHIPPED / name)["fingerprint"] for name in self._names.values()]
        return ":".join([*each, str(self._min_score)])

    def _tag(self, documents: list[Document]) -> list[Document]:
        by_language = defaultdict(list)
        for at, document in enumerate(documents):
            by_language[stated_language(document) or language_of(document.text)].append(at)
        tagged = list(documents)
        for language, places in by_language.items():
            name, group = self._names.get(language), [documents[at] for at in places]
            found: list[tuple[Entity, ...]] = (
                self._tagger(name).entities(group) if name else [()] * len(group)
            )
            for at, document, entities in zip(places, group, found, strict=True):
                tagged[at] = retagged(document, entities, {"model": name, "language": language})
        return tagged

    def _tagger(self, name: str) -> ModelTagger:
        with self._lock:
            if name not in self._taggers:
                self._taggers[name] = self._open(name)
            return self._taggers[name]
