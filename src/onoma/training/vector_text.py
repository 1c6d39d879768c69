"""A corpus of any size as tokens, for training word vectors and measuring them."""

from collections.abc import Iterable, Iterator
from typing import Any

from onoma.document import Document
from onoma.formats.column_layout import looks_like_columns
from onoma.formats.inputs import Inputs, input_files, is_archive
from onoma.formats.options import ReadOptions
from onoma.formats.reading import read
from onoma.formats.streams import opened
from onoma.paths import listed
from onoma.runtime.passes import parts, passes
from onoma.text.tokens import Tokens, given_tokens, tokenise


def streamed(inputs: Inputs, reading: dict[str, Any]) -> Iterator[Document]:
    """Plain text comes line by line, so that no file is held whole."""
    inputs = listed(inputs)
    for file in input_files(inputs):
        if file.path and file.path.is_file() and not is_archive(file):
            with opened(file.path, ReadOptions(**reading)) as peek:
                # Asking for lines would have the tags in a .txt file read as words.
                if looks_like_columns(peek.head()):
                    return read(inputs, **reading)
    reading = {"split": "line"} | reading
    return read(inputs, **reading)


def token_passes(
    documents: Iterable[Document], lang: str
) -> Iterator[tuple[list[Document], Tokens]]:
    pieces = (
        part
        for document in documents
        for _, part in ([(0, document)] if document.entities else parts(document))
    )
    for group in passes(pieces):
        if raw := [document for document in group if document.sentences is None]:
            yield raw, tokenise([document.text for document in raw], lang)
        if given := [document for document in group if document.sentences is not None]:
            yield given, given_tokens(given)
