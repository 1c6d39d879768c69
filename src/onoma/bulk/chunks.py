"""Input cut into units of work. The cuts depend on the input alone, never on the workers."""

import select
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from onoma.document import Document
from onoma.errors import InputError
from onoma.formats.json_files import JsonLines
from onoma.formats.reading import Item, Paper

CHUNK_CHARACTERS = 100_000
# What a record costs besides its text, so that empty ones fill a chunk too.
_CHARACTERS_A_RECORD = 40
_LULL_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Chunk:
    """`before_lull`: no more input is waiting, so this chunk's answer should not wait either."""

    items: list[Item]
    before_lull: bool = False

    @property
    def stored(self) -> int:
        """About how many bytes of the input this is."""
        return sum(
            each.stored if isinstance(each, JsonLines) else _size(each) for each in self.items
        )

    def __str__(self) -> str:
        return f"the records from {self.items[0].source} on"


def chunks(items: Iterable[Item], lull: Callable[[], bool] | None = None) -> Iterator[Chunk]:
    group: list[Item] = []
    characters = 0
    for item in items:
        group.append(item)
        characters += _size(item)
        quiet = lull is not None and lull()
        if quiet or characters + _CHARACTERS_A_RECORD * len(group) >= CHUNK_CHARACTERS:
            yield Chunk(group, quiet)
            group, characters = [], 0
    if group:
        yield Chunk(group)


def _size(item: Item) -> int:
    if isinstance(item, Document):
        return len(item.text)
    if isinstance(item, Paper):  # Its file's size says little about its text.
        return CHUNK_CHARACTERS
    return 0 if isinstance(item, InputError) else item.size


def lull_in_standard_input() -> Callable[[], bool]:
    """A test of whether the writer has paused, perhaps to wait for our answer."""
    quiet = False

    def lull() -> bool:
        nonlocal quiet
        try:
            # Lines that were read ahead before the pause need not each wait again.
            quiet = not select.select([sys.stdin], [], [], 0 if quiet else _LULL_SECONDS)[0]
        except OSError:  # Windows, or a stream with no descriptor.
            return False
        return quiet

    return lull
