"""Lists, columns and tables, turned into the fields that the command would read from them as CSV.

What a field then means is the library's affair.
"""

import datetime
import re
import uuid
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._inputs import arrow_columns, buffer_of, integer_of, require_room_for, unwrapped


class Column(NamedTuple):
    fields: _native.Packed
    name: str = ""


def _date(day: Any) -> bytes:
    if isinstance(day, np.datetime64):
        whole = day.astype("datetime64[D]")
        if np.isnat(day) or whole == day:
            return b"" if np.isnat(day) else str(whole).encode()
    elif not isinstance(day, datetime.datetime):
        return str(day.isoformat()).encode()
    elif day.tzinfo is None and day == datetime.datetime.combine(day.date(), datetime.time()):
        return day.date().isoformat().encode()
    raise ValueError(
        "the identifier has a time of day or a time zone; write it as text, as the other party does"
    )


def field_of(item: Any) -> bytes:
    """A missing value is an empty field."""
    if isinstance(item, str):
        try:
            return item.encode()
        except UnicodeEncodeError:
            pass
        # Raised out here, it does not carry the text with it.
        raise ValueError("the identifier has a lone surrogate, so it is not Unicode")
    if item is None or item is np.ma.masked or type(item).__name__ in ("NAType", "NaTType"):
        return b""
    if isinstance(item, float):
        return _native.digits_of(item).encode()
    if (number := integer_of(item)) is not None:
        return b"%d" % number
    if (buffer := buffer_of(item)) is not None:
        return bytes(buffer)
    if isinstance(item, datetime.date | np.datetime64):
        return _date(item)
    if isinstance(item, Decimal):
        return b"" if item.is_nan() else re.sub(r"\.0+$", "", f"{item:f}").encode()
    if isinstance(item, uuid.UUID):
        return str(item).encode()
    if (value := unwrapped(item)) is not item and not str(getattr(item, "type", "")).endswith("float"):
        return field_of(value)
    raise TypeError(
        f"an identifier must be text, bytes, a whole number or a date, not {type(item).__name__}; "
        "write it as the other party does"
    )


def _packed(items: Iterable[Any]) -> _native.Packed:
    fields: list[Any] = []
    try:
        for item in items:
            fields.append(field_of(item))
    except (TypeError, ValueError) as fault:
        raise type(fault)(f"index {len(fields)}: {fault}") from None
    return _native.Packed(fields)


def _require_exact_type(column: Any) -> None:
    for level in getattr(column, "levels", ()):
        _require_exact_type(level)
    kind = getattr(column, "dtype", "float32" if getattr(column, "typecode", "") == "f" else None)
    kind = getattr(getattr(kind, "categories", None), "dtype", kind)
    if re.search(r"float(16|32)|float\[pyarrow", str(kind).lower()):
        raise TypeError(f"a column of {kind} may have lost digits; read it as str")
    if isinstance(kind, np.dtype) and kind.kind == "S":
        raise TypeError(
            "NumPy's byte strings lose their trailing zeros; give a list of bytes, or rows of uint8"
        )


def _of_pandas(series: Any) -> Column:
    name = "" if series.name is None else str(series.name)
    if str(getattr(series.dtype, "storage", "")).startswith("pyarrow") and (
        columns := arrow_columns(series.array.__arrow_array__())
    ):
        return Column(columns[0].values, name)
    _require_exact_type(series)
    return Column(_packed(series), name)


def _is_row(item: Any) -> bool:
    return isinstance(item, tuple | list) or (
        not isinstance(item, str) and isinstance(item, Sequence) and buffer_of(item) is None
    )


def _of_rows(rows: Iterable[Any]) -> list[Column]:
    columns: list[list[Any]] = []
    for index, item in enumerate(rows):
        row = item if _is_row(item) else (item,)
        if index == 0:
            columns = [[] for _ in row]
        if len(row) != len(columns) or not columns:
            raise ValueError(
                f"index {index}: the identifier has {len(row)} fields, and the first has {len(columns)}"
            )
        for column, value in zip(columns, row, strict=True):
            column.append(value)
    return [Column(_packed(column)) for column in columns or [[]]]


def columns_of(identifiers: Any) -> list[Column]:
    if (arrow := arrow_columns(identifiers)) is not None:
        return [Column(column.values, column.name) for column in arrow]
    if isinstance(identifiers, str | bytes | bytearray | memoryview | Mapping):
        raise TypeError(f"identifiers must be a list, a column or a table, not {type(identifiers).__name__}")
    is_table = getattr(identifiers, "ndim", 1) == 2
    if hasattr(identifiers, "iloc"):
        if is_table:
            return [_of_pandas(series) for _, series in identifiers.items()]
        if identifiers.dtype != object or identifiers.empty or not _is_row(identifiers.iloc[0]):
            return [_of_pandas(identifiers)]
    _require_exact_type(identifiers)
    if is_table and identifiers.dtype == np.uint8 and identifiers.shape[1] > 1:
        return [Column(_packed(None if np.any(getattr(row, "mask", False)) else row for row in identifiers))]
    if is_table:
        return [Column(_packed(identifiers[:, place])) for place in range(identifiers.shape[1])]
    require_room_for(identifiers)
    return _of_rows(identifiers)
