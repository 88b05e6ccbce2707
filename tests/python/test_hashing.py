"""Digests and HMACs in batches, and the Shallue-van de Woestijne map against its definition."""

import hashlib
import hmac
import itertools
import json

import numpy as np
import pytest

import parcurve
from model import Model

MESSAGES = [bytes([i % 256]) * (i % 300) for i in range(5000)]


def rows(array):
    return list(map(bytes, array))


def test_sha256():
    for prefix in b"", b"p" * 100:
        assert rows(parcurve.sha256(MESSAGES, prefix)) == [
            hashlib.sha256(prefix + m).digest() for m in MESSAGES
        ]
    assert parcurve.sha256([]).shape == (0, 32)
    point = parcurve.Curve("P-256").generator
    for given in point, bytes(point), np.asarray(point):
        assert rows(parcurve.sha256(given, threads=1)) == [hashlib.sha256(bytes(point)).digest()]
    with pytest.raises(TypeError, match="encode text"):
        parcurve.sha256(["text"])


@pytest.mark.parametrize("name", ["sha1", "sha256", "sha512", "sha3_256"])
def test_hmac(name):
    for key in b"", b"k" * 64, b"k" * 128, b"k" * 200:
        assert rows(parcurve.hmac(key, MESSAGES, hash=name)) == [hmac.digest(key, m, name) for m in MESSAGES]
    assert rows(parcurve.hmac(MESSAGES, b"m", name)) == [hmac.digest(key, b"m", name) for key in MESSAGES]
    pairs = zip(MESSAGES[1:], MESSAGES, strict=False)
    assert rows(parcurve.hmac(MESSAGES[1:], MESSAGES[:-1], name)) == [
        hmac.digest(*pair, name) for pair in pairs
    ]
    with pytest.raises(ValueError, match="do not pair"):
        parcurve.hmac(MESSAGES[:2], MESSAGES[:3], name)


def square_root(n, p):
    """Cipolla's method. None if there is no root."""
    if pow(n, p // 2, p) == p - 1:
        return None
    a = next(a for a in itertools.count() if n == 0 or pow(a * a - n, p // 2, p) == p - 1)
    x, y = 1, 0
    for bit in bin((p + 1) // 2)[2:]:
        x, y = (x * x + y * y * (a * a - n)) % p, 2 * x * y % p
        if bit == "1":
            x, y = (x * a + y * (a * a - n)) % p, (x + y * a) % p
    return x


def svdw_points(model, cofactor, messages, tag):
    """RFC 9380's sections 5.3.1, 6.6.1 and H.1."""
    p, a = model.p, model.a
    b = model.g[1] ** 2 - model.g[0] ** 3 - a * model.g[0]

    def g(x):
        return (x**3 + a * x + b) % p

    def inverse(x):
        return pow(x, p - 2, p)

    z = next(
        z
        for n in itertools.count(1)
        for z in (n, -n)
        if square_root(-(3 * z * z + 4 * a) * inverse(4 * g(z)) % p, p)
        and (square_root(g(z), p), square_root(g(-z * inverse(2)), p)) != (None, None)
    )
    h = 3 * z * z + 4 * a
    root = square_root(-g(z) * h % p, p)
    root = p - root if root % 2 else root

    def image(u):
        above, below = 1 + u * u * g(z), 1 - u * u * g(z)
        shared = inverse(above * below)
        offset = u * below * shared * root
        last = z - 4 * g(z) * inverse(h) * (above * above * shared) ** 2
        for x in -z * inverse(2) - offset, -z * inverse(2) + offset, last:
            if (y := square_root(g(x), p)) is not None:
                return x % p, (y if y % 2 == u % 2 else -y) % p

    size = (p.bit_length() + 128 + 7) // 8
    tag += bytes([len(tag)])
    for message in messages:
        seed = hashlib.sha256(bytes(64) + message + bytes([0, 2 * size, 0]) + tag).digest()
        uniform, block = b"", bytes(32)
        for i in 1, 2, 3:
            block = hashlib.sha256(
                bytes(x ^ y for x, y in zip(seed, block, strict=True)) + bytes([i]) + tag
            ).digest()
            uniform += block
        images = (image(int.from_bytes(uniform[at : at + size], "big") % p) for at in (0, size))
        yield model.encode(model.multiply(cofactor, model.add(*images)))


@pytest.mark.parametrize("name", ["Pallas", "Vesta"])
def test_svdw_on_built_in_curves(name):
    points = parcurve.Curve(name).hash_to_curve(MESSAGES[:24], b"tag")
    assert points.tolist() == list(svdw_points(Model(name), 1, MESSAGES[:24], b"tag"))


@pytest.mark.parametrize(("p", "a", "b"), [(269, 2, 0), (283, 1, 0), (277, 0, 6), (281, 0, 1)])
def test_svdw_on_fields_so_small_that_every_exception_occurs(p, a, b):
    points = [(x, y) for x in range(p) for y in range(p) if (x**3 + a * x + b - y * y) % p == 0]
    count = len(points) + 1
    order = max(n for n in range(2, count + 1) if count % n == 0 and all(n % d for d in range(2, n)))
    model = Model("Pallas")
    model.p, model.a, model.size = p, a, 2
    model.g = next(filter(None, (model.multiply(count // order, point) for point in points)))
    file = {
        "name": "small",
        "field": {"type": "Prime", "p": hex(p), "bits": 9},
        "form": "Weierstrass",
        "params": {"a": {"raw": hex(a)}, "b": {"raw": hex(b)}},
        "generator": {"x": {"raw": hex(model.g[0])}, "y": {"raw": hex(model.g[1])}},
        "order": hex(order),
        "cofactor": hex(count // order),
    }
    got = parcurve.Curve.from_json(json.dumps(file)).hash_to_curve(MESSAGES[:1500], b"tag")
    assert got.tolist() == list(svdw_points(model, count // order, MESSAGES[:1500], b"tag"))
