"""What the modules ecdsa, bip340 and ed25519 share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._batches import Format, Points
from ._curve import Curve
from ._inputs import BytesLike, ByteStrings, Convert, Strings, byte_string, strings
from ._keys import PrivateKey, PublicKey

Keys: TypeAlias = PublicKey | Points | ByteStrings | Iterable[PublicKey | BytesLike]
Valid: TypeAlias = NDArray[np.bool_]
ValidAndStatuses: TypeAlias = tuple[NDArray[np.bool_], NDArray[np.uint8]]


def in_place(batch: Any, convert: Convert = byte_string) -> Strings:
    """As `strings`, but an array's rows may stay apart, as those of a slice of wider records are."""
    is_rows = type(batch) in (np.ndarray, np.memmap) and batch.dtype == np.uint8 and batch.ndim == 2
    rows: Strings = batch if is_rows and batch.strides[1] == 1 else strings(batch, convert)
    return rows


def key_strings(keys: Keys, encode: Callable[[PublicKey], bytes], curve: Curve, format: Format) -> Strings:
    """Points must be on the curve. One that has failed, or has no encoding, becomes a key that fails in its place."""
    if isinstance(keys, Points):
        points = curve.points(keys, statuses=True)
        return [point or b"" for point in points.tolist(format, statuses=True)]

    def convert(item: Any, index: int) -> BytesLike:
        return (
            encode(item) if isinstance(item, PublicKey) else byte_string(item, index, "bytes or a PublicKey")
        )

    return in_place([keys] if isinstance(keys, PublicKey) else keys, convert)


def checked_private(key: PrivateKey) -> PrivateKey:
    if not isinstance(key, PrivateKey):
        raise TypeError(f"the key must be a PrivateKey, not {type(key).__name__}")
    return key


def verdicts(found: NDArray[np.uint8], statuses: bool) -> Valid | ValidAndStatuses:
    valid: Valid = np.logical_not(found)
    return (valid, found) if statuses else valid
