"""Al-Otaibi's timings of the strategies for many requests."""

import re
from dataclasses import dataclass

from report.experiment import FAILS, Experiment, Section, listed, mean
from report.papers import thesis_counts
from report.papers.thesis_tables import REQUESTS, SECONDS, STRATEGIES
from report.papers.threads import SHORT_ON_FEWER, fits
from report.results import Results, Value, exact, ratio

THREADS = (2, 4, 8)
IMPLAUSIBLE = (
    "Some of the thesis's times on two processors imply speed-ups of up to 3.16x, which two cannot give"
)


@dataclass(frozen=True)
class Case:
    curve: str
    requests: int
    threads: int

    def label(self) -> str:
        return f"{self.curve}, r = {self.requests}, u = {self.threads}"

    def speed_up(self, results: Results, strategy: str) -> Value | None:
        name = f"strategy/{self.curve}/{{}}/r:{self.requests}/u:{self.threads}"
        return results.speed_up(name.format(strategy), name.format("sequential"))

    def in_the_thesis(self, strategy: str) -> Value | None:
        size = re.fullmatch(r"brainpoolP([0-9]{3})r1", self.curve)
        table = SECONDS.get((int(size[1]), self.threads)) if size else None
        if table is None or self.requests not in REQUESTS or strategy not in STRATEGIES:
            return None
        row = table[REQUESTS.index(self.requests)]
        return exact(row[0] / row[STRATEGIES.index(strategy)])


def timed_cases(results: Results) -> list[Case]:
    """Those in which each thread had a core."""
    found = results.matching(r"strategy/([^/]+)/sequential/r:(\d+)/u:(\d+)")
    return [Case(curve, int(r), int(u)) for curve, r, u in found if fits(results, int(u))]


def missing(cases: list[Case]) -> int:
    """A claim rests on the least and the greatest batch, on each of the thesis's sizes and each count of threads run."""
    threads = {case.threads for case in cases}
    needed = {
        Case(f"brainpoolP{m}r1", r, u)
        for m, u in SECONDS
        if u in threads
        for r in (REQUESTS[0], REQUESTS[-1])
    }
    return len(needed - set(cases))


def describe_threads(e: Experiment, cases: list[Case], wanted: tuple[int, ...] = THREADS) -> None:
    used = [u for u in wanted if any(case.threads == u for case in cases)]
    if len(used) == len(wanted):
        e.qualify(f"This run had the thesis's {listed(wanted)} threads")
    elif used:
        e.qualify(
            f"Here {listed(used)} threads stand in for the thesis's {listed(wanted)}, and are set against its tables for those alone"
        )
    if 2 in used:
        e.qualify(IMPLAUSIBLE)


def speed_ups(results: Results) -> Experiment:
    e = Experiment("Strategies, timed (Tables 5.5 to 5.16)", "Speed-up over sequential (times)", ratios=True)
    e.note = (
        "The binary method on r requests and u threads. It runs from left to right in all but the pipeline, where "
        "the thesis's Algorithm 6 runs from right to left; automatic picks its own algorithm too."
    )
    e.variable_time = True
    cases = timed_cases(results)
    names = dict.fromkeys(name for (name,) in results.matching(r"strategy/[^/]+/([^/]+)/r:\d+/u:\d+"))
    strategies = [name for name in names if name != "sequential"]
    for case in cases:
        paper = {f"paper, {name}": gain for name in strategies if (gain := case.in_the_thesis(name))}
        e.add(case.label(), {name: case.speed_up(results, name) for name in strategies}, {**paper})
    e.drawn_rows = [row for row in e.rows if "256" in row][:10] or list(e.rows)[:10]
    e.drawn_columns = [name for name in strategies if name != "automatic"]
    e.absent = missing(cases)
    e.judge("Whole requests for each thread beat sequential", "per-request", paper="paper, per-request")
    describe_threads(e, cases)
    return e


def ranking(
    results: Results, claim: str, strategy: str, place: int, threads: tuple[int, ...] = THREADS
) -> Experiment:
    e = Experiment(
        f"The place of {strategy} among the strategies (Section 5.3)", "Time as a share of sequential"
    )
    e.note = "Our geometric means over the rows of Tables 5.5 to 5.16 that were run."
    e.variable_time = True
    cases = [
        case for case in timed_cases(results) if case.threads in threads and case.in_the_thesis(strategy)
    ]
    for name in STRATEGIES[1:]:
        gains = [case.speed_up(results, name) for case in cases]
        here, paper = mean(gains) if all(gains) else None, mean(case.in_the_thesis(name) for case in cases)
        e.add(name, {"here": ratio(exact(1), here)}, {"paper": ratio(exact(1), paper)})
    e.absent += missing(cases)
    e.judge_place(claim, strategy, place, "here")
    # The claim is for all these counts together.
    if e.verdict == FAILS and not set(threads) <= {case.threads for case in cases}:
        e.verdict = SHORT_ON_FEWER
    describe_threads(e, cases, threads)
    return e


def section(results: Results) -> Section:
    source = 'Al-Otaibi, "Trade-off Analysis for Generic-Point Parallel Elliptic Curve Scalar Multiplication" (2019). C++ on an Intel Core i7-4720HQ.'
    slowest = ranking(results, "On two threads, the pipeline is the slowest strategy", "pipeline", 3, (2,))
    slowest.qualify(
        "Section 5.3 says so of fewer than 8 threads, but the thesis's own tables for 4 have the paired method last"
    )
    experiments = [
        *thesis_counts.experiments(results),
        speed_ups(results),
        ranking(results, "Whole requests are the fastest strategy", "per-request", 0),
        ranking(results, "Precomputation is the second fastest strategy", "precompute", 1),
        slowest,
        thesis_counts.past_the_cores(results),
    ]
    return Section("Many requests", source, experiments)
