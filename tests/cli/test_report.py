import base64
import csv
import json
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path
from unittest import mock
from urllib.parse import unquote
from xml.etree import ElementTree

from support import CommandTest, run

ROOT = Path(__file__).resolve().parents[2]
FAMILIES = {"field", "point", "scalar", "batch", "parallel", "strategy", "protocol", "peer"}


def results(rates, counters=None, **context):
    """A list of rates is a benchmark's repetitions."""
    runs = [
        {"name": f"{name}/real_time", "items_per_second": rate, **(counters or {})}
        for name, given in rates.items()
        for rate in (given if isinstance(given, list) else [given])
    ]
    return json.dumps({"context": {"cpu": "any", **context}, "benchmarks": runs})


def doublings(systems=("homogeneous", "jacobian", "lopez-dahab"), threads=4, **gains):
    rates = {}
    for system in systems:
        for field, gain in gains.items():
            name = f"point/dik256/{field}/{system}/double"
            rates |= {f"{name}/serial/u:1": 1, f"{name}/tasks/u:{threads}": gain}
    return rates


def table(name):
    with open(f"tables/{name}.csv", encoding="utf-8-sig", newline="") as file:
        return {row["row"]: row for row in csv.DictReader(file)}


class ReportTest(CommandTest):
    def page(self, text, *options):
        Path("results.json").write_text(text)
        # The script runs in this process, so that matplotlib loads once.
        with mock.patch("sys.argv", ["parcurve-report", "results.json", "--csv", "tables", *options]):
            with self.assertRaises(SystemExit) as ended:
                runpy.run_path(ROOT / "bench/parcurve-report")
        self.assertEqual(ended.exception.code, 0)
        return Path("report.html").read_text()


class Report(ReportTest):
    def test_what_cannot_be_written_stops_it(self):
        Path("run.json").write_text(results(doublings(fixed=2)))
        self.fails(
            "no peers", "run.json", "--peers-chart", "peers.svg", program=ROOT / "bench/parcurve-report"
        )
        self.fails("not replaced", "run.json", "-o", "./run.json", program=ROOT / "bench/parcurve-report")
        self.fails(
            "name a folder", "run.json", "--charts", "run.json", program=ROOT / "bench/parcurve-report"
        )
        self.assertEqual(list(Path().iterdir()), [Path("run.json")])

    def test_a_smoke_run_of_every_family_on_a_users_curve(self):
        name = "<b>$\\x$&"
        curve = json.loads((ROOT / "curves" / "brainpoolP160r1.json").read_text()) | {"name": name}
        Path("mine.json").write_text(json.dumps(curve))
        arguments = "--curve mine.json --requests 1,9,4096 --threads 1 --benchmark_min_time=0.001 --benchmark_format=json"
        leave_out = "--benchmark_filter=-^(strategy|protocol)/.*r:4096"
        text = self.succeeds(*arguments.split(), leave_out, program="parcurve-bench").decode()
        self.assertEqual({run["name"].split("/")[0] for run in json.loads(text)["benchmarks"]}, FAMILIES)
        page = self.page(text)
        self.assertIn("&lt;b&gt;$\\x$&amp;", page)
        self.assertNotIn(name, page)
        self.assertNotIn("was not timed", page)
        charts = [
            ElementTree.fromstring(base64.b64decode(data)) for data in re.findall('base64,([^"]+)', page)
        ]
        self.assertIn(name, "".join(charts[0].itertext()))

    def test_overlapping_ranges_have_no_winner_and_timing_classes_are_apart(self):
        for ladder, words in (
            ([90, 99, 101], "is no winner"),
            ([90, 95, 99], "fastest is fixed jacobian window"),
        ):
            rates = {"window": [100, 110, 120], "ladder": ladder, "naf": [900] * 3, "wnaf": [800] * 3}
            page = self.page(results({f"scalar/c/fixed/jacobian/{name}": r for name, r in rates.items()}))
            self.assertRegex(page, f"constant-time combinations on c, [^<]*{words}")
        self.assertIn("variable-time combinations on c, the fastest is fixed jacobian naf", page)
        self.assertEqual(
            {row: cells["timing"] for row, cells in table("combinations-of-parts").items()},
            {f"c fixed jacobian {name}": "" for name in ("ladder", "window")}
            | {f"c fixed jacobian {name} †": "variable-time" for name in ("naf", "wnaf")},
        )

    def test_the_two_kinds_share_a_chart_and_have_a_ratio(self):
        for naf, words in (([250] * 2, "2.50x the speed of"), ([90, 110], "1.00x [0.90–1.10] the speed of")):
            rates = {"window": [100] * 2, "naf": naf}
            run = results({f"scalar/secp256r1/fixed/jacobian/{name}": r for name, r in rates.items()})
            page = self.page(run, "--charts", "charts")
            self.assertIn(
                f"On P-256, fixed jacobian naf in variable time runs at {words} fixed jacobian window", page
            )
            self.assertEqual("neither is ahead" in page, naf[0] < 100)
        self.assertEqual(page.count("<img"), 1)
        self.assertNotIn("secp256r1", page)
        self.assertLessEqual(
            {"P-256 fixed jacobian naf †", "P-256 fixed jacobian window", "constant-time", "variable-time"},
            {*ElementTree.parse("charts/combinations-of-parts.svg").getroot().itertext()},
        )

    def test_a_slower_curve_keeps_its_place_in_the_chart(self):
        rates = {
            f"scalar/secp192r1/fixed/c{i}/{name}": 900 + i for i in range(10) for name in ("naf", "window")
        }
        rates |= {f"scalar/sect571r1/clmul/affine/{name}": 1 for name in ("naf", "window")}
        self.page(results(rates), "--charts", "charts")
        words = "".join(ElementTree.parse("charts/combinations-of-parts.svg").getroot().itertext())
        self.assertEqual((words.count("P-192"), words.count("B-571")), (8, 2))
        self.assertIn("the fastest 10 by curve and kind, of 22 timed", words)

    def test_every_chart_is_written_as_the_page_shows_it(self):
        rates = doublings(gmp=2) | {"batch/c/each/r:4096/u:1": 300, "peer/c/openssl": 100}
        page = self.page(results(rates), "--charts", "new/charts", "--peers-chart", "peers.svg")
        shown = [base64.b64decode(data) for data in re.findall('<img [^>]*base64,([^"]+)', page)]
        files = list(Path("new/charts").glob("*.svg"))
        self.assertGreater(len(shown), 1)
        self.assertCountEqual([file.read_bytes() for file in files], [*shown, Path("peers.svg").read_bytes()])
        for file in files:
            pdf = file.with_suffix(".pdf").read_bytes()
            self.assertTrue(pdf.startswith(b"%PDF") and b"/FontFile2" in pdf and b"/Type3" not in pdf, file)

    def test_experiments_that_were_not_run_take_one_line_at_the_end(self):
        page = self.page(results({"peer/c/openssl": [100] * 2}))
        self.assertNotIn("Findings", page)
        self.assertRegex(
            page, r"(?s)Every library.*<summary>[^<]*not in this run: \d\d</summary>[^<]*Window width"
        )

    def test_without_matplotlib_the_tables_are_written(self):
        Path("run.json").write_text(results(doublings(gmp=2)))
        # -S hides every installed package.
        script = [sys.executable, "-S", ROOT / "bench/parcurve-report"]
        done = subprocess.run(
            [*script, "run.json", "--csv", "tables", "--charts", "charts"], capture_output=True
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"Install the package python3-matplotlib", done.stderr)
        self.assertRegex(Path("report.html").read_text(), "(?s)no charts.*<table>")
        self.assertEqual(float(table("3dik-doubling-on-threads-tables-8-and-9")["jacobian"]["gmp †"]), 2)

    def test_a_sweep_of_window_widths(self):
        arguments = "--curve P-256 --window 2,4,8 --benchmark_filter=/w: --benchmark_min_time=0.001 --benchmark_format=json"
        text = self.succeeds(*arguments.split(), program="parcurve-bench").decode()
        additions = {run["name"].split("/", 4)[4]: run["additions"] for run in json.loads(text)["benchmarks"]}
        self.assertEqual(len(additions), 6)
        for width in (2, 4, 8):
            # One fewer than the table has entries, one for each window but the top, and one for an even scalar.
            self.assertEqual(additions[f"window/w:{width}/real_time"], 2 ** (width - 1) - 1 + 256 // width)
        self.assertGreater(additions["wnaf/w:2/real_time"], additions["wnaf/w:4/real_time"])
        self.assertRegex(self.page(text), "For wnaf on P-256, the fastest is width [248]")
        self.assertIn("wnaf on P-256 †", Path("tables/window-width.csv").read_text())

    def test_the_marks_agree_with_the_command(self):
        variable = set()
        usage = self.parcurve("mul --help").decode()
        for option, names in re.findall(r"--(field|algorithm|strategy) NAME:{(.*?)}", usage):
            for name in names.split(","):
                said = (
                    run("mul", "--curve", curve, f"--{option}", name).stderr for curve in ("P-192", "K-163")
                )
                variable |= {name} if b"not constant-time" in b"".join(said) else set()
        self.assertEqual(variable, runpy.run_path(ROOT / "bench/report/timing.py")["VARIABLE_TIME"])

    def test_the_fastest_peer_counts_and_losses_are_shown(self):
        rates = {
            "batch/secp256r1/each/r:4096/u:1": [400] * 2,
            "batch/secp256r1/each/r:1/u:1": [80] * 2,
            "peer/secp256r1/openssl": [50] * 2,
            "peer/secp256r1/aws-lc": [100] * 2,
            "peer/secp256r1/crypto_mb": [200] * 2,
            "protocol/secp256r1/sign-one/parcurve": [50] * 2,
            "protocol/secp256r1/sign-one/aws-lc": [100] * 2,
            "protocol/secp256r1/verify-one/parcurve": [90, 110],
            "protocol/secp256r1/verify/openssl": [100] * 2,
        }
        page = self.page(results(rates, backend="avx512"))
        for name, row, expected in (
            ("batches-beside-the-fastest-peer", "P-256", (2, "crypto_mb", "ahead")),
            ("single-calls-beside-the-fastest-peer", "P-256", (0.8, "aws-lc", "behind")),
            ("ecdsa-one-call-at-a-time", "P-256 sign", (0.5, "aws-lc", "behind")),
            ("ecdsa-one-call-at-a-time", "P-256 verify", (1, "openssl", "level")),
        ):
            cells = table(name)[row]
            self.assertEqual(
                (float(cells["speed-up"]), cells["fastest peer"], cells["parcurve is"]), expected
            )
        self.assertIn("behind on P-256 sign, at 0.50x", page)
        self.assertEqual(
            re.findall(r"(\S+) was not timed on (.*?), where", page),
            [("aws-lc", "P-256 verify"), ("botan", "P-256, P-256 sign, P-256 verify")],
        )

    def test_a_range_is_the_interval_for_the_median(self):
        # The ranks are those of the published tables for the sign test.
        for count, low, high in ((5, 1, 5), (8, 1, 8), (9, 2, 8), (20, 6, 15), (100, 40, 61)):
            self.page(results({"peer/c/openssl": [1e6 / rank for rank in range(1, count + 1)]}))
            cells = table("every-librarys-time")["c"]
            self.assertEqual([round(float(cells[f"openssl, {end}"])) for end in ("low", "high")], [low, high])

    def test_rows_combine_as_independent_errors(self):
        # Three rows, each within a factor of 2, give a factor of 2^(1/sqrt(3)) = 1.492.
        self.assertIn("4.00x [2.68–5.97]", self.page(results(doublings(gmp=[2, 4, 8]))))

    def test_load_on_one_family_a_changing_frequency_and_a_failure_are_named(self):
        run = json.loads(results({"peer/c/openssl": [100] * 30}, {"other_load": 0}, cpu_scaling_enabled=True))
        run["benchmarks"] += json.loads(results({"parallel/c": [100] * 2}, {"other_load": 1}))["benchmarks"]
        run["benchmarks"].append({"name": "peer/c/nettle", "error_occurred": True})
        page = self.page(json.dumps(run))
        for words in ("timings under parallel/.", "frequency was free to change", "failed: peer/c/nettle"):
            self.assertIn(words, page)

    def test_warnings_about_the_run(self):
        steady = {"peer/c/openssl": [100, 101]}
        for text, expected in (
            (results(steady, {"other_load": 0.02}, num_cpus=2, load_avg=[2]), []),
            (results(steady, {"other_load": 0.9}, num_cpus=2), ["The machine was loaded"]),
            (results(steady, num_cpus=2, load_avg=[5]), ["The machine was loaded"]),
            (results({"peer/c/openssl": [100, 200]}), ["The timings were unsteady"]),
            (results(steady | {"peer/d/openssl": 100}), ["Some figures have no"]),
        ):
            self.assertEqual(re.findall(r"Warning.</b> ((?:\w+ ){3}\w+)", self.page(text)), expected)

    def test_the_benchmark_notices_a_busy_process(self):
        # As many as can run, so that they get a core's worth whatever else the machine does.
        busy = [subprocess.Popen(["yes"], stdout=subprocess.DEVNULL) for _ in range(4)]
        try:
            arguments = (
                "--curve P-192 --benchmark_filter=^peer --benchmark_min_time=0.01 --benchmark_format=json"
            )
            text = self.succeeds(*arguments.split(), program="parcurve-bench").decode()
        finally:
            for process in busy:
                process.kill()
                process.wait()
        loads = [timing["other_load"] for timing in json.loads(text)["benchmarks"]]
        self.assertGreater(min(loads), 0.25)

    def test_a_name_stays_text_in_a_table_and_the_page_links_the_same(self):
        page = self.page(results({'peer/=1+"2",3/@x': 100}))
        self.assertEqual(table("every-librarys-time")['\'=1+"2",3']["'@x"], "10000.0")
        link = re.search('download="every-librarys-time.csv" href="data:text/csv;charset=utf-8,([^"]*)', page)
        self.assertEqual(unquote(link[1]).encode(), Path("tables/every-librarys-time.csv").read_bytes())

    def test_a_file_cut_anywhere_says_what_is_missing(self):
        text = results({"batch/c/each/r:4096/u:1": 300, "peer/c/openssl": 100, "peer/c/nettle": 50})
        for size in [text.rindex("nettle"), *random.Random(1).sample(range(20, len(text) - 2), 4)]:
            page = self.page(text[:size])
            self.assertIn("cut short", page)
            self.assertEqual("3.0x (c)" in page, size > text.index("100}") + 3)
        self.fails("not the JSON", ROOT / "ruff.toml", program=ROOT / "bench" / "parcurve-report")
