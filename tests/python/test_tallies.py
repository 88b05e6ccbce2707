"""Sums, small logarithms, operators, and keys and negative numbers as operands."""

import numpy as np
import pandas as pd
import pytest

from model import Model
from parcurve import Curve, ItemError, PrivateKey, Status, derive_batch

CURVE = Curve("P-256")
MODEL = Model("secp256r1")
G = CURVE.generator


def multiples(*numbers):
    return [MODEL.encode(MODEL.multiply(k % MODEL.n, MODEL.g)) for k in numbers]


def test_sums():
    values, groups = [5, -7, 7, 1, 9], [3, 0, 0, 3, 1]
    assert CURVE.sum(multiples(*values)).tolist() == multiples(15)
    assert CURVE.points(multiples(*values)).sum().tolist() == multiples(15)
    assert CURVE.sum([]).tolist() == multiples(0)
    for given in groups, np.array(groups, np.uint8), pd.Series(groups), pd.array(groups), iter(groups):
        assert CURVE.sum(multiples(*values), given).tolist() == multiples(0, 9, 0, 6)
    assert CURVE.scalars(values).sum() == 15
    assert CURVE.scalars(values).sum(groups, count=5) == [0, 9, 0, 6, 0]


def test_a_bad_point_fails_its_group():
    points = [*multiples(1, 2), b"no point"]
    with pytest.raises(ItemError, match="index 2"):
        CURVE.sum(points, [0, 1, 0])
    assert CURVE.sum(points, [0, 1, 0], statuses=True).tolist(statuses=True) == [None, *multiples(2)]


@pytest.mark.parametrize(
    ("groups", "count", "error"),
    [
        ([0, -1], None, ValueError),
        ([0], None, ValueError),
        ([0, 2], 2, ValueError),
        (None, 2, ValueError),
        (np.ma.array([0, 1], mask=[0, 1]), None, ValueError),
        ([0, 1.5], None, TypeError),
        (["a", "b"], None, TypeError),
        ([0, 10**9], None, ValueError),
        ([0, 1], 10**15, MemoryError),
    ],
)
def test_groups_that_are_refused(groups, count, error):
    with pytest.raises(error):
        CURVE.sum(multiples(1, 2), groups, count=count)


def test_small_log():
    assert CURVE.small_log(multiples(0, 2**32 - 1), 2**32).tolist() == [0, 2**32 - 1]
    with pytest.raises(ItemError, match="index 1: .* below the bound"):
        CURVE.small_log(multiples(9, 10), 10)
    values, statuses = CURVE.small_log([*multiples(9, -1), b""], 10, statuses=True)
    assert values.tolist() == [9, -1, -1]
    assert statuses.tolist() == [Status.OK, Status.NO_SMALL_LOG, Status.MALFORMED_POINT]
    for bound in 0, -1, 2**48 + 1, 2**99:
        with pytest.raises(ValueError, match="from 1 to 2"):
            CURVE.small_log(G, bound)


def test_operators():
    p, k = CURVE.points(multiples(2, 3)), CURVE.scalars([5, 7])
    for got, expected in [
        (p + G, (3, 4)),
        (bytes(G) + p, (3, 4)),
        (p - multiples(1, 3), (1, 0)),
        (bytes(G) - p, (-1, -2)),
        (-p, (-2, -3)),
        (-4 * p, (-8, -12)),
        (p * [1, -1], (2, -3)),
        (np.array([3, 0]) * p, (6, 0)),
        (k * p, (10, 21)),
        (p * k, (10, 21)),
        (k * CURVE.prepare(G), (5, 7)),
        (np.array([-1, 2]) * CURVE.prepare(G), (-1, 2)),
    ]:
        assert got.tolist() == multiples(*expected)
    for wrong in (lambda: p * p), (lambda: p + k), (lambda: p + 1), (lambda: p * 1.5):
        with pytest.raises(TypeError):
            wrong()


def test_operators_keep_earlier_failures_and_raise_new_ones():
    p = CURVE.points([bytes(G), b"no point"], statuses=True)
    assert (-(2 * p + G) - p).tolist(statuses=True) == [*multiples(-4), None]
    k = CURVE.scalars([b"", 3], statuses=True)
    assert (k * G).tolist(statuses=True) == [None, *multiples(3)]
    assert (k + 1).tolist(statuses=True) == [None, (4).to_bytes(32, "big")]
    assert not (k + 1).encode(statuses=True)[0].any()
    x25519 = Curve("x25519")
    for wrong in (
        (lambda: p + b"no point"),
        (lambda: 2**256 * p),
        (lambda: bytes(32) * x25519.points(bytes(32))),
    ):
        with pytest.raises(ItemError):
            wrong()


def test_negative_scalars():
    assert [int(k) for k in CURVE.scalars([-1, 1, 1 - MODEL.n])] == [MODEL.n - 1, 1, 1]
    assert CURVE.scalars([-MODEL.n, -(2**256)], statuses=True).statuses.tolist() == [9, 1]
    assert CURVE.multiply_generator(-3).tolist() == multiples(-3)
    assert CURVE.multiply_add(-3, G, [1, -1], multiples(5)).tolist() == multiples(2, -8)
    assert CURVE.sum_of_products([-3, 2], multiples(1, 5)).tolist() == multiples(7)
    with pytest.raises(ValueError, match="out of range|longer"):
        PrivateKey(CURVE, -1)


def test_a_negative_multiple_is_exact_outside_the_subgroup():
    curve = Curve("edwards25519")
    # The point whose y is zero has order 4.
    p = curve.points(bytes(32), "rfc8032") + curve.generator
    minus_three = curve.negate(p + p + p)
    for points in p, curve.prepare(p), [p, p]:
        assert curve.multiply([-3, 1], points) == [minus_three, p]
    assert curve.multiply(-3, [p, p]) == [minus_three, minus_three]
    assert curve.sum_of_products([-4, 1], p) == minus_three


@pytest.mark.parametrize("name", ["P-256", "x25519", "ristretto255", "edwards25519"])
def test_keys_stand_for_their_scalars_and_points(name):
    curve = Curve(name)
    a, b = PrivateKey.generate_batch(curve, 2)
    expected = curve.multiply_generator([a.to_bytes(), b.to_bytes()])
    assert curve.multiply_generator([a, b]) == curve.multiply_generator([a, b.to_bytes()]) == expected
    assert (
        curve.points([a.public_key, b.public_key])
        == curve.points([a.public_key, bytes(expected[1])])
        == expected
    )
    assert curve.multiply(a, b.public_key) == b * expected[0] == b.scalar * a.public_key
    assert a.derive(expected[1]) == a.derive(b.public_key.point) == b.derive(a.public_key)
    with pytest.raises(TypeError, match="not PrivateKey"):
        curve.points(a)
    with pytest.raises(TypeError, match="not PublicKey"):
        curve.scalars(a.public_key)
    with pytest.raises(ValueError, match="the key is on"):
        Curve("P-384").multiply_generator(a)


def test_a_key_for_each_peer_and_only_uncompressed_ones():
    keys = [PrivateKey(CURVE, k) for k in (2, 3, 4)]
    peers = [(5 * G).tolist("uncompressed")[0], *multiples(7), G.tolist("uncompressed")[0]]
    xs = [point[1:] for point in multiples(10, 21, 4)]
    assert list(map(bytes, derive_batch(keys, peers))) == xs
    secrets, statuses = derive_batch(keys, peers, require_uncompressed=True, statuses=True)
    assert list(map(bytes, secrets)) == [xs[0], bytes(32), xs[2]]
    assert statuses.tolist() == [0, Status.NOT_UNCOMPRESSED, 0]
    assert keys[0].derive(peers[0], require_uncompressed=True) == keys[0].derive(5 * G) == xs[0]
    assert len(derive_batch([], [])) == 0
    with pytest.raises(ValueError, match="uncompressed"):
        keys[1].derive(peers[1], require_uncompressed=True)
    with pytest.raises(TypeError, match="bytes"):
        keys[0].derive(keys[1].public_key, require_uncompressed=True)
    with pytest.raises(ValueError, match="each peer needs one key"):
        derive_batch(keys, peers[:2])
    with pytest.raises(ValueError, match="different curves"):
        derive_batch([keys[0], PrivateKey.generate("secp256k1")], peers[:2])
