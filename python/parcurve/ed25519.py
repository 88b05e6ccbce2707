"""Ed25519 (RFC 8032). PrivateKey.generate("ed25519") makes a key.

A public key has 32 bytes, a signature 64, and a message any length. An argument is a sequence of byte strings, a
two-dimensional uint8 array with one in each row, or one item for all.
"""

from typing import Literal, overload

from . import _native
from ._curve import Curve, native_options
from ._inputs import ByteStrings
from ._keys import PrivateKey, PublicKey, Rules, rules_number
from ._verdicts import Keys, Valid, ValidAndStatuses, checked_private, in_place, key_strings, verdicts

__all__ = ["public_key", "sign", "verify"]


def public_key(key: PrivateKey | PublicKey) -> bytes:
    """The 32 bytes of an Ed25519 key's public half."""
    public = key if isinstance(key, PublicKey) else checked_private(key).public_key
    if public.scheme != "ed25519":
        raise ValueError(f"a key is on {public.curve.name}, not ed25519")
    return public.to_bytes()


def sign(key: PrivateKey, messages: ByteStrings, *, threads: int | None = None) -> list[bytes]:
    """A signature for each message."""
    return checked_private(key).sign_batch(messages, scheme="ed25519", threads=threads)


@overload
def verify(
    keys: Keys,
    messages: ByteStrings,
    signatures: ByteStrings,
    *,
    rules: Rules = ...,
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
    rules: Rules = ...,
    threads: int | None = ...,
    backend: str = ...,
    statuses: Literal[True],
) -> ValidAndStatuses: ...


def verify(
    keys: Keys,
    messages: ByteStrings,
    signatures: ByteStrings,
    *,
    rules: Rules = "strict",
    threads: int | None = None,
    backend: str = "automatic",
    statuses: bool = False,
) -> Valid | ValidAndStatuses:
    """Whether each signature is valid. With statuses=True it gives that, and each item's Status.

    Libraries agree on honest signatures, and differ on crafted ones. The rules "strict" give libsodium's verdicts,
    "openssl" those of OpenSSL and Go, and "zip215" those of Zcash.
    """
    found = _native.ed25519_verify(
        key_strings(keys, public_key, Curve("ed25519"), "rfc8032"),
        in_place(messages),
        in_place(signatures),
        rules_number(rules),
        native_options(threads, backend),
    )
    return verdicts(found, statuses)
