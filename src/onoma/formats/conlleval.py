"""conlleval's input: a token a line, with the gold tag and the predicted one at its end."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from onoma.errors import InputError, Source
from onoma.files import StrPath
from onoma.formats.column_blocks import Block, blocks
from onoma.formats.column_layout import SAMPLE_LINES, find_layout
from onoma.formats.inputs import input_files
from onoma.formats.options import ReadOptions
from onoma.formats.streams import opened
from onoma.formats.tagged import standard_tag

_SENTENCE_ENDS = ("-X- ", "-X-\t")


def read_conlleval(
    path: StrPath, encoding: str = "utf-8"
) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """Each sentence's words, gold tags and predicted tags."""
    for each in input_files(path):
        with opened(each.path, ReadOptions(encoding=encoding)) as file:
            lines = file.lines()
            head = list(islice(lines, SAMPLE_LINES))
            layout = find_layout(head, file.name, -1)
            spell = partial(standard_tag, bare_labels=layout.bare_labels)
            standard: set[str] = set()
            for block in blocks(chain(head, lines), layout, file.name, _SENTENCE_ENDS):
                gold, predicted = block.column(-2), block.column(-1)
                if not standard.issuperset(gold if gold == predicted else gold + predicted):
                    gold, predicted = (_tags(block, at, spell, file.name) for at in (-2, -1))
                    standard.update(tag for tag in gold + predicted if spell(tag) == tag)
                yield block.column(layout.word), gold, predicted


def _tags(block: Block, column: int, spell: Callable[[str], str | None], file: str) -> list[str]:
    tags: list[Any] = list(map(spell, block.column(column)))
    if block.width < 3 or not all(tags):
        at = 0 if block.width < 3 else tags.index(None)
        row = " ".join(block.cells[at * block.width : (at + 1) * block.width])
        raise InputError(
            f"expected a token, its gold tag and its predicted tag, not {row!r:.80}. "
            "For a gold file, give -m or --predictions.",
            Source(file, block.lines[at]),
        )
    return tags
