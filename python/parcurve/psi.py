"""Private set intersection by ECDH, for two parties who follow the steps.

A, who is to learn the answer, and B each make a key on the same curve:

>>> from parcurve import PrivateKey, psi
>>> a, b = PrivateKey.generate("P-256"), PrivateKey.generate("P-256")
>>> query = psi.mask(a, ["ann", "bo", "cy"])  # A sends this to B,
>>> mine, theirs = psi.remask(b, query), psi.mask(b, ["CY", "di"])  # and B these to A.
>>> psi.match(a, ["ann", "bo", "cy"], mine, theirs).tolist()
[2]

Identifiers are a list, a pandas column or an Arrow column (of pyarrow, polars or DuckDB). A table, or a list of tuples,
makes identifiers of several columns. Text is compared without regard to letter case or stray spaces. None, NaN and
null are empty, and an identifier that is all empty matches nothing. A value that is ambiguous raises ValueError, with
its index and the keyword that settles it.

Messages are bytes in the formats of `parcurve psi`, so either party can use the command. A wrong or damaged
message raises ValueError, and never gives an empty result.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._curve import Curve, native_options
from ._identifiers import columns_of, field_of
from ._inputs import BytesLike, buffer_of
from ._keys import PrivateKey

__all__ = ["MessageInfo", "count", "index", "inspect", "mask", "match", "remask"]

Words: TypeAlias = str | bytes | int | Iterable[str | bytes | int]
Messages: TypeAlias = BytesLike | Iterable[BytesLike]


def _messages(given: Any) -> list[BytesLike]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str) and buffer_of(given) is None
    return list(given) if is_many else [given]


def _parts(key: PrivateKey, threads: int | None) -> tuple[_native.PrivateKey, _native.Options]:
    if not isinstance(key, PrivateKey):
        raise TypeError(f"the key must be a PrivateKey, not {type(key).__name__}")
    return key._native, key.curve._options_with(threads)


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | bytes) or not isinstance(given, Iterable) else list(given)


def _input(
    identifiers: Any, date_format: str | Iterable[str], null: Words, keep: Words, **flags: bool
) -> tuple[list[_native.Packed], _native.MaskOptions]:
    how = _native.MaskOptions()
    for name, value in flags.items():
        setattr(how, name, bool(value))
    how.date_format = _listed(date_format)
    how.set_words(list(map(field_of, _listed(null))), list(map(field_of, _listed(keep))))
    columns = columns_of(identifiers)
    how.columns, how.names = len(columns), [column.name for column in columns]
    return [column.fields for column in columns], how


def mask(
    key: PrivateKey,
    identifiers: Any,
    *,
    since: Messages | None = None,
    shuffle: bool = False,
    keep_order: bool = False,
    exact: bool = False,
    trim: bool = False,
    lower_case: bool = False,
    nfc: bool = False,
    date_format: str | Iterable[str] = (),
    phone: bool = False,
    null: Words = (),
    keep: Words = (),
    old_rules: bool = False,
    threads: int | None = None,
) -> bytes:
    """Hides identifiers under a key that is made for this run. The message shows neither their order nor their repeats.

    `exact` compares bytes, and `trim`, `lower_case` and `nfc` each add their step back. `lower_case` also says that case
    does not matter in tokens. `phone` reads telephone numbers. Both parties must choose those alike.

    `date_format` is a format of strptime, or several. A `null` word leaves its identifier out, and a `keep` word is a
    value though it looks like none. `old_rules` is for querying a message of release 0.1.0. `shuffle` names the default,
    and with `keep_order` the message shows order and repeats.

    `since` is all this key's earlier messages, oldest first. The identifiers are still the whole list, and the message is
    an update, which has only those that are new and names those that are gone.
    """
    native, options = _parts(key, threads)
    given = _input(
        identifiers,
        date_format,
        null,
        keep,
        shuffle=shuffle,
        keep_order=keep_order,
        exact=exact,
        trim=trim,
        lower_case=lower_case,
        nfc=nfc,
        phone=phone,
        old_rules=old_rules,
    )
    return _native.psi_mask(native, *given, [] if since is None else _messages(since), options)


def index(
    key: PrivateKey,
    identifiers: Any,
    *,
    add_to: BytesLike | None = None,
    remove_from: BytesLike | None = None,
    exact: bool = False,
    trim: bool = False,
    lower_case: bool = False,
    nfc: bool = False,
    date_format: str | Iterable[str] = (),
    phone: bool = False,
    null: Words = (),
    keep: Words = (),
    old_rules: bool = False,
    threads: int | None = None,
) -> bytes:
    """Hides identifiers in a `theirs` for any number of queries, whose time does not depend on its size.

    The keywords are those of `mask`. Keep the key, to remask each query with. Anyone who has the index, and whose
    queries you remask, can test any guess.

    `add_to` or `remove_from` is an older index of this key. The new one has its identifiers, with or without these.
    """
    old = [message for message in (add_to, remove_from) if message is not None]
    if len(old) > 1:
        raise ValueError("add_to= cannot go with remove_from=; make one call after the other")
    native, options = _parts(key, threads)
    given = _input(
        identifiers,
        date_format,
        null,
        keep,
        exact=exact,
        trim=trim,
        lower_case=lower_case,
        nfc=nfc,
        phone=phone,
        old_rules=old_rules,
    )
    return _native.psi_index(native, *given, old, remove_from is not None, options)


def remask(
    key: PrivateKey,
    masked: BytesLike,
    *,
    shuffle: bool = False,
    raw_key: bool = False,
    threads: int | None = None,
) -> bytes:
    """Hides the other party's masked message under this key too. With `shuffle`, it can only be counted.

    `raw_key` answers a query of an index or message that release 0.1.0 made. Such a key must serve nothing else.
    """
    native, options = _parts(key, threads)
    return _native.psi_remask(native, masked, bool(shuffle), bool(raw_key), options)


def match(
    key: PrivateKey,
    identifiers: Any,
    mine: Messages,
    theirs: Messages,
    *,
    shuffle: bool = False,
    keep_order: bool = False,
    exact: bool = False,
    trim: bool = False,
    lower_case: bool = False,
    nfc: bool = False,
    date_format: str | Iterable[str] = (),
    phone: bool = False,
    null: Words = (),
    keep: Words = (),
    old_rules: bool = False,
    threads: int | None = None,
) -> NDArray[np.intp]:
    """The positions of the identifiers that the other party has too, in order, as `.iloc` takes them.

    `identifiers` are those that were masked, in any order. `mine` is that message after the other party has remasked
    it. `theirs` is the other party's masked message or index or, quickest, that message after this party has remasked it.
    Each may be a list, oldest first. A large index can be an mmap. It takes the keywords that `mask` had, of which it
    needs only `null` and `keep`.
    """
    native, options = _parts(key, threads)
    given = _input(
        identifiers,
        date_format,
        null,
        keep,
        shuffle=shuffle,
        keep_order=keep_order,
        exact=exact,
        trim=trim,
        lower_case=lower_case,
        nfc=nfc,
        phone=phone,
        old_rules=old_rules,
    )
    return np.flatnonzero(_native.psi_match(native, *given, _messages(mine), _messages(theirs), options))


def count(key: PrivateKey, mine: Messages, theirs: Messages, *, threads: int | None = None) -> int:
    """How many distinct identifiers the parties share. It warns if `theirs` was masked with its order kept."""
    native, options = _parts(key, threads)
    number, shows_their_order = _native.psi_count(native, _messages(mine), _messages(theirs), options)
    if shows_their_order:
        warnings.warn(
            "theirs is not shuffled, so it shows which of the other party's rows are shared, and not only how many",
            stacklevel=2,
        )
    return number


@dataclass(frozen=True)
class MessageInfo:
    """What `inspect` found. `curve` is a name; it and `rows` may be None if the curve had to be given.

    Messages that were made with one key have one tag, as `masked_by` or `remasked_by`, which == leaves aside. Only an
    update has `removed`.
    """

    version: int
    stage: Literal["masked", "remasked", "index"]
    curve: str | None
    rows: int | None
    columns: int
    trim: bool
    lower_case: bool
    nfc: bool
    shuffled: bool
    exact: bool = False
    phone: bool = False
    date_format: tuple[str, ...] = ()
    old_rules: bool = False
    masked_by: str = field(default="", compare=False)
    remasked_by: str | None = field(default=None, compare=False)
    removed: int | None = None


def inspect(
    message: BytesLike, curve: Curve | str | None = None, *, threads: int | None = None
) -> MessageInfo:
    """Says what a message is, and checks all of it. Its points can be checked only if `curve` has a name or is given."""
    curve = Curve(curve) if isinstance(curve, str) else curve
    options = curve._options_with(threads) if curve else native_options(threads)
    version, stage, found, rows, how, reshuffled, masked_by, remasked_by, removed = _native.psi_inspect(
        message, curve._native if curve else None, options
    )
    stages: tuple[Literal["masked", "remasked", "index"], ...] = ("masked", "remasked", "index")
    shuffled = how.shuffle or reshuffled or stages[stage] == "index"
    name = found.name() if found else None
    return MessageInfo(
        version,
        stages[stage],
        name,
        rows,
        how.columns,
        how.trim,
        how.lower_case,
        how.nfc,
        shuffled,
        how.exact,
        how.phone,
        tuple(how.date_format),
        how.old_rules,
        masked_by,
        remasked_by or None,
        removed,
    )
