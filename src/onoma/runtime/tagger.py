"""What users call: texts in, documents with entities out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from onoma.document import Document, Entity
from onoma.features.vectors import Vectors
from onoma.runtime.model import Model
from onoma.runtime.passes import CHARACTERS_A_PASS, parts, passes
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import given_tokens, tokenise


class Tagger:
    """Made by `onoma.load`. Tagging replaces a document's entities and keeps all else.

    One tagger may be shared by threads.
    """

    def __call__(self, text: str | Document) -> Document:
        return self._tag([_as_document(text)])[0]

    def tag(self, texts: Iterable[str | Document]) -> list[Document]:
        """Tag many texts at once, which is much faster than one by one."""
        return list(self._tag_passes(texts, CHARACTERS_A_PASS))

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """Tag a stream lazily, in order."""
        return self._tag_passes(texts, first=1000)

    @property
    def fingerprint(self) -> str:
        """Differs between taggers that could give different answers."""
        raise NotImplementedError

    def has_vector(self, word: str) -> bool | None:
        """Whether the word has a static vector of its own. None if the model uses none."""
        return None

    def _tag_passes(self, texts: Iterable[str | Document], first: int) -> Iterator[Document]:
        if isinstance(texts, str):
            raise TypeError("Expected many texts. For one, call the tagger itself: tagger(text).")
        for group in passes(map(_as_document, texts), first):
            yield from self._tag(group)

    def _tag(self, documents: list[Document]) -> list[Document]:
        raise NotImplementedError


class ModelTagger(Tagger):
    def __init__(self, model: Model, min_score: float = 0.0) -> None:
        self.model = model
        self.labels = model.decoding.tagset.labels
        self._min_score = min_score

    @property
    def fingerprint(self) -> str:
        return f"{self.model.manifest['fingerprint']}:{self._min_score}"

    def has_vector(self, word: str) -> bool | None:
        tables = [f for f in self.model.word_features.values() if isinstance(f, Vectors)]
        return bool(tables[0].entries([plain_spelling(word)])[0] >= 0) if tables else None

    def entities(self, documents: Sequence[Document]) -> list[tuple[Entity, ...]]:
        found: list[Iterable[Entity]] = []
        for kind, run in groupby(documents, _kind):
            if kind == "long":
                found += map(self._entities_in_parts, run)
            else:
                found += self._entities_at_once(list(run))
        if self._min_score:
            found = [[e for e in some if (e.score or 0) >= self._min_score] for some in found]
        return list(map(tuple, found))

    def _tag(self, documents: list[Document]) -> list[Document]:
        found = zip(documents, self.entities(documents), strict=True)
        return [retagged(document, entities) for document, entities in found]

    def _entities_at_once(self, documents: list[Document]) -> list[list[Entity]]:
        model, texts = self.model, [document.text for document in documents]
        if documents[0].sentences is None:
            tokens = tokenise(texts, model.lang, model.split_hyphens)
        else:
            tokens = given_tokens(documents)
        return model.decoding.entities(model.scores(tokens), tokens, texts)

    def _entities_in_parts(self, document: Document) -> list[Entity]:
        return [
            Entity(e.start + offset, e.end + offset, e.label, e.text, e.score)
            for offset, part in parts(document)
            for e in self._entities_at_once([part])[0]
        ]


def retagged(
    document: Document, entities: tuple[Entity, ...], choice: dict[str, str | None] | None = None
) -> Document:
    """`choice` records which model the language picked. An earlier run's record no longer holds."""
    extra = {key: value for key, value in document.extra.items() if key != "onoma"}
    if choice:
        extra["onoma"] = choice
    # `dataclasses.replace` takes three times as long, which short texts feel.
    kept = (document.sentences, document.unannotated, document.unannotated_labels)
    return Document(
        document.text, entities, document.id, extra, *kept, False, document.source, document.layout
    )


def _as_document(text: str | Document) -> Document:
    if isinstance(text, str):
        return Document(text)
    if isinstance(text, Document):
        return text
    raise TypeError(f"Expected a str or a Document to tag, not {type(text).__name__}: {text!r:.60}")


def _kind(document: Document) -> str:
    if len(document.text) > CHARACTERS_A_PASS:
        return "long"
    return "raw" if document.sentences is None else "tokenised"
