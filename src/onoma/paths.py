"""Every function that takes several paths also takes one."""

import os
from collections.abc import Iterable
from typing import TypeVar

from onoma.files import StrPath

Item = TypeVar("Item")


def listed(given: StrPath | Iterable[Item]) -> list[StrPath | Item]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)
