"""Inputs at and past each limit, under caps on memory and processor time."""

import os
import resource
from pathlib import Path

from support import CommandTest, run

TWO_G = b"037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978\n"


def capped(mebibytes=500, seconds=5):
    def apply():
        resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20, mebibytes << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    return {"preexec_fn": apply}


def der(tag, *parts):
    content = b"".join(parts)
    size = bytes([len(content)]) if len(content) < 128 else b"\x83" + len(content).to_bytes(3, "big")
    return bytes([tag]) + size + content


def integer(n):
    return der(2, n.to_bytes(n.bit_length() // 8 + 1, "big"))


def oid(digits):
    return der(6, bytes.fromhex(digits))


class Limits(CommandTest):
    def setUp(self):
        super().setUp()
        self.skip_if_sanitized()
        self.key_pair("P-256")

    def test_curve_files(self):
        for words, text in [
            ("several curves", "[" + "{}," * 1_300_000 + "{}]"),
            ("form", "{" + "".join(f'"{i}":{{}},' for i in range(300_000)) + '"":0}'),
            ("nested deeper", "[" * 4_000_000),
            ("4 MiB", " " * 5_000_000),
        ]:
            Path("curve.json").write_text(text)
            self.refuses(words, "curves curve.json", **capped())

    def test_a_peer_on_another_field_is_refused_before_its_checks(self):
        # No prime: a refusal for that would show that the checks came first.
        field = der(0x30, oid("2a8648ce3d0101"), integer(2**8192 - 1))
        one = der(4, b"\1")
        parameters = der(0x30, integer(1), field, der(0x30, one, one), der(4, b"\4"), integer(7))
        key = der(0x30, der(0x30, oid("2a8648ce3d0201"), parameters), der(3, b"\0\4"))
        self.refuses("different curves", "derive --key a.key --peer -", stdin=key, **capped())

    def test_key_files(self):
        Path("word").write_text("word")
        cost = der(0x30, oid("2a864886f70d01050c"), der(0x30, der(4, b"salt"), integer(2**31 - 1)))
        locked = der(0x30, der(0x30, oid("2a864886f70d01050d"), der(0x30, cost)), der(4, bytes(16)))
        for words, content in [
            ("iterations", locked),
            ("1 MiB", b"x" * (2 << 20)),
            ("PEM is damaged", b"-----BEGIN A-----\n" * 58_000),
            ("PEM is damaged", b"-----BEGIN A-----\nAAAA\n-----END A-----\n" * 26_000),
            ("not a key", der(0x30, b"\5\0" * 500_000)),
        ]:
            self.refuses(words, "pubkey --key - --password-file word", stdin=content, **capped())
        self.refuses("1 MiB", "pubkey --key /dev/zero", **capped())
        self.refuses("1023 bytes", "pubkey --key a.key --password-file -", stdin="x" * 1024)

    def test_tables(self):
        mask = "psi mask --key a.key --threads 1 --column id -o out"
        for wide in ("," * 1_000_000, ',a"' * 300_000, ',"' + "\n" * 1_000_000 + '"'):
            rows = f"id{wide}\n" + f"a{wide}\n" * 5
            self.assertIn("5 masked", self.warnings(mask, stdin=rows, **capped()))
        self.refuses("no column", mask, stdin='a,"\n' * 33 + "x\n" * 2_000_000, **capped(seconds=20))
        self.refuses("1 MiB", mask, stdin='id\n"' + "x\n" * 2_000_000, **capped())

    def test_an_endless_line_is_refused(self):
        for command in ("psi mask --key a.key -o out", "hash-to-curve --curve P-256 --dst tag"):
            done = run(
                "-c", f"tr '\\0' x </dev/zero | parcurve {command} --threads 1", program="sh", **capped()
            )
            self.assertEqual(done.returncode, 2)
            self.assertIn(b"longer than the limit", done.stderr)

    def test_default_threads_that_cannot_start(self):
        def leave_no_room_for_a_stack():
            resource.setrlimit(resource.RLIMIT_STACK, (2000 << 20,) * 2)
            resource.setrlimit(resource.RLIMIT_AS, (1000 << 20,) * 2)

        for options in ("", "--algorithm window"):
            command = f"mul --curve P-256 {options}".split()
            done = run(*command, stdin="2 G\n" * 300, preexec_fn=leave_no_room_for_a_stack)
            self.assertEqual((done.returncode, done.stdout), (0, TWO_G * 300), done.stderr)

    def test_threads_that_cannot_start(self):
        requests = "2 G\n" * 10_000
        done = run(*"mul --curve P-256 --threads 1000".split(), stdin=requests, **capped(1000, 60))
        self.assertEqual((done.returncode, done.stdout), (0, TWO_G * 10_000), done.stderr)
        self.assertIn(b"threads can start", done.stderr)
        environment = {**os.environ, "OMP_STACKSIZE": "2G"}
        self.refuses(
            "",
            "mul --curve P-256 --algorithm window --threads 2",
            stdin=requests,
            env=environment,
            **capped(),
        )
