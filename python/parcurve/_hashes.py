"""Digests and HMACs of many messages."""

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batches import Points, Scalars
from ._curve import native_options
from ._inputs import BytesLike, ByteStrings, one_of, strings

# In the order of the library's Hash.
_HASHES = ("sha1", "sha224", "sha256", "sha384", "sha512", "sha3-224", "sha3-256", "sha3-384", "sha3-512")


def hash_number(name: str) -> int:
    return one_of(_HASHES, name, "the hash")


def sha256(
    messages: ByteStrings | Points, prefix: BytesLike = b"", *, threads: int | None = None
) -> NDArray[np.uint8]:
    """An array with the SHA-256 of `prefix` and then each message in a row. Points count as the rows of their array."""
    return _native.digest_batch(hash_number("sha256"), strings(messages), prefix, native_options(threads))


def hmac(
    keys: ByteStrings | Points | Scalars,
    messages: ByteStrings | Points,
    hash: str = "sha256",
    *,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """An array with the HMAC of each message under its key in a row. One of either pairs with all of the other."""
    return _native.hmac_batch(hash_number(hash), strings(keys), strings(messages), native_options(threads))
