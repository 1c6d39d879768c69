"""Runs of tokens, such as sentences, padded into rectangles."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from onoma.text.tokens import Ints

# Padding that costs about as much as one more call would.
_SPARE_CELLS = 128


class Batch(NamedTuple):
    """`tokens[t, i]` numbers token `t` of run `i`, and is -1 past its end.

    So `rows[batch.tokens] = padded` needs no mask, if `rows` has a spare one at its end.
    """

    tokens: Ints
    lengths: Ints


def batch_of(starts: Ints, lengths: Ints) -> Batch:
    if len(starts) == 1:  # Nothing to pad, which saves a lone sentence 2% of its time.
        return Batch(np.arange(starts[0], starts[0] + lengths[0])[:, None], lengths)
    steps = np.arange(max(lengths.tolist()))[:, None]
    return Batch(np.where(steps < lengths, starts + steps, -1), lengths)


def length_sorted(starts: Ints, lengths: Ints, most_cells: int) -> Iterator[Batch]:
    if not len(starts):
        return
    if len(starts) * max(lengths.tolist()) <= min(most_cells, _SPARE_CELLS):
        yield batch_of(starts, lengths)
        return
    order = (-lengths).argsort(kind="stable")
    starts, lengths = starts[order], lengths[order]
    done = 0
    while done < len(order):
        fitting = lengths[done : done + max(1, most_cells // lengths[done])]
        count = int((fitting[0] - fitting).cumsum().searchsorted(_SPARE_CELLS, side="right"))
        yield batch_of(starts[done : done + count], fitting[:count])
        done += count
