"""Key files, and the curves that they name."""

import base64
import json
import re
from pathlib import Path

from support import ROOT, CommandTest, run


class Keys(CommandTest):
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
        self.openssl("genpkey -algorithm ed448 -out ed")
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

    def test_every_curve_that_openssl_names(self):
        names = re.findall(r"^  ([\w-]+) *:", self.openssl("ecparam -list_curves").decode(), re.M)
        self.assertGreater(len(names), 30)
        for name in names:
            with self.subTest(name):
                if name.startswith("Oakley"):
                    self.refuses("no OID", f"keygen --curve {name}")
                    continue
                self.key_pair(name.upper())
                public = self.openssl("pkey -in a.key -pubout")
                self.assertEqual(Path("a.pub").read_bytes(), public)
                self.assertIn(
                    f":{name}".encode(), self.openssl("asn1parse -in a.pub").replace(b":sm2", b":SM2")
                )
                form = "compressed" if len(name) % 2 else "hybrid"
                self.openssl(f"ecparam -genkey -noout -name {name} -conv_form {form} -out b.key")
                self.openssl(f"ec -in b.key -pubout -conv_form {form} -out b.pub")
                secret = self.parcurve("derive --key a.key --peer b.pub")
                self.assertEqual(secret, self.parcurve("derive --key b.key --peer a.pub"))
                if name != "SM2":
                    self.assertEqual(
                        secret.strip().decode(),
                        self.openssl("pkeyutl -derive -inkey b.key -peerkey a.pub").hex(),
                    )
        self.refuses("nearest name is brainpoolP256t1", "keygen --curve brainpool256t1")

    def test_hybrid_points(self):
        for name, size in (("prime256v1", 65), ("sect163k1", 43)):
            points = []
            for _ in range(10):
                self.openssl(f"ecparam -genkey -name {name} -out key")
                points.append(self.openssl("ec -in key -pubout -conv_form hybrid -outform DER")[-size:])
            for count in (1, 10):
                requests = "".join(f"1 {p.hex()}\n1 {p[0] ^ 1:02x}{p[1:].hex()}\n" for p in points[:count])
                lines = run(
                    "mul", "--curve", name, "--format", "uncompressed", stdin=requests
                ).stdout.splitlines()
                self.assertEqual(lines[::2], [b"04" + p[1:].hex().encode() for p in points[:count]])
                self.assertEqual([b"06 and 07" in line for line in lines[1::2]], [True] * count)

    def test_pem_as_people_pass_it_on(self):
        self.key_pair("P-256")
        pem = Path("a.key").read_text()
        for text in [
            pem.replace("-----\n", "----- \n"),
            pem.replace("-----\n", "-----\n \n", 1),
            pem.replace("\n", "\n\n"),
            pem.replace("\n", "\r"),
            "key: |\n  " + pem.replace("\n", "\n  "),
        ]:
            self.assertEqual(self.parcurve("pubkey --key -", stdin=text), Path("a.pub").read_bytes(), text)
        self.openssl("req -x509 -key a.key -subj /CN=test -out certificate")
        self.openssl("x509 -in certificate -addtrust serverAuth -trustout -out trusted")
        self.parcurve("sign --key a.key -o signature")
        self.parcurve("verify --peer trusted --signature signature")

    def test_the_recipe_for_an_openssh_ed25519_key_works(self):
        self.key_pair("ed25519")
        self.parcurve("sign --key a.key -o signature")
        blob = b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + self.openssl("pkey -in a.key -pubout -outform DER")[-32:]
        Path("FILE").write_text(f"ssh-ed25519 {base64.b64encode(blob).decode()} me@host\n")
        advice = self.refuses("OpenSSH", "verify --peer FILE --signature signature").stderr.decode()
        self.succeeds("-c", advice.split("'")[1], program="bash")
        self.parcurve("verify --peer key.der --signature signature")

    def test_other_formats_are_named(self):
        self.key_pair("P-256")
        der = self.openssl("pkey -in a.key -pubout -outform DER")
        pem = Path("a.pub").read_text()
        self.openssl("req -x509 -key a.key -subj /CN=test -out certificate")
        for words, content in [
            ("ssh-keygen -e", "ecdsa-sha2-nistp256 AAAAE2VjZHNh me@host\n"),
            ("ssh-keygen -p", pem.replace("PUBLIC KEY", "OPENSSH PRIVATE KEY").replace("MFkw", "b3Bl")),
            ("JWK", '{"kty": "EC", "crv": "P-256"}'),
            ("openssl req", self.openssl("req -new -key a.key -subj /CN=test")),
            ("openssl req", self.openssl("req -new -key a.key -subj /CN=test -outform DER")),
            ("openssl pkcs7", self.openssl("crl2pkcs7 -nocrl -certfile certificate")),
            ("openssl pkcs12", self.openssl("pkcs12 -export -inkey a.key -in certificate -passout pass:")),
            ("DER in hex", der.hex()),
            ("bare hex", der[-65:].hex()),
            ("base64 -d", base64.b64encode(der)),
            ("iconv", pem.encode("utf-16")),
            ("line breaks", json.dumps(pem)),
            ("cut short", pem[:-30]),
            ("parameters", self.openssl("ecparam -name prime256v1")),
            ("empty", ""),
        ]:
            self.refuses(words, "derive --key a.key --peer -", stdin=content)
            self.refuses(words, "pubkey --key -", stdin=content)

    def test_the_manuals_commands_wrap_bare_hex(self):
        recipe = re.search(r"```sh\n(digits.*?)```", (ROOT / "docs/protocols.md").read_text(), re.S)[1]
        for scalar in ("30" + "ab" * 47, "7" + "ab" * 47):
            point = self.parcurve("mul --curve P-384", stdin=f"{scalar} G").decode()
            self.refuses("bare hex", "pubkey --key -", stdin=scalar)
            Path("scalar.hex").write_text(f"\ufeff0x{scalar[:60]}\r\n{scalar[60:]}\r\n")
            Path("point.hex").write_text(point)
            self.succeeds("-ec", recipe, program="sh")
            self.assertEqual(self.parcurve("mul --key private.der", stdin="G").decode(), point)
            self.parcurve("sign --key private.der -o signature")
            self.parcurve("verify --peer public.der --signature signature")

    def test_the_advice_on_bare_hex_is_right(self):
        self.key_pair("P-256")
        scalar = self.openssl("ec -in a.key -outform DER")[7:39].hex()
        point = self.openssl("pkey -in a.key -pubout -outform DER")[-65:].hex()
        message = self.refuses("bare hex", "pubkey --key -", stdin=scalar).stderr.decode()
        head, tail, point_head, ed_point_head, seed_head = re.findall("[0-9a-f]{14,}", message)
        known = self.parcurve("pubkey --key - --hex", stdin=bytes.fromhex(seed_head + scalar)).decode()
        derived = self.openssl(
            "pkey -inform DER -pubout -outform DER", stdin=bytes.fromhex(seed_head + scalar)
        )
        self.assertEqual(derived, bytes.fromhex(ed_point_head + known))
        public = self.parcurve("pubkey --key -", stdin=bytes.fromhex(head + scalar + tail))
        self.assertEqual(
            public, self.openssl("pkey -pubin -inform DER", stdin=bytes.fromhex(point_head + point))
        )

    def test_passwords_both_ways(self):
        Path("word").write_text("pass wörd\nignored\n")
        Path("notepad").write_bytes("\ufeffpass wörd\r\n".encode())
        Path("wrong").write_text("password")
        for curve in ("P-256", "x25519"):
            self.parcurve(f"keygen --curve {curve} --password-file notepad -o locked --force")
            self.openssl("pkey -in locked -passin file:word -out plain")
        self.assertIn(b"ENCRYPTED", Path("locked").read_bytes())
        self.key_pair("P-256")
        for how in [
            "pkey -aes256",
            "ec -aes128",
            "ec -des3",
            "pkcs8 -topk8 -outform DER",
            "pkcs8 -topk8 -scrypt",
            "pkcs8 -topk8 -v1 PBE-SHA1-3DES",
        ]:
            for word in ("word", "notepad"):
                self.openssl(f"{how} -in a.key -passout file:{word} -out locked")
                self.assertEqual(
                    self.parcurve("pubkey --key locked --password-file notepad"), Path("a.pub").read_bytes()
                )
            self.refuses("password is wrong", "sign --key locked --password-file wrong")
            self.refuses("--password-file", "decrypt --key locked")
        self.refuses("empty", "keygen --curve P-256 --password-file /dev/null")

    def test_an_impossible_cofactor_is_not_relied_on(self):
        small = dict(re.findall(r"^(\w+) +(\w+)$", self.parcurve("curves secp128r2").decode(), re.M))
        curve = {
            "name": "mine",
            "form": "Weierstrass",
            "field": {"type": "Prime", "p": small["p"]},
            "params": {"a": small["a"], "b": small["b"]},
            "generator": {"x": "0x" + small["generator"][2:34], "y": "0x" + small["generator"][34:]},
            "order": small["order"],
            "cofactor": 1,
        }
        Path("wrong.json").write_text(json.dumps(curve))
        Path("right.json").write_text(json.dumps({**curve, "cofactor": 4}))
        self.assertEqual(
            self.parcurve("mul --curve wrong.json", stdin="5 G"),
            self.parcurve("mul --curve secp128r2", stdin="5 G"),
        )
        self.assertIn("fits its order is 4", self.warnings("curves wrong.json"))
        self.refuses("cofactor", "keygen --curve wrong.json")
        self.refuses("cofactor", "hash-to-curve --curve wrong.json --dst tag", stdin="a")

        self.key_pair("right.json")
        stored = base64.b64decode("".join(Path("a.key").read_text().splitlines()[1:-1]))
        order = bytes.fromhex(small["order"][2:])
        self.assertIn(order + b"\2\1\4", stored)
        Path("old.key").write_bytes(stored.replace(order + b"\2\1\4", order + b"\2\1\1"))
        self.parcurve("pubkey --key old.key -o old.pub")
        sealed = self.parcurve("encrypt --to old.pub", stdin="kept")
        self.assertEqual(self.parcurve("decrypt --key old.key", stdin=sealed), b"kept")
        self.refuses("cofactor", "psi mask --key old.key", stdin="a")
        self.refuses("cofactor", "derive --cofactor --key old.key --peer a.pub")
