"""Files with one token a line: CoNLL, CoNLL-U and CoNLL-U Plus, WikiANN, GermEval, UNER."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice, repeat
from typing import Any

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.formats.column_blocks import Block, blocks
from onoma.formats.column_layout import SAMPLE_LINES, Layout, find_layout
from onoma.formats.faults import Fault
from onoma.formats.streams import Input
from onoma.formats.tagged import Sentence, standard_tag, tagged_document
from onoma.tags.schemes import recognise_scheme

_SAMPLE_SENTENCES = 500
_TAG_IN_MISC = re.compile(r"(?:^|\|)(?:NER?|ner|name)=([^|]+)")


def read_columns(file: Input) -> Iterator[Document]:
    return column_documents(file.lines(), file)


def column_documents(lines: Iterator[str], file: Input) -> Iterator[Document]:
    head = list(islice(lines, SAMPLE_LINES))
    options = file.options
    column = -1 if options.tag_names and not options.tag_column else options.tag_column
    layout = find_layout(head, file.name, column)
    parsed = (
        (block, *_sentence(block, layout, file))
        for block in blocks(chain(head, lines), layout, file.name)
    )
    sample = list(islice(parsed, _SAMPLE_SENTENCES))
    if sum(len(stray) - len(sentence.tags) / 2 for _, sentence, stray in sample) > 0:
        fault = next(stray[0] for _, _, stray in sample if stray)
        remedy = "Choose another --tag-column, or name numbered tags with --tag-names."
        raise InputError(f"{fault.problem} Nor are most of its column. {remedy}", fault.source)
    scheme = recognise_scheme(sentence.tags for _, sentence, _ in sample)
    build = partial(
        tagged_document,
        file=file.name,
        scheme=scheme,
        well_formed=options.well_formed,
        unread="other columns and comments" if layout.holds_more else None,
    )
    sentences: list[Sentence] = []
    faults: list[Fault] = []
    id_, marked, strays, first_stray = None, False, 0, None
    for block, sentence, stray in chain(sample, parsed):
        marked |= block.starts
        if sentences and (block.starts or not marked):
            yield build(sentences, faults=faults, id=id_)
            sentences, faults = [], []
        if not sentences:
            id_ = block.comments.get("newdoc id" if marked else "sent_id") or None
        sentences.append(sentence)
        if stray:
            faults += stray
            strays, first_stray = strays + len(stray), first_stray or stray[0]
    if sentences:
        yield build(sentences, faults=faults, id=id_)
    if strays:
        more = f" So were {strays - 1} more: onoma check lists them." if strays > 1 else ""
        logging.getLogger("onoma").warning("%s%s", first_stray, more)


def _sentence(block: Block, layout: Layout, file: Input) -> tuple[Sentence, list[Fault]]:
    lines, names = block.lines, file.options.tag_names
    words = list(map(str.strip, block.column(layout.word), repeat(" ")))
    if layout.prefix:
        words = [word.removeprefix(layout.prefix) for word in words]
    given = ["O"] * len(words) if layout.tag is None else block.column(layout.tag)
    if layout.heading:  # a spreadsheet saved this, and quoted what it thought needed it
        words, given = ([_unquoted(cell) for cell in cells] for cells in (words, given))
    if layout.misc:
        given = list(map(_tag_in_misc, given))
    if names:
        given = [names[int(t)] if t.isdecimal() and int(t) < len(names) else t for t in given]
    read: list[Any] = list(map(standard_tag, given, repeat(layout.bare_labels)))
    strays = []
    if not all(read):
        strays = [
            Fault("tag", Source(file.name, line), f"{cell!r} is not a tag.", "It was read as O.")
            for cell, tag, line in zip(given, read, lines, strict=True)
            if tag is None
        ]
        read = [tag or "O" for tag in read]
    sentence = Sentence(words, read, lines, block.comments.get("text"))
    if layout.index and not all(map(str.isdigit, block.column(0))):
        sentence = _surface_tokens(sentence, block.column(0))
    return sentence, strays


@lru_cache(maxsize=4096)
def _tag_in_misc(cell: str) -> str:
    return match[1] if (match := _TAG_IN_MISC.search(cell)) else "O"


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _surface_tokens(sentence: Sentence, indices: list[str]) -> Sentence:
    """Drop CoNLL-U's empty nodes. "zum" stays whole, since "zu dem" is not in the text."""
    rows = zip(indices, sentence.words, sentence.tags, sentence.lines, strict=True)
    tokens = (row for row in rows if "." not in row[0])
    kept = []
    for index, word, tag, line in tokens:
        first, _, last = index.partition("-")
        count = int(last) - int(first) + 1 if first.isdecimal() and last.isdecimal() else 0
        parts = [row[1:] for row in islice(tokens, max(count, 0))]
        if parts and "".join(part[0] for part in parts) == word:
            kept += parts
        else:
            kept.append((word, next((part[1] for part in parts if part[1] != "O"), tag), line))
    words, tags, lines = map(list, zip(*kept, strict=True)) if kept else sentence[:3]
    return Sentence(words, tags, lines, sentence.text)
