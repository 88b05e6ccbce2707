"""ECDSA on batches of plain bytes.

An argument is a sequence of byte strings, a two-dimensional uint8 array with one in each row, or one item for all.
Keys are SEC 1 points of curve.weierstrass(), and a digest has 20, 28, 32, 48 or 64 bytes.
"""

from typing import Literal, overload

from . import _native
from ._batches import Points
from ._curve import Curve
from ._hashes import hash_number
from ._inputs import ByteStrings, strings
from ._keys import PrivateKey, PublicKey, SignatureFormat, as_curve, is_raw
from ._verdicts import Keys, Valid, ValidAndStatuses, checked_private, in_place, key_strings, verdicts

__all__ = ["recover", "sign_recoverable", "verify"]


@overload
def verify(
    curve: Curve | str,
    keys: Keys,
    digests: ByteStrings,
    signatures: ByteStrings,
    *,
    low_s: bool = ...,
    signature_format: SignatureFormat = ...,
    hash: str | None = ...,
    threads: int | None = ...,
    statuses: Literal[False] = ...,
) -> Valid: ...


@overload
def verify(
    curve: Curve | str,
    keys: Keys,
    digests: ByteStrings,
    signatures: ByteStrings,
    *,
    low_s: bool = ...,
    signature_format: SignatureFormat = ...,
    hash: str | None = ...,
    threads: int | None = ...,
    statuses: Literal[True],
) -> ValidAndStatuses: ...


def verify(
    curve: Curve | str,
    keys: Keys,
    digests: ByteStrings,
    signatures: ByteStrings,
    *,
    low_s: bool = False,
    signature_format: SignatureFormat = "raw",
    hash: str | None = None,
    threads: int | None = None,
    statuses: bool = False,
) -> Valid | ValidAndStatuses:
    """Whether each signature is valid. With statuses=True it gives that, and each item's Status.

    A raw signature is r and s at fixed width. `low_s` refuses the greater of s and n - s. If `hash` names one, such as
    "sha256", the call takes messages in place of digests.
    """
    on = as_curve(curve)

    def encode(key: PublicKey) -> bytes:
        if key.scheme != "ecdsa" or key.curve.weierstrass() != on.weierstrass():
            raise ValueError(f"a key is on {key.curve.name}, not {on.name}")
        return key.to_bytes()

    given = key_strings(keys, encode, on.weierstrass(), "uncompressed")
    how = _native.checks(bool(low_s), is_raw(signature_format), None if hash is None else hash_number(hash))
    found = _native.ecdsa_verify(
        on._native,
        given,
        in_place(digests),
        in_place(signatures),
        how,
        on._options_with(threads),
    )
    return verdicts(found, statuses)


def sign_recoverable(
    key: PrivateKey, digests: ByteStrings, *, hash: str = "sha256", threads: int | None = None
) -> list[bytes]:
    """For each digest: r, the low s, and a byte from 0 to 3 that says which key signed.

    `hash` is that of RFC 6979's nonces, and the digests must have its length. The default suits Keccak-256.
    """
    options = checked_private(key).curve._options_with(threads)
    return _native.ecdsa_sign_recoverable(key._native, strings(digests), hash_number(hash), options)


def recover(
    curve: Curve | str,
    digests: ByteStrings,
    signatures: ByteStrings,
    *,
    low_s: bool = False,
    hash: str | None = None,
    threads: int | None = None,
    statuses: bool = False,
) -> Points:
    """The key under which each such signature is valid. Its last byte may also be 27 or 28, as in Ethereum.

    Almost any signature gives some key, so compare that with a trusted one. An item that gives none raises ItemError,
    or with statuses=True keeps its status in the Points. `low_s` and `hash` are as in `verify`.
    """
    on = as_curve(curve)
    how = _native.checks(bool(low_s), True, None if hash is None else hash_number(hash))
    found = _native.ecdsa_recover(
        on._native, in_place(digests), in_place(signatures), how, on._options_with(threads)
    )
    return Points(on.weierstrass(), found)._checked(statuses)
