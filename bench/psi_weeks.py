"""Times a later run of set intersection against the first, by whole commands on P-256. It needs parcurve on PATH."""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path


def write_table(name: str, numbers: Iterable[int]) -> None:
    Path(name).write_text("email,spent\n" + "".join(f"user{i}@example.org,{i % 997}\n" for i in numbers))


def write_inputs(rows: int) -> dict[str, int]:
    """Half of the rows are shared. In the second week each side gains 2%, and may lose 1%. Gives the shared counts."""
    draw = random.Random(rows)
    lists: dict[str, list[int]] = {}
    for side, first in ("a", 0), ("b", rows // 2):
        old = list(range(first, first + rows))
        new = draw.sample(range(2 * rows, 2 * rows + rows // 25), rows // 50)
        kept = sorted(draw.sample(old, rows - rows // 100))
        lists |= {f"{side}1": old, f"{side}new": new, f"{side}2": old + new, f"{side}3": kept + new}
    for name, numbers in lists.items():
        write_table(f"{name}.csv", numbers)
    return {week: len(set(lists[f"a{week}"]) & set(lists[f"b{week}"])) for week in "123"}


def mask(side: str, table: str, week: str, since: str = "") -> str:
    return f"mask --key {side}.key --column email -i {side}{table}.csv -o {side}{week}.masked {since}"


def remask(side: str, week: str) -> str:
    return f"remask --key {'b' if side == 'a' else 'a'}.key -i {side}{week}.masked -o {side}{week}.remasked"


def match(side: str, week: str) -> str:
    weeks = sorted({"1", week})
    mine, theirs = (" ".join(f"{s}{w}.remasked" for w in weeks) for s in (side, "b" if side == "a" else "a"))
    return f"match --key {side}.key --column email -i {side}{week}.csv --mine {mine} --theirs {theirs} -o shared.csv"


def run_of(week: str, masks: list[str]) -> list[str]:
    return [*masks, remask("a", week), remask("b", week), match("a", week)]


# Each run's week, and its commands. The last command is A's match, and B's would take as long.
RUNS = {
    "The first run": ("1", run_of("1", [mask(s, "1", "1") for s in "ab"])),
    "2% new, given as a file": ("2", run_of("2", [mask(s, "new", "2") for s in "ab"])),
    "2% new, by --since": ("2", run_of("2", [mask(s, "2", "2", f"--since {s}1.masked") for s in "ab"])),
    "2% new and 1% gone, by --since": (
        "3",
        run_of("3", [mask(s, "3", "3", f"--since {s}1.masked") for s in "ab"]),
    ),
}


def seconds(step: str, options: list[str]) -> float:
    # Each week writes new files, and replacing one takes longer.
    Path(step.split(" -o ")[1].split()[0]).unlink(missing_ok=True)
    start = time.perf_counter()
    done = subprocess.run(["parcurve", "psi", *step.split(), *options], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{step} failed: {done.stderr}")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options, such as --threads, go to each command."
    )
    parser.add_argument("--rows", type=int, default=200_000, help="on each side")
    parser.add_argument("--repetitions", type=int, default=5)
    arguments, options = parser.parse_known_args()
    rounds: dict[str, list[list[float]]] = {name: [] for name in RUNS}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shared = write_inputs(arguments.rows)
        for side in "ab":
            subprocess.run(["parcurve", "keygen", "--curve", "P-256", "-o", f"{side}.key"], check=True)
        for _ in range(arguments.repetitions):
            for name, (week, steps) in RUNS.items():
                rounds[name].append([seconds(step, options) for step in steps])
                if len(Path("shared.csv").read_text().splitlines()) != 1 + shared[week]:
                    raise SystemExit(f"{name} gave a wrong answer")
    medians = {
        name: [statistics.median(step) for step in zip(*times, strict=True)] for name, times in rounds.items()
    }
    first = sum(medians["The first run"])
    print(
        f"{'Milliseconds, at the median':32}{'mask A':>8}{'mask B':>8}{'remask':>8}{'remask':>8}{'match':>8}{'all':>8}"
    )
    for name, times in medians.items():
        print(
            f"{name:32}"
            + "".join(f"{t * 1e3:8.0f}" for t in [*times, sum(times)])
            + f"{sum(times) / first:8.1%}"
        )


if __name__ == "__main__":
    main()
