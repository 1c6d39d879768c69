"""spaCy's DocBin files."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import IO, Any

from onoma.document import Document, Entity, Span
from onoma.errors import InputError, Source, require_extra
from onoma.formats.faults import Origin
from onoma.formats.records import json_bytes
from onoma.formats.streams import Input
from onoma.formats.tagged import tagged_sentences
from onoma.tags.schemes import Scheme, chunks_from_tags

_OTHER_LAYERS = ("TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_KB_ID")


def read_docbin(file: Input) -> Iterator[Document]:
    """A document's number stands in for its line."""
    require_extra("spacy", "spacy")
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        docs = DocBin(store_user_data=True).from_bytes(file.stream.read()).get_docs(Vocab())
    except (ValueError, KeyError, TypeError):
        raise InputError("this is not a whole spaCy DocBin file.", Source(file.name)) from None
    for number, doc in enumerate(docs, 1):
        spans = doc.ents or doc.spans.get("sc", ())
        ours = json.loads(doc.user_data.get("onoma", "{}"))
        others = doc.cats or set(doc.spans) - (set() if doc.ents else {"sc"})
        unread = len(doc) and (others or any(map(doc.has_annotation, _OTHER_LAYERS)))
        yield Document(
            doc.text,
            tuple(Entity(s.start_char, s.end_char, s.label_, s.text) for s in spans),
            ours.get("id"),
            ours.get("extra", {}),
            _sentences(doc),
            () if spans and not doc.ents else _unannotated(doc),
            source=Origin(
                file.name, number, unread="spaCy's other annotations" if unread else None
            ),
        )


def _sentences(doc: Any) -> tuple[tuple[Span, ...], ...] | None:
    if not doc.has_annotation("SENT_START"):
        return None
    sentences = (
        tuple((token.idx, token.idx + len(token)) for token in sentence if not token.text.isspace())
        for sentence in doc.sents
    )
    return tuple(filter(None, sentences))


def _unannotated(doc: Any) -> tuple[Span, ...]:
    """spaCy tells a token outside every entity from one whose label is missing."""
    runs = (list(run) for missing, run in groupby(doc, lambda t: t.ent_iob == 0) if missing)
    return tuple((run[0].idx, run[-1].idx + len(run[-1])) for run in runs)


def write_docbin(documents: Iterable[Document], stream: IO[bytes], _: Scheme, lang: str) -> None:
    import spacy
    from spacy.tokens import DocBin

    vocabulary = spacy.blank(lang).vocab
    docs = DocBin(["ENT_IOB", "ENT_TYPE", "SENT_START"], store_user_data=True)
    for document in documents:
        text = document.text.encode(errors="replace").decode()  # spaCy refuses surrogates
        docs.add(_doc(replace(document, text=text), vocabulary, lang))
    stream.write(docs.to_bytes())


def _doc(document: Document, vocabulary: Any, lang: str) -> Any:
    from spacy.tokens import Doc

    text, end = document.text, 0
    words: list[str] = []
    spaces: list[bool] = []
    starts: list[bool] = []
    entities = []

    def fill_gap(until: int) -> None:
        """spaCy holds one space after a token; any more is a token of its own."""
        gap = text[end:until]
        if words and gap.startswith(" "):
            spaces[-1], gap = True, gap[1:]
        if gap:
            words.append(gap)
            spaces.append(False)
            starts.append(not starts)

    for tokens, tags in tagged_sentences(document, "BIO", lang):
        for number, (start, stop) in enumerate(tokens):
            fill_gap(start)
            words.append(text[start:stop])
            spaces.append(False)
            starts.append(number == 0)
            end = stop
        entities += [(tokens[a][0], tokens[b - 1][1], c) for a, b, c in chunks_from_tags(tags)]
    fill_gap(len(text))
    doc = Doc(vocabulary, words, spaces, sent_starts=starts)
    spans = [doc.char_span(*entity) for entity in entities]
    labelled = {token.i for span in spans for token in span}
    zones = (doc.char_span(*zone, alignment_mode="contract") for zone in document.unannotated)
    missing = {token.i for zone in zones for token in zone or ()} - labelled
    doc.set_ents(spans, missing=[doc[at : at + 1] for at in missing], default="outside")
    if document.id is not None or document.extra:
        doc.user_data["onoma"] = json_bytes({"id": document.id, "extra": document.extra}).decode()
    return doc
