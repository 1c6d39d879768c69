"""Everything that happens to one document: tag it, locate its mentions, look up its places."""

from collections.abc import Iterable, Iterator

from onoma.document import Document
from onoma.errors import OnomaError
from onoma.files import StrPath
from onoma.loading import load
from onoma.runtime.tagger import Tagger


class Pipeline:
    """A tagger and, with `places`, a geocoder after it.

    model: what `onoma.load` takes, or a tagger that it made. None picks by language.
    keep_spans: look up the entities that the documents already have, and load no model.
    """

    def __init__(
        self,
        model: StrPath | Tagger | None = None,
        *,
        places: bool = False,
        keep_spans: bool = False,
        gazetteer: StrPath | None = None,
        min_score: float = 0.0,
        threads: int = 1,
    ) -> None:
        if not places and (keep_spans or gazetteer is not None):
            raise OnomaError("keep_spans and gazetteer only apply to places. Add places=True.")
        self.keep_spans = keep_spans
        self.tagger: Tagger | None = None
        self.geocoder = None
        if not keep_spans:
            english = "places" if places else "en"
            self.tagger = (
                model
                if isinstance(model, Tagger)
                else load(model, threads=threads, min_score=min_score, english=english)
            )
        if places:
            from onoma.places.geocoder import Geocoder

            self.geocoder = Geocoder(gazetteer)

    def __call__(self, text: str | Document) -> Document:
        return self.tag([text])[0]

    def tag(self, texts: Iterable[str | Document]) -> list[Document]:
        """Many documents in one call, which is much faster than one call each."""
        if self.tagger is None:
            return list(self.pipe(texts))
        return [self._place(document) for document in self.tagger.tag(texts)]

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """Lazy, in input order."""
        if self.tagger is None:
            return (self._place(Document(t) if isinstance(t, str) else t) for t in texts)
        return map(self._place, self.tagger.pipe(texts))

    def fingerprints(self) -> dict[str, str | None]:
        """These differ between pipelines that could give different answers."""
        return {
            "model": self.tagger.fingerprint if self.tagger else None,
            "gazetteer": self.geocoder.fingerprint if self.geocoder else None,
        }

    def _place(self, document: Document) -> Document:
        if self.geocoder is not None or document.layout is not None:
            from onoma.formats.papers import locate_mentions

            document = locate_mentions(document)
        if self.geocoder is not None:
            document = self.geocoder(document, keep_spans=self.keep_spans)
        return document
