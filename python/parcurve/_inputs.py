"""What callers give as a batch, turned into what the native module takes. No message repeats a value."""

import mmap
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

BytesLike: TypeAlias = bytes | bytearray | memoryview | mmap.mmap | NDArray[np.uint8]
ByteStrings: TypeAlias = BytesLike | Iterable[BytesLike]
# A list of byte strings, or a contiguous array with one in each row.
Strings: TypeAlias = list[BytesLike] | NDArray[np.uint8]
Convert: TypeAlias = Callable[[Any, int], BytesLike]


def one_of(names: Sequence[str], name: str, what: str) -> int:
    """The name's place, in any letter case, with or without hyphens and underscores."""

    def plain(text: str) -> str:
        return text.lower().replace("-", "").replace("_", "")

    for place, known in enumerate(names):
        if isinstance(name, str) and plain(name) == plain(known):
            return place
    raise ValueError(f"{what} must be one of: {', '.join(names)}")


def byte_string(item: Any, index: int, wanted: str = "bytes") -> BytesLike:
    if isinstance(item, bytes | bytearray | mmap.mmap):
        return item
    if isinstance(item, memoryview | np.ndarray):
        row = np.asarray(item)
        if row.ndim == 1 and row.dtype == np.uint8:
            return np.ascontiguousarray(row)
    advice = "; encode text, or use bytes.fromhex" if isinstance(item, str) else ""
    raise TypeError(f"index {index}: an item must be {wanted}, not {type(item).__name__}{advice}")


def strings(batch: Any, convert: Convert = byte_string) -> Strings:
    """One item counts as a batch of one. `convert` gets each item that is not bytes, and its index."""
    if isinstance(batch, bytes | bytearray | mmap.mmap | str | Integral):
        batch = [batch]
    elif isinstance(batch, memoryview) or hasattr(batch, "__array__"):
        array = np.asarray(batch)
        if array.dtype == np.uint8 and array.ndim == 2:
            return np.ascontiguousarray(array)
        if array.dtype == np.uint8 and array.ndim == 1 and isinstance(batch, memoryview | np.ndarray):
            return [np.ascontiguousarray(array)]
        # NumPy drops the trailing zeros of its own strings.
        if array.ndim > 1 or array.dtype.kind == "S":
            raise TypeError(
                f"an array of byte strings must be uint8 with two dimensions, not {array.dtype} with {array.ndim}"
            )
        batch = np.atleast_1d(array).tolist()
    return [item if type(item) is bytes else convert(item, index) for index, item in enumerate(batch)]


def is_integer(item: Any) -> bool:
    return isinstance(item, int | np.integer) and not isinstance(item, bool)
