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
_NO_USER_DATA = b"\x80"


def read_docbin(file: Input) -> Iterator[Document]:
    """A document's number stands in for its line."""
    require_extra("spacy", "spacy")
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab
    from srsly.msgpack import Unpacker

    try:
        docs = DocBin(store_user_data=True).from_bytes(file.stream.read())
    except (ValueError, KeyError, TypeError):
        raise InputError("this is not a whole spaCy DocBin file.", Source(file.name)) from None
    # spaCy would set up a decoder for each document, which takes longer than all the rest.
    user_data = Unpacker(raw=False, use_list=False, strict_map_key=False)
    packed, docs.user_data = docs.user_data, []
    for number, (doc, data) in enumerate(zip(docs.get_docs(Vocab()), packed, strict=True), 1):
        user_data.feed(data or _NO_USER_DATA)
        ours = json.loads(user_data.unpack().get("onoma", "{}"))
        entities = doc.ents
        spans = entities or doc.spans.get("sc", ())
        others = doc.cats or set(doc.spans) - (set() if entities else {"sc"})
        unread = len(doc) and (others or any(map(doc.has_annotation, _OTHER_LAYERS)))
        text, tokens = _text_and_tokens(doc)
        edges = ((span.start_char, span.end_char, span.label_) for span in spans)
        yield Document(
            text,
            tuple(Entity(start, end, label, text[start:end]) for start, end, label in edges),
            ours.get("id"),
            ours.get("extra", {}),
            _sentences(doc, text, tokens),
            () if spans and not entities else _unannotated(doc, tokens),
            source=Origin(
                file.name, number, unread="spaCy's other annotations" if unread else None
            ),
        )


def _text_and_tokens(doc: Any) -> tuple[str, list[Span]]:
    """From arrays, since an object for each token costs ten times as much."""
    strings, rows = doc.vocab.strings, doc.to_array(["ORTH", "SPACY", "IDX", "LENGTH"]).tolist()
    text = "".join([strings[word] + " " * space for word, space, _, _ in rows])
    return text, [(start, start + length) for _, _, start, length in rows]


def _sentences(doc: Any, text: str, tokens: list[Span]) -> tuple[tuple[Span, ...], ...] | None:
    if not doc.has_annotation("SENT_START"):
        return None
    sentences = (
        tuple([(a, b) for a, b in tokens[sentence.start : sentence.end] if not text[a:b].isspace()])
        for sentence in doc.sents
    )
    return tuple(filter(None, sentences))


def _unannotated(doc: Any, tokens: list[Span]) -> tuple[Span, ...]:
    """spaCy tells a token outside every entity from one whose label is missing."""
    zones, at = [], 0
    for is_labelled, run in groupby(doc.to_array("ENT_IOB").tolist(), bool):
        first, at = at, at + len(list(run))
        if not is_labelled:
            zones.append((tokens[first][0], tokens[at - 1][1]))
    return tuple(zones)


def write_docbin(documents: Iterable[Document], stream: IO[bytes], _: Scheme, lang: str) -> None:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab
    from srsly.msgpack import Packer

    vocabulary = Vocab()
    docs = DocBin(["ENT_IOB", "ENT_TYPE", "SENT_START"])
    # One encoder for all, as in reading.
    pack = Packer(use_bin_type=True).pack
    for document in documents:
        text = document.text.encode(errors="replace").decode()  # spaCy refuses surrogates
        docs.add(_doc(replace(document, text=text), vocabulary, lang))
        ours = json_bytes({"id": document.id, "extra": document.extra}).decode()
        has_fields = document.id is not None or document.extra
        docs.user_data.append(pack({"onoma": ours} if has_fields else {}))
    docs.store_user_data = True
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
    labelled = {at for span in spans for at in range(span.start, span.end)}
    zones = (doc.char_span(*zone, alignment_mode="contract") for zone in document.unannotated)
    missing = {token.i for zone in zones for token in zone or ()} - labelled
    doc.set_ents(spans, missing=[doc[at : at + 1] for at in missing], default="outside")
    return doc
