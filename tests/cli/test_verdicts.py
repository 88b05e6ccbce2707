"""The report's verdicts on the papers, from made-up measurements and from the real counts."""

import json
import re
import sys
from html import unescape
from pathlib import Path
from unittest import mock

from support import ROOT
from test_report import ReportTest, doublings, results, table

SWEEP = ROOT / "bench/hardware_sweep.py"
sys.path.insert(0, str(ROOT / "bench"))


class Verdicts(ReportTest):
    def setUp(self):
        super().setUp()
        # Charts take most of a page's time, and test_report.py covers them.
        self.enterContext(mock.patch("report.charts.figure_of", return_value=None))

    def judged(self, page, claim):
        """The verdict, or None, and the finding that starts with these words."""
        found = re.search(f"<p><b>([^<]*?)\\.?</b> ({re.escape(claim)}[^<]*)", unescape(page))
        self.assertTrue(found, claim)
        return found[1].lower() or None, found[2]

    def test_a_verdict_follows_the_papers_own_arithmetic_and_needs_its_rows(self):
        for rates, expected in (
            (doublings(gmp=2, digits=0.1), "holds here"),
            (doublings(gmp=0.1, digits=1.9), "does not hold"),
            (doublings(gmp=[1, 1.5, 2]), "too close to call"),
            (doublings(fixed=2, digits=2), None),
            (doublings(["jacobian"], gmp=3), None),
        ):
            verdict, finding = self.judged(self.page(results(rates)), "Threads speed up a 3DIK doubling")
            self.assertEqual(verdict, expected, rates)
            self.assertEqual("there is no verdict" in finding, expected is None)
        one_row = {
            f"strategy/brainpoolP256r1/{s}/r:4/u:2": r for s, r in (("sequential", 1), ("per-request", 2))
        }
        self.assertRegex(self.page(results(one_row)), "on 1 of 8 rows[^<]*there is no verdict")

    def test_the_papers_threads_count_and_a_stand_in_is_named(self):
        both = doublings(threads=2, gmp=0.5) | doublings(threads=4, gmp=2)
        for rates, cores, expected, words in (
            (both, 8, "holds here", "had the paper's 4 threads"),
            (both, 2, "not reached on fewer threads", "2 threads stand in for the paper's 4"),
            (doublings(threads=2, gmp=1.9), 2, "holds here", "2 threads stand in for the paper's 4"),
            (doublings(threads=4, gmp=0.5), 2, None, "fewer cores than threads"),
        ):
            page = self.page(results(rates, num_cpus=cores))
            verdict, finding = self.judged(page, "Threads speed up a 3DIK doubling")
            self.assertEqual(verdict, expected, finding)
            self.assertIn(words, finding)

    def test_the_thesiss_ranking(self):
        rates = {"sequential": 1, "per-request": 1.9, "precompute": 1.2, "paired": 1.5, "pipeline": 0.9}
        page = self.page(
            results(
                {
                    f"strategy/brainpoolP{bits}r1/{strategy}/r:{requests}/u:2": rate
                    for strategy, rate in rates.items()
                    for bits in (160, 192, 256, 512)
                    for requests in (4, 64)
                }
            )
        )
        for claim, expected in (
            ("Whole requests are the fastest", "holds here"),
            ("Precomputation is the second", "not reached on fewer threads"),
            ("On two threads, the pipeline is the slowest", "holds here"),
        ):
            self.assertEqual(self.judged(page, claim)[0], expected, claim)

    def test_threads_get_no_verdict_against_a_figure_for_circuits(self):
        method = "parallel/{}/fixed/homogeneous/{}"
        rates = {
            method.format(curve, algorithm): rate
            for curve in ("curve25519", "brainpoolP256r1")
            for algorithm, rate in (
                ("right-to-left/serial/u:1", 1),
                ("parallel-right-to-left/serial/u:2", 1.5),
            )
        }
        verdict, finding = self.judged(self.page(results(rates)), "With threads for multipliers")
        self.assertIsNone(verdict)
        self.assertRegex(finding, "1.43x in the paper, 1.50x.*is for circuits")

    def test_the_benchmark_takes_the_papers_threads_as_far_as_there_are_cores(self):
        def listed(*options):
            return self.succeeds("--benchmark_list_tests", *options, program="parcurve-bench").decode()

        one_core = self.succeeds("-c", "0", "parcurve-bench", "--benchmark_list_tests", program="taskset")
        self.assertIn(b"point/dik256/gmp/homogeneous/double/tasks/u:2/", one_core)
        self.assertIn(
            "brainpoolP256r1/fixed/homogeneous/parallel-right-to-left/tasks/u:9/", listed("--threads", 9)
        )

    def test_the_real_counts(self):
        only = r"--benchmark_filter=^point/.*/counted|^strategy/m:"
        page = self.page(
            self.succeeds(
                only, "--benchmark_min_time=0.00001", "--benchmark_format=json", program="parcurve-bench"
            ).decode()
        )
        # Equation 7 of Alkhatib's paper gives AT² of 100 against 98, and 125 against 110.25.
        rows = table("at2-of-the-designs-counted-table-3")
        for row, corrected, printed in (
            ("montgomery, 4 + 4", 100 / 98, 144 / 98),
            ("weierstrass, 5 + 4", 125 / 110.25, 180 / 110.25),
        ):
            self.assertAlmostEqual(float(rows[row]["paper"]), corrected)
            self.assertAlmostEqual(float(rows[row]["paper, printed"]), printed)
        for claim, expected in (
            ("The formulas fit the paper's levels of products", "holds if products by constants are free"),
            ("A 1 bit takes about as long as a 0 bit", "does not hold"),
            ("Counted in doublings, whole scalars beat partitions", "holds here"),
        ):
            self.assertEqual(self.judged(page, claim)[0], expected, claim)

    def hardware_page(self, runs):
        Path("hardware.json").write_text(json.dumps({"benchmarks": runs}))
        return self.page(results({}), "--hardware", "hardware.json")

    def test_hardware_is_judged_on_the_papers_multiplier_against_its_corrected_figure(self):
        names = re.findall(r"generate (.*)", self.succeeds(SWEEP, "--list", program="python3").decode())
        # With 1.4 times the speed, these areas give 1.09, 0.98 and 1.96 for AT², where the corrected claim is 1.08.
        for carry_save, montgomery, expected in ((1800, 2000, "holds here"), (2000, 1000, "does not hold")):
            page = self.hardware_page(
                [
                    {"name": name, "cycles": 100, "LUTs": carry_save if "carry-save" in name else montgomery}
                    if "parallel" in name
                    else {"name": name, "cycles": 140, "LUTs": 1000}
                    for name in names
                ]
            )
            verdict, finding = self.judged(page, "In hardware, the parallel designs have the better AT²")
            self.assertEqual(verdict, expected)
            self.assertRegex(finding, "1.08x in the paper.*as printed it is 1.55x")
        self.assertEqual(self.judged(page, "In hardware, adding beside doubling beats NAF")[0], "holds here")
        self.assertIsNone(self.judged(page, "In hardware, four multipliers against one")[0])
        self.assertIn("No board has run", page)

    def test_streams_and_clocks_give_ratios_and_times(self):
        p256 = "hardware/P-256/default/ladder/montgomery/k:8"
        [single] = json.loads(self.succeeds(SWEEP, "--only", f"generate {p256}$", program="python3"))[
            "benchmarks"
        ]
        cores = "hardware/brainpoolP160r1/jacobian/right-to-left/montgomery/k:{0}/u:{0}/r:16"
        page = self.hardware_page(
            [
                single,
                {"name": f"{p256}/u:4", "cores": 4, "cycles": 1},
                {"name": f"{p256}/u:4/r:48", "total cycles": 48 * single["cycles"] / 2.5},
                {"name": f"{p256}/u:4/routed", "MHz": 40},
                {"name": cores.format(1), "total cycles": 900},
                {"name": cores.format(4), "total cycles": 250},
            ]
        )
        self.assertIn("2.50x on 4 cores", self.judged(page, "At equal DSP blocks")[1])
        self.assertIn("3.60x on 4 cores", self.judged(page, "In hardware, whole requests for each core")[1])
        [routed] = table("in-hardware-routed-clocks").values()
        self.assertAlmostEqual(float(routed["time"]), single["cycles"] / 2.5 / 40)
