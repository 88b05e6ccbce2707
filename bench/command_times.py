"""Times whole commands on P-256, with their start and their files. It needs parcurve and parcurve-mpi on PATH."""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

MUL = "mul --curve P-256 -o /dev/null"
MPIRUN = "mpirun -n 2 --bind-to none --allow-run-as-root --oversubscribe"
ON_ROWS = "--column email -i rows.csv"
# Each job of the intersection reads what those above it wrote.
JOBS = {
    "mul, one thread": f"parcurve {MUL} --threads 1 -i requests",
    "mul, two threads": f"parcurve {MUL} --threads 2 -i requests",
    "mul, two processes": f"parcurve {MUL} --threads 1 -i half & parcurve {MUL} --threads 1 -i half && wait $!",
    "mul, two ranks": f"{MPIRUN} parcurve-mpi {MUL} --threads 1 -i requests",
    "psi mask": f"parcurve psi mask --threads 1 --key a.key {ON_ROWS} -o masked",
    "psi remask": "parcurve psi remask --threads 1 --key b.key -i masked -o remasked",
    "psi index": f"parcurve psi index --threads 1 --key b.key {ON_ROWS} -o index",
    "psi match": f"parcurve psi match --threads 1 --key a.key {ON_ROWS} --mine remasked --theirs theirs -o shared",
    "psi count": "parcurve psi count --threads 1 --key a.key --mine remasked --theirs theirs",
}


def seconds(command: str) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{command} failed: {done.stderr}")
    return time.perf_counter() - start


def write_inputs(count: int) -> None:
    draw = random.Random(count)
    scalars = [f"0x{draw.getrandbits(256):x}" for _ in range(count)]
    points = subprocess.check_output(
        ["parcurve", "mul", "--curve", "P-256", "--format", "uncompressed"],
        input="".join(f"{scalar} G\n" for scalar in reversed(scalars)),
        text=True,
    )
    requests = [f"{scalar} {point}\n" for scalar, point in zip(scalars, points.split(), strict=True)]
    Path("requests").write_text("".join(requests))
    Path("half").write_text("".join(requests[: count // 2]))
    Path("rows.csv").write_text("email\n" + "".join(f"user{i}@example.org\n" for i in range(count)))
    seconds("parcurve keygen --curve P-256 -o a.key && parcurve keygen --curve P-256 -o b.key")
    seconds(f"parcurve psi mask --key b.key {ON_ROWS} -o theirs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=1000000, help="requests, or rows on each side")
    parser.add_argument("--repetitions", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_inputs(arguments.items)
        rounds = [[seconds(command) for command in JOBS.values()] for _ in range(arguments.repetitions)]
    print("Microseconds for each item, at the median")
    for name, times in zip(JOBS, zip(*rounds, strict=True), strict=True):
        print(f"{name:20}{statistics.median(times) / arguments.items * 1e6:8.2f}")


if __name__ == "__main__":
    main()
