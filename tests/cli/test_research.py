import json
import re
import shutil
import time
from pathlib import Path

from support import SAMPLES, CommandTest, run

CURVES = Path(__file__).resolve().parents[2] / "curves"
TWO_G = b"037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978\n"


class Parts(CommandTest):
    def test_options_compose(self):
        parts = (
            "--field gmp --coordinates Homogeneous --algorithm naf --executor tasks --strategy split".split()
        )
        self.assertEqual(
            self.succeeds("mul", "--curve", "P-256", "--public-scalars", *parts, stdin="2 G"), TWO_G
        )
        self.fails("--public-scalars", "mul", "--curve", "P-256", *parts)

    def explained(self, curve, *options):
        done = run("mul", "--curve", curve, "--explain", *options)
        self.assertEqual((done.returncode, done.stdout), (0, b""), done.stderr)
        return dict(line.split(": ", 1) for line in done.stderr.decode().splitlines())

    def test_window_runs_on_the_parts_that_ladder_runs_on(self):
        for curve, coordinates in (("P-256", "jacobian"), ("K-163", "lopez-dahab"), ("Ed25519", "extended")):
            window = self.explained(curve, "--algorithm", "window")
            self.assertEqual((window["algorithm"], window["coordinates"]), ("window", coordinates))
            self.assertEqual(self.explained(curve, "--algorithm", "ladder"), window | {"algorithm": "ladder"})

    def test_the_tuned_path_has_a_name_and_keeps_the_options_that_meant_it(self):
        tuned = self.explained("P-256", "--threads", 2)
        self.assertEqual(
            list(tuned), ["field", "coordinates", "algorithm", "executor", "strategy", "backend", "threads"]
        )
        self.assertEqual((tuned["algorithm"], tuned["threads"]), ("tuned (windows)", "2"))
        for option in ("--algorithm tuned", "--field fixed", "--executor serial", "--strategy per-request"):
            self.assertEqual(self.explained("P-256", "--threads", 2, *option.split()), tuned)
        self.assertEqual(
            self.explained("P-256", "--threads", 2, "--strategy", "sequential"),
            tuned | {"strategy": "sequential", "threads": "1"},
        )
        self.assertIn("base tau", self.explained("K-163", "--field", "clmul")["algorithm"])
        self.assertEqual(self.explained("P-256", "--backend", "portable")["backend"], "portable")
        self.fails("its own coordinates", *"mul --curve P-256 --algorithm tuned --coordinates affine".split())

    def test_explain_resolves_the_strategy_and_the_kernels_of_parts(self):
        plain = self.explained("P-256", "--coordinates", "jacobian", "--threads", 2)
        self.assertEqual(plain["strategy"], "per-request (split for a lone request)")
        self.assertRegex(
            self.explained("P-256", "--field", "gmp", "--public-scalars")["backend"], "^portable"
        )
        self.assertRegex(self.explained("bench1024w", "--algorithm", "window")["backend"], "^portable")
        if run("mul", "--curve", "P-256", "--backend", "avx2").returncode == 0:
            self.assertRegex(plain["backend"], "^avx2")
        if run("mul", "--curve", "P-256", "--backend", "avx512").returncode == 0:
            self.assertRegex(self.explained("P-256", "--executor", "lanes")["backend"], "^avx512$")

    def test_the_width_of_a_window(self):
        self.assertEqual(self.succeeds("mul", "--curve", "P-256", "--window", 3, stdin="2 G"), TWO_G)
        self.assertEqual(self.explained("P-256", "--window", 3)["algorithm"], "window (width 3)")
        public = self.explained("P-256", "--window", 8, "--public-scalars")
        self.assertEqual(public["algorithm"], "wnaf (width 8)")
        self.refuses("--window", "mul --curve P-256 --window 0")
        self.refuses("has no window", "mul --curve P-256 --algorithm ladder --window 4")

    def test_no_algorithm_stands_in_for_another(self):
        self.assertEqual(self.explained("x25519", "--algorithm", "ladder")["algorithm"], "tuned (ladder)")
        self.refuses("only on the tuned path", "mul --curve x25519 --algorithm window")
        self.refuses(
            "not constant-time",
            f"mul --curve {SAMPLES}/supersingular.json:supersingular2112 --algorithm window",
        )

    def test_a_curve_file(self):
        shutil.copy(CURVES / "secp256r1.json", "my curve.JSON")
        for name in ("my curve.JSON", "my curve.JSON:p-256"):
            self.assertEqual(self.succeeds("mul", "--curve", name, stdin="2 G"), TWO_G)

    def test_x25519_takes_the_strings_of_rfc_7748(self):
        scalar = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
        done = self.fails(
            "failed", "mul", "--curve", "x25519", stdin=f"{scalar} G\n{scalar[1:]} G\n02 G", status=1
        )
        answer, odd, short = done.stdout.decode().splitlines()
        self.assertEqual(answer, "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a")
        self.assertIn("odd number", odd)
        self.assertIn("exactly", short)


class Formula(CommandTest):
    def formula(self, form, operation, *options):
        arguments = ("--form", form, "--coordinates", "homogeneous", "--op", operation, *options)
        return self.succeeds("formula", *arguments).decode()

    def test_the_printed_schedule_computes_the_doubling(self):
        p, a, x, y = 1009, 2, 1, 5
        report = json.loads(self.formula("tripling", "double", "--format", "json"))
        self.assertEqual(report["levels"], 3)
        values = {"X1": 2 * x, "Y1": 2 * y, "Z1": 2, "a": a}
        for steps in [*report["schedule"], report["outputs"]]:
            python = {name: text.replace("^", "**").replace("3a", "3*a") for name, text in steps.items()}
            values |= {name: eval(text, dict(values)) % p for name, text in python.items()}
        slope = (3 * x * x + 6 * a * (x + 1)) * pow(2 * y, -1, p)
        self.assertEqual(values["X3"] * pow(values["Z3"], -1, p) % p, (slope**2 - 3 * a - 2 * x) % p)

    def test_text_and_graphviz(self):
        self.assertIn("levels: 4 on 4 multipliers", self.formula("weierstrass", "add"))
        self.assertIn(
            "levels: 13 on 1", self.formula("tripling", "double", "--multipliers", 1, "--count-constants")
        )
        self.assertRegex(self.formula("montgomery", "double", "--format", "dot"), r"(?s)^digraph.*X1 -> M\d")

    def test_additions_and_their_levels(self):
        self.refuses(
            "only products", "formula --form tripling --coordinates xyzz --op add --adders 1 --format dot"
        )
        # One adder takes a level for each addition. These are the serial rows of Alkhatib's Tables 1 and 2.
        for operation, count in (("add", 6), ("double", 4)):
            text = self.formula("weierstrass", operation, "--multipliers", 1, "--adders", 1)
            self.assertIn(f"additions: {count}, in {count} levels on 1 adder\n", text)
        # Of the addition's six, only the two differences that give the slope do not wait for each other.
        report = json.loads(self.formula("weierstrass", "add", "--adders", 3, "--format", "json"))
        self.assertEqual((report["levels"], report["additions"], report["addition_levels"]), (4, 6, 5))

    def test_a_missing_pair_is_refused(self):
        self.fails("use one of", "formula", "--form", "edwards", "--coordinates", "jacobian", "--op", "add")


class Time(CommandTest):
    def microseconds(self, *options):
        line = self.succeeds("time", "--curve", "P-256", "--threads", 1, *options).decode()
        found = re.fullmatch(
            r"([\d.]+) µs for each multiplication \(([\d.]+) to ([\d.]+)\) on P-256(.*)\n", line
        )
        self.assertTrue(float(found[2]) <= float(found[1]) <= float(found[3]), line)
        return float(found[2]), found[4]

    def test_it_times_the_method_that_is_named(self):
        started = time.monotonic()
        least, label = self.microseconds(
            "--requests", 8, "--rounds", 3, "--coordinates", "affine", "--window", 2
        )
        self.assertEqual(label, ": window, width 2, affine")
        self.assertTrue(0 < 8 * 3 * least < 1e6 * (time.monotonic() - started))
        self.assertIn(b"(one timing)", self.succeeds(*"time --curve x25519 --rounds 1".split()))
        self.refuses("--public-scalars", "time --curve P-256 --algorithm naf")
        for option in ("--requests 0", "--requests 1048577", "--rounds 1001"):
            self.refuses(option.split()[0], f"time --curve P-256 {option}")


class Cost(CommandTest):
    def test_tables(self):
        tables = self.succeeds("cost").decode()
        self.assertRegex(tables, r"160 +8 +1 +2560 +3200 +4480 +7040")
        self.assertRegex(tables, r"8-PM +3.5 +28 +98 +256 +2.089")
        self.assertIn("counted, not timed", tables)
