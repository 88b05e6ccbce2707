"""The batch toolkit against the plain model."""

import functools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model import Model
from parcurve import Curve, Scalars, Status

NAMES = ["secp256r1", "secp256k1", "brainpoolP160r1"]


def numbers(model):
    """All that fit the order's bytes."""
    top = 256**model.size - 1
    return st.sampled_from([0, 1, 2, model.n - 1, model.n, model.n + 1, top]) | st.integers(0, top)


@functools.cache
def some_points(name):
    model = Model(name)
    return [model.multiply(k, model.g) for k in (0, 1, 2, model.n - 1, model.n - 2, 3**50, 7**40)]


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_points(name, data):
    model, curve = Model(name), Curve(name)
    points = st.sampled_from(some_points(name))
    rows = data.draw(st.lists(st.tuples(numbers(model), points, numbers(model), points), max_size=6))
    a, p, b, q = ([row[i] for row in rows] for i in range(4))
    given_p, given_q = ([model.encode(point) for point in column] for column in (p, q))

    def check(batch, expected):
        assert batch.tolist() == [bytes(item) for item in batch] == list(map(model.encode, expected))

    products = list(map(model.multiply, a, p))
    check(curve.multiply(a, given_p), products)
    check(curve.multiply_add(a, given_p, b, given_q), map(model.add, products, map(model.multiply, b, q)))
    of_g = [model.multiply(k, model.g) for k in a]
    check(curve.multiply_generator(a), of_g)
    check(curve.multiply(a, curve.prepare(curve.generator)), of_g)
    prepared = curve.prepare(curve.generator)
    check(curve.multiply_add(a, prepared, a, given_p), map(model.add, of_g, products))
    check(curve.multiply_add(a, prepared, a, prepared), map(model.add, of_g, of_g))
    check(curve.add(given_p, given_q), map(model.add, p, q))
    check(curve.subtract(given_p, given_q), map(model.add, p, map(model.negate, q)))
    check(curve.negate(given_p), map(model.negate, p))
    check(curve.double(given_p), map(model.add, p, p))
    assert curve.equal(given_p, given_q).tolist() == [x == y for x, y in zip(p, q, strict=True)]
    for public in (False, True):
        check(
            curve.sum_of_products(a, given_p, public_scalars=public),
            [functools.reduce(model.add, products, None)],
        )


@pytest.mark.parametrize("name", ["secp256r1", "ristretto255"])
@given(pairs=st.lists(st.tuples(st.integers(), st.integers(-(2**600), 2**600)), max_size=9))
def test_scalars(name, pairs):
    curve = Curve(name)
    n = curve.order
    a, b = (curve.reduce_scalars([pair[i] for pair in pairs]) for i in range(2))

    def check(batch, expected):
        assert [int(item) for item in batch] == [value % n for value in expected]

    check(a + b, [x + y for x, y in pairs])
    check(a - b, [x - y for x, y in pairs])
    check(5 - a * b, [5 - x * y for x, y in pairs])
    check(-a, [-x for x, _ in pairs])
    check(a.dot(b), [sum(x * y for x, y in pairs)])
    inverses = a.invert(statuses=True)
    assert inverses.statuses.tolist() == [Status.OK if x % n else Status.NO_INVERSE for x, _ in pairs]
    check(inverses[inverses.ok], [pow(x, -1, n) for x, _ in pairs if x % n])


@pytest.mark.parametrize("name", ["secp256k1", "brainpoolP160r1"])
def test_batches_of_several_slices_with_scalars_above_the_order(name):
    model, curve, draw = Model(name), Curve(name), random.Random(1)
    top = 256**model.size
    k = [draw.choice([draw.randrange(top), draw.randrange(model.n, top), model.n]) for _ in range(3000)]
    multiples = range(1, 3001)
    points = curve.multiply_generator(multiples)
    products = curve.multiply(k, points)
    for i in (0, 1023, 1024, 2999):
        assert bytes(products[i]) == model.encode(model.multiply(k[i] * (i + 1), model.g))
    assert products == curve.multiply_generator(curve.reduce_scalars(k) * multiples)
    assert curve.multiply_add(k, points, k, points) == curve.double(products)
    assert (
        curve.multiply_generator(k)
        == curve.multiply(k, curve.prepare(points[0]))
        == curve.multiply(k, points[0])
    )
    total = sum(x * y for x, y in zip(k, multiples, strict=True))
    assert int(curve.reduce_scalars(k).dot(multiples)) == total % model.n
    for public in (False, True):
        assert bytes(curve.sum_of_products(k, points, public_scalars=public)) == model.encode(
            model.multiply(total, model.g)
        )


def test_random_scalars_differ():
    scalars = Curve("P-256").random_scalars(2000)
    assert isinstance(scalars, Scalars) and len(set(scalars.tolist())) == 2000


def test_hashes_of_the_rfcs():
    curve = Curve("P-256")
    points = curve.hash_to_curve([b"", b"abc"], dst=b"QUUX-V01-CS02-with-P256_XMD:SHA-256_SSWU_RO_")
    assert [x.hex()[:16] for x in points.tolist("x")] == ["2c15230b26dbc6fc", "0bb8b87485551aa4"]
    # RFC 9497, A.3.1: DeriveKeyPair on P-256.
    message = b"\xa3" * 32 + b"\0\x08test key\0"
    key = curve.hash_to_scalar(message, dst=b"DeriveKeyPairOPRFV1-\0-P256-SHA256")
    assert bytes(key).hex() == "159749d750713afe245d2d39ccfaae8381c53ce92d098a9375ee70739c7ac0bf"


def test_every_curve_agrees_with_the_command(command):
    for name in Curve.names():
        if name.startswith("bench"):
            continue
        curve = Curve(name)
        scalar = bytes(range(1, curve.scalar_size + 1))
        expected = command(f"mul --curve {name}", f"{scalar.hex()} G".encode())
        assert bytes(curve.multiply(scalar, curve.generator)).hex() == expected.decode().strip()
