"""Measures the generated VHDL designs that parcurve-report shows: their cycles, area, clocks and streams.

It needs parcurve on PATH, and the tools that a design's scripts need. The output has the form of parcurve-bench's
JSON, and may be cut short.
"""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

KINDS = ("carry-save", "montgomery")
PARALLEL = "parallel-right-to-left"
MONTGOMERY_FORM = ("curve25519", "bench512m", "bench1024m", "bench2048m")
WEIERSTRASS_FORM = ("brainpoolP256r1", "brainpoolP512r1", "bench1024w", "bench2048w")
TRIPLING_SYSTEMS = ("homogeneous", "lopez-dahab", "jacobian", "xyzz")
# Each count of cores that is compared on P-256 divides this.
LONG_STREAM = 48

Run = dict[str, object]


class Design(NamedTuple):
    curve: str
    algorithm: str
    multipliers: int
    # "default" leaves them to the generator.
    coordinates: str = "homogeneous"
    kind: str = "montgomery"
    cores: int = 0

    def name(self) -> str:
        path = f"hardware/{self.curve}/{self.coordinates}/{self.algorithm}/{self.kind}/k:{self.multipliers}"
        return f"{path}/u:{self.cores}" if self.cores else path

    @contextmanager
    def generated(self) -> Iterator[tuple[str, str]]:
        """The design's folder, and the generator's summary."""
        options = f"--curve {self.curve} --algorithm {self.algorithm} --multipliers {self.multipliers}"
        options += f" --multiplier-kind {self.kind}"
        options += f" --coordinates {self.coordinates}" if self.coordinates != "default" else ""
        options += f" --cores {self.cores}" if self.cores else ""
        with tempfile.TemporaryDirectory() as folder:
            yield folder, output_of("parcurve", "hardware", *options.split(), "-o", folder)


class Job(NamedTuple):
    step: Callable[["Job"], list[Run]]
    design: Design
    # The lengths of the streams to simulate.
    requests: tuple[int, ...] = ()

    def label(self) -> str:
        return f"{self.step.__name__} {self.design.name()}"


def output_of(*command: str, given: str = "") -> str:
    """Standard error comes with it."""
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(command)} failed: {done.stdout}")
    return done.stdout


def figures(output: str) -> dict[str, float]:
    """The number that starts the value on each line."""
    return {name: float(number) for name, number in re.findall(r"^(.+?): ([\d.]+)", output, re.MULTILINE)}


def generate(job: Job) -> list[Run]:
    with job.design.generated() as (_, summary):
        return [{"name": job.design.name(), **figures(summary)}]


def synthesize(job: Job) -> list[Run]:
    with job.design.generated() as (folder, _):
        return [{"name": job.design.name(), **figures(output_of(f"{folder}/synthesize"))}]


def route(job: Job) -> list[Run]:
    with job.design.generated() as (folder, _):
        return [{"name": f"{job.design.name()}/routed", **figures(output_of(f"{folder}/route"))}]


def simulate(job: Job) -> list[Run]:
    """Every design on a curve gets the same seeded scalars, and each answer must be the library's."""
    curve = job.design.curve
    bits = int(re.findall(r"\d{3}", curve)[0])
    runs: list[Run] = []
    with job.design.generated() as (folder, _):
        for count in job.requests:
            draw = random.Random(count)
            requests = "".join(f"0x{draw.getrandbits(bits):x} G\n" for _ in range(count))
            *answers, total = output_of(f"{folder}/simulate", given=requests).splitlines()
            products = output_of(
                "parcurve", "mul", "--curve", curve, "--format", "uncompressed", given=requests
            )
            if [answer.split()[0] for answer in answers] != products.split():
                raise RuntimeError(f"{job.design.name()} gives a wrong product")
            runs.append({"name": f"{job.design.name()}/r:{count}", **figures(total)})
    return runs


def alkhatibs_designs(montgomery: str, weierstrass: str, kind: str) -> list[Design]:
    """Those of his Tables 3 and 4, and parallel NAF, on a curve of each form."""
    return [
        Design(montgomery, PARALLEL, 8, kind=kind),
        Design(montgomery, "right-to-left", 4, kind=kind),
        Design(montgomery, "naf", 4, kind=kind),
        Design(montgomery, "parallel-naf", 8, kind=kind),
        Design(weierstrass, PARALLEL, 9, kind=kind),
        Design(weierstrass, "right-to-left", 5, kind=kind),
    ]


def on_p256(multipliers: int, cores: int = 0) -> Design:
    return Design("P-256", "ladder", multipliers, "default", cores=cores)


def jobs(full: bool) -> list[Job]:
    """The quick ones come first."""
    by_size = [
        design
        for curves, kind in product(zip(MONTGOMERY_FORM, WEIERSTRASS_FORM, strict=True), KINDS)
        for design in alkhatibs_designs(*curves, kind)
    ]
    smallest = [d for d in by_size if d.curve in (MONTGOMERY_FORM[0], WEIERSTRASS_FORM[0])]
    tripling = [
        Design("dik256", algorithm, 4, system)
        for algorithm, system in product(("naf", "left-to-right", "ladder"), TRIPLING_SYSTEMS)
    ]
    families = [on_p256(8), *(d for d in smallest if d.kind == "montgomery"), *tripling]
    grid = [design._replace(multipliers=k) for design in families for k in range(1, 10)]
    shared = [on_p256(2, 2), *(on_p256(8, cores) for cores in (2, 4, 8))]
    with_area = [
        *map(on_p256, (1, 2, 4, 8)),
        *shared,
        *smallest,
        *(d for d in tripling if d.algorithm == "naf"),
    ]
    # nextpnr's router stalls on wider designs, at the wires that reach every multiplier.
    routed = [on_p256(1), on_p256(1)._replace(kind="carry-save"), on_p256(2), on_p256(2, 2)]
    # Each of the thesis's processors is a core and a multiplier, and runs its Algorithm 6.
    thesis = [
        Design(f"brainpoolP{bits}r1", "right-to-left", cores, "jacobian", cores=cores)
        for bits, cores in product((160, 192, 256, 512), (1, 2, 4, 8))
    ]
    listed = [
        *(Job(generate, design) for design in grid + by_size + shared + routed),
        *(Job(simulate, design, (LONG_STREAM,)) for design in shared),
        *(Job(synthesize, design) for design in with_area + (grid if full else [])),
        *(Job(route, design) for design in routed),
        *(Job(simulate, design, (4, 8, 16, 32, 64) if full else (4, 16)) for design in thesis),
    ]
    return list(dict.fromkeys(listed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="more areas and streams, which take hours")
    parser.add_argument(
        "--only",
        type=re.compile,
        default="",
        metavar="REGEX",
        help="the jobs to run; '^generate' takes a minute",
    )
    parser.add_argument("--list", action="store_true", help="print the jobs, and run none")
    arguments = parser.parse_args()
    chosen = [job for job in jobs(arguments.full) if arguments.only.search(job.label())]
    if not chosen:
        parser.error("no job matches --only; --list prints them")
    if arguments.list:
        print(*map(Job.label, chosen), sep="\n")
        return
    print('{"context": {}, "benchmarks": [')
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        runs = (run for found in pool.map(lambda job: job.step(job), chosen) for run in found)
        for i, run in enumerate(runs):
            print("," if i else " ", json.dumps(run), flush=True)
    except (OSError, RuntimeError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    finally:
        pool.shutdown(cancel_futures=True)
    print("]}")


if __name__ == "__main__":
    main()
