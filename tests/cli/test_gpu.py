"""The gpu back end on the machine's own device, and on tests/backend/host_opencl.cpp."""

import json
import os
from pathlib import Path

from support import ROOT, CommandTest

TWO_G = "037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978"
MUL = "mul --curve P-256 --backend gpu"
SMALL = "mul --curve brainpoolP160r1 --backend gpu"


def host(words="", **variables):
    return {
        **os.environ,
        "LD_LIBRARY_PATH": os.environ["PARCURVE_HOST_OPENCL"],
        "HOST_OPENCL": words,
        **variables,
    }


class OnDevice(CommandTest):
    def test_devices_are_listed_and_chosen(self):
        rows = self.parcurve("devices").decode().splitlines()[1:]
        self.assertRegex(rows[0], r"^0 +[cg]pu +\d+ MiB +\S")
        self.assertEqual(self.parcurve(f"{MUL} --device 0", stdin="2 G").decode().strip(), TWO_G)
        self.refuses("there is no device", f"{MUL} --device {len(rows)}", stdin="2 G")
        self.assertRegex(self.warnings(f"{MUL} --explain"), r"backend: +gpu \(")

    def test_a_bad_request_takes_its_line(self):
        done = self.refuses("failed requests: 1", MUL, stdin=f"2 G\n1 04{'11' * 64}\n0 G\n", status=1)
        self.assertEqual(
            done.stdout.decode().splitlines(), [TWO_G, "error: line 2: the point is not on the curve", "00"]
        )

    def test_a_curve_file_and_a_sum(self):
        curve = json.loads((ROOT / "curves/dik256.json").read_text())
        Path("mine.json").write_text(json.dumps(curve).replace("dik256", "mine"))
        for options in ("", "--sum"):
            cpu, gpu = (
                self.parcurve(f"mul --curve mine.json {options} --backend {backend}", stdin="abc G\n5 G\n")
                for backend in ("portable", "gpu")
            )
            self.assertEqual(gpu, cpu)

    def test_psi(self):
        self.key_pair("P-256", "a")
        self.key_pair("P-256", "b")
        Path("ids").write_text("a\nb\nc\n")
        self.parcurve("psi mask --key b.key -i ids -o masked")
        for step in ("mask -i ids", "remask -i masked", "index -i ids"):
            self.assertEqual(
                self.parcurve(f"psi {step} --key a.key --backend gpu"),
                self.parcurve(f"psi {step} --key a.key"),
            )


class OnHost(CommandTest):
    """The library makes a run fail with status 3 if it leaves memory unwiped."""

    def test_only_a_device_that_is_no_gpu_is_remarked_on(self):
        self.assertEqual(self.warnings(SMALL, stdin="2 G", env=host()).count("there is no GPU"), 1)
        self.assertEqual(self.warnings(SMALL, stdin="2 G", env=host("gpu")), "")

    def test_the_source_for_a_gpu_gives_the_same_answers(self):
        requests = "".join(f"{3**k:x} G\n" for k in range(0, 100, 9))
        self.assertEqual(
            self.parcurve(SMALL, stdin=requests, env=host("gpu")),
            self.parcurve("mul --curve brainpoolP160r1", stdin=requests),
        )

    def test_it_is_never_automatic(self):
        self.parcurve(
            "mul --curve P-256", stdin="2 G\n" * 20_000, env=host("gpu refuse", HOST_OPENCL_SOURCE="source")
        )
        self.assertFalse(Path("source").exists())

    def test_a_failure_is_an_error_and_no_fall_back(self):
        Path("requests").write_text("2 G\n" * 40_000)
        for oddity, words in [
            ("refuse", "could not compile the gpu back end's kernels: the compiler's words"),
            ("wrong", "failed its self-test"),
            *(
                (f"bad-{kernel}", "failed its self-test")
                for kernel in ("validate", "multiply", "add", "column")
            ),
            ("old", "no device with OpenCL 1.2"),
            ("aborted", "could not finish the work"),
            ("skipped", "skipped some work"),
            ("small", "out of memory"),
            ("lost", "could not start a kernel"),
        ]:
            self.refuses(words, f"{SMALL} --threads 8 -i requests -o answers", env=host(oddity))
            self.assertFalse(Path("answers").exists())

    def test_memory_does_not_grow_with_the_batch(self):
        answers = self.parcurve(f"{SMALL} --threads 1", stdin="2 G\n" * 20_000, env=host("small")).split()
        self.assertEqual((len(answers), len(set(answers))), (20_000, 1))

    def test_with_no_device(self):
        env = {**os.environ, "OCL_ICD_VENDORS": str(Path.cwd())}
        self.refuses("OpenCL", MUL, stdin="2 G", env=env)
        self.assertIn("no OpenCL device", self.warnings("devices", env=env))

    def test_with_no_opencl(self):
        Path("libOpenCL.so.1").symlink_to(os.environ["PARCURVE_ODD_SYSTEM"])
        env = {**os.environ, "LD_LIBRARY_PATH": str(Path.cwd())}
        self.refuses("needs OpenCL", MUL, stdin="2 G", env=env)
        self.assertEqual(self.parcurve("mul --curve P-256", stdin="2 G", env=env).decode().strip(), TWO_G)

    def test_refusals(self):
        self.key_pair("P-256")
        self.refuses("there is no device", "psi mask --key a.key --backend gpu --device 7", env=host())
        self.refuses("GF(2^m)", "mul --curve K-163 --backend gpu", stdin="2 G")
        self.refuses("--device needs --backend gpu", "mul --curve P-256 --device 0", stdin="2 G")
