"""The modules ecdsa, bip340 and ed25519."""

import hashlib
import pickle
import subprocess
import sys

import numpy as np
import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from parcurve import Curve, ItemError, PrivateKey, PublicKey, Status, bip340, ecdsa, ed25519, verify_batch

MESSAGES = [bytes([i]) * i for i in range(150)]
DIGESTS = [hashlib.sha256(message).digest() for message in MESSAGES]
NEUTRAL = (1).to_bytes(32, "little")


def packed(items):
    return np.frombuffer(b"".join(items), np.uint8).reshape(len(items), -1).copy()


def test_ecdsa_takes_lists_arrays_and_one_item_for_all():
    theirs = [ec.generate_private_key(ec.SECP256R1()) for _ in MESSAGES]
    form = serialization.Encoding.X962, serialization.PublicFormat.CompressedPoint
    keys = [key.public_key().public_bytes(*form) for key in theirs]
    der = [
        key.sign(message, ec.ECDSA(hashes.SHA256())) for key, message in zip(theirs, MESSAGES, strict=True)
    ]
    numbers = [utils.decode_dss_signature(signature) for signature in der]
    raw = [r.to_bytes(32, "big") + s.to_bytes(32, "big") for r, s in numbers]
    curve = Curve("P-256")
    valid = ecdsa.verify(curve, keys, DIGESTS, raw)
    assert valid.dtype == np.bool_ and valid.tolist() == [True] * 150
    assert ecdsa.verify("P-256", keys, MESSAGES, der, hash="sha256", signature_format="der", threads=1).all()
    assert ecdsa.verify(curve, keys, DIGESTS, raw, low_s=True).tolist() == [
        2 * s < curve.order for _, s in numbers
    ]
    assert np.flatnonzero(ecdsa.verify(curve, keys[3], DIGESTS, raw)).tolist() == [3]
    assert ecdsa.verify(curve, curve.points(keys), DIGESTS, raw).all()
    assert ecdsa.verify(curve, [PublicKey(curve, keys[0]), keys[1]], DIGESTS[:2], raw[:2]).all()

    records = np.hstack([packed(keys), packed(DIGESTS), packed(raw)])
    records[5, 0] = 7
    records[6, 40] ^= 1
    records.flags.writeable = False
    for rows in (records, np.asfortranarray(records), records[::-1].copy()[::-1]):
        valid, statuses = ecdsa.verify(curve, rows[:, :33], rows[:, 33:65], rows[:, 65:], statuses=True)
        assert np.flatnonzero(~valid).tolist() == [5, 6]
        assert statuses[4:7].tolist() == [Status.OK, Status.MALFORMED_POINT, Status.BAD_SIGNATURE]
    assert Status(statuses[6]).cause == "the signature does not match"

    assert ecdsa.verify(curve, [], [], []).shape == (0,)
    with pytest.raises(ValueError, match="do not pair"):
        ecdsa.verify(curve, keys, DIGESTS[1:], raw)
    with pytest.raises(TypeError, match="fromhex"):
        ecdsa.verify(curve, [keys[0].hex()], DIGESTS, raw)
    with pytest.raises(ValueError, match="secp256k1"):
        ecdsa.verify(curve, PrivateKey.generate("secp256k1").public_key, DIGESTS, raw)


def test_recovery_gives_points():
    key = PrivateKey.generate("secp256k1")
    signatures = packed(ecdsa.sign_recoverable(key, DIGESTS))
    theirs = serialization.load_pem_public_key(key.public_key.to_pem())
    r, s = (int.from_bytes(bytes(half), "big") for half in (signatures[9, :32], signatures[9, 32:64]))
    theirs.verify(utils.encode_dss_signature(r, s), MESSAGES[9], ec.ECDSA(hashes.SHA256()))
    signatures[:, 64] += 27
    found = ecdsa.recover(key.curve, DIGESTS, signatures)
    assert found.tolist("uncompressed") == [key.public_key.to_bytes()] * 150
    signatures[7, 64] = 37
    with pytest.raises(ItemError, match="index 7: the recovery number"):
        ecdsa.recover(key.curve, DIGESTS, signatures)
    found = pickle.loads(
        pickle.dumps(ecdsa.recover(key.curve, MESSAGES, signatures, hash="sha256", statuses=True))
    )
    assert found.statuses[7] == Status.BAD_RECOVERY_NUMBER
    signer = key.public_key.to_bytes()
    assert found.tolist("uncompressed", statuses=True) == [signer] * 7 + [None] + [signer] * 142
    assert found.encode("uncompressed", statuses=True)[6:8].tobytes() == signer + bytes(65)
    assert np.flatnonzero(~ecdsa.verify(key.curve, found, DIGESTS, signatures[:, :64])).tolist() == [7]
    assert len(ecdsa.recover(key.curve, [], [])) == 0


def test_bip340():
    # The first vector of BIP-340.
    key = PrivateKey("secp256k1", 3)
    assert bip340.public_key(key).hex().startswith("f9308a019258c310")
    assert bip340.sign(key, bytes(32), auxiliary=bytes(32))[0].hex().endswith("7df4900d310536c0")
    signatures = bip340.sign(key, MESSAGES)
    assert bip340.verify(bip340.public_key(key), MESSAGES, packed(signatures), backend="portable").all()
    assert np.flatnonzero(bip340.verify(key.public_key, MESSAGES[4], signatures)).tolist() == [4]
    assert (
        bip340.sign(key, MESSAGES, auxiliary=DIGESTS)[9]
        == bip340.sign(key, MESSAGES[9], auxiliary=DIGESTS[9])[0]
    )
    assert bip340.verify(key.public_key.point, MESSAGES, signatures).all()
    assert key.public_key.verify(b"note", key.sign(b"note", scheme="bip340"), scheme="bip340")
    with pytest.raises(ValueError, match="secp256k1"):
        bip340.sign(PrivateKey.generate("P-256"), b"")


def test_ed25519_agrees_with_cryptography():
    theirs = Ed25519PrivateKey.generate()
    pem = theirs.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    key = pickle.loads(pickle.dumps(PrivateKey.from_pem(pem)))
    assert key.scheme == "ed25519" and key.to_pem() == pem
    assert ed25519.public_key(PrivateKey("ed25519", key.to_bytes())) == key.public_key.to_bytes()
    assert PublicKey("ed25519", key.public_key.point) == pickle.loads(pickle.dumps(key.public_key))
    signatures = [theirs.sign(message) for message in MESSAGES]
    assert ed25519.sign(key, MESSAGES) == signatures and key.sign(MESSAGES[5]) == signatures[5]
    assert ed25519.verify(key.public_key, MESSAGES, signatures).all()
    assert ed25519.verify(key.public_key.point, MESSAGES, signatures).all()
    assert verify_batch(key.public_key, MESSAGES, signatures).all()
    assert key.public_key.verify(b"", signatures[0]) and not key.public_key.verify(b"", signatures[1])


def test_ed25519_rules_and_refusals():
    forged = NEUTRAL + bytes(32)
    assert ed25519.verify(NEUTRAL, b"", forged, statuses=True)[1].tolist() == [Status.SMALL_ORDER_KEY]
    assert ed25519.verify(NEUTRAL, b"", forged, rules="zip215").all()
    with pytest.warns(UserWarning, match="rules='openssl'"):
        assert not PublicKey("ed25519", NEUTRAL).verify(b"", forged)
    assert PublicKey("ed25519", NEUTRAL).verify(b"", forged, rules="openssl")
    key = PrivateKey.generate("ed25519")
    for error, words, call in [
        (ValueError, "strict, openssl, zip215", lambda: ed25519.verify(NEUTRAL, b"", forged, rules="lax")),
        (TypeError, "seed", lambda: PrivateKey("ed25519", 5)),
        (ValueError, "seed", lambda: key.scalar),
        (ValueError, "only for signatures", lambda: key.derive(key.public_key)),
        (ValueError, "only for signatures", lambda: key.derive_batch([key.public_key])),
        (ValueError, "takes a digest", lambda: key.sign(bytes(32), prehashed=True)),
        (ValueError, "not ed25519", lambda: ed25519.public_key(PrivateKey.generate("x25519"))),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_memory_does_not_grow_with_the_batch():
    # The rows share their bytes, so a copy of them would take 200 MB.
    program = """
import numpy as np
from parcurve import PrivateKey, ed25519
key, message = PrivateKey.generate("ed25519"), np.zeros(2000, np.uint8)
for count in (20_000, 100_000):
    assert ed25519.verify(key.public_key, np.broadcast_to(message, (count, 2000)), key.sign(message), threads=1).all()
    print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    few, many = map(int, done.stdout.split())
    assert many - few < 4096
