"""Making pretrained tables smaller."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_ROWS_TO_ESTIMATE_FROM = 60_000


def main_directions(table: NDArray[np.float32], count: int) -> NDArray[np.float32]:
    """[width, count]. The table is not centred, so that sums of rows project as their rows do."""
    sample = table[:: max(1, len(table) // _ROWS_TO_ESTIMATE_FROM)]
    _, directions = np.linalg.eigh((sample.T @ sample).astype(np.float64))
    return directions[:, ::-1][:, :count].astype(np.float32)


def as_bytes(table: NDArray[np.float32], axis: int | None) -> NDArray[np.int8]:
    """Scale the table (or with axis=1 each row) to fill one byte a value."""
    peaks = np.maximum(np.abs(table).max(axis=axis, keepdims=True), 1e-12)
    rounded: NDArray[Any] = np.rint(table * (127 / peaks))
    return rounded.astype(np.int8)
