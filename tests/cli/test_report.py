import base64
import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

from support import CommandTest

ROOT = Path(__file__).resolve().parents[2]
FAMILIES = {"field", "point", "scalar", "batch", "parallel", "strategy", "protocol", "peer"}


def results(rates):
    runs = [{"name": f"{name}/real_time", "items_per_second": rate} for name, rate in rates.items()]
    return json.dumps({"context": {"cpu": "any"}, "benchmarks": runs})


class Report(CommandTest):
    def page(self, text):
        Path("results.json").write_text(text)
        self.succeeds("results.json", program=ROOT / "bench" / "parcurve-report")
        return Path("report.html").read_text()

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
        self.assertIn("Missing peers: libsecp256k1", page)
        charts = [
            ElementTree.fromstring(base64.b64decode(data)) for data in re.findall('base64,([^"]+)', page)
        ]
        self.assertIn(name, "".join(charts[0].itertext()))

    def test_hardware_has_its_tables_and_verdicts(self):
        self.page(results({}))
        sweep = json.loads(
            self.succeeds(ROOT / "bench/hardware_sweep.py", "--cycles-only", program="python3")
        )
        for parallel_luts, verdict in ((1000, "holds here"), (9000, "does not hold")):
            for run in sweep["benchmarks"]:
                run["LUTs"] = parallel_luts if "parallel" in run["name"] else 1000
            Path("hardware.json").write_text(json.dumps(sweep))
            self.succeeds(
                "results.json", "--hardware", "hardware.json", program=ROOT / "bench/parcurve-report"
            )
            page = Path("report.html").read_text()
            self.assertIn(
                f"<b>{verdict.capitalize()}.</b> In hardware, the parallel design has the better AT²", page
            )
        self.assertIn("No board has run", page)
        self.assertEqual(page.count("<th>AT²</th>"), 1 + len(sweep["benchmarks"]) // 8)

    def test_a_verdict_follows_the_data(self):
        for fixed, digits, verdict in (
            (2, 2, "holds here"),
            (0.1, 1.9, "holds only on slow arithmetic"),
            (0.1, 1.1, "does not hold"),
        ):
            rates = {}
            for field, gain in (("fixed", fixed), ("digits", digits)):
                name = f"point/dik256/{field}/homogeneous/double"
                rates |= {f"{name}/serial/u:1": 100, f"{name}/tasks/u:2": 100 * gain}
            self.assertRegex(self.page(results(rates)), f"3DIK doubling: 2.03x[^<]*</td><td><b>{verdict}<")

    def test_a_file_cut_anywhere_says_what_is_missing(self):
        text = results({"batch/c/each/r:4096/u:1": 300, "peer/c/openssl": 100, "peer/c/nettle": 50})
        for size in [text.rindex("nettle"), *random.Random(1).sample(range(20, len(text) - 2), 4)]:
            page = self.page(text[:size])
            self.assertIn("cut short", page)
            self.assertEqual("3.0x (c)" in page, size > text.index("100}") + 3)
        self.fails("not the JSON", ROOT / "ruff.toml", program=ROOT / "bench" / "parcurve-report")
