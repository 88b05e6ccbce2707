import os
import signal
import subprocess
from pathlib import Path

from support import CommandTest, run

# Shared memory and loopback only.
LOCAL = "--allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo".split()


def mpirun(ranks, command):
    return [*LOCAL, "-n", str(ranks), "parcurve-mpi", *command.split(), "--threads", "1"]


class Mpi(CommandTest):
    def setUp(self):
        super().setUp()
        for party in "ab":
            self.succeeds("keygen", "--curve", "brainpoolP160r1", "-o", f"{party}.key")
        Path("ids").write_text("".join(f"{i}\n" for i in range(20_000)))

    def test_any_number_of_ranks_gives_the_bytes_of_one_process(self):
        Path("requests").write_text("".join(f"{i:x} {'G' if i % 999 else '0401'}\n\n" for i in range(20_000)))
        self.succeeds(*"psi mask --key a.key -i ids -o masked".split())
        Path("terms").write_text("".join(f"{i:x} G\n" for i in range(1000)))
        Path("late").write_text("1 G\n" * 999 + "1 0401\n")
        for command in (
            "mul --curve P-192 -i requests",
            "mul --curve P-192 --sum -i terms",
            "mul --curve P-192 --sum --public-scalars -i late",
            "psi mask --key a.key -i ids",
            "psi remask --key b.key -i masked",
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
            other = mpirun(1, second)[len(LOCAL) :]
            done = run(*mpirun(1, first + " -i ids -o out"), ":", *other, program="mpirun")
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"differ in their {words}", done.stderr.decode())
            self.assertFalse(Path("out").exists())

    def test_a_shuffle_mixes_across_ranks(self):
        def points(file):
            return [file[at : at + 21] for at in range(35, len(file) - 32, 21)]

        ordered = points(self.succeeds(*"psi mask --key a.key -i ids".split()))
        self.succeeds(*mpirun(2, "psi mask --key a.key --shuffle -i ids -o out"), program="mpirun")
        shuffled = points(Path("out").read_bytes())
        self.assertEqual(sorted(shuffled), sorted(ordered))
        self.assertAlmostEqual(len(set(shuffled[:10_000]) & set(ordered[:10_000])), 5000, delta=400)

    def test_a_dead_rank_fails_the_job_and_leaves_no_output(self):
        os.mkfifo("in")
        before = sorted(os.listdir())
        with subprocess.Popen(
            ["mpirun", *mpirun(2, "mul --curve P-256 -i in -o out")], stderr=subprocess.DEVNULL
        ) as job:
            with open("in", "wb", buffering=0) as requests:
                requests.write(b"1 G\n")
                ranks = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
                os.kill(int(ranks[-1]), signal.SIGKILL)
                self.assertNotEqual(job.wait(timeout=120), 0)
        self.assertEqual(sorted(os.listdir()), before)
