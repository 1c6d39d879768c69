"""Documents as one token a line."""

from collections.abc import Iterable
from typing import IO

from onoma.document import Document
from onoma.formats.column_layout import BREAKS, DOCUMENT_START
from onoma.formats.tagged import tagged_sentences
from onoma.tags.schemes import Scheme


def write_conll(
    documents: Iterable[Document], stream: IO[bytes], scheme: Scheme, lang: str
) -> None:
    """A token and a tag. -DOCSTART- is used from the first document of several sentences on."""
    marked = False
    for document in documents:
        sentences = list(tagged_sentences(document, scheme, lang))
        marked |= len(sentences) > 1
        text = document.text.translate(BREAKS)
        lines = [f"{DOCUMENT_START}\tO\n\n"] if marked and sentences else []
        for tokens, tags in sentences:
            lines += [
                f"{text[start:end]}\t{tag}\n"
                for (start, end), tag in zip(tokens, _one_word(tags), strict=True)
            ]
            lines.append("\n")
        stream.write("".join(lines).encode(errors="replace"))


def write_conllu(
    documents: Iterable[Document], stream: IO[bytes], scheme: Scheme, lang: str
) -> None:
    """CoNLL-U, with the tag as NER= in the last column."""
    _write(documents, stream, scheme, lang, "_\t" * 7 + "NER=")


def write_conllup(
    documents: Iterable[Document], stream: IO[bytes], scheme: Scheme, lang: str
) -> None:
    stream.write(b"# global.columns = ID FORM CONLL:NER\n")
    _write(documents, stream, scheme, lang, "")


def _write(
    documents: Iterable[Document], stream: IO[bytes], scheme: Scheme, lang: str, before_tag: str
) -> None:
    for count, document in enumerate(documents, 1):
        text = document.text.translate(BREAKS)
        lines = []
        for number, (tokens, tags) in enumerate(tagged_sentences(document, scheme, lang), 1):
            if number == 1:
                id_ = "" if document.id is None else f" id = {document.id}".translate(BREAKS)
                lines.append(f"# newdoc{id_}\n")
            lines.append(f"# sent_id = {count}-{number}\n")
            lines.append(f"# text = {text[tokens[0][0] : tokens[-1][1]]}\n")
            for index, ((start, end), tag) in enumerate(
                zip(tokens, _one_word(tags), strict=True), 1
            ):
                glued = before_tag and index < len(tokens) and tokens[index][0] == end
                misc = "|SpaceAfter=No" if glued else ""
                lines.append(f"{index}\t{text[start:end]}\t{before_tag}{tag}{misc}\n")
            lines.append("\n")
        stream.write("".join(lines).encode(errors="replace"))


def _one_word(tags: list[str]) -> list[str]:
    return [tag if tag == "O" else "_".join(tag.split()) for tag in tags]
