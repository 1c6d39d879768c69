"""Plain text: a document for each file, paragraph or line."""

from collections.abc import Iterator
from itertools import groupby

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.formats.streams import Input


def read_text(file: Input) -> Iterator[Document]:
    if file.options.split == "file":
        yield Document(_checked(file.text(), file), id=file.stem, source=Source(file.name))
    elif file.options.split == "line":
        # Empty lines count too, so that line N of the output is about line N of the input.
        for number, line in enumerate(file.lines(), 1):
            yield _part(line, file, number)
    else:
        for blank, group in groupby(enumerate(file.lines(), 1), lambda pair: pair[1].isspace()):
            if not blank:
                numbers, lines = zip(*group, strict=True)
                yield _part("".join(lines), file, numbers[0])


def _part(text: str, file: Input, line: int) -> Document:
    id_ = f"{file.stem}:{line}" if file.stem else line
    return Document(_checked(text.rstrip("\r\n"), file), id=id_, source=Source(file.name, line))


def _checked(text: str, file: Input) -> str:
    if "\0" in text and text.count("\0") > len(text) / 10:
        raise InputError(
            "this is full of NUL bytes, so it is not text, or it needs --encoding utf-16-le.",
            Source(file.name),
        )
    return text
