import os
import re
import subprocess
from pathlib import Path

from support import CommandTest

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
OPENSSL_NAMES = {"secp192r1": "prime192v1", "secp256r1": "prime256v1"}


class Protocols(CommandTest):
    def openssl(self, command):
        return self.succeeds(*command.split(), program="openssl")

    def parcurve(self, command, **options):
        return self.succeeds(*command.split(), **options)

    def key_pair(self, curve, name="a"):
        self.parcurve(f"keygen --curve {curve} -o {name}.key --force")
        self.parcurve(f"pubkey --key {name}.key -o {name}.pub")

    def exchange_with_openssl(self, signs):
        """a is parcurve's key pair and b.key is OpenSSL's."""
        self.openssl("pkey -in b.key -pubout -out b.pub")
        secret = self.openssl("pkeyutl -derive -inkey b.key -peerkey a.pub").hex()
        self.assertEqual(self.parcurve("derive --key a.key --peer b.pub").decode(), secret + "\n")
        self.assertEqual(self.parcurve("derive --key b.key --peer a.pub").decode(), secret + "\n")
        if signs:
            Path("message").write_text("message")
            self.parcurve("sign --key a.key --hash sha384 -i message -o ours")
            self.openssl("dgst -sha384 -verify a.pub -signature ours message")
            self.openssl("dgst -sha256 -sign a.key -out theirs message")
            self.parcurve("verify --peer a.pub --signature theirs -i message")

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
                self.openssl("pkey -in a.key -check -noout")
                self.openssl("ec -in a.key -param_out -out parameters")
                self.openssl("ecparam -in parameters -genkey -out b.key")
                self.exchange_with_openssl(signs=True)

    def test_sm2_and_a_curve_that_only_openssl_names(self):
        for curve in ("SM2", "brainpoolP256t1", "sect239k1"):
            self.openssl(f"ecparam -genkey -noout -name {curve} -out b.key")
            self.assertEqual(self.parcurve("pubkey --key b.key"), self.openssl("pkey -in b.key -pubout"))

    def test_ordinary_key_files(self):
        self.openssl("ecparam -genkey -name prime256v1 -out plain")
        Path("crlf").write_bytes(b"\xef\xbb\xbf" + Path("plain").read_bytes().replace(b"\n", b"\r\n"))
        self.openssl("ec -in plain -param_enc explicit -conv_form compressed -out explicit")
        self.openssl("ec -in plain -no_public -outform DER -out sec1")
        self.openssl("pkcs8 -topk8 -nocrypt -in plain -outform DER -out pkcs8")
        self.openssl("pkey -in plain -text -out annotated")
        for name in ("plain", "crlf", "explicit", "sec1", "pkcs8", "annotated"):
            self.assertEqual(
                self.parcurve(f"pubkey --key {name}"), self.openssl("pkey -in plain -pubout"), name
            )
        self.parcurve("sign --key plain -o signature")
        for form in ("PEM", "DER"):
            self.openssl(f"req -x509 -key plain -subj /CN=test -outform {form} -out certificate")
            self.parcurve("verify --peer certificate --signature signature")
        self.fails("", "verify", "--peer", "certificate", "--signature", "signature", stdin="other", status=1)

    def test_the_wrong_key_is_named(self):
        self.key_pair("P-256")
        self.key_pair("x25519", "x")
        self.openssl("genpkey -algorithm ed25519 -out ed")
        self.openssl("genrsa -traditional -out rsa 1024")
        self.openssl("pkey -in a.key -aes128 -passout pass:word -out locked")
        self.openssl("ec -in a.key -aes128 -passout pass:word -out locked-sec1")
        Path("text").write_text("hello")
        for words, command in [
            ("wrong kind of key", "pubkey --key ed"),
            ("wrong kind of key", "pubkey --key rsa"),
            ("wrong kind of key", "sign --key x.key"),
            ("password", "pubkey --key locked"),
            ("password", "pubkey --key locked-sec1"),
            ("a.pub: this is a public key", "sign --key a.pub"),
            ("this is a private key", "encrypt --to a.key"),
            ("different curves", "derive --key a.key --peer x.pub"),
            ("different curves", "mul --key a.key --curve P-384"),
            ("not a key", "pubkey --key text"),
        ]:
            self.fails(words, *command.split())

    def test_a_private_key_is_private_and_kept(self):
        self.parcurve("keygen --curve P-256 -o key")
        key = Path("key").read_bytes()
        self.assertEqual(os.stat("key").st_mode & 0o777, 0o600)
        self.fails("--force", "keygen", "--curve", "P-256", "-o", "key")
        self.fails("holds a private key", "pubkey", "--key", "key", "-o", "key")
        self.assertEqual(Path("key").read_bytes(), key)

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
            opened = self.succeeds("decrypt", "--key", SAMPLES / "dik256.key", "-i", SAMPLES / name)
            self.assertEqual(opened, b"A sample of version 1.\n")

    def test_serve_and_connect(self):
        with subprocess.Popen(
            "parcurve serve --curve dik256 --port 0".split(), stdout=subprocess.PIPE
        ) as server:
            try:
                port = int(server.stdout.readline().split(b":")[-1])
                fingerprint = self.parcurve(
                    f"connect --curve dik256 --port {port} --verbose", stdin="héllo\x1b[2J\n"
                )
                self.assertEqual(server.stdout.readline(), b"client 1 " + fingerprint)
                self.assertEqual(server.stdout.readline().decode(), "client 1: héllo?[2J\n")
                self.fails("cannot listen", "serve", "--curve", "P-256", "--port", port)
            finally:
                server.terminate()
        self.fails("cannot connect", "connect", "--curve", "P-256", "--port", port)
