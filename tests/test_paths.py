from itertools import count
from pathlib import Path

from onoma.paths import each, listed


def test_one_path_counts_as_a_list_of_one():
    assert [listed("ab"), listed(Path("ab")), listed(("a", "b"))] == [
        ["ab"],
        [Path("ab")],
        ["a", "b"],
    ]


def test_each_takes_only_what_is_asked_for():
    numbers = count()
    assert (next(each(next(numbers) for _ in range(9))), next(numbers)) == (0, 1)
