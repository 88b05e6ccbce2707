"""Lists, columns and data frames, turned into the fields that the command would read from them as CSV."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np

from . import _native
from ._inputs import integer_of

# Above this, a float stands for more than one whole number.
_EXACT_FLOATS = 2**53
_NULL_WORDS = {word.lower() for word in _native.null_words}


def _field(item: Any, index: int) -> bytes:
    if isinstance(item, str):
        try:
            return item.encode()
        except UnicodeEncodeError:
            pass
        # Raised out here, it does not carry the text with it.
        raise ValueError(f"index {index}: the identifier has a lone surrogate, so it is not Unicode")
    if isinstance(item, bytes | bytearray):
        return bytes(item)
    if integer_of(item) is not None:
        return b"%d" % item
    if item is None or type(item).__name__ in ("NAType", "NaTType"):
        return b""
    if isinstance(item, float):
        # pandas makes floats of a column of whole numbers that has a gap.
        if item != item:
            return b""
        if item.is_integer() and abs(item) < _EXACT_FLOATS:
            return b"%d" % item
        raise ValueError(
            f"index {index}: the identifier is a float that is not whole, or may have lost digits; read that column as str"
        )
    raise TypeError(
        f"index {index}: an identifier must be str, bytes or int, not {type(item).__name__}; "
        "write it as the other party does"
    )


def _require_exact_types(table: Any) -> None:
    types = getattr(table, "dtypes", getattr(table, "dtype", ()))
    for given in types if isinstance(types, Iterable) else [types]:
        kind = given.categories.dtype if hasattr(given, "categories") else given
        if str(kind).lower() in ("float16", "float32"):
            raise TypeError(f"a column of {kind} may have lost digits; read it as str")
        if isinstance(kind, np.dtype) and kind.kind == "S":
            raise TypeError(
                "NumPy's byte strings lose their trailing zeros; give a list of bytes, or rows of uint8"
            )


def _all_fields(identifiers: Any) -> tuple[list[bytes], int]:
    if isinstance(identifiers, str | bytes | bytearray | dict):
        raise TypeError(
            f"identifiers must be a list, a column or a data frame, not {type(identifiers).__name__}"
        )
    _require_exact_types(identifiers)
    columns = None
    if getattr(identifiers, "ndim", 1) == 2:
        if isinstance(identifiers, np.ndarray) and identifiers.dtype == np.uint8 and identifiers.shape[1] > 1:
            return list(map(bytes, identifiers)), 1
        columns = identifiers.shape[1]
        is_frame = hasattr(identifiers, "itertuples")
        identifiers = identifiers.itertuples(index=False, name=None) if is_frame else map(list, identifiers)
    fields: list[bytes] = []
    for index, item in enumerate(identifiers):
        is_row = isinstance(item, tuple | list)
        count = len(item) if is_row else 1
        if columns is None:
            columns = count
        if count != columns:
            raise ValueError(f"index {index}: the identifier has {count} fields, and the first has {columns}")
        if is_row:
            fields += [_field(value, index) for value in item]
        else:
            fields.append(_field(item, index))
    return fields, 1 if columns is None else columns


def fields_of(identifiers: Any, null: str | Iterable[str]) -> tuple[list[bytes], int]:
    """Every identifier's fields in one list, and how many each has.

    A missing value is an empty field. An identifier that has a `null` word is made all empty, which leaves it out.
    """
    fields, columns = _all_fields(identifiers)
    if words := {_field(word, 0) for word in ([null] if isinstance(null, str) else null)}:
        for place, field in enumerate(fields):
            if field.strip(b" \t") in words:
                first = place - place % columns
                fields[first : first + columns] = [b""] * columns
    return fields, columns


def warn_of_missing_values(fields: list[bytes], columns: int) -> None:
    """They would match the other party's. The warnings point at the caller's caller."""
    if words := sorted(
        {field.strip(b" \t") for field in fields if field.strip(b" \t").lower() in _NULL_WORDS}
    ):
        shown = [word.decode() for word in words[:8]]
        warnings.warn(
            f"some identifiers may stand for a missing value, which would match the other side's; null={shown} leaves those out",
            stacklevel=3,
        )
    if columns > 1 and any(any(row) and not all(row) for row in zip(*[iter(fields)] * columns, strict=True)):
        warnings.warn(
            "some identifiers have an empty column, which matches an empty one on the other side; null='' leaves those out",
            stacklevel=3,
        )
