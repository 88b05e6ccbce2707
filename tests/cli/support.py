"""What the tests of the commands share. CTest puts the built programs on PATH."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path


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

    def peak_mebibytes(self, *arguments):
        if os.environ.get("PARCURVE_SANITIZE"):
            self.skipTest("a sanitizer adds its own memory")
        self.succeeds("-f", "%M", "-o", "peak", "parcurve", *arguments, program="time")
        return int(Path("peak").read_text()) / 1024
