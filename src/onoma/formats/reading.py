"""Documents from files, folders and standard input, whatever their format."""

import logging
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.formats.inputs import File, Inputs, input_files, is_archive, unpacked
from onoma.formats.json_files import JsonLines
from onoma.formats.options import DEFAULTS, ReadOptions
from onoma.formats.recognising import recognise
from onoma.formats.streams import Input, opened


class Paper(NamedTuple):
    """A PDF or XML file not yet read. `data` is its content, unless it can be opened by name."""

    source: Source
    size: int
    data: bytes | None = None

    def parse(self) -> Iterator[Document | InputError]:
        from onoma.formats import papers

        try:
            if self.data is None:
                yield papers.read_paper(self.source.file)
            else:
                yield papers.read_paper_bytes(self.data, self.source.file)
        except InputError as error:
            yield error


# The costly part of reading, left for a worker process: each has `source`, `size` and `parse`.
Unparsed = JsonLines | Paper
Item = Document | InputError | Unparsed

# Imported on use, so that a short job loads one reader.
_READERS = {
    "text": ("plain_text", "read_text"),
    "jsonl": ("json_files", "read_json_lines"),
    "json": ("json_files", "read_json"),
    "conll": ("columns", "read_columns"),
    "brat": ("brat", "read_brat"),
    "csv": ("tables", "read_table"),
    "tsv": ("tables", "read_table"),
    "parquet": ("parquet", "read_parquet"),
    "spacy": ("docbin", "read_docbin"),
    "toponyms": ("toponyms", "read_toponyms"),
}


def read(
    inputs: Inputs, *, on_error: Callable[[InputError], object] | None = None, **options: Any
) -> Iterator[Document]:
    """Yield the documents in a path, a folder, "-" or a list of them, lazily and in order.

    `options` are the fields of `ReadOptions`. A bad record or file raises `InputError`, unless
    `on_error` takes the error; reading then goes on with the next one.
    """
    return _documents(parsed(scan(inputs, **options)), on_error)


def scan(inputs: Inputs, **options: Any) -> Iterator[Item]:
    """As `read`, but errors are yielded in their place, and costly parts are left unparsed."""
    chosen = ReadOptions(**options)
    return _items(input_files(inputs), DEFAULTS if chosen == DEFAULTS else chosen)


def parsed(items: Iterable[Item]) -> Iterator[Document | InputError]:
    """Do what `scan` left undone."""
    for item in items:
        if isinstance(item, Unparsed):
            yield from item.parse()
        else:
            yield item


def _documents(
    results: Iterable[Document | InputError], on_error: Callable[[InputError], object] | None
) -> Iterator[Document]:
    for result in results:
        if not isinstance(result, InputError):
            yield result
        elif on_error:
            on_error(result)
        else:
            raise result


def _items(files: list[File], options: ReadOptions) -> Iterator[Item]:
    skipped = []
    in_folders: dict[str | None, str] = {}
    for each in files:
        if each.is_report:
            skipped.append(each.name)
            continue
        try:
            if is_archive(each):
                with unpacked(each) as members:
                    yield from _items(members, options)
                continue
            with opened(each.path, options, each.name, each.stem) as file:
                format_ = options.format or recognise(file, each.named)
                if not each.named:
                    in_folders.setdefault(format_, each.name)
                if format_ is None:
                    skipped.append(each.name)
                elif format_ == "paper":
                    yield _paper(file)
                else:
                    module, reader = _READERS[format_]
                    yield from getattr(import_module(f"onoma.formats.{module}"), reader)(file)
        except InputError as error:
            yield error
    if "text" in in_folders and in_folders.keys() & {"conll", "brat"}:
        message = "%s lies among labelled files, but was read as plain text with no entities."
        logging.getLogger("onoma").warning(message, in_folders["text"])
    if skipped:
        listed = ", ".join(skipped[:3]) + (f" and {len(skipped) - 3} more" if skipped[3:] else "")
        message = f"Skipped files of unknown format: {listed}. Name a file to read it as text."
        if len(skipped) == len(files):
            yield InputError(message)
        else:
            logging.getLogger("onoma").warning(message)


def _paper(file: Input) -> Paper:
    path = file.path
    if path and path.suffix.lower() == file.suffix and file.name == str(path) and path.is_file():
        return Paper(Source(file.name), path.stat().st_size)
    data = file.stream.read()
    return Paper(Source(file.name), len(data), data)
