"""Key agreement with many peers, in whatever shape they are given."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batches import Failures, Points
from ._curve import Curve
from ._inputs import BytesLike, ByteStrings, HasPoint, HasScalar, byte_string, strings
from ._status import raise_first_failure

if TYPE_CHECKING:
    from ._keys import PrivateKey

Peers: TypeAlias = HasPoint | Points | ByteStrings | Iterable[HasPoint | Points | BytesLike]
Secrets: TypeAlias = NDArray[np.uint8]
SecretsAndStatuses: TypeAlias = tuple[Secrets, NDArray[np.uint8]]


def shared_secrets(
    curve: Curve,
    keys: list[_native.PrivateKey],
    peers: Peers,
    cofactor: bool,
    require_uncompressed: bool,
    threads: int | None,
    statuses: bool,
) -> Secrets | SecretsAndStatuses:
    form = curve.weierstrass()
    failed: Failures = {}

    def require_no_form() -> None:
        if require_uncompressed:
            raise TypeError(
                "require_uncompressed needs the peer's bytes: a key or a point no longer has a form"
            )

    def encodings(points: Points, first: int) -> list[BytesLike]:
        require_no_form()
        if points.curve != form:
            own = curve.points(points, statuses=True)
            points = Points(form, _native.in_weierstrass_form(own._native, form._options))
        failed.update((first + int(i), int(points.statuses[i])) for i in np.flatnonzero(points.statuses))
        return [point or b"" for point in points.tolist("uncompressed", statuses=True)]

    def convert(item: Any, index: int) -> BytesLike:
        if isinstance(item, Points) and len(item) == 1:
            return encodings(item, index)[0]
        if not isinstance(item, HasPoint):
            return byte_string(item, index, "bytes, a PublicKey or one point")
        require_no_form()
        if not form._native.same_points((theirs := item._native.curve()).weierstrass()):
            raise ValueError(f"index {index}: the key is on {theirs.name()}, not {curve.name}")
        return item._native.point()

    items = encodings(peers, 0) if isinstance(peers, Points) else strings(peers, convert)
    rows = _native.derive_batch(
        keys,
        items,
        form._may_pad_infinity(items),
        bool(cofactor),
        bool(require_uncompressed),
        curve._options_with(threads),
    )
    failures = rows.statuses()
    failures[list(failed)] = list(failed.values())
    if statuses:
        return rows.take_array(), failures
    raise_first_failure(failures)
    return rows.take_array()


@overload
def derive_batch(
    keys: PrivateKey | Iterable[PrivateKey],
    peers: Peers,
    *,
    cofactor: bool = ...,
    require_uncompressed: bool = ...,
    threads: int | None = ...,
    statuses: Literal[False] = ...,
) -> Secrets: ...


@overload
def derive_batch(
    keys: PrivateKey | Iterable[PrivateKey],
    peers: Peers,
    *,
    cofactor: bool = ...,
    require_uncompressed: bool = ...,
    threads: int | None = ...,
    statuses: Literal[True],
) -> SecretsAndStatuses: ...


def derive_batch(
    keys: PrivateKey | Iterable[PrivateKey],
    peers: Peers,
    *,
    cofactor: bool = False,
    require_uncompressed: bool = False,
    threads: int | None = None,
    statuses: bool = False,
) -> Secrets | SecretsAndStatuses:
    """As PrivateKey.derive_batch, with a key for each peer, as a server that makes one for each client needs.

    The keys must be on one curve.
    """
    listed = list(keys) if isinstance(keys, Iterable) else [keys]
    for index, key in enumerate(listed):
        if not isinstance(key, HasScalar):
            raise TypeError(f"index {index}: a key must be a PrivateKey, not {type(key).__name__}")
    if not listed:
        if len(strings(peers, lambda item, index: b"")) != 0:
            raise ValueError("each peer needs one key, unless a single key serves them all")
        secrets = np.zeros((0, 0), np.uint8)
        return (secrets, np.zeros(0, np.uint8)) if statuses else secrets
    natives = [key._native for key in listed]
    return shared_secrets(listed[0].curve, natives, peers, cofactor, require_uncompressed, threads, statuses)
