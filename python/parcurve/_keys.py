"""Keys, with ECDH, signatures and encryption."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._agreement import Peers, Secrets, SecretsAndStatuses, shared_secrets
from ._batches import Format, Points, Scalars
from ._conversions import int_encoder
from ._curve import Curve, checked_count, native_options
from ._hashes import hash_number
from ._inputs import BytesLike, ByteStrings, HasPoint, HasScalar, buffer_of, integer_of, one_of, strings

# In the order of the library's SignatureScheme, after the first.
_SIGNATURE_SCHEMES: tuple[SignatureScheme, ...] = ("ecdsa", "bip340", "ed25519")

SignatureFormat: TypeAlias = Literal["der", "raw"]
SignatureScheme: TypeAlias = Literal["ecdsa", "bip340", "ed25519"] | None
Rules: TypeAlias = Literal["strict", "openssl", "zip215"]
Scheme: TypeAlias = Literal["hpke", "elgamal"]


def _scheme_number(name: Scheme) -> int:
    return one_of(("hpke", "elgamal"), name, "the scheme")


def _digest(message: BytesLike, hash: str, prehashed: bool) -> BytesLike:
    return message if prehashed else _native.digest(message, hash_number(hash))


def rules_number(name: Rules) -> int:
    return one_of(("strict", "openssl", "zip215"), name, "the rules")


def is_raw(format: SignatureFormat) -> bool:
    return one_of(("der", "raw"), format, "the signature format") == 1


def _signature_options(
    hash: str,
    format: SignatureFormat,
    low_s: bool,
    scheme: SignatureScheme,
    allow_weak: bool = False,
    rules: Rules = "strict",
) -> _native.SignatureOptions:
    number = 0 if scheme is None else 1 + one_of(("ecdsa", "bip340", "ed25519"), scheme, "the scheme")
    return _native.signature_options(
        hash_number(hash), is_raw(format), bool(low_s), number, bool(allow_weak), rules_number(rules)
    )


def _encoded(text: str | BytesLike) -> BytesLike:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def as_curve(curve: Curve | str) -> Curve:
    return curve if isinstance(curve, Curve) else Curve(curve)


class PublicKey(HasPoint):
    """A point that is on the curve, finite, and in the generator's subgroup.

    PublicKey(curve, point) validates a point of curve.weierstrass(). On "ed25519" it takes RFC 8032's 32 bytes, for any
    point of the curve.
    """

    __slots__ = ("_curve",)

    def __init__(self, curve: Curve | str, point: BytesLike | Points) -> None:
        self._curve = as_curve(curve)
        if isinstance(point, Points):
            on, format = self._form_of_points()
            point = b"".join(on.points(point).tolist(format))
        self._native = _native.PublicKey.of(self._curve._native, point)

    def _form_of_points(self) -> tuple[Curve, Format]:
        if self._curve._native.has_eddsa_keys():
            return self._curve, "rfc8032"
        return self._curve.weierstrass(), "uncompressed"

    @staticmethod
    def _of(native: _native.PublicKey, curve: Curve | None = None) -> PublicKey:
        key = PublicKey.__new__(PublicKey)
        key._curve = curve or Curve._restore(("key", native.to_pem()), native=native.curve())
        key._native = native
        return key

    @staticmethod
    def from_pem(data: str | BytesLike) -> PublicKey:
        """From SubjectPublicKeyInfo or a certificate, as PEM or DER."""
        return PublicKey._of(_native.PublicKey.read(_encoded(data)))

    def to_pem(self) -> bytes:
        """SubjectPublicKeyInfo."""
        return self._native.to_pem()

    @property
    def curve(self) -> Curve:
        """The curve that it was made on."""
        return self._curve

    @property
    def point(self) -> Points:
        """A batch of one, on curve.weierstrass(), or for an Ed25519 key on its own curve."""
        on, format = self._form_of_points()
        return on.points(self._native.point(), format=format)

    def to_bytes(self) -> bytes:
        """The uncompressed point, or the string of its RFC."""
        return self._native.point()

    @property
    def scheme(self) -> SignatureScheme:
        """What it verifies by default: "ecdsa" or "ed25519", or None if it is only for key agreement."""
        return (None, *_SIGNATURE_SCHEMES)[self._native.scheme()]

    def verify(
        self,
        message: BytesLike,
        signature: BytesLike,
        hash: str = "sha256",
        *,
        prehashed: bool = False,
        signature_format: SignatureFormat = "der",
        low_s: bool = False,
        scheme: SignatureScheme = None,
        rules: Rules = "strict",
    ) -> bool:
        """Whether this is the key's signature. A wrong one gives False, and raises nothing.

        One that is good but for its format, its hash, a high s or the rules gives False too, with a warning that names
        the keyword. The keywords are those of PrivateKey.sign, `low_s` refuses a high s, and `rules` is as in
        parcurve.ed25519.
        """
        how = _signature_options(hash, signature_format, low_s, scheme, rules=rules)
        if prehashed or self._native.takes_digests(how):
            valid = self._native.verify_digest(_digest(message, hash, prehashed), signature, how)
        else:
            valid = bool(
                _native.verify_batch([self._native], [message], [signature], how, self._curve._options)[0]
            )
        if valid:
            return True
        if cause := self._native.explain_mismatch(message, bool(prehashed), signature, how):
            warnings.warn(cause, stacklevel=2)
        return False

    def encrypt(self, plaintext: BytesLike, scheme: Scheme = "hpke", *, threads: int | None = None) -> bytes:
        """What `parcurve encrypt` writes. HPKE detects any change. ElGamal does NOT."""
        return self._native.encrypt(plaintext, _scheme_number(scheme), self._curve._options_with(threads))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        if "ed25519" in (self.scheme, other.scheme):
            return self.scheme == other.scheme and self.to_bytes() == other.to_bytes()
        return bool(self.point == other.point)

    def __hash__(self) -> int:
        return hash(self._native.point())

    def __reduce__(self) -> tuple[Any, ...]:
        return PublicKey, (self._curve, self._native.point())

    def __repr__(self) -> str:
        return f"<PublicKey on {self._curve.name}>"


class PrivateKey(HasScalar):
    """A secret scalar, which is wiped when released, and its public key.

    PrivateKey(curve, scalar) takes a scalar from 1 to the order less one, a string of x25519 or x448, or on "ed25519"
    RFC 8032's seed of 32 bytes.
    """

    __slots__ = ("_public",)

    def __init__(self, curve: Curve | str, scalar: int | BytesLike | Scalars) -> None:
        curve = as_curve(curve)
        given: Any = scalar
        if curve._native.has_eddsa_keys() and buffer_of(scalar) is None:
            raise TypeError("an Ed25519 key is a seed of 32 bytes, and not a number")
        if (number := integer_of(scalar)) is not None:
            given = int_encoder(curve)(number)
        elif isinstance(scalar, Scalars):
            given = curve.scalars(scalar).encode()
        self._native = _native.PrivateKey.of(curve._native, given)
        self._public = PublicKey._of(self._native.public_key(), curve)

    @staticmethod
    def _of(native: _native.PrivateKey, curve: Curve | None = None) -> PrivateKey:
        key = PrivateKey.__new__(PrivateKey)
        key._native, key._public = native, PublicKey._of(native.public_key(), curve)
        return key

    @staticmethod
    def generate(curve: Curve | str, *, allow_weak: bool = False) -> PrivateKey:
        """From the system's random source. A weak curve, such as one of under 224 bits, needs `allow_weak`."""
        return PrivateKey.generate_batch(curve, 1, allow_weak=allow_weak)[0]

    @staticmethod
    def generate_batch(curve: Curve | str, count: int, *, allow_weak: bool = False) -> list[PrivateKey]:
        """Many at once, each several times as fast."""
        curve = as_curve(curve)
        natives = _native.PrivateKey.generate(
            curve._native, checked_count(count), bool(allow_weak), curve._options
        )
        return [PrivateKey._of(native, curve) for native in natives]

    @staticmethod
    def from_pem(data: str | BytesLike, password: str | BytesLike | None = None) -> PrivateKey:
        """From PKCS#8 or SEC 1, as PEM or DER."""
        secret = None if password is None else _encoded(password)
        return PrivateKey._of(_native.PrivateKey.read(_encoded(data), secret))

    def to_pem(self, password: str | BytesLike | None = None) -> bytes:
        """PKCS#8, encrypted if there is a password."""
        if password is None:
            return self._native.to_pem()
        return self._native.to_locked_pem(_encoded(password))

    @property
    def curve(self) -> Curve:
        """The curve that it was made on."""
        return self._public.curve

    @property
    def public_key(self) -> PublicKey:
        """The scalar times the generator."""
        return self._public

    @property
    def scalar(self) -> Scalars:
        """A batch of one. An Ed25519 key has a seed instead."""
        if self.scheme == "ed25519":
            raise ValueError("an Ed25519 key is a seed, and not a scalar; to_bytes() gives it")
        return self.curve.scalars([self._native.scalar()])

    def to_bytes(self) -> bytes:
        """What the constructor takes. Python's bytes are not wiped."""
        return bytes(self._native.scalar())

    @property
    def scheme(self) -> SignatureScheme:
        """As the public key's."""
        return self._public.scheme

    def derive(
        self,
        peer: PublicKey | Points | BytesLike,
        *,
        cofactor: bool = False,
        require_uncompressed: bool = False,
    ) -> bytes:
        """The ECDH secret. Pass it through a key-derivation function before use.

        `require_uncompressed` refuses a peer's bytes unless they are in SEC 1's uncompressed form, as TLS 1.3 must.
        """
        if isinstance(peer, PublicKey) and not require_uncompressed:
            return self._native.derive(peer._native, bool(cofactor))
        return self.derive_batch(
            [peer], cofactor=cofactor, require_uncompressed=require_uncompressed
        ).tobytes()

    @overload
    def derive_batch(
        self,
        peers: Peers,
        *,
        cofactor: bool = ...,
        require_uncompressed: bool = ...,
        threads: int | None = ...,
        statuses: Literal[False] = ...,
    ) -> Secrets: ...

    @overload
    def derive_batch(
        self,
        peers: Peers,
        *,
        cofactor: bool = ...,
        require_uncompressed: bool = ...,
        threads: int | None = ...,
        statuses: Literal[True],
    ) -> SecretsAndStatuses: ...

    def derive_batch(
        self,
        peers: Peers,
        *,
        cofactor: bool = False,
        require_uncompressed: bool = False,
        threads: int | None = None,
        statuses: bool = False,
    ) -> Secrets | SecretsAndStatuses:
        """An array with the ECDH secret of each public key or point in a row. The keywords are those of `derive`.

        With statuses=True it gives that and the statuses. A bad peer's row is then zeros, and must not be used.
        """
        return shared_secrets(
            self.curve, [self._native], peers, cofactor, require_uncompressed, threads, statuses
        )

    def sign(
        self,
        message: BytesLike,
        hash: str = "sha256",
        *,
        prehashed: bool = False,
        signature_format: SignatureFormat = "der",
        low_s: bool = False,
        scheme: SignatureScheme = None,
        allow_weak: bool = False,
    ) -> bytes:
        """A signature in the key's own scheme, or with scheme="bip340" in that. ECDSA takes the nonce of RFC 6979.

        The other keywords are ECDSA's. The format "raw" is r and then s. `low_s` gives the smaller of s and n - s, as secp256k1 always has. A key on
        SM2 or an Edwards curve needs scheme="ecdsa", and SHA-1 needs `allow_weak`.
        """
        how = _signature_options(hash, signature_format, low_s, scheme, allow_weak)
        if prehashed or self._public._native.takes_digests(how):
            return self._native.sign_digest(_digest(message, hash, prehashed), how)
        return self._native.sign_batch([message], how, self.curve._options)[0]

    def sign_batch(
        self,
        messages: ByteStrings,
        hash: str = "sha256",
        *,
        threads: int | None = None,
        signature_format: SignatureFormat = "der",
        low_s: bool = False,
        scheme: SignatureScheme = None,
        allow_weak: bool = False,
    ) -> list[bytes]:
        """The signature that `sign` gives for each message."""
        how = _signature_options(hash, signature_format, low_s, scheme, allow_weak)
        return self._native.sign_batch(strings(messages), how, self.curve._options_with(threads))

    def decrypt(self, ciphertext: BytesLike, scheme: Scheme = "hpke", *, threads: int | None = None) -> bytes:
        """Opens what PublicKey.encrypt or `parcurve encrypt` wrote in this scheme. A wrong key or damage raises ValueError."""
        return self._native.decrypt(ciphertext, _scheme_number(scheme), self.curve._options_with(threads))

    def __reduce__(self) -> tuple[Any, ...]:
        return PrivateKey, (self.curve, self.to_bytes())

    def __repr__(self) -> str:
        return f"<PrivateKey on {self.curve.name}>"


def verify_batch(
    keys: PublicKey | Iterable[PublicKey],
    messages: ByteStrings,
    signatures: ByteStrings,
    hash: str = "sha256",
    *,
    threads: int | None = None,
    signature_format: SignatureFormat = "der",
    low_s: bool = False,
    scheme: SignatureScheme = None,
    rules: Rules = "strict",
) -> NDArray[np.bool_]:
    """The verdict of PublicKey.verify on each message, under one key or each under its own of one curve."""
    listed = list(keys) if isinstance(keys, Iterable) else [keys]
    for index, key in enumerate(listed):
        if not isinstance(key, PublicKey):
            raise TypeError(f"index {index}: a key must be a PublicKey, not {type(key).__name__}")
    options = listed[0].curve._options_with(threads) if listed else native_options(threads)
    natives = [key._native for key in listed]
    how = _signature_options(hash, signature_format, low_s, scheme, rules=rules)
    verdicts = _native.verify_batch(natives, strings(messages), strings(signatures), how, options)
    return verdicts.view(np.bool_)
