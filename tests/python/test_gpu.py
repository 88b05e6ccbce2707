"""The gpu back end. The tests in C++ check its arithmetic."""

import pickle

import pytest

import parcurve
from parcurve import Curve, PrivateKey, psi

NAME = "brainpoolP160r1"
pytestmark = pytest.mark.skipif(not parcurve.devices(), reason="no OpenCL device")


def test_products():
    curve = pickle.loads(pickle.dumps(Curve(NAME, backend="gpu", device=0)))
    assert curve.multiply(range(50), curve.generator) == Curve(NAME).multiply_generator(range(50))


def test_the_device_is_used_by_every_kind_of_call():
    curve = Curve(NAME, backend="gpu", device=len(parcurve.devices()))
    key = PrivateKey(curve, 5)
    for call in (
        lambda: curve.multiply(2, curve.generator),
        lambda: key.derive_batch([curve.generator]),
        lambda: psi.mask(key, ["a"], threads=1),
    ):
        with pytest.raises(ValueError, match="there is no device"):
            call()


def test_refusals():
    with pytest.raises(ValueError, match="needs backend"):
        Curve(NAME, device=0)
    with pytest.raises(ValueError, match="GF"):
        Curve("K-163", backend="gpu").multiply_generator([1])
