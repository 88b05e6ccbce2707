"""How an item of a batch fails."""

import enum

import numpy as np
from numpy.typing import NDArray

from . import _native


class Status(enum.IntEnum):
    """How one item ended."""

    OK = 0
    SCALAR_OUT_OF_RANGE = 1
    MALFORMED_POINT = 2
    COORDINATE_OUT_OF_RANGE = 3
    NOT_ON_CURVE = 4
    MALFORMED_SCALAR = 5
    NO_COORDINATES = 6
    POINT_AT_INFINITY = 7
    NOT_IN_SUBGROUP = 8
    SCALAR_NOT_REDUCED = 9
    NO_INVERSE = 10
    NUMBER_TOO_LONG = 11


class ItemError(ValueError):
    """One item of a batch is bad. It has that item's `index` and `status`, and never its value."""

    def __init__(self, index: int, status: Status) -> None:
        super().__init__(index, status)
        self.index = index
        self.status = status

    def __str__(self) -> str:
        if self.status == Status.SCALAR_OUT_OF_RANGE:
            return f"index {self.index}: the scalar is out of range: it is negative, or longer than the curve's order"
        return f"index {self.index}: {_native.describe(self.status)}"


def raise_first_failure(statuses: NDArray[np.uint8]) -> None:
    if statuses.any():
        index = int(np.flatnonzero(statuses)[0])
        raise ItemError(index, Status(int(statuses[index])))
