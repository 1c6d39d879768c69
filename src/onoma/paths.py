"""Every function that takes several paths also takes one."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeVar

from onoma.files import StrPath

Item = TypeVar("Item")


def each(given: StrPath | Iterable[Item]) -> Iterator[StrPath | Item]:
    """Lazily, for a stream of documents that may not fit in memory."""
    return iter([given] if isinstance(given, str | os.PathLike) else given)


def listed(given: StrPath | Iterable[Item]) -> list[StrPath | Item]:
    return list(each(given))
