"""Python's protocols, and not its classes, decide what is taken. A missing value never is."""

import array
import ctypes
import hashlib

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from model import Model
from parcurve import Curve, ItemError, PrivateKey

CURVE, MODEL = Curve("P-256"), Model("secp256r1")
NUMBERS = [2, 3, 200]
PRODUCTS = [
    MODEL.encode(MODEL.multiply(k, MODEL.decode(CURVE.generator.tolist("uncompressed")[0]))) for k in NUMBERS
]


class Index:
    """As gmpy2's mpz, it also has a length."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value

    def __len__(self):
        return 1


class OldSequence:
    def __getitem__(self, index):
        return NUMBERS[index]


def test_any_integer_sequence_or_arrow_column_is_scalars():
    column = pa.array(NUMBERS)
    for batch in (
        list(map(Index, NUMBERS)),
        OldSequence(),
        array.array("q", NUMBERS),
        np.ma.array(NUMBERS),
        column,
        list(column),
        column.cast(pa.uint8()),
        pa.chunked_array([[b"\2"], [b"\3", b"\xc8"]]),
        pl.Series(NUMBERS),
        pl.Series(NUMBERS, dtype=pl.Object),
        pl.Series(NUMBERS, dtype=pl.Int128),
        duckdb.sql(f"select unnest({NUMBERS})::hugeint"),
    ):
        assert CURVE.multiply_generator(batch).tolist() == PRODUCTS
    assert (
        bytes(CURVE.multiply_generator(Index(2)))
        == bytes(PrivateKey(CURVE, Index(2)).public_key.point)
        == PRODUCTS[0]
    )


def test_any_buffer_is_bytes():
    point = PRODUCTS[0]
    key = PrivateKey(CURVE, 7)
    for item in (
        memoryview(point).cast("c"),
        array.array("B", point),
        (ctypes.c_ubyte * 33)(*point),
        pa.py_buffer(point),
        np.frombuffer(point, np.uint8).repeat(2)[::2],
        memoryview(point[::-1])[::-1],
    ):
        assert CURVE.points(item).tolist() == CURVE.points([item]).tolist() == [point]
        assert key.public_key.verify(point, key.sign(item))
        assert key.decrypt(key.public_key.encrypt(item)) == point
    assert key.sign(
        np.frombuffer(hashlib.sha256().digest()[::-1], np.uint8)[::-1], prehashed=True
    ) == key.sign(b"")
    rows = np.frombuffer(b"".join([bytes(33), *PRODUCTS]), np.uint8).reshape(4, 33)
    for column in (
        pa.array(PRODUCTS, pa.binary(33)),
        pl.Series(PRODUCTS),
        pl.DataFrame({"p": PRODUCTS}),
        pl.Series(rows)[1:],
        pl.DataFrame(rows)[1:],
    ):
        assert CURVE.points(column).tolist() == PRODUCTS
        assert (key.derive_batch(column) == key.derive_batch(PRODUCTS)).all()


def test_an_extension_type_is_not_read_as_its_storage():
    with pytest.raises(TypeError, match="arrow.opaque"):
        CURVE.scalars(duckdb.sql("select 5::varint"))


def test_a_missing_value_is_refused():
    rows = np.ma.array(np.ones((2, 32), np.uint8), mask=[[0] * 32, [1] * 32])
    for batch in (
        [1, b""],
        [1, None],
        [1, np.ma.masked],
        np.ma.array([1, 2], mask=[0, 1]),
        rows,
        pa.array([1, None]),
        list(pa.array([1, None])),
        pl.Series([b"\1", None]),
        pd.Series([1, None], dtype="Int64"),
    ):
        for call in (CURVE.multiply_generator, CURVE.reduce_scalars):
            with pytest.raises((TypeError, ValueError), match=r"index \d"):
                call(batch)
    with pytest.raises(ValueError, match="masked"):
        PrivateKey(CURVE, rows[1])


def test_an_int_is_no_x25519_scalar():
    curve = Curve("x25519")
    for call in (curve.multiply_generator, curve.scalars, lambda k: PrivateKey(curve, k)):
        with pytest.raises(TypeError, match="not an int"):
            call(1)
    with pytest.raises(ItemError, match="subgroup"):
        curve.multiply(bytes(32), bytes(32))


def test_infinity_has_no_x():
    points = CURVE.multiply_generator([1, 0])
    for write in (points.encode, points.tolist):
        with pytest.raises(ItemError, match="index 1: the point is infinity"):
            write("x")


def test_what_cannot_fit_is_refused_at_once():
    for call in (
        CURVE.random_scalars,
        lambda n: PrivateKey.generate_batch(CURVE, n),
        lambda n: CURVE.scalars(range(n)),
    ):
        with pytest.raises(MemoryError):
            call(2**40)


def test_little_endian_scalars():
    curve, little = Curve("edwards25519"), (513).to_bytes(32, "little")
    assert [int(k) for k in curve.scalars([little, 513, curve.scalars(513)], "rfc8032")] == [513] * 3
    assert curve.scalars(513).tolist("rfc8032") == [little]
    assert (
        int(curve.reduce_scalars(little * 2, "rfc8032")) == int.from_bytes(little * 2, "little") % curve.order
    )


def test_from_uniform():
    curve = Curve("ristretto255")
    # RFC 9496, appendix A.3.
    uniform = hashlib.sha512(b"Ristretto is traditionally a short shot of espresso coffee").digest()
    assert (
        bytes(curve.from_uniform(uniform)).hex()
        == "3066f82a1a747d45120d1740f14358531a8f04bbffe6a819f86dfe50f44a0a46"
    )
    assert curve.from_uniform([uniform, b""], statuses=True).ok.tolist() == [True, False]
