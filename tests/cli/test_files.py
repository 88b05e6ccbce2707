"""What every command does with its input and output."""

import bz2
import fcntl
import gzip
import lzma
import os
import re
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import ROOT, CommandTest, run

TWO_G = b"037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978\n"
MUL = "mul --curve P-256"


def mode(path):
    return os.stat(path).st_mode & 0o7777


class Files(CommandTest):
    def shell(self, line, status=0):
        done = run("-c", line, program="sh", stdin="2 G\n")
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr.decode()

    def test_a_private_key_is_private_and_kept(self):
        for umask in (0, 0o277):
            self.parcurve(f"keygen --curve P-256 -o key{umask}", umask=umask)
            self.assertEqual(mode(f"key{umask}"), 0o600)
        key = Path("key0").read_bytes()
        self.refuses("--force", "keygen --curve P-256 -o key0")
        self.refuses("holds a private key", "curves -o key0")
        self.assertEqual(Path("key0").read_bytes(), key)
        os.chmod("key0", 0o644)
        self.parcurve("keygen --curve P-256 -o key0 --force")
        self.shell(
            "umask 0; parcurve keygen --curve P-256 -o /dev/fd/3 3>key3 && parcurve keygen --curve P-256 >key1"
        )
        self.assertEqual([mode(name) for name in ("key0", "key1", "key3")], [0o600] * 3)

    def test_a_new_file_for_a_secret_is_private(self):
        self.key_pair("P-256")
        self.parcurve("encrypt --to a.pub -o sealed", stdin="text")
        for command in (
            "derive --key a.key --peer a.pub",
            "decrypt --key a.key -i sealed",
            "mul --key a.key",
        ):
            self.parcurve(f"{command} -o out", umask=0)
            self.assertEqual(mode("out"), 0o600)
            os.chmod("out", 0o640)
            self.parcurve(f"{command} -o out")
            self.assertEqual(mode("out"), 0o640)
            os.remove("out")

    def test_a_key_is_not_written_where_it_cannot_be_private(self):
        fat = self.odd_system("no-modes")
        self.refuses("0600", "keygen --curve P-256 -o key", env=fat)
        self.assertEqual(os.listdir(), [])
        with open("key", "wb") as file:
            self.refuses("0600", "keygen --curve P-256", env=fat, stdout=file)
        self.assertEqual(Path("key").read_bytes(), b"")

    def test_a_crash_writes_no_core_file(self):
        def allow_cores():
            resource.setrlimit(resource.RLIMIT_CORE, [resource.getrlimit(resource.RLIMIT_CORE)[1]] * 2)

        self.key_pair("P-256")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen("parcurve mul --key a.key".split(), preexec_fn=allow_cores, **pipes) as mul:
            mul.stdin.write(b"G\n")
            mul.stdout.readline()
            self.assertRegex(Path(f"/proc/{mul.pid}/limits").read_text(), "core file size +0 +0 ")
            mul.send_signal(signal.SIGTRAP)
            self.assertEqual(os.waitid(os.P_PID, mul.pid, os.WEXITED | os.WNOWAIT).si_code, os.CLD_KILLED)

    def test_a_file_that_is_not_text_is_named_with_a_remedy(self):
        self.key_pair("P-256")
        for words, content in [
            ("gzip -dc FILE", gzip.compress(b"2 G\n", mtime=0)),
            ("bzip2 -dc FILE", bz2.compress(b"2 G\n", 1)),
            ("xz -dc FILE", lzma.compress(b"2 G\n")),
            ("Parquet", b"PAR1\x15\x04\x15\x0a"),
        ]:
            for command in (MUL, "psi mask --key a.key", "psi mask --key a.key --column a --encoding latin1"):
                self.refuses(words, command, stdin=content)

    def test_no_file_that_is_read_is_written(self):
        self.key_pair("P-256")
        Path("f").write_text("2 G\n")
        Path("own.json").write_bytes((ROOT / "curves/dik256.json").read_bytes())
        os.link("f", "hard")
        os.symlink("f", "soft")
        before = {file: file.read_bytes() for file in Path().iterdir()}
        for line in (
            "encrypt --to a.pub -i f -o f",
            "encrypt --to a.pub -i f >>f",
            "encrypt --to a.pub <f >>hard",
            "encrypt --to a.pub -o /dev/stdout <f >>f",
            "encrypt --to a.pub -i f -o a.pub",
            "mul --curve P-256 -i hard -o soft",
            "mul --curve own.json:dik256 -o ./own.json",
            "keygen --curve P-256 --password-file f -o f --force",
            "verify --peer a.pub --signature f -o f",
            "psi count --key a.key --mine a.pub --theirs f -o f",
        ):
            self.assertIn("same file", self.shell("parcurve " + line, status=2))
        self.assertEqual({file: file.read_bytes() for file in Path().iterdir()}, before)
        self.shell("parcurve mul --curve P-256 -i /dev/null -o /dev/null")

    def test_no_kind_of_private_key_is_replaced(self):
        self.key_pair("P-256")
        pem = Path("a.key").read_text()
        self.openssl("req -x509 -key a.key -subj /CN=test -out certificate")
        self.openssl("genrsa -out rsa 1024")
        for key in [
            Path("certificate").read_bytes() * 130 + pem.encode(),
            b"x" * ((3 << 20) - 20) + b"-----BEGIN EC PRIVATE KEY-----",
            pem.encode("utf-16"),
            self.openssl("pkcs8 -topk8 -in a.key -passout pass:word -outform DER"),
            self.openssl("pkcs12 -export -inkey a.key -in certificate -passout pass:word"),
            self.openssl("ec -in a.key -outform DER"),
            self.openssl("rsa -in rsa -traditional -outform DER"),
            b'{"kty": "EC", "d": "AA"}',
            b"-----BEGIN PGP PRIVATE KEY BLOCK-----",
            b"PuTTY-User-Key-File-3: ssh-rsa",
            b"AGE-SECRET-KEY-1",
        ]:
            Path("out").write_bytes(key)
            self.refuses("holds a private key", "curves -o out")
            self.assertEqual(Path("out").read_bytes(), key)
        for public in [
            self.parcurve("sign --key a.key"),
            self.openssl("x509 -in certificate -outform DER"),
            b"",
        ]:
            Path("out").write_bytes(public)
            self.parcurve("curves -o out")

    def test_a_key_that_appears_meanwhile_is_kept(self):
        command = ["parcurve", *MUL.split(), "-o", "out"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as mul:
            # More than a pipe holds, so that the command has started to read.
            mul.stdin.write(b"\n" * 1_000_000)
            self.parcurve("keygen --curve P-256 -o out")
            self.assertIn(b"holds a private key", mul.communicate()[1])
        self.assertEqual(os.listdir(), ["out"])

    def test_a_descriptor_is_written_as_such(self):
        os.symlink("/dev/fd/3", "link")
        for redirection in ["/dev/stderr 2", "/dev/stdout 1", "/dev/fd/3 3", "/proc/self/fd/4 4", "link 3"]:
            Path("log").write_text("old\n")
            self.shell(f"parcurve {MUL} -o {redirection}>>log")
            self.assertEqual(Path("log").read_bytes(), b"old\n" + TWO_G)
        self.assertIn("not open for writing", self.shell(f"parcurve {MUL} -i log -o /dev/fd/3", status=2))

    def test_a_closed_stream_is_never_a_file(self):
        Path("out").write_text("keep")
        for rest in ["-o out <&-", "-i /dev/stdin -o out <&-", "-i out >&-", "-i out -o /dev/stdout >&-"]:
            self.shell(f"parcurve {MUL} {rest}", status=2)
            self.assertEqual(Path("out").read_text(), "keep")
        self.shell(f"printf 'x\\n2 G\\n' | parcurve {MUL} --explain -o out 2>&-", status=1)
        self.assertEqual(Path("out").read_bytes().splitlines(True)[1:], [TWO_G])
        self.shell("parcurve --help >/dev/full", status=2)

    def test_standard_input_serves_one_option(self):
        self.key_pair("P-256")
        key = Path("a.key").read_bytes()
        for name in ("-", "/dev/stdin"):
            self.refuses("another option has taken it", f"sign --key {name}", stdin=key)
            self.assertEqual(self.parcurve(f"pubkey --key {name}", stdin=key), Path("a.pub").read_bytes())

    def test_mode_and_links_are_kept(self):
        os.mkdir("folder")
        os.symlink("../second", "folder/first")
        os.symlink("target", "second")
        for _ in ("dangling", "not dangling"):
            self.parcurve(f"{MUL} -o folder/first", stdin="2 G", umask=0o077)
            self.assertTrue(Path("folder/first").is_symlink() and Path("second").is_symlink())
            self.assertEqual(Path("target").read_bytes(), TWO_G)
            before = mode("target")
            os.chmod("target", 0o664)
        self.assertEqual(before, 0o664)
        os.symlink("loop", "loop")
        self.refuses("symbolic links", "curves -o loop")
        self.refuses("cannot write", "curves -o missing/")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_the_owner_is_kept(self):
        Path("out").touch()
        os.chown("out", 1234, 5678)
        for command in ("curves", "keygen --curve P-256 --force"):
            self.parcurve(f"{command} -o out")
            self.assertEqual((os.stat("out").st_uid, os.stat("out").st_gid), (1234, 5678))

    def test_a_file_is_synced_before_its_rename_and_its_directory_after(self):
        for command in ("curves -o list", "keygen --curve P-256 -o key"):
            calls = self.warnings(command, env=self.odd_system("trace"))
            self.assertRegex(calls, re.escape("[fsync][rename") + r"(at2)?\]\[fsync\]$")
        before = Path("list").read_bytes()
        self.refuses("Input/output error", "curves P-256 -o list", env=self.odd_system("failing-disk"))
        self.assertEqual((sorted(os.listdir()), Path("list").read_bytes()), (["key", "list"], before))

    def test_file_systems_without_hard_links(self):
        for oddities in ("no-links", "plain-rename", "no-links,plain-rename"):
            self.parcurve("keygen --curve P-256 -o key", env=self.odd_system(oddities))
            self.openssl("pkey -in key -check -noout")
            self.assertEqual((os.listdir(), mode("key")), (["key"], 0o600))
            os.remove("key")

    def test_pipes_that_do_not_block(self):
        requests, feed = os.pipe()
        answers, drain = os.pipe()
        fcntl.fcntl(drain, fcntl.F_SETPIPE_SZ, 4096)
        for end in (requests, drain):
            os.set_blocking(end, False)
        with subprocess.Popen(["parcurve", *MUL.split()], stdin=requests, stdout=drain) as mul:
            os.close(drain)
            time.sleep(0.5)
            os.write(feed, b"2 G\n" * 100)
            os.close(feed)
            time.sleep(0.5)
            with open(answers, "rb") as output:
                self.assertEqual(output.read(), TWO_G * 100)
        self.assertEqual(mul.returncode, 0)
