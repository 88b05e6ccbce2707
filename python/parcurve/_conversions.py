"""What a caller gives as scalars or points, as a curve's batches."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from . import _native
from ._batches import (
    COMPRESSED,
    RFC8032,
    Batch,
    Failures,
    Points,
    Scalars,
    ScalarsLike,
)
from ._inputs import BytesLike, HasPoint, HasScalar, Strings, byte_string, integer_of, strings

if TYPE_CHECKING:
    from ._curve import Curve

Kind = TypeVar("Kind", Points, Scalars)


def decoded(curve: Curve, batch: Any, kind: type[Kind]) -> Kind | None:
    """The batch, if it is already decoded or is a list of decoded items or of keys."""
    key_kind, native = (HasPoint, _native.Points) if kind is Points else (HasScalar, _native.Scalars)
    keys: Any = batch if isinstance(batch, list | tuple) else [batch]
    if keys and all(isinstance(x, key_kind) for x in keys):
        natives: Any = native.of_keys(curve._native, [key._native for key in keys], curve._options)
        return kind(curve, natives)
    if isinstance(batch, list | tuple) and batch and all(type(x) is kind and len(x) == 1 for x in batch):
        batch = kind.join(batch)
    if not isinstance(batch, Batch):
        return None
    if not isinstance(batch, kind):
        raise TypeError(f"{kind.__name__} are needed here, not {type(batch).__name__}")
    if batch.curve != curve:
        raise ValueError(f"the batch is of {batch.curve.name}, and not of {curve.name}")
    return batch if batch.curve is curve else kind(curve, batch._native)


def scalar_strings(
    curve: Curve, scalars: Any, encode: Callable[[int, int], bytes], format: int, failed: Failures
) -> Strings:
    def convert(item: Any, index: int) -> BytesLike:
        if (number := integer_of(item)) is not None:
            return encode(number, index)
        if isinstance(item, HasScalar):
            item = curve.scalars(item)
        if isinstance(item, Scalars) and len(item) == 1:
            failed[index] = int(item.statuses[0])
            return np.ravel(curve.scalars(item, statuses=True)._native.array(format))
        return byte_string(item, index, "bytes, an int or one scalar")

    if isinstance(scalars, np.ndarray) and scalars.dtype == np.uint8 and scalars.ndim == 1:
        raise TypeError(
            "a uint8 array of one dimension could be one scalar or many: give array[None] or array.tolist()"
        )
    return strings(scalars, convert)


def int_encoder(curve: Curve, format: int = COMPRESSED) -> Callable[[int], bytes]:
    """Writes an int as a scalar's bytes. One that does not fit becomes a string that fails in its place."""
    size, byte_order = curve.scalar_size, curve._byte_order
    if format == RFC8032:
        size, byte_order = curve._native.point_size(format), "little"

    clamps = curve._native.clamps_scalars()

    def encode(number: int) -> bytes:
        if clamps:
            raise TypeError(
                f"a scalar of {curve.name} is a string of {size} bytes, and not an int: some of its bits are "
                f"fixed, so 1 would not be 1. To multiply by numbers, use curve{curve.name[1:]}"
            )
        try:
            return number.to_bytes(size, byte_order)
        except OverflowError:
            return b"\xff" * (size + (format != RFC8032))

    return encode


def magnitudes(
    curve: Curve, scalars: ScalarsLike, statuses: bool, below_order: bool = False, format: int = COMPRESSED
) -> tuple[Scalars, list[int]]:
    """The scalars without their signs, and where the negative ones are. Unless `below_order`, the batch may only be
    multiplied by."""
    negative: list[int] = []
    batch = decoded(curve, scalars, Scalars)
    if batch is None:
        failed: Failures = {}
        unsigned = int_encoder(curve, format)

        def encode(number: int, index: int) -> bytes:
            if number < 0:
                negative.append(index)
            return unsigned(abs(number))

        items = scalar_strings(curve, scalars, encode, format, failed)
        batch = Scalars(curve, _native.Scalars.decode(curve._native, items, format, below_order))._failing(
            failed
        )
    return batch._checked(statuses), negative


def signed_scalars(
    curve: Curve, scalars: ScalarsLike, statuses: bool, below_order: bool = False, format: int = COMPRESSED
) -> Scalars:
    batch, negative = magnitudes(curve, scalars, statuses, below_order, format)
    return batch._negated_at(negative, len(batch)) if negative else batch
