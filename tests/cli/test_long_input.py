import os
import random
import resource
import subprocess
import threading
from pathlib import Path

from support import CommandTest
from test_mul import ABC_G, MUL, TWO_G


class LongInput(CommandTest):
    """Past its first batch, threads take turns to read and write."""

    CHOICES = [("2 G", TWO_G), ("abc G", ABC_G), ("0 G", "00")]

    def rows(self, seed):
        return random.Random(seed).choices(self.CHOICES, weights=(5, 5, 1), k=30_000)

    def test_keeps_its_order_and_line_numbers(self):
        rows = self.rows(1)
        for at in (100, 25_000, 29_999):
            rows[at] = ("zz G", f"error: line {at + 1}: the scalar is not hexadecimal")
        Path("in").write_text("\n".join(request for request, _ in rows))
        for options in ([], ["--threads", 3]):
            done = self.fails("failed requests: 3", *MUL, *options, "-i", "in", status=1)
            self.assertTrue(done.stdout.decode().splitlines() == [answer for _, answer in rows])

    def test_answers_a_caller_that_waits(self):
        command = ["parcurve", *MUL, "--threads", "2"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as mul:
            for rows, ending in ((self.rows(2), "\n"), (self.rows(3)[:1], "\n\n")):
                text = "\n".join(request for request, _ in rows) + ending
                writer = threading.Thread(target=os.write, args=(mul.stdin.fileno(), text.encode()))
                writer.start()
                self.assertTrue(all(mul.stdout.readline().decode() == answer + "\n" for _, answer in rows))
                writer.join()

    def test_a_late_failed_write_leaves_no_file(self):
        def limit_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (67 * 20_000,) * 2)

        arguments = (*MUL, "--threads", 2, "-o", "out")
        self.fails("cannot write out", *arguments, stdin="1 G\n" * 40_000, preexec_fn=limit_size)
        self.assertEqual(os.listdir(), [])
