"""Generates the papers' designs for 1 to 8 multipliers, and writes their cycles and area for parcurve-report.

It needs parcurve, GHDL and Yosys on PATH. The output has the form of parcurve-bench's JSON, and may be cut short.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple


class Design(NamedTuple):
    curve: str
    coordinates: str
    algorithm: str
    # The papers give only times for the others.
    synthesized: bool = True


DESIGNS = [
    Design("P-256", "homogeneous", "ladder"),
    *(
        Design(curve, "homogeneous", algorithm)
        for curve in ("curve25519", "brainpoolP256r1")
        for algorithm in ("parallel-right-to-left", "right-to-left")
    ),
    Design("curve25519", "homogeneous", "naf"),
    *(
        Design("dik256", coordinates, algorithm, synthesized=algorithm == "naf")
        for algorithm in ("naf", "left-to-right", "ladder")
        for coordinates in ("homogeneous", "lopez-dahab", "jacobian")
    ),
]


def figures(*command: str) -> dict[str, float]:
    """The number that starts the value on each line of the command's output."""
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return {name: float(number) for name, number in re.findall(r"^(.+?): ([\d.]+)", output, re.MULTILINE)}


def measure(design: Design, multipliers: int, with_area: bool) -> dict[str, object]:
    curve, coordinates, algorithm, synthesized = design
    with tempfile.TemporaryDirectory() as folder:
        choices = (
            f"--curve {curve} --coordinates {coordinates} --algorithm {algorithm} --multipliers {multipliers}"
        )
        found = figures("parcurve", "hardware", *choices.split(), "-o", folder)
        if synthesized and with_area:
            found |= figures(f"{folder}/synthesize")
    return {"name": f"hardware/{curve}/{coordinates}/{algorithm}/k:{multipliers}", **found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cycles-only", action="store_true", help="leave out synthesis, which takes the time"
    )
    with_area = not parser.parse_args().cycles_only
    # The papers' own sizes come first.
    jobs = [(design, multipliers) for multipliers in (4, 8, 1, 2, 6, 3, 5, 7) for design in DESIGNS]
    print('{"context": {}, "benchmarks": [')
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for i, run in enumerate(pool.map(lambda job: measure(job[0], job[1], with_area), jobs)):
            print("," if i else " ", json.dumps(run), flush=True)
    print("]}")


if __name__ == "__main__":
    main()
