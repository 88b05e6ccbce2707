"""How batches go in and come out, and how they fail."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from model import ROOT
from parcurve import Curve, ItemError, Points, PrivateKey, Status

CURVE = Curve("P-256")
POINTS = CURVE.multiply_generator([1, 2, 3, 0])
G = bytes(POINTS[0])
SAMPLES = ROOT / "tests/samples"


def test_every_kind_of_batch_gives_the_same():
    rows = np.asarray(POINTS)
    assert rows.shape == (4, 33) and rows.dtype == np.uint8 and not rows[3].any()
    wide = POINTS.encode("uncompressed")
    lists = [POINTS.tolist(), list(POINTS), [POINTS[0], bytearray(rows[1]), rows[2], b"\0"]]
    for batch in (
        *lists,
        rows,
        wide,
        np.asfortranarray(rows),
        memoryview(rows),
        iter(POINTS),
        pd.Series(lists[0]),
    ):
        assert CURVE.points(batch) == POINTS
    scalars = CURVE.scalars([1, 2, 3, 0])
    for batch in (
        np.array([1, 2, 3, 0]),
        np.asarray(scalars),
        scalars,
        list(scalars),
        (b"\1", scalars[1], np.int8(3), 0),
    ):
        assert CURVE.multiply(batch, G) == POINTS
    for one in (2, b"\2", scalars[1], np.asarray(scalars)[1:2], [2]):
        assert CURVE.multiply(one, POINTS) == CURVE.double(POINTS)


def test_empty_batches():
    empty = CURVE.multiply([], [])
    assert len(empty) == 0 and np.asarray(empty).shape == (0, 33)
    assert CURVE.multiply(5, np.empty((0, 33), np.uint8)) == empty == pickle.loads(pickle.dumps(empty))


def test_indexing():
    items = POINTS.tolist()
    for key in (slice(1, 3), slice(None, None, -1), slice(3, 1), slice(-2, 99)):
        assert POINTS[key].tolist() == items[key]
    assert bytes(POINTS[-2]) == items[2] and POINTS[[2, 0]].tolist() == [items[2], items[0]]
    assert Points.join([POINTS[:1], POINTS[1:]]) == POINTS != POINTS[::-1]
    assert POINTS[1] in POINTS and len({*POINTS, *POINTS}) == 4
    for key in (4, -5, [4]):
        with pytest.raises(IndexError):
            POINTS[key]


def test_x_only_and_rfc_8032():
    assert CURVE.points(POINTS[:1].encode("x"), "x").tolist() == [b"\2" + G[1:]]
    assert Curve("edwards25519").generator.tolist("rfc8032") == [bytes.fromhex("58" + "66" * 31)]


@pytest.mark.parametrize(
    "scalar, point, status",
    [
        (2**256, G, Status.SCALAR_OUT_OF_RANGE),
        (-(2**256), G, Status.SCALAR_OUT_OF_RANGE),
        (1, G[:-1], Status.MALFORMED_POINT),
        (1, bytes(33), Status.MALFORMED_POINT),
        (1, b"\2" + b"\xff" * 32, Status.COORDINATE_OUT_OF_RANGE),
        (1, b"\4" + bytes(64), Status.NOT_ON_CURVE),
    ],
)
def test_a_bad_item_has_its_index_or_its_status(scalar, point, status):
    scalars, points = [1] * 2000 + [scalar, 1], [G] * 2000 + [point, G]
    for call in (CURVE.multiply, CURVE.sum_of_products):
        with pytest.raises(ValueError, match="index 2000: ") as raised:
            call(scalars, points)
        assert (raised.value.index, raised.value.status) == (2000, status)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)

    products = pickle.loads(pickle.dumps(CURVE.multiply(scalars, points, statuses=True)))
    assert products.statuses.tolist() == [0] * 2000 + [status, 0]
    assert products[products.ok].tolist() == [G] * 2001 and bytes(products[-1]) == G
    for use in (np.asarray, CURVE.negate, Points.tolist, lambda batch: bytes(batch[2000])):
        with pytest.raises(ItemError):
            use(products)


def test_an_item_that_has_failed_keeps_its_status_in_a_list():
    point, scalar = CURVE.points(b"\4" + bytes(64), statuses=True), CURVE.scalars(CURVE.order, statuses=True)
    products = CURVE.multiply([1, 1, scalar], [G, point, G], statuses=True)
    assert products.statuses.tolist() == [Status.OK, Status.NOT_ON_CURVE, Status.SCALAR_NOT_REDUCED]
    assert (
        PrivateKey(CURVE, 1).derive_batch(products, statuses=True)[1].tolist() == products.statuses.tolist()
    )
    with pytest.raises(ItemError, match="index 1"):
        CURVE.negate([G, point])


def test_a_column_of_small_numbers_is_a_batch():
    assert CURVE.multiply_generator(pd.Series([1, 2, 3, 0], dtype="uint8")) == POINTS


def test_the_other_statuses():
    edwards = Curve("edwards25519")
    order_two = edwards.points(b"\xec" + b"\xff" * 30 + b"\x7f", "rfc8032")
    for batch, status in [
        (Curve("x25519").scalars(b"short", statuses=True), Status.MALFORMED_SCALAR),
        (CURVE.require_subgroup(b"\0", statuses=True), Status.POINT_AT_INFINITY),
        (edwards.require_subgroup(order_two, statuses=True), Status.NOT_IN_SUBGROUP),
        (CURVE.scalars(CURVE.order, statuses=True), Status.SCALAR_NOT_REDUCED),
        (CURVE.reduce_scalars(bytes(4097), statuses=True), Status.NUMBER_TOO_LONG),
    ]:
        assert pickle.loads(pickle.dumps(batch)).statuses.tolist() == [status]


def test_wrong_calls():
    other = Curve("secp256k1").generator
    for error, words, call in [
        (TypeError, "index 1: .* not str", lambda: CURVE.multiply(1, [G, G.hex()])),
        (TypeError, "not float", lambda: CURVE.multiply([1.0], G)),
        (TypeError, "Scalars are needed", lambda: CURVE.multiply(POINTS, [1])),
        (TypeError, "must be uint8", lambda: CURVE.points(np.asarray(POINTS, np.int64))),
        (TypeError, "must be uint8", lambda: CURVE.multiply_generator(np.array([b"\1\0"]))),
        (ValueError, "secp256k1", lambda: CURVE.negate(other)),
        (ValueError, "secp256k1", lambda: CURVE.add([G, other], G)),
        (ValueError, "2 and .*4|4 and .*2", lambda: CURVE.multiply([1, 2], POINTS)),
        (TypeError, "one scalar or many", lambda: CURVE.multiply(np.ones(32, np.uint8), G)),
        (TypeError, "bytes are needed", lambda: PrivateKey(CURVE, np.array([1]))),
        (TypeError, "bytes are needed", lambda: PrivateKey(CURVE, 1).sign(np.array([b"a"], object))),
        (ValueError, "malformed", lambda: CURVE.points(np.zeros((3, 7), np.uint8))),
        (ValueError, "^this is a file's text[^-]*$", lambda: Curve(PrivateKey(CURVE, 1).to_pem().decode())),
        (ValueError, "nearest", lambda: Curve("P-257")),
        (ValueError, "threads", lambda: Curve("P-256", threads=0)),
        (ValueError, "back end", lambda: Curve("P-256", backend="fast")),
        (ValueError, "empty", lambda: CURVE.hash_to_curve([b"a"], dst=b"")),
        (FileNotFoundError, "none.json", lambda: Curve("none.json")),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_curves_of_every_origin_pickle(tmp_path):
    file = tmp_path / "own.json"
    file.write_bytes((ROOT / "curves/dik256.json").read_bytes())
    curves = [
        Curve("ristretto255", threads=1, backend="portable"),
        Curve("x448"),
        Curve("secp160r1"),
        Curve("edwards25519").weierstrass(),
        Curve(file),
        Curve(f"{SAMPLES}/supersingular.json:supersingular192"),
        PrivateKey.from_pem((SAMPLES / "explicit.key").read_bytes()).curve,
    ]
    file.unlink()
    for curve in curves:
        scalars = curve.random_scalars(3)
        values = (curve, scalars, curve.multiply_generator(scalars))
        assert pickle.loads(pickle.dumps(values)) == values == copy.deepcopy(values)
    assert len(set(curves)) == 6
    assert CURVE.multiply(2, pickle.loads(pickle.dumps(CURVE.prepare(G)))) == POINTS[1]


def test_no_repr_or_message_has_a_secret():
    secret = 0x1234567890ABCDEF1234567890ABCDEF
    scalars = CURVE.scalars(secret)
    products = CURVE.multiply_generator(scalars)
    shown = [scalars, products, CURVE.prepare(products), PrivateKey(CURVE, secret)]
    for bad in (secret << 200, -secret << 200, str(secret), [[secret]]):
        for call in (CURVE.multiply_generator, CURVE.scalars, lambda value: PrivateKey(CURVE, value)):
            with pytest.raises((ValueError, TypeError)) as raised:
                call(bad)
            shown.append(raised.value)
    text = " ".join(f"{value} {value!r}" for value in shown).lower()
    for digits in (str(secret), str(secret << 200), f"{secret:x}", bytes(products).hex()[2:]):
        assert digits[:8] not in text
