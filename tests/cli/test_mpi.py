import hashlib
import os
import select
import signal
import subprocess
import time
from pathlib import Path

from support import SAMPLES, CommandTest, run

# The ranks use shared memory alone. The launcher keeps to loopback too, unless it is version 5, which refuses to.
LOCAL = "--allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader".split()
if b") 4." in run("--version", program="mpirun").stdout:
    LOCAL += "--mca oob_tcp_if_include lo".split()


def mpirun(ranks, command):
    return [*LOCAL, "-n", str(ranks), "parcurve-mpi", *command.split(), "--threads", "1"]


def two_ranks(first, second, second_folder="."):
    """Each has its own command. A shell chooses, since Open MPI 5.0.7 crashes on mpirun's colon."""
    script = (
        f"if [ $OMPI_COMM_WORLD_RANK = 0 ]; then set -- {first}; else set -- {second}; cd {second_folder}; fi;"
        'exec parcurve-mpi "$@" --threads 1'
    )
    return [*LOCAL, "-n", "2", "sh", "-c", script]


def ranks_of(job):
    children = Path(f"/proc/{job.pid}/task").glob("*/children")
    return sorted(int(pid) for file in children for pid in file.read_text().split())


class Mpi(CommandTest):
    def setUp(self):
        super().setUp()
        for party in "ab":
            self.succeeds("keygen", "--allow-weak", "--curve", "brainpoolP160r1", "-o", f"{party}.key")
        Path("ids").write_text("".join(f"{i}\n" for i in range(20_000)))

    def test_a_later_run_gives_the_bytes_of_one_process(self):
        Path("first").write_text("".join(f"{i}\n" for i in range(900)))
        Path("later").write_text("".join(f"{i}\n" for i in range(100, 1200)))
        self.parcurve("psi mask --key a.key -i first -o masked")
        self.parcurve("psi remask --key b.key -i masked -o mine")
        self.parcurve("psi index --key b.key -i first -o index")
        for output, step, only_on_ranks in [
            ("update", "mask --key a.key -i later --since masked", ""),
            ("answer", "remask --key b.key -i update", "--shared-files"),
            ("grown", "index --key b.key -i later --add-to index", ""),
            ("shared", "match --key a.key -i later --mine mine answer --theirs grown", ""),
        ]:
            self.parcurve(f"psi {step} -o {output}")
            self.succeeds(*mpirun(2, f"psi {step} {only_on_ranks} -o by-ranks"), program="mpirun")
            self.assertEqual(Path("by-ranks").read_bytes(), Path(output).read_bytes(), step)
        self.assertEqual(Path("shared").read_text(), Path("later").read_text())

    def test_any_number_of_ranks_gives_the_bytes_of_one_process(self):
        Path("requests").write_text("".join(f"{i:x} {'G' if i % 999 else '0401'}\n\n" for i in range(20_000)))
        self.succeeds(*"psi mask --key a.key -i ids -o masked".split())
        self.parcurve("psi remask --key b.key -i masked -o mine")
        for step in ("mask", "index"):
            self.parcurve(f"psi {step} --key b.key -o their-{step}", stdin="7\n19999\nx\n")
        Path("terms").write_text("".join(f"{i:x} G\n" for i in range(1000)))
        Path("late").write_text("1 G\n" * 999 + "1 0401\n")
        for command in (
            "mul --curve P-192 -i requests",
            "mul --curve P-192 --sum -i terms",
            "mul --curve P-192 --sum --public-scalars -i late",
            "psi mask --key a.key -i ids",
            "psi remask --key b.key -i masked",
            "psi index --key a.key -i ids",
            "psi match --key a.key -i ids --mine mine --theirs their-mask",
            "psi match --key a.key -i ids --mine mine --theirs their-index",
            "psi count --key a.key --mine mine --theirs their-index",
        ):
            alone = run(*command.split())
            for ranks in (1, 2, 3):
                done = run(*mpirun(ranks, command + " -o out"), program="mpirun")
                self.assertEqual(done.returncode, alone.returncode, done.stderr)
                self.assertEqual(Path("out").read_bytes(), alone.stdout)
                os.remove("out")

    def test_ranks_that_differ_do_no_work(self):
        for first, second, words in [
            ("psi mask --key a.key", "psi mask --key b.key", "key"),
            ("psi mask --key a.key", "psi mask --key a.key --trim", "options"),
            ("psi mask --key a.key", "psi remask --key a.key", "command"),
            ("mul --curve brainpoolP256r1", "mul --curve brainpoolP256t1", "curve"),
            ("mul --curve P-256", "mul --curve P-256 --format x", "options"),
        ]:
            done = run(*two_ranks(f"{first} -i ids -o out", second), program="mpirun")
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"differ in their {words}", done.stderr.decode())
            self.assertFalse(Path("out").exists())

    def test_a_shuffle_mixes_across_ranks(self):
        def points(file, record):
            return [file[end - 21 : end] for end in range(39 + record, len(file) - 31, record)]

        self.parcurve("psi mask --key a.key -i ids -o masked")
        ordered = points(self.parcurve("psi remask --key b.key -i masked"), 16 + 21)
        self.succeeds(*mpirun(2, "psi remask --key b.key --shuffle -i masked -o out"), program="mpirun")
        shuffled = points(Path("out").read_bytes(), 21)
        self.assertEqual(sorted(shuffled), sorted(ordered))
        self.assertAlmostEqual(len(set(shuffled[:10_000]) & set(ordered[:10_000])), 5000, delta=400)

    def test_no_secret_crosses_the_network_in_the_clear(self):
        scalar = bytes.fromhex("5ec7e7" * 10)
        Path("requests").write_text(f"{scalar.hex()} G\n" * 100)
        tap = self.odd_system("tap")
        self.succeeds(*mpirun(2, "mul --curve P-256 -i requests -o products"), program="mpirun", env=tap)
        self.succeeds(*mpirun(2, "psi mask --key a.key -i ids -o masked"), program="mpirun", env=tap)
        wire = Path("wire").read_bytes()
        self.assertGreater(len(wire), 10_000 * 32)
        hashes = [hashlib.sha256(b"%d" % i).digest() for i in range(40)]
        for secret in (scalar, bytes.fromhex(Path("products").read_text().split()[-1]), *hashes):
            self.assertNotIn(secret, wire)

    def test_a_dead_rank_fails_the_job_and_leaves_no_output(self):
        os.mkfifo("in")
        before = sorted(os.listdir())
        with subprocess.Popen(
            ["mpirun", *mpirun(2, "mul --curve P-256 -i in -o out")], stderr=subprocess.DEVNULL
        ) as job:
            # Opened for reading too, so that this does not wait for ever if the job fails to start.
            with open("in", "r+b", buffering=0) as requests:
                requests.write(b"1 G\n")
                while select.select([requests], [], [], 0)[0]:
                    self.assertIsNone(job.poll())
                    time.sleep(0.01)
                os.kill(ranks_of(job)[-1], signal.SIGKILL)
                self.assertNotEqual(job.wait(timeout=120), 0)
        self.assertEqual(sorted(os.listdir()), before)


class SharedFiles(CommandTest):
    REMASK = "psi remask --key b.key --shared-files"

    def setUp(self):
        super().setUp()
        for party in "ab":
            self.parcurve(f"keygen --allow-weak --curve brainpoolP160r1 -o {party}.key")

    def mask(self, rows):
        self.parcurve("psi mask --key a.key -o masked", stdin="".join(f"{i}\n" for i in range(rows)))

    def test_the_bytes_are_those_of_one_process(self):
        for rows, ranks in [(0, 2), (2, 3), (70_000, 1), (70_000, 2)]:
            self.mask(rows)
            self.succeeds(*mpirun(ranks, f"{self.REMASK} -i masked -o out"), program="mpirun")
            self.assertEqual(Path("out").read_bytes(), self.parcurve("psi remask --key b.key -i masked"))
            self.assertEqual(sorted(os.listdir()), ["a.key", "b.key", "masked", "out"])

    def test_stored_files_of_every_version(self):
        for version in (1, 2, 3):
            remask = f"psi remask --key {SAMPLES}/p256-b.key -i {SAMPLES}/psi-a-masked-v{version}.psi"
            self.succeeds(*mpirun(2, f"{remask} --shared-files -o out"), program="mpirun")
            self.assertEqual(Path("out").read_bytes(), self.parcurve(remask))

    def test_what_it_cannot_do_is_refused_and_leaves_nothing(self):
        self.mask(100)
        masked = Path("masked").read_bytes()
        Path("cut").write_bytes(masked[:-21])
        Path("bad").write_bytes(masked[:-53] + b"\x07" + masked[-52:])
        before = sorted(os.listdir())
        for arguments, words in [
            ("-i masked -o out --shuffle", "--shuffle"),
            ("-i masked", "regular files"),
            ("-o out", "regular files"),
            ("-i cut -o out", "damaged"),
            ("-i bad -o out", "damaged"),
        ]:
            self.fails(words, *mpirun(2, f"{self.REMASK} {arguments}"), program="mpirun")
            self.assertEqual(sorted(os.listdir()), before)

    def test_a_rank_that_sees_another_file_fails_the_job(self):
        os.mkdir("elsewhere")
        self.mask(100)
        Path("elsewhere/masked").write_bytes(Path("masked").read_bytes()[::-1])
        # One path that leads each rank to its own working directory's file.
        command = f"psi remask --key {Path.cwd()}/b.key --shared-files -i /proc/self/cwd/masked -o out"
        self.fails("other bytes", *two_ranks(command, command, "elsewhere"), program="mpirun")
        self.assertEqual(sorted(os.listdir()), ["a.key", "b.key", "elsewhere", "masked"])

    def test_a_dead_rank_leaves_no_output(self):
        self.mask(200_000)
        before = sorted(os.listdir())
        for victim in (0, 1):
            command = ["mpirun", *mpirun(2, f"{self.REMASK} -i masked -o out --backend portable")]
            with subprocess.Popen(command, stderr=subprocess.DEVNULL) as job:
                while not any(draft.stat().st_size > 100 for draft in Path().glob(".parcurve-*")):
                    self.assertIsNone(job.poll())
                    time.sleep(0.01)
                os.kill(ranks_of(job)[victim], signal.SIGKILL)
                self.assertNotEqual(job.wait(timeout=120), 0)
            self.assertEqual(sorted(os.listdir()), before)
