"""Points and scalars as values."""

from __future__ import annotations

import hmac
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, SupportsIndex, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._inputs import BytesLike, HasPoint, HasScalar, buffer_of, group_numbers, integer_of, one_of
from ._operands import require_no_foreign_operator
from ._status import raise_first_failure

if TYPE_CHECKING:
    from ._curve import Curve

Format: TypeAlias = Literal["compressed", "uncompressed", "x", "rfc8032"]
COMPRESSED, UNCOMPRESSED, RFC8032 = 0, 1, 3
_POINTS_IN_A_BLOCK = 256
# By index, the statuses that items had before they were given in a list.
Failures: TypeAlias = dict[int, int]

Native = TypeVar("Native", _native.Points, _native.Scalars)
Self = TypeVar("Self", bound="Batch[Any]")


def format_number(name: Format) -> int:
    return one_of(("compressed", "uncompressed", "x", "rfc8032"), name, "the format")


class Batch(Generic[Native]):
    """What Points and Scalars share."""

    __slots__ = ("_curve", "_native", "_statuses", "_ok")
    # NumPy and pandas then leave `array * batch` to the batch, and do no arithmetic on its bytes.
    __array_ufunc__ = None
    __pandas_priority__ = 5000

    def __init__(self, curve: Curve, native: Native) -> None:
        self._curve = curve
        self._native: Native = native
        self._statuses: NDArray[np.uint8] | None = None
        self._ok: NDArray[np.bool_] | None = None

    @property
    def curve(self) -> Curve:
        """The curve that made it."""
        return self._curve

    @property
    def statuses(self) -> NDArray[np.uint8]:
        """Each item's Status, read-only. Only a call with statuses=True leaves any that is not OK."""
        if self._statuses is None:
            self._statuses = self._native.statuses()
            self._statuses.flags.writeable = False
        return self._statuses

    @property
    def ok(self) -> NDArray[np.bool_]:
        """Whether each item is good, so that batch[batch.ok] has those alone. It is read-only."""
        if self._ok is None:
            self._ok = np.logical_not(self.statuses)
            self._ok.flags.writeable = False
        return self._ok

    def _checked(self: Self, statuses: bool = False) -> Self:
        if not statuses and not self._native.ok():
            raise_first_failure(self.statuses)
        return self

    def _failing(self: Self, failed: Failures) -> Self:
        if not any(failed.values()):
            return self
        statuses = np.zeros(len(self), np.uint8)
        statuses[list(failed)] = list(failed.values())
        return type(self)(self._curve, self._native.with_statuses(statuses.tobytes()))

    def sum(self: Self, groups: Any = None, *, count: int | None = None, statuses: bool = False) -> Self:
        """One total, or one for each group, as in Curve.sum."""
        total = self._checked(statuses)._native.sum(*group_numbers(groups, count), self._curve._options)
        return type(self)(self._curve, total)._checked(statuses)

    def __neg__(self: Self) -> Self:
        raise NotImplementedError

    def _negated_at(self: Self, indexes: list[int], size: int) -> Self:
        """As a batch of `size` items, of which those are negated."""
        if len(indexes) == size:
            return -self
        places = np.arange(size) % len(self)
        places[indexes] += len(self)
        return self.join([self, -self])[places]

    def __len__(self) -> int:
        return len(self._native)

    def _slice(self: Self, first: int, count: int = 1) -> Self:
        return type(self)(self._curve, self._native.slice(first, count))

    def _places(self, key: Any) -> NDArray[np.int64]:
        """What a slice, a mask or a list of indexes selects, in time that follows its own size."""
        if isinstance(key, slice):
            return np.arange(*key.indices(len(self)))
        # numpy.nonzero gives its indexes in a tuple of one.
        places = np.asarray(key[0] if isinstance(key, tuple) and len(key) == 1 else key)
        if places.ndim > 1 or (isinstance(key, tuple) and len(key) != 1):
            raise IndexError("a batch has one dimension")
        if places.dtype == np.bool_ and places.shape == (len(self),):
            return np.flatnonzero(places)
        if places.size and places.dtype.kind not in "iu":
            raise IndexError(
                "an index is an integer, a slice, a list of integers or a mask of the batch's length"
            )
        if places.size and not (-len(self) <= places.min() and places.max() < len(self)):
            raise IndexError("the batch has no such item")
        return np.asarray(np.atleast_1d(places).astype(np.int64) % max(len(self), 1))

    def __getitem__(self: Self, key: SupportsIndex | slice | Iterable[int] | NDArray[Any]) -> Self:
        """One item, a slice, or what a list of indexes or a mask selects. Each is a new batch of those alone."""
        if (index := integer_of(key)) is not None:
            if not -len(self) <= index < len(self):
                raise IndexError("the batch has no such item")
            return self._slice(index % len(self))
        if isinstance(key, slice) and key.step in (None, 1):
            span = range(len(self))[key]
            return self._slice(span.start, len(span))
        return type(self)(self._curve, self._native.take(self._places(key)))

    def __iter__(self: Self) -> Iterator[Self]:
        return map(self._slice, range(len(self)))

    @classmethod
    def join(cls: type[Self], batches: Iterable[Self]) -> Self:
        """The items of at least one batch, in order."""
        parts = list(batches)
        if not parts:
            raise ValueError("there is no batch to join")
        if not all(isinstance(part, cls) for part in parts):
            raise TypeError(f"each part must be {cls.__name__}")
        return cls(parts[0]._curve, parts[0]._native.join([part._native for part in parts]))

    def _decoded(self: Self, items: Any) -> Self:
        """The items as the curve reads them, with a status for each."""
        raise NotImplementedError

    def _comparable(self: Self, other: object) -> Self | None:
        if isinstance(other, Batch):
            return other if isinstance(other, type(self)) and other._curve == self._curve else None
        if isinstance(other, np.ndarray) and other.dtype == np.uint8 and other.ndim == 1:
            other = other[None]
        try:
            # An iterator would be used up.
            return None if isinstance(other, Iterator) else self._decoded(other)
        except (TypeError, ValueError):
            return None

    def _each_equal(self, column: Any) -> Any:
        """For one item and a pandas or NumPy column, a mask. Those libraries leave their own == to the batch."""
        if len(self) != 1 or getattr(column, "ndim", 0) != 1 or not hasattr(column, "dtype"):
            return None
        if isinstance(column, np.ndarray) and column.dtype == np.uint8:
            return None
        mask = np.array([self == item for item in column], np.bool_)
        return type(column)(mask, index=column.index, name=column.name) if hasattr(column, "iloc") else mask

    def __eq__(self, other: object) -> Any:
        """Whether it has the same items as another batch, or as the bytes or ints that the curve would read.

        An item that has failed equals nothing. One item against a column gives a mask. Curve.equal compares each pair.
        """
        if (mask := self._each_equal(other)) is not None:
            return mask
        if len(self) != 1 and (joined := buffer_of(other)) is not None:
            return self._native.ok() and hmac.compare_digest(bytes(self), bytes(joined))
        batch = self._comparable(other)
        if batch is None:
            return NotImplemented
        return len(self) == len(batch) and bool(self._native.equal(batch._native, self._curve._options).all())

    def __ne__(self, other: object) -> Any:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else equal ^ True

    def __contains__(self, item: object) -> bool:
        one = self._comparable(item)
        return (
            one is not None
            and len(one) == 1
            and bool(self._native.equal(one._native, self._curve._options).any())
        )

    def __bytes__(self) -> bytes:
        raise NotImplementedError

    def encode(self) -> NDArray[np.uint8]:
        raise NotImplementedError

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        require_no_foreign_operator(self)
        if copy is False:
            raise ValueError("a batch is held decoded, so its array is always new")
        return np.asarray(self.encode(), dtype)

    def __repr__(self) -> str:
        failed = np.count_nonzero(self.statuses)
        return f"<{type(self).__name__}: {len(self)} on {self._curve.name}{f', {failed} failed' if failed else ''}>"


class Points(Batch[_native.Points]):
    """A batch of valid points, which stay decoded and never change. Curve's methods make them.

    An item, such as points[0], is a batch of one. bytes() of it is compressed SEC 1, and numpy.asarray(points)
    has one such encoding in each row.

    P + Q, P - Q, -P and k * P are Curve's add, subtract, negate and multiply. An item that has failed before keeps its
    place, and any other bad one raises ItemError.
    """

    # In a loop, the items of a block share one encoding, since a point costs ten times as much to encode alone.
    __slots__ = ("_rows", "_block", "_place")

    def __init__(self, curve: Curve, native: _native.Points) -> None:
        super().__init__(curve, native)
        self._rows: _native.Rows | None = None
        self._block: Points | None = None
        self._place = 0

    def __iter__(self) -> Iterator[Points]:
        for first in range(0, len(self), _POINTS_IN_A_BLOCK):
            block = self[first : first + _POINTS_IN_A_BLOCK]
            for place in range(len(block)):
                item = block._slice(place)
                item._block, item._place = block, place
                yield item

    def _decoded(self, items: Any) -> Points:
        return self._curve.points(items, statuses=True)

    def __add__(self, other: PointsLike) -> Points:
        return self._paired(self._curve.add, other)

    def __sub__(self, other: PointsLike) -> Points:
        return self._paired(self._curve.subtract, other)

    def __rsub__(self, other: PointsLike) -> Points:
        return -(self - other)

    def __neg__(self) -> Points:
        return self._curve.negate(self, statuses=True)

    def __mul__(self, scalars: ScalarsLike) -> Points:
        return _product(self._curve, scalars, self)

    __radd__ = __add__
    __rmul__ = __mul__

    def _paired(self, operation: Callable[..., Points], other: PointsLike) -> Points:
        points = self._curve.points(other, statuses=isinstance(other, Batch))
        return operation(self, points, statuses=not (self._native.ok() and points._native.ok()))

    def _encoded(self, format: Format, statuses: bool) -> _native.Rows:
        rows = self._native.encode(format_number(format), self._curve._options)
        if not statuses:
            raise_first_failure(rows.statuses())
        return rows

    def encode(self, format: Format = "compressed", *, statuses: bool = False) -> NDArray[np.uint8]:
        """An array with a point in each row. Infinity is a row of zeros.

        A failed item, or infinity as "x", raises ItemError. With statuses=True it keeps its place, as a row of zeros.
        """
        return self._encoded(format, statuses).take_array()

    @overload
    def tolist(self, format: Format = ..., *, statuses: Literal[False] = ...) -> list[bytes]: ...

    @overload
    def tolist(self, format: Format = ..., *, statuses: Literal[True]) -> list[bytes | None]: ...

    def tolist(
        self, format: Format = "compressed", *, statuses: bool = False
    ) -> list[bytes] | list[bytes | None]:
        """Each point as bytes. Infinity is one zero. A failed item raises ItemError, or with statuses=True is None."""
        rows = self._encoded(format, statuses)
        return [rows.item(index) or None for index in range(len(self))]

    def __bytes__(self) -> bytes:
        """The compressed points, one after another."""
        if (block := self._block) is not None:
            if block._rows is None:
                block._rows = block._native.encode(COMPRESSED, block._curve._options)
            if encoding := block._rows.item(self._place):
                return encoding
        return b"".join(self.tolist())

    def __hash__(self) -> int:
        """That of its compressed bytes, so a set of those finds it."""
        return hash(bytes(self))

    def __reduce__(self) -> tuple[Any, ...]:
        rows = self._native.encode(UNCOMPRESSED, self._curve._options)
        statuses = rows.statuses()
        raise_first_failure(statuses * self.ok)
        return Points._restore, (self._curve, rows.take_array().tobytes(), statuses.tobytes())

    @staticmethod
    def _restore(curve: Curve, rows: bytes, statuses: bytes) -> Points:
        failures = np.frombuffer(statuses, np.uint8)
        if not statuses:
            return curve.points([])
        array = np.frombuffer(rows, np.uint8).reshape(len(statuses), -1).copy()
        # A failed item's row is no point, and would fail for that.
        array[failures != 0] = curve.generator.encode("uncompressed")
        return Points(curve, curve.points(array)._native.with_statuses(statuses))


class Scalars(Batch[_native.Scalars]):
    """A batch of numbers modulo the curve's order, which never change and are wiped when released.

    +, - and * work item by item in constant time, with other Scalars or with what Curve.scalars takes. An item,
    such as scalars[0], is a batch of one, and has bytes() and int().
    """

    __slots__ = ()

    def _decoded(self, items: Any) -> Scalars:
        return self._curve.scalars(items, statuses=True)

    def _apply(self, operation: Callable[..., _native.Scalars], *operands: ScalarsLike) -> Scalars:
        curve = self._curve
        natives = ((x if isinstance(x, Scalars) else curve.scalars(x))._native for x in operands)
        return Scalars(curve, operation(*natives, curve._options))

    def __add__(self, other: ScalarsLike) -> Scalars:
        return self._apply(_native.add_scalars, self, other)

    def __sub__(self, other: ScalarsLike) -> Scalars:
        return self._apply(_native.subtract_scalars, self, other)

    def __rsub__(self, other: ScalarsLike) -> Scalars:
        return self._apply(_native.subtract_scalars, other, self)

    @overload
    def __mul__(self, other: Points | PreparedPoint | HasPoint) -> Points: ...

    @overload
    def __mul__(self, other: ScalarsLike) -> Scalars: ...

    def __mul__(self, other: Any) -> Points | Scalars:
        if isinstance(other, Points | PreparedPoint | HasPoint):
            return _product(self._curve, self, other)
        return self._apply(_native.multiply_scalars, self, other)

    def __neg__(self) -> Scalars:
        return self._apply(_native.negate_scalars, self)

    __radd__ = __add__
    __rmul__ = __mul__

    def invert(self, *, statuses: bool = False) -> Scalars:
        """Each item's inverse. Zero has none."""
        return self._apply(_native.invert, self)._checked(statuses)

    def dot(self, other: ScalarsLike) -> Scalars:
        """One scalar: the sum of the products."""
        return self._checked()._apply(_native.dot, self, self._curve.scalars(other))

    def encode(self, format: Format = "compressed", *, statuses: bool = False) -> NDArray[np.uint8]:
        """An array with a scalar in each row, which is wiped when released.

        The format is that of the points that go with them: "rfc8032" is little-endian, and the others change nothing.
        A failed item raises ItemError. With statuses=True it keeps its place, as a row of zeros.
        """
        rows = self._checked(statuses)._native.array(format_number(format))
        if statuses:
            rows[~self.ok] = 0
        return rows

    @overload
    def tolist(self, format: Format = ..., *, statuses: Literal[False] = ...) -> list[bytes]: ...

    @overload
    def tolist(self, format: Format = ..., *, statuses: Literal[True]) -> list[bytes | None]: ...

    def tolist(
        self, format: Format = "compressed", *, statuses: bool = False
    ) -> list[bytes] | list[bytes | None]:
        """Each scalar as bytes, which are not wiped. A failed item raises ItemError, or with statuses=True is None."""
        rows = self.encode(format, statuses=statuses)
        return [bytes(row) if ok else None for row, ok in zip(rows, self.ok, strict=True)]

    def __bytes__(self) -> bytes:
        return self.encode().tobytes()

    def __int__(self) -> int:
        require_no_foreign_operator(self)
        if len(self) != 1:
            raise TypeError("only a batch of one has an int")
        return int.from_bytes(bytes(self), self._curve._byte_order)

    def _sympy_(self) -> NoReturn:
        """SymPy asks this before it tries int()."""
        raise TypeError("SymPy would not work modulo the curve's order; call int() yourself first")

    def __hash__(self) -> int:
        """For one scalar, that of its int, so a set of ints finds it. It is not constant-time."""
        as_int = len(self) == 1 and not self._curve._native.clamps_scalars()
        return hash(int.from_bytes(bytes(self), self._curve._byte_order) if as_int else bytes(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Scalars._restore, (
            self._curve,
            self._native.array(COMPRESSED).tobytes(),
            self.statuses.tobytes(),
        )

    @staticmethod
    def _restore(curve: Curve, rows: bytes, statuses: bytes) -> Scalars:
        scalars = curve.scalars(np.frombuffer(rows, np.uint8).reshape(-1, curve.scalar_size))
        return Scalars(curve, scalars._native.with_statuses(statuses))


class PreparedPoint:
    """One point with tables that speed up Curve.multiply and multiply_add on it. Curve.prepare makes one."""

    __slots__ = ("_point", "_native")
    __array_ufunc__ = None
    __pandas_priority__ = 5000

    def __init__(self, point: Points) -> None:
        self._point = point
        self._native = _native.PreparedPoint(point._native)

    def __mul__(self, scalars: ScalarsLike) -> Points:
        return _product(self._point.curve, scalars, self)

    __rmul__ = __mul__

    def __reduce__(self) -> tuple[Any, ...]:
        return PreparedPoint, (self._point,)

    def __repr__(self) -> str:
        return f"<PreparedPoint on {self._point.curve.name}>"


def _product(curve: Curve, scalars: ScalarsLike, points: Points | PreparedPoint | HasPoint) -> Points:
    """The operator's k P, in which only the items that had failed before may fail."""
    k, p = curve._term(scalars, points, isinstance(scalars, Batch), keep_failed_points=True)
    had_failures = not k._native.ok() or (isinstance(p, Points) and not p._native.ok())
    return curve.multiply(k, p, statuses=had_failures)


PointLike: TypeAlias = Points | HasPoint | BytesLike
PointsLike: TypeAlias = PointLike | Iterable[PointLike]
ScalarLike: TypeAlias = Scalars | HasScalar | SupportsIndex | BytesLike
ScalarsLike: TypeAlias = ScalarLike | Iterable[ScalarLike]
