"""Curves, and the operations on their batches."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batches import (
    UNCOMPRESSED,
    Batch,
    Failures,
    Format,
    Points,
    PointsLike,
    PreparedPoint,
    Scalars,
    ScalarsLike,
    format_number,
)
from ._conversions import decoded, int_encoder, magnitudes, scalar_strings, signed_scalars
from ._inputs import BytesLike, ByteStrings, HasPoint, HasScalar, Strings, byte_string, strings
from ._status import raise_first_failure

# How to make a curve again, which is what its pickle holds.
Origin = tuple[Any, ...]


def native_options(
    threads: int | None, backend: str = "automatic", device: int | None = None
) -> _native.Options:
    if threads is not None and not 1 <= threads <= _native.max_threads:
        raise ValueError(f"threads must be from 1 to {_native.max_threads}, or None")
    if device is not None and device < 0:
        raise ValueError("devices are numbered from 0")
    return _native.Options(threads or 0, backend, device)


def _native_curve(origin: Origin) -> _native.Curve:
    kind, *details = origin
    if kind == "name":
        return _native.Curve.named(*details)
    if kind == "json":
        return _native.Curve.from_json(*details)
    if kind == "key":
        return _native.PublicKey.read(*details).curve()
    return _native_curve(*details).weierstrass()


def _origin_of(name_or_file: str) -> Origin:
    if "\n" in name_or_file or "-----" in name_or_file:
        raise ValueError("this is a file's text, and not a curve's name; see from_json and from_pem")
    file = re.fullmatch(r"(.*\.json)(?::(.*))?", name_or_file, re.IGNORECASE | re.DOTALL)
    if not file:
        return ("name", name_or_file)
    with open(file[1], "rb") as text:
        return ("json", text.read(_native.max_curve_file_bytes + 1), file[2] or "")


def checked_count(count: int) -> int:
    if count < 0:
        raise ValueError("the count must not be negative")
    return count


class Curve:
    """A curve, with constant-time arithmetic on whole batches.

    Curve("P-256") takes a name, "FILE.json" or "FILE.json:NAME". `threads` defaults to at most one a core, and
    `backend` to the best that the CPU has. With backend="gpu", `device` is an index into devices().

    A batch is a sequence, a two-dimensional uint8 array, an Arrow column, or the result of another call. One item
    counts as a batch of one, and pairs with every item of the other batches. Points are SEC 1 bytes, and scalars are
    big-endian bytes or ints; x25519, x448 and ristretto255 have their own little-endian strings, and the first two
    take no ints. An int may be negative. A PublicKey stands for its point, and a PrivateKey for its scalar.

    A bad item raises ItemError, a ValueError with its index. With statuses=True it disturbs no other, and the
    result's `statuses` and `ok` tell of it.
    """

    __slots__ = ("_origin", "_native", "_threads", "_backend", "_device", "_options", "_byte_order")

    def __init__(
        self,
        name: str | os.PathLike[str],
        *,
        threads: int | None = None,
        backend: str = "automatic",
        device: int | None = None,
    ) -> None:
        self._set(_origin_of(os.fspath(name)), threads, backend, device)

    def _set(
        self,
        origin: Origin,
        threads: int | None,
        backend: str,
        device: int | None,
        native: _native.Curve | None = None,
    ) -> None:
        self._origin, self._threads, self._backend, self._device = origin, threads, backend, device
        self._options = native_options(threads, backend, device)
        self._native = native or _native_curve(origin)
        self._byte_order: Literal["big", "little"] = "little" if self._native.is_little_endian() else "big"

    @staticmethod
    def _restore(
        origin: Origin,
        threads: int | None = None,
        backend: str = "automatic",
        device: int | None = None,
        native: _native.Curve | None = None,
    ) -> Curve:
        curve = Curve.__new__(Curve)
        curve._set(origin, threads, backend, device, native)
        return curve

    def __reduce__(self) -> tuple[Any, ...]:
        return Curve._restore, (self._origin, self._threads, self._backend, self._device)

    @staticmethod
    def from_json(
        text: str | bytes,
        name: str = "",
        *,
        threads: int | None = None,
        backend: str = "automatic",
        device: int | None = None,
    ) -> Curve:
        """From the text of a std-curves file: its only curve, or the one named. The curve is checked."""
        return Curve._restore(
            ("json", text.encode() if isinstance(text, str) else text, name), threads, backend, device
        )

    @staticmethod
    def names() -> list[str]:
        """The built-in curves."""
        return _native.Curve.names()

    @property
    def name(self) -> str:
        """Its own name, whichever alias it was asked for by."""
        return self._native.name()

    @property
    def field_size(self) -> int:
        """The bytes in a coordinate."""
        return self._native.field_size()

    @property
    def scalar_size(self) -> int:
        """The bytes in the order."""
        return self._native.scalar_size()

    @property
    def order(self) -> int:
        """The generator's order."""
        return int(self._native.order_in_hex(), 16)

    @property
    def generator(self) -> Points:
        """A batch of one."""
        return self.points(self._native.generator())

    def weierstrass(self) -> Curve:
        """The form that keys' points are on. It differs only for a Montgomery or Edwards curve."""
        return Curve._restore(
            ("weierstrass", self._origin),
            self._threads,
            self._backend,
            self._device,
            self._native.weierstrass(),
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Curve):
            return NotImplemented
        return self is other or self._native.same_points(other._native)

    def __hash__(self) -> int:
        return hash(self.order)

    def __repr__(self) -> str:
        return f"<Curve {self.name}>"

    def _options_with(self, threads: int | None) -> _native.Options:
        return self._options if threads is None else native_options(threads, self._backend, self._device)

    def _term(
        self,
        scalars: ScalarsLike,
        points: PointsLike | PreparedPoint,
        statuses: bool,
        keep_failed_points: bool = False,
    ) -> tuple[Scalars, Points | PreparedPoint]:
        """The two sides of k P. Outside the generator's subgroup (n - k) P is not -k P, so there the point takes the sign."""
        k, negative = magnitudes(self, scalars, statuses)
        given: Points | PreparedPoint = (
            points
            if isinstance(points, PreparedPoint)
            else self.points(points, statuses=statuses or keep_failed_points)
        )
        if not negative:
            return k, given
        p = self.points(given._point if isinstance(given, PreparedPoint) else given, statuses=True)
        # One point keeps its tables if the scalars take the signs, and sizes that do not pair are refused later.
        if (
            self._native.has_prime_group()
            or (len(p) == 1 and self.require_subgroup(p, statuses=True).ok[0])
            or (len(k) != 1 and len(p) not in (1, len(k)))
        ):
            return k._negated_at(negative, len(k)), given
        return k, p._negated_at(negative, len(k))

    def scalars(
        self, scalars: ScalarsLike, format: Format = "compressed", *, statuses: bool = False
    ) -> Scalars:
        """Decodes scalars for arithmetic. Each must be below the order, whatever its sign.

        The format is that of the points that go with them: "rfc8032" is little-endian, as libsodium has them.
        """
        return signed_scalars(self, scalars, statuses, below_order=True, format=format_number(format))

    def reduce_scalars(
        self, numbers: ScalarsLike, format: Format = "compressed", *, statuses: bool = False
    ) -> Scalars:
        """Any ints, or strings of up to 4,096 bytes in the format's byte order, modulo the order."""
        order, number = self.order, format_number(format)
        encode = int_encoder(self, number)
        failed: Failures = {}
        items = scalar_strings(self, numbers, lambda n, _: encode(n % order), number, failed)
        reduced = Scalars(self, _native.Scalars.reduce(self._native, items, number, self._options))
        return reduced._failing(failed)._checked(statuses)

    def random_scalars(self, count: int) -> Scalars:
        """Uniform and not zero, from the system's random source."""
        return Scalars(self, _native.Scalars.random(self._native, checked_count(count)))

    def hash_to_scalar(self, messages: ByteStrings | Points, dst: BytesLike) -> Scalars:
        """RFC 9497's HashToScalar. `dst` is the domain separation tag, which must not be empty."""
        return Scalars(self, _native.Scalars.hash(self._native, dst, strings(messages), self._options))

    def _may_pad_infinity(self, items: Strings) -> bool:
        """Whether these are rows of SEC 1 points, among which infinity is a row of zeros."""
        widths = (self.field_size + 1, 2 * self.field_size + 1)
        return self._byte_order == "big" and isinstance(items, np.ndarray) and items.shape[1] in widths

    def points(self, points: PointsLike, format: Format = "compressed", *, statuses: bool = False) -> Points:
        """Validates points once, for any number of calls. Either SEC 1 format reads both."""

        failed: Failures = {}

        def convert(item: Any, index: int) -> BytesLike:
            if isinstance(item, HasPoint):
                item = self.points(item, statuses=True)
            if isinstance(item, Points) and len(item) == 1:
                failed[index] = int(item.statuses[0])
                return (self.generator if failed[index] else self.points(item)).tolist(format)[0]
            return byte_string(item, index, "bytes or one point")

        batch = decoded(self, points, Points)
        if batch is None:
            items, number = strings(points, convert), format_number(format)
            padded = number <= UNCOMPRESSED and self._may_pad_infinity(items)
            batch = Points(
                self, _native.Points.decode(self._native, items, number, padded, self._options)
            )._failing(failed)
        return batch._checked(statuses)

    def hash_to_curve(self, messages: ByteStrings | Points, dst: BytesLike) -> Points:
        """RFC 9380's hash_to_curve. `dst` is the domain separation tag, which must not be empty or name another suite."""
        return Points(self, _native.Points.hash(self._native, dst, strings(messages), self._options))

    def from_uniform(self, uniform: ByteStrings, *, statuses: bool = False) -> Points:
        """On ristretto255 only: RFC 9496's map from 64 uniform bytes, such as a SHA-512 digest."""
        return Points(
            self, _native.Points.from_uniform(self._native, strings(uniform), self._options)
        )._checked(statuses)

    def _apply(self, operation: Callable[..., _native.Points], statuses: bool, *operands: Any) -> Points:
        return Points(self, operation(*(x._native for x in operands), self._options))._checked(statuses)

    def _on_points(
        self, operation: Callable[..., _native.Points], statuses: bool, *points: PointsLike
    ) -> Points:
        return self._apply(operation, statuses, *(self.points(p, statuses=statuses) for p in points))

    def add(self, p: PointsLike, q: PointsLike, *, statuses: bool = False) -> Points:
        """P + Q for each pair."""
        return self._on_points(_native.add, statuses, p, q)

    def subtract(self, p: PointsLike, q: PointsLike, *, statuses: bool = False) -> Points:
        """P - Q for each pair."""
        return self._on_points(_native.subtract, statuses, p, q)

    def negate(self, points: PointsLike, *, statuses: bool = False) -> Points:
        """-P for each point."""
        return self._on_points(_native.negate, statuses, points)

    def double(self, points: PointsLike, *, statuses: bool = False) -> Points:
        """2 P for each point."""
        return self._on_points(_native.twice, statuses, points)

    def sum(
        self, points: PointsLike, groups: Any = None, *, count: int | None = None, statuses: bool = False
    ) -> Points:
        """One point: the total. With `groups`, a public number from 0 for each point, it gives a total for each number.

        There are `count` of those, or as many as the numbers need. An empty group gives infinity, and with
        statuses=True a bad point fails only its own group.
        """
        return self.points(points, statuses=statuses).sum(groups, count=count, statuses=statuses)

    @overload
    def small_log(
        self, points: PointsLike, bound: int, *, statuses: Literal[False] = ...
    ) -> NDArray[np.int64]: ...

    @overload
    def small_log(
        self, points: PointsLike, bound: int, *, statuses: Literal[True]
    ) -> tuple[NDArray[np.int64], NDArray[np.uint8]]: ...

    def small_log(
        self, points: PointsLike, bound: int, *, statuses: bool = False
    ) -> NDArray[np.int64] | tuple[NDArray[np.int64], NDArray[np.uint8]]:
        """For each point, the v from 0 to below `bound` with v G equal to it. The time shows v: it is NOT constant.

        The bound is at most 2^48. A point with no such v raises ItemError. With statuses=True its v is -1, and the call
        gives the statuses too.
        """
        # The library refuses the bounds that are out of range.
        clamped = min(max(operator.index(bound), 0), 2**63)
        values, failures = self.points(points, statuses=statuses)._native.small_log(clamped, self._options)
        if statuses:
            return values.view(np.int64), failures
        raise_first_failure(failures)
        return values.view(np.int64)

    def require_subgroup(self, points: PointsLike, *, statuses: bool = False) -> Points:
        """Fails infinity and the points outside the generator's subgroup, as a protocol must for a peer's."""
        return self._on_points(_native.require_subgroup, statuses, points)

    def equal(self, a: PointsLike | Scalars | HasScalar, b: PointsLike | ScalarsLike) -> NDArray[np.bool_]:
        """A verdict for each pair of points, or of scalars if `a` is Scalars. A failed item equals nothing."""

        def decoded(batch: Any) -> Any:
            decode: Any = self.scalars if isinstance(a, Scalars | HasScalar) else self.points
            return decode(batch, statuses=isinstance(batch, Batch))._native

        verdicts: NDArray[np.uint8] = decoded(a).equal(decoded(b), self._options)
        return verdicts.view(np.bool_)

    def prepare(self, point: PointsLike) -> PreparedPoint:
        """For one point that is multiplied often. Its tables take 10 to 20 products' time, on first use."""
        return PreparedPoint(self.points(point))

    def multiply(
        self, scalars: ScalarsLike, points: PointsLike | PreparedPoint, *, statuses: bool = False
    ) -> Points:
        """k P for each pair. A scalar may be any number that fits scalar_size bytes."""
        k, p = self._term(scalars, points, statuses)
        operation: Any = _native.multiply_prepared if isinstance(p, PreparedPoint) else _native.multiply
        return self._apply(operation, statuses, k, p)

    def multiply_generator(self, scalars: ScalarsLike, *, statuses: bool = False) -> Points:
        """k G for each scalar."""
        return self._apply(_native.multiply_generator, statuses, signed_scalars(self, scalars, statuses))

    def multiply_add(
        self,
        a: ScalarsLike,
        p: PointsLike | PreparedPoint,
        b: ScalarsLike,
        q: PointsLike | PreparedPoint,
        *,
        statuses: bool = False,
    ) -> Points:
        """a P + b Q for each item. Either point may be prepared."""
        return self._apply(
            _native.multiply_add, statuses, *self._term(a, p, statuses), *self._term(b, q, statuses)
        )

    def sum_of_products(
        self, scalars: ScalarsLike, points: PointsLike, *, public_scalars: bool = False
    ) -> Points:
        """One point: the sum of all k P.

        With public_scalars it is about twice as fast, and its time depends on the scalars and the points.
        """
        k, p = self._term(scalars, points, False)
        if isinstance(p, PreparedPoint):
            p = p._point
        return Points(
            self, _native.sum_of_products(k._native, p._native, bool(public_scalars), self._options)
        )._checked()
