"""Private set intersection by ECDH, for two parties who follow the steps.

A, who is to learn the answer, and B each make a key on the same curve:

>>> from parcurve import PrivateKey, psi
>>> a, b = PrivateKey.generate("P-256"), PrivateKey.generate("P-256")
>>> query = psi.mask(a, ["ann", "bo", "cy"])  # A sends this to B,
>>> mine, theirs = psi.remask(b, query), psi.mask(b, ["cy", "di"], shuffle=True)  # and B these to A.
>>> psi.match(a, ["ann", "bo", "cy"], mine, theirs).tolist()
[2]

Identifiers are a list or a pandas column of str, bytes or whole numbers. A data frame, or a list of tuples, makes
identifiers of several columns. None and NaN are empty, and an identifier that is all empty matches nothing.

Messages are bytes in the formats of `parcurve psi`, so either party can use the command. A wrong or damaged
message raises ValueError, and never gives an empty result.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._curve import Curve, native_options
from ._identifiers import fields_of, warn_of_missing_values
from ._inputs import BytesLike
from ._keys import PrivateKey

__all__ = ["MessageInfo", "count", "index", "inspect", "mask", "match", "remask"]


def _parts(key: PrivateKey, threads: int | None) -> tuple[_native.PrivateKey, _native.Options]:
    if not isinstance(key, PrivateKey):
        raise TypeError(f"the key must be a PrivateKey, not {type(key).__name__}")
    return key._native, key.curve._options_with(threads)


def mask(
    key: PrivateKey,
    identifiers: Iterable[Any],
    *,
    shuffle: bool = False,
    trim: bool = False,
    lower_case: bool = False,
    nfc: bool = False,
    null: str | Iterable[str] = (),
    threads: int | None = None,
) -> bytes:
    """Hides identifiers under a key that is made for this run.

    The party that does not match should `shuffle`. Both must choose `trim`, `lower_case` and `nfc` alike.
    An identifier that has one of the `null` words in a field is left out.
    """
    native, options = _parts(key, threads)
    fields, columns = fields_of(identifiers, null)
    warn_of_missing_values(fields, columns)
    how = _native.MaskOptions(bool(shuffle), bool(trim), bool(lower_case), bool(nfc), columns)
    return _native.psi_mask(native, fields, how, options)


def index(
    key: PrivateKey,
    identifiers: Iterable[Any],
    *,
    trim: bool = False,
    lower_case: bool = False,
    nfc: bool = False,
    null: str | Iterable[str] = (),
    threads: int | None = None,
) -> bytes:
    """Hides identifiers in a `theirs` for any number of queries, whose time does not depend on its size.

    Keep the key, to remask each query with. Anyone who has the index, and whose queries you remask, can test any
    guess.
    """
    native, options = _parts(key, threads)
    fields, columns = fields_of(identifiers, null)
    warn_of_missing_values(fields, columns)
    how = _native.MaskOptions(False, bool(trim), bool(lower_case), bool(nfc), columns)
    return _native.psi_index(native, fields, how, options)


def remask(key: PrivateKey, masked: BytesLike, *, shuffle: bool = False, threads: int | None = None) -> bytes:
    """Hides the other party's masked message under this key too. With `shuffle`, it can only be counted."""
    native, options = _parts(key, threads)
    return _native.psi_remask(native, masked, bool(shuffle), options)


def match(
    key: PrivateKey,
    identifiers: Iterable[Any],
    mine: BytesLike,
    theirs: BytesLike,
    *,
    null: str | Iterable[str] = (),
    threads: int | None = None,
) -> NDArray[np.intp]:
    """The positions of the identifiers that the other party has too, in order, as `.iloc` takes them.

    `identifiers` and `null` are as for masking, `mine` is that message after the other party has remasked it,
    and `theirs` is the other party's masked message or index. A large index can be an mmap.
    """
    native, options = _parts(key, threads)
    return np.flatnonzero(_native.psi_match(native, *fields_of(identifiers, null), mine, theirs, options))


def count(key: PrivateKey, mine: BytesLike, theirs: BytesLike, *, threads: int | None = None) -> int:
    """How many distinct identifiers the parties share. It warns if `theirs` is not shuffled."""
    native, options = _parts(key, threads)
    number, shows_their_order = _native.psi_count(native, mine, theirs, options)
    if shows_their_order:
        warnings.warn(
            "theirs is not shuffled, so it shows which of the other party's rows are shared, and not only how many",
            stacklevel=2,
        )
    return number


@dataclass(frozen=True)
class MessageInfo:
    """What `inspect` found. `curve` is a name; it and `rows` may be None if the curve had to be given."""

    version: int
    stage: Literal["masked", "remasked", "index"]
    curve: str | None
    rows: int | None
    columns: int
    trim: bool
    lower_case: bool
    nfc: bool
    shuffled: bool


def inspect(
    message: BytesLike, curve: Curve | str | None = None, *, threads: int | None = None
) -> MessageInfo:
    """Says what a message is, and checks all of it. Its points can be checked only if `curve` has a name or is given."""
    curve = Curve(curve) if isinstance(curve, str) else curve
    options = curve._options_with(threads) if curve else native_options(threads)
    version, stage, found, rows, how, reshuffled = _native.psi_inspect(
        message, curve._native if curve else None, options
    )
    stages: tuple[Literal["masked", "remasked", "index"], ...] = ("masked", "remasked", "index")
    shuffled = how.shuffle or reshuffled or stages[stage] == "index"
    name = found.name() if found else None
    return MessageInfo(
        version, stages[stage], name, rows, how.columns, how.trim, how.lower_case, how.nfc, shuffled
    )
