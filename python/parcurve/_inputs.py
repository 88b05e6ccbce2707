"""What callers give as a batch, turned into what the native module takes. No message repeats a value."""

import mmap
import operator
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

BytesLike: TypeAlias = bytes | bytearray | memoryview | mmap.mmap | NDArray[np.uint8]
ByteStrings: TypeAlias = BytesLike | Iterable[BytesLike]
# A list of byte strings, a contiguous array with one in each row, or an Arrow column's.
Strings: TypeAlias = list[BytesLike] | NDArray[np.uint8] | _native.Packed
Convert: TypeAlias = Callable[[Any, int], BytesLike]

# About what one item takes as a Python object, with its copies.
_BYTES_AN_ITEM = 100


class HasScalar:
    """A private key, as the modules below its own know it."""

    __slots__ = ("_native",)
    _native: _native.PrivateKey


class HasPoint:
    """A public key, likewise."""

    __slots__ = ("_native",)
    _native: _native.PublicKey


def one_of(names: Sequence[str], name: str, what: str) -> int:
    """The name's place, in any letter case, with or without hyphens and underscores."""

    def plain(text: str) -> str:
        return text.lower().replace("-", "").replace("_", "")

    for place, known in enumerate(names):
        if isinstance(name, str) and plain(name) == plain(known):
            return place
    raise ValueError(f"{what} must be one of: {', '.join(names)}")


def unwrapped(item: Any) -> Any:
    """The Python value of an Arrow scalar, and anything else as it is."""
    return item.as_py() if hasattr(item, "as_py") else item


def _require_unmasked(array: Any) -> None:
    if isinstance(array, np.ma.MaskedArray) and np.any(array.mask):
        index = np.argwhere(np.atleast_1d(array.mask))[0][0]
        raise ValueError(f"index {index}: the array has a masked value, which is missing")


def integer_of(item: Any) -> int | None:
    """Whatever has __index__, other than a truth value, as an int."""
    if type(item) is int:
        return item
    item = unwrapped(item)
    if isinstance(item, bool | np.bool_) or not hasattr(item, "__index__"):
        return None
    _require_unmasked(item)
    try:
        return operator.index(item)
    except TypeError:
        return None


def buffer_of(item: Any) -> BytesLike | None:
    """Whatever has a buffer of single bytes in one dimension."""
    item = unwrapped(item)
    if isinstance(item, bytes | bytearray | mmap.mmap):
        return item
    # NumPy's numbers and dates offer their machine representation.
    if isinstance(item, np.generic) and not isinstance(item, np.void):
        return None
    _require_unmasked(item)
    try:
        view = memoryview(item)
    except (TypeError, ValueError):
        return None
    return view if view.ndim == 1 and view.format.lstrip("@=<>!") in ("B", "b", "c") else None


def byte_string(item: Any, index: int, wanted: str = "bytes") -> BytesLike:
    if (buffer := buffer_of(item)) is not None:
        return buffer
    advice = "; encode text, or use bytes.fromhex" if isinstance(item, str) else ""
    raise TypeError(f"index {index}: an item must be {wanted}, not {type(unwrapped(item)).__name__}{advice}")


def arrow_columns(table: Any) -> list[_native.ArrowColumn] | None:
    """The columns of whatever offers Arrow's C interfaces."""
    # pandas offers them only where pyarrow is installed, and adds its index as a column.
    if hasattr(table, "iloc"):
        return None
    # polars exports a column of Python objects as their addresses.
    if any(str(kind) == "Object" for kind in getattr(table, "dtypes", [getattr(table, "dtype", None)])):
        return None
    if hasattr(table, "__arrow_c_stream__"):
        return _native.read_arrow_stream(table.__arrow_c_stream__())
    if hasattr(table, "__arrow_c_array__"):
        return _native.read_arrow_array(*table.__arrow_c_array__())
    return None


def _from_arrow(columns: list[_native.ArrowColumn], convert: Convert) -> Strings:
    if len(columns) != 1:
        raise TypeError(f"a batch is one column, and this table has {len(columns)}")
    column = columns[0]
    if column.first_null is not None:
        raise ValueError(f"index {column.first_null}: the value is missing")
    if column.kind == "int":
        return [convert(int(digits), index) for index, digits in enumerate(column.values.tolist())]
    if column.kind != "bytes" and len(column.values) != 0:
        raise TypeError(f"an Arrow column must hold bytes or whole numbers, not {column.kind}")
    return column.values


def _has_a_column_for_each_byte(table: Any) -> bool:
    """As polars makes of an array of encodings."""
    kinds = getattr(table, "dtypes", ())
    return isinstance(kinds, list) and len(kinds) > 1 and all(str(kind) == "UInt8" for kind in kinds)


def _is_one_item(batch: Any) -> bool:
    if isinstance(batch, np.ndarray):
        return batch.dtype == np.uint8 and batch.ndim == 1
    return (
        isinstance(batch, str | HasScalar | HasPoint)
        or integer_of(batch) is not None
        or buffer_of(batch) is not None
    )


def group_numbers(groups: Any, count: int | None) -> tuple[NDArray[np.uint64] | None, int]:
    """The groups of a sum, and how many there are."""
    if groups is None:
        if count is not None:
            raise ValueError("count= is the number of groups, and needs groups=")
        return None, 1
    _require_unmasked(groups)
    require_room_for(groups)
    numbers = np.asarray(list(groups) if isinstance(groups, Iterator) else groups)
    if numbers.dtype == object:
        numbers = np.asarray(numbers.tolist())
    if numbers.ndim != 1 or (numbers.size and numbers.dtype.kind not in "iu"):
        raise TypeError("groups must be a whole number for each item; pandas.factorize makes those of names")
    needed = int(numbers.max()) + 1 if numbers.size else 0
    if count is None and needed > max(2**20, 16 * numbers.size):
        raise ValueError(
            "nearly all of these groups would be empty: number them from 0, as pandas.factorize does, or give count="
        )
    count = needed if count is None else operator.index(count)
    if (numbers.size and numbers.min() < 0) or count < needed:
        raise ValueError("a group number is negative, or not below the count of groups")
    _native.require_room(min(count, sys.maxsize), 1)
    return numbers.astype(np.uint64), count


def require_room_for(batch: Any) -> None:
    """Raises MemoryError for a lazy sequence, such as a range, whose items would not fit."""
    if isinstance(batch, Sized) and not isinstance(batch, np.ndarray):
        _native.require_room(len(batch), _BYTES_AN_ITEM)


def strings(batch: Any, convert: Convert = byte_string) -> Strings:
    """One item counts as a batch of one. `convert` gets each item that is not bytes, and its index."""
    if isinstance(batch, _native.Packed):
        return batch
    _require_unmasked(batch)
    if type(batch) is list:
        pass
    elif _is_one_item(batch):
        batch = [batch]
    elif not _has_a_column_for_each_byte(batch) and (columns := arrow_columns(batch)) is not None:
        return _from_arrow(columns, convert)
    elif isinstance(batch, memoryview) or hasattr(batch, "__array__"):
        array = np.asarray(batch)
        if array.dtype == np.uint8 and array.ndim == 2:
            return np.ascontiguousarray(array)
        # NumPy drops the trailing zeros of its own strings.
        if array.ndim > 1 or array.dtype.kind == "S":
            raise TypeError(
                f"an array of byte strings must be uint8 with two dimensions, not {array.dtype} with {array.ndim}"
            )
        batch = np.atleast_1d(array).tolist()
    elif not isinstance(batch, Iterable) and not hasattr(batch, "__getitem__"):
        batch = [batch]
    else:
        require_room_for(batch)
    return [item if type(item) is bytes else convert(item, index) for index, item in enumerate(batch)]
