"""What the tests of the commands share. CTest puts the built programs on PATH."""

import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests/samples"


def run(*arguments, stdin=b"", program="parcurve", **options):
    if isinstance(stdin, str):
        stdin = stdin.encode()
    options.setdefault("stdout", subprocess.PIPE)
    command = [program, *map(str, arguments)]
    return subprocess.run(command, input=stdin, stderr=subprocess.PIPE, timeout=300, check=False, **options)


class CommandTest(unittest.TestCase):
    """Runs each test in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)

    def succeeds(self, *arguments, **options):
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def fails(self, words, *arguments, status=2, **options):
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(words, done.stderr.decode())
        return done

    def parcurve(self, command, **options):
        return self.succeeds(*shlex.split(command), **options)

    def refuses(self, words, command, **options):
        return self.fails(words, *shlex.split(command), **options)

    def warnings(self, command, **options):
        done = run(*shlex.split(command), **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr.decode(errors="replace")

    def openssl(self, command, **options):
        return self.succeeds(*command.split(), program="openssl", **options)

    def key_pair(self, curve, name="a"):
        self.parcurve(f"keygen --curve {curve} -o {name}.key --force --allow-weak")
        self.parcurve(f"pubkey --key {name}.key -o {name}.pub")

    def skip_if_sanitized(self):
        if os.environ.get("PARCURVE_SANITIZE"):
            self.skipTest("a sanitizer needs its own memory and its own library first")

    def odd_system(self, oddities):
        """The environment for odd_system.cpp."""
        self.skip_if_sanitized()
        return {**os.environ, "LD_PRELOAD": os.environ["PARCURVE_ODD_SYSTEM"], "ODD_SYSTEM": oddities}

    def peak_mebibytes(self, *arguments):
        self.skip_if_sanitized()
        self.succeeds("-f", "%M", "-o", "peak", "parcurve", *arguments, program="time")
        return int(Path("peak").read_text()) / 1024
