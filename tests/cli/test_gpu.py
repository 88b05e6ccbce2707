"""The gpu back end on the machine's own device, and on the stand-ins of tests/gpu/stand_ins."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import ROOT, SAMPLES, CommandTest

TWO_G = "037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978"
MUL = "mul --curve P-256 --backend gpu"
SMALL = "mul --curve brainpoolP160r1 --backend gpu"
CUDA = "cuda nvrtc"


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


class OnStandIns(CommandTest):
    """A stand-in makes a run fail with status 3 if it breaks a driver's rule, or leaves memory unwiped."""

    def setUp(self):
        super().setUp()
        # An empty library hides each of the machine's own.
        Path("absent").mkdir()
        for name in ("cuda.so.1", "OpenCL.so.1", "nvrtc.so.11.2", "nvrtc.so.12", "nvrtc.so.13"):
            Path(f"absent/lib{name}").symlink_to(os.environ["PARCURVE_ODD_SYSTEM"])

    def machine(self, libraries, words="", **variables):
        folders = [f"{os.environ['PARCURVE_STAND_INS']}/{name}" for name in libraries.split()]
        return {
            **os.environ,
            "LD_LIBRARY_PATH": ":".join([*folders, str(Path("absent").resolve())]),
            "CUDA_HOME": "/nowhere",
            "CONDA_PREFIX": "",
            "PARCURVE_KERNEL_CACHE": "",
            "STAND_IN": words,
            "STAND_IN_LOG": "log",
            **variables,
        }

    def logged(self, kind):
        """The words after the first, in each such line since the last call."""
        log = Path("log")
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return [line.split()[1:] for line in lines if line.startswith(kind)]

    def assert_multiplies(self, env, options="", count=12):
        requests = "".join(f"{3 ** (k % 100):x} G\n" for k in range(0, 9 * count, 9))
        self.assertEqual(
            self.parcurve(f"{SMALL} {options}", stdin=requests, env=env),
            self.parcurve("mul --curve brainpoolP160r1", stdin=requests),
        )

    def assert_failures_are_errors(self, libraries, own_cases):
        Path("requests").write_text("2 G\n" * 40_000)
        for oddity, words in [
            ("refuse", "many lines\nthe last line"),
            ("wrong", "failed its self-test"),
            ("bad-multiply", "failed its self-test"),
            ("skipped", "skipped some work"),
            ("small slow idle multiprocessors=99", "out of memory"),
            ("lost", "could not start a kernel"),
            *own_cases,
        ]:
            env = self.machine(libraries, oddity)
            self.refuses(words, f"{SMALL} --threads 8 -i requests -o answers", env=env)
            self.assertFalse(Path("answers").exists())


class Finding(OnStandIns):
    def listed(self, libraries, words=""):
        rows = self.parcurve("devices", env=self.machine(libraries, words)).decode().splitlines()[1:]
        return [row.split("MiB")[1].strip() for row in rows]

    def test_both_kinds_are_listed_and_an_nvidia_card_once(self):
        cards = ["Stand-in 0 (CUDA 12.4)", "Stand-in 1 (CUDA 12.4)"]
        self.assertEqual(self.listed(f"{CUDA} opencl", "cards=2 gpu"), [*cards, "the host (OpenCL: Host)"])
        self.assertEqual(self.listed(f"{CUDA} opencl", "cards=2 nvidia"), cards)
        self.assertEqual(self.logged("open"), [])
        self.assert_multiplies(self.machine(f"{CUDA} opencl", "cards=2 nvidia"), "--device 1")
        self.assertEqual(self.logged("open"), [["1"]])
        self.assertEqual(self.warnings("devices", env=self.machine(CUDA)), "")

    def test_what_is_missing_is_named_with_its_remedy(self):
        for libraries, words, pattern in [
            ("", "", r"libcuda.so.1.*--gpus all.*WSL2(.|\n)*libOpenCL.so.1.*ocl-icd-libopencl1"),
            ("opencl", "old", "no driver offers a GPU with OpenCL 1.2"),
            ("cuda", "", "Stand-in 0.*libnvrtc.so.12.*pip install nvidia-cuda-nvrtc-cu12.*CUDA_HOME"),
            ("cuda", "driver=13000", "libnvrtc.so.13.*nvidia-cuda-nvrtc==13"),
            ("cuda", "driver=13000 capability=61", "libnvrtc.so.12"),
            (CUDA, "driver=11080", "libnvrtc.so.11.2"),
            (CUDA, "driver=10020", "update NVIDIA's driver"),
            (CUDA, "init=100", "finds no card.*CUDA_VISIBLE_DEVICES"),
            (CUDA, "init=803", "does not start .CUDA_ERROR_SYSTEM_DRIVER_MISMATCH.*nvidia-smi"),
        ]:
            env = self.machine(libraries, words)
            self.assertRegex(self.warnings("devices", env=env), pattern)
            self.assertRegex(self.refuses("", MUL, stdin="2 G", env=env).stderr.decode(), pattern)
            self.assertEqual(self.parcurve("mul --curve P-256", stdin="2 G", env=env).decode().strip(), TWO_G)

    def test_without_nvrtc_a_card_is_reached_through_opencl_and_that_is_said(self):
        env = self.machine("cuda opencl", "nvidia")
        self.assertEqual(self.listed("cuda opencl", "nvidia"), ["the host (OpenCL: NVIDIA CUDA)"])
        self.assertRegex(self.warnings(SMALL, stdin="2 G", env=env), "used through OpenCL.*NVRTC")
        self.assert_multiplies(env)

    def test_nvrtc_is_found_in_a_toolkit_or_a_conda_environment(self):
        for variable, folder in (("CUDA_HOME", "lib64"), ("CONDA_PREFIX", "lib")):
            Path(variable).mkdir()
            Path(variable, folder).symlink_to(f"{os.environ['PARCURVE_STAND_INS']}/nvrtc")
            self.assert_multiplies(self.machine("cuda", **{variable: str(Path(variable).resolve())}))

    def test_only_a_device_that_is_no_gpu_is_remarked_on(self):
        self.assertEqual(
            self.warnings(SMALL, stdin="2 G", env=self.machine("opencl")).count("there is no GPU"), 1
        )
        for libraries in ("opencl", CUDA):
            self.assertEqual(self.warnings(SMALL, stdin="2 G", env=self.machine(libraries, "gpu")), "")

    def test_it_is_never_automatic(self):
        self.parcurve("mul --curve P-256", stdin="2 G\n" * 20_000, env=self.machine(f"{CUDA} opencl", "gpu"))
        self.assertEqual(self.logged(""), [])

    def test_refusals(self):
        self.key_pair("P-256")
        self.refuses(
            "there is no device", "psi mask --key a.key --backend gpu --device 7", env=self.machine(CUDA)
        )
        self.refuses("GF(2^m)", "mul --curve K-163 --backend gpu", stdin="2 G")
        self.refuses("--device needs --backend gpu", "mul --curve P-256 --device 0", stdin="2 G")

    def test_the_check_needs_a_gpu(self):
        self.fails("is not a GPU", program="parcurve-gpu-check", env=self.machine("opencl"))
        self.fails("libcuda.so.1", program="parcurve-gpu-check", env=self.machine(""))
        done = self.fails("NVRTC", program="parcurve-gpu-check", env=self.machine("cuda"))
        self.assertEqual((done.stdout + done.stderr).count(b"pip install"), 1)


class OnOpenCl(OnStandIns):
    def test_work_groups_of_every_size_give_the_same_answers(self):
        for group in (1, 2, 4, 48, 256):
            self.assert_multiplies(self.machine("opencl", f"gpu group={group}"), "--threads 1", count=150)

    def test_a_failure_is_an_error_and_no_fall_back(self):
        self.assert_failures_are_errors(
            "opencl", [("aborted", "finish the work (OpenCL error -5): a kernel crashed")]
        )


class OnCuda(OnStandIns):
    def test_the_check_passes_and_times(self):
        arguments = "--compared 20 --timed 20 secp256k1 edwards25519 x25519".split()
        report = self.succeeds(*arguments, program="parcurve-gpu-check", env=self.machine(CUDA)).decode()
        self.assertRegex(report, r"secp256k1 +k\*P k\*G .* mask hash recover verify bip340\n")
        self.assertRegex(report, r"\nsecp256k1 +mask +20( +\d+\.\d+){3}\n(.|\n)*Passed")

    def test_the_check_takes_a_weak_curve_file_with_a_large_cofactor(self):
        arguments = ["--compared", 20, "--timed", 0, f"{SAMPLES}/supersingular.json:supersingular192"]
        report = self.succeeds(*arguments, program="parcurve-gpu-check", env=self.machine(CUDA)).decode()
        self.assertIn("prepared sum mask hash verify\n", report)

    def test_every_kernel_has_a_self_test_and_the_check_reports_it(self):
        for curve, kernels in [
            ("secp256k1", "validate multiply add table table_and_1 hash mask"),
            ("edwards25519", "table_and_2 decode_rfc8032"),
            ("x25519", "ladder"),
        ]:
            for kernel in kernels.split():
                env = self.machine(CUDA, f"bad-{kernel}")
                done = self.fails(
                    "", "--compared", 4, "--timed", 0, curve, program="parcurve-gpu-check", status=1, env=env
                )
                self.assertIn(f"the answers of its kernel {kernel} differ", done.stdout.decode())

    def test_the_check_sees_what_a_self_test_cannot(self):
        arguments = "--compared 20 --timed 0 x25519".split()
        done = self.fails(
            "", *arguments, program="parcurve-gpu-check", status=1, env=self.machine(CUDA, "idle")
        )
        self.assertIn("FAILED k*P: the answers differ", done.stdout.decode())

    def test_each_card_gets_code_that_it_can_run(self):
        for words, target in (("capability=75", "sm_75"), ("capability=120 driver=13000", "compute_90")):
            self.assert_multiplies(self.machine(CUDA, words), count=150)
            self.assertEqual(self.logged("compile"), [["validate", target], ["multiply", target]])

    def test_a_failure_is_an_error_and_no_fall_back(self):
        self.assert_failures_are_errors(CUDA, [("aborted", "CUDA_ERROR_ILLEGAL_ADDRESS")])

    def test_memory_does_not_grow_with_the_batch(self):
        answers = self.parcurve(
            f"{SMALL} --threads 1", stdin="2 G\n" * 100_000, env=self.machine(CUDA, "small idle")
        )
        self.assertEqual(len(answers.split()), 100_000)

    def launched(self):
        """The kernels, apart from their self-tests."""
        return [words[0] for words in self.logged("launch") if int(words[1]) > 16]

    def test_a_chunk_of_masks_takes_one_launch_and_another_to_encode_ristretto(self):
        Path("ids").write_text("".join(f"user{i}\n" for i in range(100)))
        for curve, kernels in (("secp256k1", ["mask"]), ("ristretto255", ["mask", "encode_ristretto"])):
            self.key_pair(curve)
            mask = "psi mask --key a.key -i ids --threads 1"
            self.assertEqual(
                self.parcurve(f"{mask} --backend gpu", env=self.machine(CUDA)), self.parcurve(mask)
            )
            self.assertEqual(self.launched(), kernels)

    def test_a_verification_is_one_sum_and_one_point_gets_no_table(self):
        self.succeeds(
            "--compared", 20, "--timed", 0, "secp256k1", program="parcurve-gpu-check", env=self.machine(CUDA)
        )
        self.assertIn("validate table_and_1 validate table_and_1", " ".join(self.launched()))
        self.parcurve(SMALL, stdin="2 G\n" * 2000, env=self.machine(CUDA, "idle"))
        self.assertEqual(set(self.launched()), {"validate", "multiply"})

    def test_threads_sleep_while_the_card_works(self):
        self.parcurve(f"{SMALL} --threads 8", stdin="2 G\n" * 4096, env=self.machine(CUDA, "idle slow"))
        # Eight streams wait for 0.8 seconds. A loop with no sleep would ask millions of times.
        self.assertLess(int(self.logged("queries")[0][0]), 30_000)


class Caching(OnStandIns):
    def compiled(self, libraries, words="", **variables):
        self.assert_multiplies(
            self.machine(libraries, words, **{"PARCURVE_KERNEL_CACHE": "cache", **variables})
        )
        return len(self.logged("compile"))

    def test_a_second_process_compiles_nothing_until_the_driver_changes(self):
        for libraries, changes in (
            (CUDA, ("driver=12050", "nvrtc-minor=5", "capability=80")),
            ("opencl", ("driver=2",)),
        ):
            self.assertEqual([self.compiled(libraries) for _ in range(2)], [2, 0])
            for change in changes:
                self.assertEqual([self.compiled(libraries, change) for _ in range(2)], [2, 0])

    def test_a_damaged_or_refused_file_is_compiled_again(self):
        for libraries in (CUDA, "opencl"):
            self.compiled(libraries)
            for file in Path("cache").iterdir():
                file.write_bytes(file.read_bytes().replace(b"fe_add(", b"fe_sub("))
            self.assertEqual([self.compiled(libraries) for _ in range(2)], [2, 0])
            self.assertGreater(self.compiled(libraries, "foreign"), 0)

    def test_processes_share_it(self):
        env = self.machine(CUDA, PARCURVE_KERNEL_CACHE="cache")
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(self.assert_multiplies, [env] * 8))
        self.logged("")
        self.assertEqual((self.compiled(CUDA), len(os.listdir("cache"))), (0, 2))

    def test_where_it_is(self):
        for variable, folder in (("XDG_CACHE_HOME", "parcurve/kernels"), ("HOME", ".cache/parcurve/kernels")):
            env = self.machine(CUDA, **{"XDG_CACHE_HOME": "", variable: str(Path.cwd())})
            del env["PARCURVE_KERNEL_CACHE"]
            self.assert_multiplies(env)
            self.assertEqual((len(os.listdir(folder)), Path(folder).stat().st_mode & 0o777), (2, 0o700))

    def test_it_may_be_off_or_impossible(self):
        Path("file").touch()
        for folder in ("", "file/cache"):
            self.assertEqual([self.compiled(CUDA, PARCURVE_KERNEL_CACHE=folder) for _ in range(2)], [2, 2])

    def test_a_folder_that_others_can_write_to_is_named_and_left_empty(self):
        Path("cache").mkdir()
        Path("cache").chmod(0o770)
        said = self.warnings(SMALL, stdin="2 G", env=self.machine(CUDA, PARCURVE_KERNEL_CACHE="cache"))
        self.assertEqual((said.count("kernels are not cached in cache,"), os.listdir("cache")), (1, []))
