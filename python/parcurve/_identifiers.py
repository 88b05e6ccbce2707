"""Lists, columns and data frames, turned into the fields that the command would read from them as CSV."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ._inputs import BytesLike, Strings, is_integer

# Above this, a float stands for more than one whole number.
_EXACT_FLOATS = 2**53


def _field(item: Any, index: int) -> BytesLike:
    if isinstance(item, str):
        try:
            return item.encode()
        except UnicodeEncodeError:
            pass
        # Raised out here, it does not carry the text with it.
        raise ValueError(f"index {index}: the identifier has a lone surrogate, so it is not Unicode")
    if isinstance(item, bytes | bytearray):
        return item
    if is_integer(item):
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


def _require_no_short_floats(table: Any) -> None:
    types = getattr(table, "dtypes", getattr(table, "dtype", ()))
    for kind in types if isinstance(types, Iterable) else [types]:
        if str(kind).lower() in ("float16", "float32"):
            raise TypeError(f"a column of {kind} may have lost digits; read it as str")


def fields_of(identifiers: Any) -> tuple[Strings, int]:
    """Every identifier's fields in one list, and how many each has. A missing value is an empty field."""
    if isinstance(identifiers, str | bytes | bytearray | dict):
        raise TypeError(
            f"identifiers must be a list, a column or a data frame, not {type(identifiers).__name__}"
        )
    _require_no_short_floats(identifiers)
    columns = None
    if getattr(identifiers, "ndim", 1) == 2:
        if isinstance(identifiers, np.ndarray) and identifiers.dtype == np.uint8:
            return np.ascontiguousarray(identifiers), 1
        columns = identifiers.shape[1]
        is_frame = hasattr(identifiers, "itertuples")
        identifiers = identifiers.itertuples(index=False, name=None) if is_frame else map(list, identifiers)
    fields: list[BytesLike] = []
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
