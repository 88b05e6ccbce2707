"""Ed25519 and BIP-340 through the command, and verify-batch and recover."""

import hashlib
from pathlib import Path

from support import SAMPLES, CommandTest, run

# The first transaction of EIP-155, with the key that it names.
DIGEST = "daf5a779ae972f972197303d7b574746c7ef83eadac0f2791ad23db92e4c8e53"
R_AND_S = (
    "28ef61340bd939bc2195fe537567866003e1a15d3c71ff63e1590620aa636276"
    "67cbe9d8997f761aecb703304b3800ccf555c9f3dc64214b297fb1966a3b6d83"
)
SECRET = "46" * 32
NEUTRAL = "01" + "00" * 31


class Ed25519(CommandTest):
    def test_keys_and_signatures_go_both_ways_with_openssl(self):
        Path("message").write_bytes(bytes(range(256)) * 1000)
        self.parcurve("keygen --curve ed25519 -o ours")
        self.openssl("genpkey -algorithm ed25519 -out theirs")
        for key in ("ours", "theirs", SAMPLES / "ed25519.key"):
            self.assertEqual(self.openssl(f"pkey -in {key}"), Path(key).read_bytes())
            self.parcurve(f"pubkey --key {key} -o public")
            self.assertEqual(self.openssl(f"pkey -in {key} -pubout"), Path("public").read_bytes())
            self.openssl(f"pkeyutl -sign -rawin -inkey {key} -in message -out signature")
            self.assertEqual(self.parcurve(f"sign --key {key} -i message"), Path("signature").read_bytes())
            self.parcurve("verify --peer public --signature signature -i message")
            self.refuses("", "verify --peer public --signature signature", stdin="other", status=1)
        self.openssl(f"req -x509 -key {key} -subj /CN=test -out certificate")
        self.parcurve("verify --peer certificate --signature signature -i message")

    def test_what_does_not_fit_is_refused(self):
        self.key_pair("ed25519")
        self.key_pair("edwards25519", "plain")
        Path("hex").write_text("ab" * 64)
        Path("short").write_bytes(bytes(63))
        self.parcurve("pubkey --key a.key --hex -o bare")
        for words, command in [
            ("only for signatures", "derive --key a.key --peer a.pub"),
            ("only for signatures", "encrypt --to a.pub"),
            ("only for signatures", "mul --key a.key"),
            ("only for signatures", "psi mask --key a.key"),
            ("only for signatures", "psi index --key a.key"),
            ("only for signatures", "serve --key a.key --port 0"),
            ("only for signatures", "connect --peer a.pub --port 1"),
            ("no ECDSA", "sign --key a.key --scheme ecdsa"),
            ("made on ed25519", "sign --key plain.key --scheme ed25519"),
            ("hash of its own", "sign --key a.key --hash sha256"),
            ("--prehashed", "sign --key a.key --prehashed"),
            ("no DER", "sign --key a.key --signature-format der"),
            ("ECDSA", "sign --key a.key --recoverable"),
            ("only Ed25519", "verify --peer plain.pub --scheme ecdsa --signature hex --rules strict"),
            ("looks like hex", "verify --peer a.pub --signature hex"),
            ("must have 64", "verify --peer a.pub --signature short"),
            ("302a300506032b6570032100", "verify --peer bare --signature short"),
        ]:
            self.assertEqual(self.refuses(words, command, stdin="a\n").stdout, b"", command)

    def test_a_message_of_over_a_gibibyte_is_refused(self):
        self.skip_if_sanitized()
        self.key_pair("ed25519")
        with open("large", "wb") as large:
            large.truncate(2**30 + 1)
        self.assertEqual(self.refuses("limit of 1 GiB", "sign --key a.key -i large").stdout, b"")

    def test_the_name_still_multiplies_as_edwards25519(self):
        self.key_pair("edwards25519")
        self.assertEqual(
            self.parcurve("mul --curve Ed25519 --key a.key", stdin="G"),
            self.parcurve("mul --key a.key", stdin="G"),
        )

    def test_the_rules_are_a_choice(self):
        Path("public").write_bytes(bytes.fromhex("302a300506032b6570032100" + NEUTRAL))
        Path("signature").write_bytes(bytes.fromhex(NEUTRAL) + bytes(32))
        self.refuses("--rules openssl", "verify --peer public --signature signature", status=1)
        self.parcurve("verify --peer public --signature signature --rules openssl")
        lines = f"{NEUTRAL} - {NEUTRAL}{'00' * 32}\n{NEUTRAL} - {NEUTRAL[:-2]}80{'00' * 32}\n"
        for rules, valid in (("", 0), ("--rules openssl", 1), ("--rules zip215", 2)):
            answers = run(*f"verify-batch --scheme ed25519 {rules}".split(), stdin=lines).stdout.splitlines()
            self.assertEqual(answers.count(b"valid"), valid)


class Batches(CommandTest):
    def test_each_line_gets_its_verdict_and_cause(self):
        self.key_pair("P-384")
        key = self.parcurve("pubkey --key a.key --hex").decode().strip()
        signature = self.openssl("dgst -sha384 -sign a.key", stdin="hi").hex()
        empty = self.openssl("dgst -sha384 -sign a.key").hex()
        raw = self.parcurve("sign --key a.key --hash sha384 --signature-format raw", stdin="hi").hex()
        cases = [
            (f"{key} 6869 {signature}", None),
            (f"{key} 6868 {signature}", "does not match"),
            (f"{key} - {empty}", None),
            (f"{key[2:]} 6869 {signature}", "put 04 before"),
            (f"{key} 6869 {raw}", "--signature-format raw"),
            (f"{key} hi {signature}", "not hexadecimal"),
            (f"{key} {signature}", "three fields"),
        ] * 40
        verify = "verify-batch --scheme ecdsa --curve P-384"
        done = self.refuses(
            "200 of 280", f"{verify} --hash sha384", stdin="\n".join(line for line, _ in cases), status=1
        )
        for number, ((_, cause), answer) in enumerate(
            zip(cases, done.stdout.decode().splitlines(), strict=True), 1
        ):
            self.assertRegex(answer, f"^invalid: line {number}: .*{cause}" if cause else "^valid$")
        hashed = f"{key} {hashlib.sha384(b'hi').hexdigest()} {raw}"
        self.assertEqual(
            self.parcurve(f"{verify} --prehashed --signature-format raw", stdin=hashed), b"valid\n"
        )
        self.refuses(
            "1 of 1", f"{verify} --prehashed --signature-format raw --hash sha256", stdin=hashed, status=1
        )

    def test_a_digest_column_never_stands_in_for_the_message(self):
        self.key_pair("P-256")
        key = self.parcurve("pubkey --key a.key --hex").decode().strip()
        signature = self.parcurve("sign --key a.key", stdin="hi").hex()
        hashed = hashlib.sha256(b"hi").hexdigest()
        verify = "verify-batch --scheme ecdsa --curve P-256"
        both = f"key,digest,message,signature\n{key},{hashed},6869,{signature}\n"
        self.assertEqual(self.parcurve(verify, stdin=both), b"valid\n")
        self.assertEqual(self.parcurve(f"{verify} --prehashed", stdin=both), b"valid\n")
        self.refuses("1 of 2", verify, stdin=f"{both}{key},6869,ffff,{signature}", status=1)
        done = self.refuses("", verify, stdin=f"key,digest,signature\n{key},{hashed},{signature}", status=1)
        self.assertIn(b"--prehashed", done.stdout)

    def test_bip340_signs_and_verifies(self):
        self.key_pair("secp256k1")
        self.parcurve("sign --key a.key --scheme bip340 -o signature", stdin="note")
        self.parcurve("verify --peer a.pub --scheme bip340 --signature signature", stdin="note")
        self.refuses("", "verify --peer a.pub --scheme bip340 --signature signature", stdin="other", status=1)
        self.refuses(
            "--scheme bip340",
            "verify --peer a.pub --signature signature --signature-format raw",
            stdin="note",
            status=1,
        )
        key = self.parcurve("pubkey --key a.key --hex --scheme bip340").decode().strip()
        self.assertEqual(key, self.openssl("pkey -in a.key -pubout -outform der")[-64:-32].hex())
        line = f"{key} {b'note'.hex()} {Path('signature').read_bytes().hex()}"
        self.assertEqual(self.parcurve("verify-batch --scheme bip340", stdin=line), b"valid\n")
        done = self.refuses("", "verify-batch --scheme bip340", stdin="02" + line, status=1)
        self.assertIn(b"the key has 33 bytes, and must have 32", done.stdout)

    def test_a_line_holds_four_mebibytes(self):
        self.key_pair("ed25519")
        key = self.parcurve("pubkey --key a.key --hex").decode().strip()
        message = bytes(2**21 - 97)
        line = f"{key} {message.hex()} {self.parcurve('sign --key a.key', stdin=message).hex()}\n"
        done = self.refuses("1 of 3", "verify-batch --scheme ed25519", stdin=f"{line} {line}{line}", status=1)
        self.assertRegex(done.stdout.decode(), "^valid\ninvalid: line 2: .* too long.*\nvalid\n$")

    def test_recovery_as_in_ethereum(self):
        Path("key").write_bytes(bytes.fromhex(f"302e0201010420{SECRET}a00706052b8104000a"))
        signed = self.parcurve("sign --key key --recoverable --prehashed", stdin=bytes.fromhex(DIGEST))
        self.assertEqual(signed.hex(), R_AND_S + "00")
        key = self.openssl("pkey -inform der -in key -pubout -outform der")[-65:].hex()
        lines = "digest,signature\n" + "".join(f"0x{DIGEST},0x{R_AND_S}{v}\n" for v in ("00", "1b", "25", ""))
        done = self.refuses(
            "2 of 4", "recover --curve secp256k1 --format uncompressed", stdin=lines, status=1
        )
        answers = done.stdout.decode().splitlines()
        self.assertEqual(answers[:2], [key, key])
        self.assertRegex(answers[2], "^error: line 4: the recovery number")
        self.assertRegex(answers[3], "^error: line 5: the signature must have 65 bytes")

    def test_a_wrong_call_is_refused_before_any_input(self):
        for words, command in [
            ("--scheme is required", "verify-batch"),
            ("--curve is required", "verify-batch --scheme ecdsa"),
            ("wrong kind of key", "verify-batch --scheme ecdsa --curve x25519"),
            ("different curves", "verify-batch --scheme bip340 --curve P-256"),
            ("only one valid s", "verify-batch --scheme ed25519 --low-s"),
            ("only Ed25519", "verify-batch --scheme bip340 --rules zip215"),
            ("Edwards", "recover --curve P-256 --format rfc8032"),
        ]:
            self.refuses(words, command)
        self.assertIn("no signatures", self.warnings("verify-batch --scheme ed25519"))

    def test_memory_does_not_grow_with_the_input(self):
        self.key_pair("ed25519")
        key = self.parcurve("pubkey --key a.key --hex").decode().strip()
        line = f"{key} - {self.parcurve('sign --key a.key').hex()}\n"
        peaks = []
        for count in (20_000, 100_000):
            Path("lines").write_text(line * count)
            peaks.append(
                self.peak_mebibytes(*"verify-batch --scheme ed25519 --threads 2 -i lines -o verdicts".split())
            )
        self.assertLess(peaks[1], peaks[0] + 6)
