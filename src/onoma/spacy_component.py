"""`nlp.add_pipe("onoma")`. spaCy imports this module through an entry point."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

from onoma.document import Document
from onoma.text.patterns import LANGUAGES


@Language.factory(
    "onoma",
    assigns=["doc.ents", "doc.spans"],
    default_config={"model": None, "places": False, "min_score": 0.0, "overwrite": False},
)
def make_component(
    nlp: Language, name: str, model: str | None, places: bool, min_score: float, overwrite: bool
) -> "OnomaComponent":
    if model is None and nlp.lang in LANGUAGES:
        model = "places" if places and nlp.lang == "en" else nlp.lang
    return OnomaComponent(name, model, places, min_score, overwrite)


class OnomaComponent:
    """Sets `doc.spans[name]`, and `doc.ents` where earlier components left room."""

    def __init__(
        self, name: str, model: str | None, places: bool, min_score: float, overwrite: bool
    ) -> None:
        # Late, because spaCy imports this module for every pipeline, with or without Onoma.
        from onoma.pipeline import Pipeline

        self._settings = (name, model, places, min_score, overwrite)
        self._name, self._overwrite = name, overwrite
        self._pipeline = Pipeline(model, places=places, min_score=min_score)
        for extension in ("onoma_score", "onoma_place"):
            Span.set_extension(extension, default=None, force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """A model cannot be pickled, so each of spaCy's processes loads its own."""
        return type(self), self._settings

    def __call__(self, doc: Doc) -> Doc:
        return self._annotate(doc, self._pipeline(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            yield from map(self._annotate, batch, self._pipeline.tag([doc.text for doc in batch]))

    def _annotate(self, doc: Doc, tagged: Document) -> Doc:
        from onoma.formats.records import entity_record

        spans = []
        for entity in tagged.entities:
            span = doc.char_span(entity.start, entity.end, entity.label, alignment_mode="expand")
            span._.onoma_score = entity.score
            if entity.place:
                span._.onoma_place = entity_record(entity)["place"]
            spans.append(span)
        doc.spans[self._name] = spans
        kept = () if self._overwrite else doc.ents
        taken = {token.i for span in kept for token in span}
        free = [span for span in spans if taken.isdisjoint(range(span.start, span.end))]
        doc.ents = [*kept, *filter_spans(free)]
        return doc
