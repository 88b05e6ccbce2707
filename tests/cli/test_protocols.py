import hmac
import os
import re
from pathlib import Path

from support import SAMPLES, CommandTest

OPENSSL_NAMES = {"secp192r1": "prime192v1", "secp256r1": "prime256v1"}


def key_schedule(dh, points, info):
    """The key and nonce of RFC 9180's base mode, on SHA-256. The suite's numbers end `info`."""

    def extract(suite, salt, label, material):
        return hmac.digest(salt, b"HPKE-v1" + suite + label + material, "sha256")

    def expand(suite, key, label, context, size):
        return hmac.digest(key, bytes([0, size]) + b"HPKE-v1" + suite + label + context + b"\1", "sha256")[
            :size
        ]

    kem, suite = b"KEM" + info[-6:-4], b"HPKE" + info[-6:]
    shared = expand(kem, extract(kem, b"", b"eae_prk", dh), b"shared_secret", points, 32)
    context = b"\0" + extract(suite, b"", b"psk_id_hash", b"") + extract(suite, b"", b"info_hash", info)
    secret = extract(suite, shared, b"secret", b"")
    return expand(suite, secret, b"key", context, 32), expand(suite, secret, b"base_nonce", context, 12)


class Protocols(CommandTest):
    def exchange_with_openssl(self, signs):
        """a is parcurve's key pair and b.key is OpenSSL's."""
        self.openssl("pkey -in b.key -pubout -out b.pub")
        secret = self.openssl("pkeyutl -derive -inkey b.key -peerkey a.pub").hex()
        self.assertEqual(self.parcurve("derive --key a.key --peer b.pub").decode(), secret + "\n")
        self.assertEqual(self.parcurve("derive --key b.key --peer a.pub").decode(), secret + "\n")
        if signs:
            Path("message").write_text("message")
            self.parcurve("sign --scheme ecdsa --key a.key --hash sha384 -i message -o ours")
            self.openssl("dgst -sha384 -verify a.pub -signature ours message")
            self.openssl("dgst -sha256 -sign a.key -out theirs message")
            self.parcurve("verify --scheme ecdsa --peer a.pub --signature theirs -i message")

    def test_both_directions_against_openssl(self):
        for curve in re.findall(r"^(?:sec|brainpool)\w+(?= )", self.parcurve("curves").decode(), re.M):
            with self.subTest(curve):
                self.key_pair(curve)
                self.openssl(f"ecparam -genkey -name {OPENSSL_NAMES.get(curve, curve)} -out b.key")
                self.exchange_with_openssl(signs=True)
        for curve in ("x25519", "x448"):
            self.key_pair(curve)
            self.openssl(f"genpkey -algorithm {curve} -out b.key")
            self.exchange_with_openssl(signs=False)

    def test_curves_without_an_oid_go_as_explicit_parameters(self):
        for curve in ("dik256", "curve25519", "edwards25519", "secp256k1-3dik"):
            with self.subTest(curve):
                self.key_pair(curve)
                self.parcurve("sign --scheme ecdsa --key a.key -o own.sig", stdin="text")
                self.parcurve("verify --scheme ecdsa --peer a.pub --signature own.sig", stdin="text")
                if not self.openssl("version").startswith(b"OpenSSL 3"):
                    self.skipTest("OpenSSL 4 refuses explicit parameters that it does not know")
                self.openssl("pkey -in a.key -check -noout")
                self.openssl("ec -in a.key -param_out -out parameters")
                self.openssl("ecparam -in parameters -genkey -out b.key")
                self.exchange_with_openssl(signs=True)

    def test_mul_takes_a_key(self):
        self.key_pair("P-256")
        point = self.openssl("pkey -in a.key -pubout -outform DER")[-65:].hex()
        self.assertEqual(
            self.parcurve("mul --key a.key --format uncompressed", stdin="point\nG").decode(), point + "\n"
        )

    def test_hpke_agrees_with_pyhpke(self):
        try:
            import pyhpke
        except ImportError:
            self.skipTest("pyhpke is not installed")
        message = os.urandom(70_000)
        for curve, point_size in (("P-256", 65), ("P-384", 97), ("P-521", 133), ("x25519", 32), ("x448", 56)):
            self.key_pair(curve)
            file = self.parcurve("encrypt --to a.pub", stdin=message)
            info, point, chunks = file[:24], file[24 : 24 + point_size], file[24 + point_size :]
            kem, kdf, aead = (int.from_bytes(info[at : at + 2], "big") for at in (18, 20, 22))
            suite = pyhpke.CipherSuite.new(pyhpke.KEMId(kem), pyhpke.KDFId(kdf), pyhpke.AEADId(aead))
            receiver = suite.create_recipient_context(
                point, pyhpke.KEMKey.from_pem(Path("a.key").read_bytes()), info
            )
            self.assertEqual(
                receiver.open(chunks[:65552], b"\0") + receiver.open(chunks[65552:], b"\1"), message
            )
            point, sender = suite.create_sender_context(
                pyhpke.KEMKey.from_pem(Path("a.pub").read_bytes()), info
            )
            self.assertEqual(
                self.parcurve("decrypt --key a.key", stdin=info + point + sender.seal(b"hi", b"\1")), b"hi"
            )

    def test_hpke_on_secp256k1_has_ianas_suite(self):
        try:
            from cryptography.hazmat.primitives.asymmetric import ec
            from cryptography.hazmat.primitives.ciphers.aead import AESGCM
            from cryptography.hazmat.primitives.serialization import load_pem_private_key
        except ImportError:
            self.skipTest("cryptography is not installed")
        self.key_pair("secp256k1")
        file = self.parcurve("encrypt --to a.pub", stdin="hi")
        self.assertEqual(file[18:24].hex(), "001600010002")
        key = load_pem_private_key(Path("a.key").read_bytes(), None)
        sender = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256K1(), file[24:89])
        recipient = self.openssl("pkey -in a.key -pubout -outform DER")[-65:]
        secret, nonce = key_schedule(key.exchange(ec.ECDH(), sender), file[24:89] + recipient, file[:24])
        self.assertEqual(AESGCM(secret).decrypt(nonce, file[89:], b"\1"), b"hi")

    def test_an_elgamal_file_opens_only_when_asked_for(self):
        self.key_pair("P-256")
        file = self.parcurve("encrypt --to a.pub --scheme elgamal", stdin="hi")
        self.assertEqual(self.refuses("--scheme elgamal", "decrypt --key a.key", stdin=file).stdout, b"")
        self.assertEqual(self.parcurve("decrypt --key a.key --scheme elgamal", stdin=file), b"hi")

    def test_a_large_file_in_little_memory_and_no_output_from_a_cut_one(self):
        self.key_pair("P-256")
        with open("plain", "wb") as plain:
            plain.truncate(100 << 20)
        self.assertLess(self.peak_mebibytes("encrypt", "--to", "a.pub", "-i", "plain", "-o", "sealed"), 32)
        self.assertLess(
            self.peak_mebibytes("decrypt", "--key", "a.key", "-i", "sealed", "-o", "/dev/null"), 32
        )
        os.truncate("sealed", 1 << 20)
        self.fails("cut short", "decrypt", "--key", "a.key", "-i", "sealed", "-o", "opened")
        self.assertFalse(Path("opened").exists())

    def test_the_committed_samples_open(self):
        for name in ("hpke-v1.bin", "elgamal-v1.bin"):
            opened = self.succeeds(
                "decrypt", "--key", SAMPLES / "dik256.key", "--scheme", name[:-7], "-i", SAMPLES / name
            )
            self.assertEqual(opened, b"A sample of version 1.\n")


class EncryptionMethods(CommandTest):
    PAPER = "--algorithm naf --coordinates homogeneous --executor tasks --threads 2"

    def setUp(self):
        super().setUp()
        self.key_pair("dik256")

    def test_the_options_are_those_of_mul(self):
        for options in (f"{self.PAPER} --public-scalars", "--backend portable --threads 1"):
            explained = self.warnings(f"mul --curve dik256 {options} --explain")
            self.assertIn("threads: ", explained)
            for scheme in ("hpke", "elgamal"):
                both = f"--scheme {scheme} {options} --explain"
                self.assertEqual(self.warnings(f"encrypt --to a.pub {both} -o sealed", stdin="hi"), explained)
                self.assertEqual(self.warnings(f"decrypt --key a.key {both} -i sealed -o opened"), explained)
                self.assertEqual(Path("opened").read_text(), "hi")
                self.assertEqual(self.parcurve(f"decrypt --key a.key --scheme {scheme} -i sealed"), b"hi")

    def test_a_refused_method_writes_nothing(self):
        for scheme in ("hpke", "elgamal"):
            sealed = self.parcurve(f"encrypt --to a.pub --scheme {scheme}")
            for command, stdin in (("encrypt --to a.pub", b""), ("decrypt --key a.key", sealed)):
                for output in ("-", "out"):
                    line = f"{command} --scheme {scheme} {self.PAPER} -o {output}"
                    self.assertEqual(self.refuses("--public-scalars", line, stdin=stdin).stdout, b"")
                self.assertFalse(Path("out").exists())

    def test_the_help_says_what_public_scalars_cost(self):
        for command in ("encrypt", "decrypt", "serve", "connect"):
            self.assertRegex(
                self.parcurve(f"{command} --help").decode(), r"(?s)Timing can then show.*for\s+study"
            )
