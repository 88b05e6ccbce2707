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
    SMALL_ORDER_KEY = 12
    NONCANONICAL_KEY = 13
    NO_SMALL_LOG = 14
    NOT_UNCOMPRESSED = 15
    # In a verdict on a signature, those above are faults of the key, and these are the others.
    BAD_SIGNATURE = 100
    MALFORMED_SIGNATURE = 101
    SIGNATURE_OUT_OF_RANGE = 102
    HIGH_S = 103
    MALFORMED_DIGEST = 104
    BAD_RECOVERY_NUMBER = 105
    R_NOT_ON_CURVE = 106
    SMALL_ORDER_R = 107
    NONCANONICAL_R = 108

    @property
    def cause(self) -> str:
        """A few words on it."""
        return _native.describe(self)


class ItemError(ValueError):
    """One item of a batch is bad. It has that item's `index` and `status`, and never its value."""

    def __init__(self, index: int, status: Status) -> None:
        super().__init__(index, status)
        self.index = index
        self.status = status

    def __str__(self) -> str:
        return f"index {self.index}: {Status(self.status).cause}"


def raise_first_failure(statuses: NDArray[np.uint8]) -> None:
    if statuses.any():
        index = int(np.flatnonzero(statuses)[0])
        raise ItemError(index, Status(int(statuses[index])))
