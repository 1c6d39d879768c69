"""Files with one token a line: CoNLL, CoNLL-U and CoNLL-U Plus, WikiANN, GermEval, UNER."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.files import StrPath
from onoma.formats.column_layout import DOCUMENT_START, Layout, find_layout, split_row
from onoma.formats.faults import Fault
from onoma.formats.inputs import input_files
from onoma.formats.options import ReadOptions
from onoma.formats.streams import Input, opened
from onoma.formats.tagged import Sentence, standard_tag, tagged_document
from onoma.tags.schemes import recognise_scheme

_SAMPLE_LINES = 5000
_SAMPLE_SENTENCES = 500
_COMMENT = re.compile(r"#\s*(newdoc(?: id)?|sent_id|text)\s*(?:= ?(.*))?")
_TAG_IN_MISC = re.compile(r"(?:^|\|)(?:NER?|ner|name)=([^|]+)")


@dataclass(slots=True)
class _Block:
    """A sentence's rows and comments. `starts` is set if a document begins with it."""

    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    starts: bool = False


class Compared(NamedTuple):
    """conlleval's input: each sentence's words, gold tags and predicted tags."""

    words: list[list[str]]
    gold: list[list[str]]
    predicted: list[list[str]]


def read_columns(file: Input) -> Iterator[Document]:
    return column_documents(file.lines(), file)


def column_documents(lines: Iterator[str], file: Input) -> Iterator[Document]:
    head = list(islice(lines, _SAMPLE_LINES))
    options = file.options
    column = options.tag_column or (-1 if options.tag_names else options.tag_column)
    layout = find_layout(head, file.name, column)
    parsed = (
        (block, *_sentence(block, layout, file))
        for block in _blocks(chain(head, lines), layout, file.name)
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


def read_conlleval(path: StrPath, encoding: str = "utf-8") -> Compared:
    """Read a file whose last two columns are the gold tag and the predicted one."""
    compared = Compared([], [], [])
    for each in input_files(path):
        with opened(each.path, ReadOptions(encoding=encoding)) as file:
            # conlleval takes -X- as the end of a sentence.
            lines = ["" if line.startswith(("-X- ", "-X-\t")) else line for line in file.lines()]
        layout = find_layout(lines[:_SAMPLE_LINES], file.name, -1)
        for block in _blocks(lines, layout, file.name):
            compared.words.append([row[layout.word] for row in block.rows])
            for tags, at in ((compared.gold, -2), (compared.predicted, -1)):
                tags.append([])
                for row, line in zip(block.rows, block.lines, strict=True):
                    if len(row) < 3 or not (tag := standard_tag(row[at], layout.bare_labels)):
                        raise InputError(
                            "expected a token, its gold tag and its predicted tag, not "
                            f"{' '.join(row)!r:.80}. "
                            "For a gold file, give -m or --predictions.",
                            Source(file.name, line),
                        )
                    tags[-1].append(tag)
    return compared


def _blocks(lines: Iterable[str], layout: Layout, file: str) -> Iterator[_Block]:
    block, tabs, width, sentence = _Block(), layout.tabs, layout.width, ""
    for number, line in islice(enumerate(lines, 1), layout.heading, None):
        row = split_row(line, tabs)
        if line[:1] in "#-\ufeff" or len(row) != width or line.isspace():
            line = line.removeprefix("\ufeff")
            row, starts = split_row(line, tabs), line.startswith(DOCUMENT_START)
            if starts or not line.strip():
                if block.rows and (starts or layout.sentence is None):
                    yield block
                    block = _Block()
                block.starts |= starts
                continue
            if line[0] == "#" and _is_comment(row, layout, block):
                if match := _COMMENT.fullmatch(line.rstrip("\r\n")):
                    block.comments[match[1]] = match[2] or ""
                    block.starts |= match[1].startswith("newdoc")
                continue
            if len(row) != width:
                raise InputError(
                    f"{line.strip()!r:.80} has {len(row)} column{'s' * (len(row) > 1)}, but the "
                    f"other lines have {width}, divided by {'tabs' if tabs else 'spaces'}. "
                    "Give each token a line with all its columns.",
                    Source(file, number),
                )
        # A table's rows name their sentence, on each row or on its first.
        if layout.sentence is not None and row[layout.sentence] not in ("", sentence):
            sentence = row[layout.sentence]
            if block.rows:
                yield block
                block = _Block()
        block.rows.append(row)
        block.lines.append(number)
    if block.rows:
        yield block


def _is_comment(row: list[str], layout: Layout, block: _Block) -> bool:
    """`#` and hashtags are tokens too, but then they have a tag."""
    if layout.index:
        return True
    if len(row) != layout.width:
        return not block.rows
    if layout.tag is None:
        return row[0].startswith("# ")
    tag = standard_tag(row[layout.tag], layout.bare_labels)
    return not block.rows and (tag is None or row[2:3] == ["="])


def _sentence(block: _Block, layout: Layout, file: Input) -> tuple[Sentence, list[Fault]]:
    rows, lines, names = block.rows, block.lines, file.options.tag_names
    words = [row[layout.word].strip(" ").removeprefix(layout.prefix) for row in rows]
    given = ["O" if layout.tag is None else row[layout.tag] for row in rows]
    if layout.heading:  # a spreadsheet saved this, and quoted what it thought needed it
        words, given = ([_unquoted(cell) for cell in cells] for cells in (words, given))
    if layout.misc:
        given = [match[1] if (match := _TAG_IN_MISC.search(cell)) else "O" for cell in given]
    if names:
        given = [names[int(t)] if t.isdecimal() and int(t) < len(names) else t for t in given]
    read = [standard_tag(tag, layout.bare_labels) for tag in given]
    strays = [
        Fault("tag", Source(file.name, line), f"{cell!r} is not a tag.", "It was read as O.")
        for cell, tag, line in (zip(given, read, lines, strict=True) if None in read else ())
        if tag is None
    ]
    sentence = Sentence(words, [tag or "O" for tag in read], lines, block.comments.get("text"))
    if layout.index and not all(row[0].isdigit() for row in rows):
        sentence = _surface_tokens(sentence, [row[0] for row in rows])
    return sentence, strays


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
