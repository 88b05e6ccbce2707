"""Keys and protocols, beside pyca/cryptography and the command."""

import hashlib
import pickle
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as files
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature

from parcurve import Curve, PrivateKey, PublicKey, Status, verify_batch

CURVES = [ec.SECP256R1(), ec.SECP521R1(), ec.SECP256K1(), ec.BrainpoolP256R1()]
ECDSA = ec.ECDSA(hashes.SHA384())


def private_pem(key, password=None):
    lock = files.BestAvailableEncryption(password) if password else files.NoEncryption()
    return key.private_bytes(files.Encoding.PEM, files.PrivateFormat.PKCS8, lock)


def public_pem(key):
    return key.public_key().public_bytes(files.Encoding.PEM, files.PublicFormat.SubjectPublicKeyInfo)


@pytest.mark.parametrize("curve", CURVES, ids=lambda curve: curve.name)
def test_with_cryptography(curve):
    ours, theirs = PrivateKey.generate(curve.name), ec.generate_private_key(curve)
    our_public = files.load_pem_public_key(ours.public_key.to_pem())
    their_public = PublicKey.from_pem(public_pem(theirs).decode())
    assert files.load_pem_private_key(ours.to_pem(), None).private_numbers().private_value == int(ours.scalar)
    assert PrivateKey.from_pem(private_pem(theirs)).public_key == their_public != ours.public_key

    secret = theirs.exchange(ec.ECDH(), our_public)
    assert ours.derive(their_public) == secret
    for peers in ([their_public], their_public.point, bytes(their_public.point), [their_public.point]):
        assert ours.derive_batch(peers).tobytes() == secret

    signature = ours.sign(b"message", "sha384")
    our_public.verify(signature, b"message", ECDSA)
    assert ours.sign(hashlib.sha384(b"message").digest(), "SHA-384", prehashed=True) == signature
    assert their_public.verify(b"message", theirs.sign(b"message", ECDSA), "sha384")
    assert not their_public.verify(b"message", signature, "sha384")


def test_x25519():
    ours, theirs = PrivateKey.generate("x25519"), x25519.X25519PrivateKey.generate()
    secret = theirs.exchange(files.load_pem_public_key(ours.public_key.to_pem()))
    assert ours.derive(PublicKey.from_pem(public_pem(theirs))) == secret
    assert PrivateKey.from_pem(private_pem(theirs)).derive_batch([ours.public_key]).tobytes() == secret


def test_passwords():
    theirs = ec.generate_private_key(CURVES[0])
    locked = private_pem(theirs, b"word")
    ours = PrivateKey.from_pem(locked, "word")
    assert private_pem(files.load_pem_private_key(ours.to_pem(b"other"), b"other")) == private_pem(theirs)
    for password in (None, "wrong"):
        with pytest.raises(ValueError, match="password"):
            PrivateKey.from_pem(locked, password)


@pytest.mark.parametrize(
    "protection, cost",
    [
        ("scryptAndAES128-CBC", 2**17),
        ("scryptAndAES256-GCM", 2**10),
        ("PBKDF2WithHMAC-SHA512AndAES256-GCM", 10),
    ],
)
def test_pycryptodomes_passwords(protection, cost):
    theirs = pytest.importorskip("Crypto.PublicKey.ECC").construct(curve="P-256", d=7)
    locked = theirs.export_key(
        format="PEM", passphrase="word", protection=protection, prot_params={"iteration_count": cost}
    )
    assert int(PrivateKey.from_pem(locked, "word").scalar) == 7
    with pytest.raises(ValueError, match="password is wrong"):
        PrivateKey.from_pem(locked, "other")


def test_scrypt_past_the_limit_is_refused_at_once():
    theirs = pytest.importorskip("Crypto.PublicKey.ECC").construct(curve="P-256", d=7)
    locked = theirs.export_key(
        format="DER",
        passphrase="word",
        protection="scryptAndAES128-CBC",
        prot_params={"iteration_count": 2**16},
    )
    with pytest.raises(ValueError, match="limit of 1 GiB"):
        PrivateKey.from_pem(locked.replace(b"\2\3\1\0\0", b"\2\3\x20\0\0"), "word")


def test_batches():
    key, *others = PrivateKey.generate_batch("P-256", 1801)
    messages = [b"%d" % i for i in range(1800)]
    signatures = key.sign_batch(messages, "sha384")
    files.load_pem_public_key(key.public_key.to_pem()).verify(signatures[-1], messages[-1], ECDSA)
    signatures[1500] = others[1500].sign(messages[1500], "sha384")
    assert (~verify_batch(key.public_key, messages, signatures, "sha384")).nonzero()[0].tolist() == [1500]
    peers = [other.public_key for other in others]
    assert verify_batch(peers, messages, signatures, "sha384").nonzero()[0].tolist() == [1500]
    with pytest.raises(ValueError, match="each message"):
        verify_batch(peers[:2], messages, signatures)

    peers[1700] = b"\0"
    with pytest.raises(ValueError, match="index 1700"):
        key.derive_batch(peers)
    secrets, statuses = key.derive_batch(peers, statuses=True)
    assert statuses.nonzero()[0].tolist() == [1700] and statuses[1700] == Status.POINT_AT_INFINITY
    assert bytes(secrets[-1]) == others[-1].derive(key.public_key)
    with pytest.raises(ValueError, match="index 0: the key is on secp256k1"):
        key.derive_batch([PrivateKey.generate("secp256k1").public_key])


@pytest.mark.parametrize("scheme", ["hpke", "elgamal"])
def test_encryption_with_the_command(command, scheme):
    key, text = PrivateKey.generate("P-256"), bytes(range(256)) * 300
    Path("key").write_bytes(key.to_pem())
    Path("public").write_bytes(key.public_key.to_pem())
    assert command(f"decrypt --key key --scheme {scheme}", key.public_key.encrypt(text, scheme)) == text
    sealed = command(f"encrypt --to public --scheme {scheme}", text)
    assert key.decrypt(sealed, scheme) == text
    with pytest.raises(ValueError):
        key.decrypt(sealed[:-1], scheme)
    assert key.decrypt(key.public_key.encrypt(b"text", scheme, threads=1), scheme, threads=2) == b"text"
    for call in (key.public_key.encrypt, key.decrypt):
        with pytest.raises(ValueError, match="threads"):
            call(sealed, scheme, threads=2000)


def test_what_is_unsafe_must_be_asked_for():
    key, edwards = PrivateKey.generate("P-256"), PrivateKey.generate("edwards25519")
    for words, call in [
        ("allow_weak=True", lambda: PrivateKey.generate("P-192")),
        ("allow_weak=True", lambda: key.sign_batch([b""], "sha1")),
        ("scheme='ecdsa'", lambda: edwards.sign(b"")),
        ("scheme='elgamal'", lambda: key.decrypt(key.public_key.encrypt(b"", "elgamal"))),
        ("has 32 bytes", lambda: key.sign(bytes(20), prehashed=True)),
        ("empty", lambda: key.to_pem("")),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert edwards.public_key.verify(b"", edwards.sign(b"", scheme="ecdsa"), scheme="ecdsa")
    assert key.public_key.verify(b"", key.sign(b"", "sha1", allow_weak=True), "sha1")


def test_low_s_and_raw_signatures():
    messages = [b"%d" % i for i in range(16)]
    for name, how in (("secp256k1", {}), ("P-256", {"low_s": True})):
        key = PrivateKey(name, 7)
        signatures = key.sign_batch(messages, "sha384", signature_format="raw", **how)
        for message, raw in zip(messages, signatures, strict=True):
            r, s = int.from_bytes(raw[:32], "big"), int.from_bytes(raw[32:], "big")
            assert 2 * s < key.curve.order
            files.load_pem_public_key(key.public_key.to_pem()).verify(
                encode_dss_signature(r, s), message, ECDSA
            )
        assert verify_batch(
            key.public_key, messages, signatures, "sha384", signature_format="raw", low_s=True
        ).all()
        high = encode_dss_signature(r, key.curve.order - s)
        assert key.public_key.verify(message, high, "sha384")
        for words, signature, options in [
            ("low_s=True", high, {"hash": "sha384", "low_s": True}),
            ("signature_format='raw'", raw, {"hash": "sha384"}),
            ("hash='sha384'", high, {}),
        ]:
            with pytest.warns(UserWarning, match=words):
                assert key.public_key.verify(message, signature, **options) is False


@pytest.mark.parametrize("name", ["P-256", "edwards25519", "x25519", "ristretto255", "K-163"])
def test_keys_pickle_and_give_their_parts(name):
    key = PrivateKey.generate(name, allow_weak=True)
    for again in (
        pickle.loads(pickle.dumps(key)),
        PrivateKey(name, key.scalar),
        PrivateKey(name, bytes(key.scalar) if name == "x25519" else int(key.scalar)),
    ):
        assert again.to_pem() == key.to_pem()
    assert (
        pickle.loads(pickle.dumps(key.public_key)) == PublicKey(name, key.public_key.point) == key.public_key
    )
    assert Curve(name).weierstrass().multiply_generator(bytes(key.scalar)) == key.public_key.point
