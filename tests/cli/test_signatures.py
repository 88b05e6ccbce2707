import base64
import hashlib
import re
from pathlib import Path

from support import ROOT, CommandTest

P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
VERIFY = "verify --peer a.pub -i message --signature"


class Signatures(CommandTest):
    def setUp(self):
        super().setUp()
        self.key_pair("P-256")
        Path("message").write_text("message")

    def numbers(self, der):
        listing = self.openssl("asn1parse -inform DER", stdin=der).decode()
        return [int(digits, 16) for digits in re.findall(r"INTEGER +:(\w+)", listing)]

    def write_der(self, name, r, s):
        Path("conf").write_text(f"asn1=SEQUENCE:s\n[s]\nr=INTEGER:{r}\ns=INTEGER:{s}\n")
        self.openssl(f"asn1parse -genconf conf -out {name}")

    def test_each_hash_both_ways_whole_and_prehashed(self):
        for name in "sha1 sha224 sha256 sha384 sha512 sha3-224 sha3-256 sha3-384 sha3-512".split():
            with self.subTest(name):
                Path("digest").write_bytes(hashlib.new(name.replace("-", "_"), b"message").digest())
                whole = self.parcurve(f"sign --key a.key --allow-weak --hash {name.upper()} -i message")
                self.parcurve(f"sign --key a.key --allow-weak --hash {name} --prehashed -i digest -o ours")
                self.assertEqual(Path("ours").read_bytes(), whole)
                self.openssl(f"dgst -{name} -verify a.pub -signature ours message")
                self.openssl("pkeyutl -sign -inkey a.key -in digest -out theirs")
                self.parcurve(f"{VERIFY} theirs --hash {name}")
                self.parcurve(f"verify --peer a.pub --signature theirs --hash {name} --prehashed -i digest")

    def test_a_prehashed_input_must_be_a_digest(self):
        self.refuses("--hash", "sign --key a.key --prehashed -i message")
        self.refuses("looks like hex", "sign --key a.key --prehashed", stdin=hashlib.sha256().hexdigest())

    def test_raw_both_ways(self):
        for curve, size in (("P-256", 32), ("P-521", 66), ("secp160r1", 21), ("sect233k1", 29)):
            self.key_pair(curve)
            raw = self.parcurve("sign --key a.key --signature-format raw -i message")
            self.assertEqual(len(raw), 2 * size)
            self.write_der("ours", int.from_bytes(raw[:size], "big"), int.from_bytes(raw[size:], "big"))
            self.openssl("dgst -sha256 -verify a.pub -signature ours message")
            theirs = self.numbers(self.openssl("dgst -sha256 -sign a.key message"))
            self.parcurve(
                f"{VERIFY} - --signature-format raw", stdin=b"".join(n.to_bytes(size, "big") for n in theirs)
            )

    def test_low_s(self):
        for number in range(100):
            Path("message").write_text(str(number))
            r, s = self.numbers(self.parcurve("sign --key a.key -i message"))
            self.parcurve("sign --key a.key --low-s -i message -o low")
            self.assertEqual(self.numbers(Path("low").read_bytes()), [r, min(s, P256_ORDER - s)])
            if 2 * s > P256_ORDER:
                break
        self.openssl("dgst -sha256 -verify a.pub -signature low message")
        self.parcurve(f"{VERIFY} low --low-s")
        self.write_der("high", r, s)
        self.parcurve(f"{VERIFY} high")
        self.refuses("high s", f"{VERIFY} high --low-s")

    def test_only_a_well_formed_signature_can_be_a_mismatch(self):
        der = self.parcurve("sign --key a.key -i message")
        raw = self.parcurve("sign --key a.key --signature-format raw -i message")
        for words, signature, option in [
            ("--signature-format raw", raw, "der"),
            ("--signature-format der", der, "raw"),
            ("base64 -di', and read that with --signature-format der", base64.encodebytes(der), "der"),
            ("--signature-format raw", base64.urlsafe_b64encode(raw).strip(b"="), "der"),
            ("xxd -r -p', and read that with --signature-format raw", raw.hex() + "\n", "raw"),
            ("line ending", der + b"\n", "der"),
            ("recovery byte", raw + b"\x1b", "raw"),
            ("not strict DER", der[:-1], "der"),
            ("not strict DER", b"\x30\x81" + der[1:], "der"),
            ("empty", b"", "der"),
        ]:
            done = self.refuses(words, f"{VERIFY} - --signature-format {option}", stdin=signature)
            self.assertEqual(done.stdout, b"")
        for signature, option in ((der, "der"), (raw, "raw")):
            changed = signature[:-1] + bytes([signature[-1] ^ 1])
            done = self.refuses("", f"{VERIFY} - --signature-format {option}", stdin=changed, status=1)
            self.assertIn(b"does NOT match", done.stdout)

    def test_another_hash_is_named(self):
        self.openssl("dgst -sha384 -sign a.key -out theirs message")
        self.refuses("needs --hash sha384", f"{VERIFY} theirs", status=1)
        self.refuses(
            "needs --hash sha384", "verify --peer a.pub --signature theirs", stdin="message", status=1
        )
        self.assertEqual(self.refuses("", "verify --peer a.pub --signature theirs", status=1).stderr, b"")

    def test_a_key_on_which_others_mean_another_scheme_needs_the_scheme(self):
        for curve in ("edwards25519", "SM2"):
            self.key_pair(curve)
            self.assertEqual(self.refuses("--scheme ecdsa", "sign --key a.key -i message").stdout, b"")
            self.parcurve("sign --key a.key --scheme ecdsa -i message -o signature")
            self.refuses("--scheme ecdsa", f"{VERIFY} signature")
            self.parcurve(f"{VERIFY} signature --scheme ecdsa")

    def test_what_is_weak_must_be_allowed(self):
        self.refuses("--allow-weak", "sign --key a.key --hash sha1 -i message")
        self.refuses("--allow-weak", "keygen --curve P-192 -o weak.key")
        self.assertFalse(Path("weak.key").exists())

    def test_a_dropped_verdict_does_not_compile(self):
        compile = f"-std=c++20 -fsyntax-only -Werror=unused-result -I{ROOT}/include -x c++ -".split()
        program = (
            "#include <parcurve/protocol/ecdsa.hpp>\nvoid f(parcurve::PublicKey k) { verify(k, {}, {}); }"
        )
        self.fails("nodiscard", *compile, stdin=program, program="c++", status=1)
