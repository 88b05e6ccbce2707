"""The files that the release wrote still open. Their keys protect nothing."""

import unittest

from installed import SAMPLES, parcurve, read_record

SECRETS = {name: secret for name, (secret,) in read_record("secrets.txt")}
TEXT = b"Written by parcurve 0.1.0.\n"


class Samples(unittest.TestCase):
    def test_keys(self):
        for name, secret in SECRETS.items():
            with self.subTest(name):
                key, public = SAMPLES / f"{name}.key", SAMPLES / f"{name}.pub"
                self.assertEqual(parcurve("pubkey", "--key", key), public.read_bytes())
                self.assertEqual(parcurve("derive", "--key", key, "--peer", public).decode().strip(), secret)

    def test_encrypted_files(self):
        hpke = [f"{name}-hpke-v1.bin" for name in ("p256", "k163", "explicit", "x25519", "x448")]
        for file in [*hpke, "p256-elgamal-v1.bin"]:
            with self.subTest(file):
                key = SAMPLES / f"{file.split('-')[0]}.key"
                self.assertEqual(
                    parcurve("decrypt", "--key", key, "--scheme", file.split("-")[1], "-i", SAMPLES / file),
                    TEXT,
                )

    def test_signature(self):
        signature = SAMPLES / "p256.sig"
        parcurve("verify", "--peer", SAMPLES / "p256.pub", "--signature", signature, stdin=TEXT)
        self.assertEqual(parcurve("sign", "--key", SAMPLES / "p256.key", stdin=TEXT), signature.read_bytes())

    def test_a_curve_file_still_fits_the_key_that_was_made_from_it(self):
        curve = f"{SAMPLES}/supersingular.json:supersingular192"
        parcurve("keygen", "--allow-weak", "--curve", curve, "-o", "new.key")
        parcurve("derive", "--key", "new.key", "--peer", SAMPLES / "explicit.pub")

    def test_psi_on_25519_keys_keeps_its_map(self):
        for curve in ("edwards25519", "curve25519"):
            a = ("--key", SAMPLES / f"{curve}.key", "--column", "email", "-i", SAMPLES / "psi-a.csv")
            files = [SAMPLES / f"{curve}-{name}-v1.psi" for name in ("remasked", "theirs")]
            shared = parcurve("psi", "match", *a, "--mine", files[0], "--theirs", files[1])
            self.assertEqual(shared.decode(), "id,email\n1,Ann@Example.org\n")

    def test_psi_with_trim_and_lower_case(self):
        a = ("--key", SAMPLES / "p256.key", "--column", "email", "-i", SAMPLES / "psi-a.csv")
        b_key = ("--key", SAMPLES / "p256-b.key")
        masked, remasked = SAMPLES / "psi-a-masked-v1.psi", SAMPLES / "psi-a-remasked-v1.psi"
        shared = parcurve("psi", "match", *a, "--mine", remasked, "--theirs", SAMPLES / "psi-b-masked-v1.psi")
        self.assertEqual(
            shared.decode(), "id,email\n1,Ann@Example.org\n3,  cy@example.org \n4,ÉVA@example.org\n"
        )
        self.assertEqual(parcurve("psi", "remask", *b_key, "--raw-key", "-i", masked), remasked.read_bytes())
