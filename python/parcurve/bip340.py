"""The Schnorr signatures of BIP-340, on secp256k1.

A public key is an x of 32 bytes, a signature has 64, and a message has any length. An argument is a sequence of byte
strings, a two-dimensional uint8 array with one in each row, or one item for all.
"""

from typing import Literal, overload

from . import _native
from ._curve import Curve, native_options
from ._inputs import ByteStrings, strings
from ._keys import PrivateKey, PublicKey
from ._verdicts import Keys, Valid, ValidAndStatuses, checked_private, in_place, key_strings, verdicts

__all__ = ["public_key", "sign", "verify"]


def public_key(key: PrivateKey | PublicKey) -> bytes:
    """The 32 bytes that stand for a key on secp256k1."""
    return _native.bip340_public_key(
        (key if isinstance(key, PublicKey) else checked_private(key).public_key)._native
    )


def sign(
    key: PrivateKey,
    messages: ByteStrings,
    *,
    auxiliary: ByteStrings | None = None,
    threads: int | None = None,
) -> list[bytes]:
    """A signature for each message.

    Fresh random bytes go into each nonce, unless `auxiliary` has 32 for each message or for all. Any are safe, even
    zeros, and the same ones give the same signature.
    """
    if auxiliary is None:
        return checked_private(key).sign_batch(messages, scheme="bip340", threads=threads)
    options = checked_private(key).curve._options_with(threads)
    return _native.bip340_sign_with(key._native, strings(messages), strings(auxiliary), options)


@overload
def verify(
    keys: Keys,
    messages: ByteStrings,
    signatures: ByteStrings,
    *,
    threads: int | None = ...,
    backend: str = ...,
    statuses: Literal[False] = ...,
) -> Valid: ...


@overload
def verify(
    keys: Keys,
    messages: ByteStrings,
    signatures: ByteStrings,
    *,
    threads: int | None = ...,
    backend: str = ...,
    statuses: Literal[True],
) -> ValidAndStatuses: ...


def verify(
    keys: Keys,
    messages: ByteStrings,
    signatures: ByteStrings,
    *,
    threads: int | None = None,
    backend: str = "automatic",
    statuses: bool = False,
) -> Valid | ValidAndStatuses:
    """Whether each signature is valid. With statuses=True it gives that, and each item's Status."""
    found = _native.bip340_verify(
        key_strings(keys, public_key, Curve("secp256k1"), "x"),
        in_place(messages),
        in_place(signatures),
        native_options(threads, backend),
    )
    return verdicts(found, statuses)
