import random
from pathlib import Path

from support import CommandTest, run

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
MODES = ("", "--public-scalars")


class Sum(CommandTest):
    def times_g(self, numbers, options=""):
        requests = "".join(f"{k % ORDER:x} G\n" for k in numbers)
        return self.parcurve(f"mul --curve secp256k1 {options}", stdin=requests).decode().split()

    def test_equal_opposite_and_infinite_points_and_any_scalars(self):
        draw = random.Random(1)
        logarithms = [draw.choice((0, 1, -1, 5, draw.getrandbits(256))) for _ in range(300)]
        scalars = [draw.choice((0, 1, ORDER, 2**256 - 1, draw.getrandbits(256))) for _ in logarithms]
        rows = [f"{k:x},{point}\r\n" for k, point in zip(scalars, self.times_g(logarithms))]
        for count in (0, 1, 300):
            total = sum(k * n for k, n in zip(scalars[:count], logarithms))
            for mode in MODES:
                command = f"mul --curve secp256k1 --sum --format uncompressed {mode}"
                answer = self.parcurve(command, stdin="scalar,point\n" + "".join(rows[:count]))
                self.assertEqual(answer.decode().split(), self.times_g([total], "--format uncompressed"))

    def test_the_first_error_takes_the_place_of_the_sum(self):
        for mode in MODES:
            for first, second in (("2 0401", "zz G"), ("zz G", "2 0401")):
                requests = "1 G\n" * 50 + f"{first}\n1 G\n{second}\n"
                done = run(*f"mul --curve P-256 --sum {mode}".split(), stdin=requests)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout.decode(), r"^error: line 51: [^\n]*\n$")

    def test_a_key_serves_every_point(self):
        self.key_pair("secp256k1")
        summed = self.parcurve("mul --key a.key --sum", stdin="G\n" * 40)
        self.assertEqual(summed, self.parcurve("mul --key a.key", stdin=self.times_g([40])[0]))

    def test_options_name_what_runs(self):
        self.assertIn("buckets", self.warnings("mul --curve P-256 --sum --public-scalars --explain"))
        self.assertIn("shared windows", self.warnings("mul --curve P-256 --sum --explain"))
        self.refuses("only on the tuned path", "mul --curve P-256 --sum --algorithm ladder")
        self.refuses("cannot be added", "mul --curve x25519 --sum")

    def test_memory_is_bounded(self):
        point = self.times_g([3], "--format uncompressed")[0]
        peaks = []
        for count in (70_000, 420_000):
            Path("in").write_text("".join(f"{k:x} {point}\n" for k in range(count)))
            command = "mul --curve secp256k1 --sum --public-scalars --threads 1 -i in -o out"
            peaks.append(self.peak_mebibytes(*command.split()))
            self.assertEqual(Path("out").read_text().split(), self.times_g([3 * sum(range(count))]))
        self.assertLess(peaks[1], min(peaks[0] + 24, 128))
