"""The measurements in a benchmark's JSON, whole or cut short."""

import json
import math
import re
import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Value:
    """A median over repetitions, and the range in which the true one is likely to lie."""

    median: float
    low: float
    high: float

    def scaled(self, factor: float) -> "Value":
        return Value(self.median * factor, self.low * factor, self.high * factor)

    def __add__(self, other: "Value") -> "Value":
        return Value(self.median + other.median, self.low + other.low, self.high + other.high)


def summarised(samples: list[float]) -> Value:
    """The range leaves out as many from each end as keep it a 95% interval for the median: none, up to eight."""
    ordered, count = sorted(samples), len(samples)
    # The true median is below the sample at `trimmed` only if at most that many of all fell below it.
    trimmed, ways, tail = -1, 1, 1
    while 40 * tail <= 1 << count:
        trimmed += 1
        ways = ways * (count - trimmed) // (trimmed + 1)
        tail += ways
    trimmed = max(trimmed, 0)
    return Value(statistics.median(ordered), ordered[trimmed], ordered[-1 - trimmed])


def exact(number: float) -> Value:
    return Value(number, number, number)


def ratio(top: Value | None, bottom: Value | None) -> Value | None:
    if top is None or bottom is None or bottom.low <= 0:
        return None
    return Value(top.median / bottom.median, top.low / bottom.high, top.high / bottom.low)


class Results:
    def __init__(self, text: str) -> None:
        self.context: dict[str, Any] = {}
        self.cut_short = False
        self.failed: list[str] = []
        self._runs: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for run in self._read(text):
            if not isinstance(run, dict) or "name" not in run:
                continue
            name = re.sub(r"(/iterations:\d+)?/real_time$", "", str(run.get("run_name", run["name"])))
            if run.get("error_occurred"):
                self.failed.append(name)
            elif run.get("run_type") != "aggregate" or (
                run.get("aggregate_name") == "median" and name not in self._runs
            ):
                self._runs[name].append(run)

    def _read(self, text: str) -> Iterator[Any]:
        """Takes the runs one at a time, so that an interrupted benchmark loses only its last."""
        decoder = json.JSONDecoder()
        context, runs = (re.search(key, text) for key in (r'"context"\s*:\s*(?={)', r'"benchmarks"\s*:\s*\['))
        if context is None and runs is None:
            raise ValueError("this is not the JSON of parcurve-bench; make it with --benchmark_out=FILE")
        gap = re.compile(r"[\s,]*")
        try:
            if context:
                self.context = decoder.raw_decode(text, context.end())[0]
            at = runs.end() if runs else len(text)
            while (between := gap.match(text, at)) and not text.startswith("]", between.end()):
                run, at = decoder.raw_decode(text, between.end())
                yield run
        except json.JSONDecodeError:
            self.cut_short = True

    def matching(self, pattern: str) -> list[tuple[str, ...]]:
        """The groups of each name that the pattern matches, with numbers in their natural order."""
        found = [match.groups() for name in self._runs if (match := re.fullmatch(pattern, name))]
        return sorted(found, key=lambda groups: re.sub(r"\d+", lambda n: n[0].zfill(9), "/".join(groups)))

    def counter(self, name: str, key: str) -> Value | None:
        values = [
            run[key]
            for run in self._runs.get(name, [])
            if isinstance(run.get(key), int | float) and math.isfinite(run[key])
        ]
        return summarised(values) if values else None

    def by_family(self, key: str) -> dict[str, list[float]]:
        """A counter's value in each timing, by the first part of the benchmark's name."""
        families = defaultdict(list)
        for name, runs in self._runs.items():
            for value in (run.get(key) for run in runs):
                if isinstance(value, int | float) and math.isfinite(value):
                    families[name.partition("/")[0]].append(float(value))
        return families

    def timed(self) -> dict[str, int]:
        """How many repetitions each benchmark has that is timed and not counted."""
        return {name: len(runs) for name, runs in self._runs.items() if not name.endswith("/counted")}

    def rate(self, name: str) -> Value | None:
        return self.counter(name, "items_per_second")

    def microseconds(self, name: str) -> Value | None:
        """For one item."""
        return ratio(exact(1e6), self.rate(name))

    def speed_up(self, name: str, over: str) -> Value | None:
        return ratio(self.rate(name), self.rate(over))
