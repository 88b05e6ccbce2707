"""Al-Otaibi's Tables 5.1 to 5.4, which count doublings, beside the critical paths of the real strategies."""

from itertools import product

from report.experiment import AS_FAST, PRINTED, Cells, Experiment, times, verdict_on
from report.results import Results, Value, exact, ratio

REQUESTS = (8, 16, 32)
# Table 5.4, by bits: doublings for 8 requests on 8 processors. The other columns are twice and four times these.
TABLE_5_4 = {
    128: {"paired": 760, "precompute": 480, "pipeline": 256, "per-request": 256},
    160: {"paired": 920, "precompute": 572, "pipeline": 320, "per-request": 320},
    200: {"paired": 1120, "precompute": 687, "pipeline": 400, "per-request": 400},
    256: {"paired": 1400, "precompute": 848, "pipeline": 512, "per-request": 512},
}
NOTE = (
    "Counted, not timed: the critical path in doublings, with an addition as two, on seeded random scalars."
)
MEASURE = "Doublings over those of whole requests (times)"


def partitioned(bits: int, requests: int, threads: int, partitions: int) -> float:
    """The closed form of every cell of Tables 5.1 to 5.3."""
    return requests * bits * (partitions + 3) / (2 * threads)


def path(
    results: Results, scalars: str, strategy: str, requests: int | str, threads: int | str
) -> Value | None:
    return results.counter(f"strategy/{scalars}/{strategy}/r:{requests}/u:{threads}/counted", "critical_path")


def add_row(
    e: Experiment, results: Results, strategy: str, case: tuple[int, int, int], doublings: dict[str, float]
) -> None:
    """`doublings` has the thesis's count for the strategy, under each column that is to show it."""
    bits, requests, threads = case
    ours, whole = (path(results, f"m:{bits}", name, requests, threads) for name in (strategy, "per-request"))
    its_whole = partitioned(bits, requests, threads, 1)
    beside: Cells = {column: exact(count / its_whole) for column, count in doublings.items()}
    beside |= {
        "doublings": ours,
        "doublings, paper": exact(doublings["paper"]),
        "whole requests": whole,
        "whole requests, paper": exact(its_whole),
    }
    e.add(f"{strategy}, m = {bits}, r = {requests}, u = {threads}", {"counted": ratio(ours, whole)}, beside)
    e.ratios = e.variable_time = True
    e.drawn_rows, e.drawn_columns = [row for row in e.rows if "r = 8" in row], ["counted", "paper"]


def partitions(results: Results) -> Experiment:
    e = Experiment("Whole scalars against partitions, counted (Tables 5.1 to 5.3)", MEASURE)
    e.note = f"{NOTE} These are the cells with one partition, and with one for each processor."
    for requests, threads in product(REQUESTS, (2, 4, 8)):
        add_row(
            e,
            results,
            "paired",
            (160, requests, threads),
            {"paper": partitioned(160, requests, threads, threads)},
        )
    e.judge("Counted in doublings, whole scalars beat partitions", "counted")
    return e


def earlier_methods(results: Results) -> Experiment:
    e = Experiment("Whole requests against the earlier methods, counted (Table 5.4)", MEASURE, NOTE)
    for strategy, bits, requests in product(("paired", "precompute"), TABLE_5_4, REQUESTS):
        printed = TABLE_5_4[bits][strategy] * requests / 8
        corrected = partitioned(bits, requests, 8, 8) if strategy == "paired" else printed
        add_row(e, results, strategy, (bits, requests, 8), {"paper": corrected, PRINTED: printed})
    e.judge("Counted in doublings, whole requests beat the paired method and precomputation", "counted")
    e.show_printed("Table 5.4's paired column follows no stated model, so that of Table 5.1 takes its place")
    return e


def pipeline(results: Results) -> Experiment:
    e = Experiment("Whole requests against the pipeline, counted (Table 5.4)", MEASURE, NOTE)
    for bits, requests in product(TABLE_5_4, REQUESTS):
        add_row(
            e, results, "pipeline", (bits, requests, 8), {"paper": TABLE_5_4[bits]["pipeline"] * requests / 8}
        )
    if not e.absent and (here := e.typical("counted")):
        e.verdict = verdict_on(here, above=AS_FAST)
        e.finding = (
            f"Counted in doublings, whole requests match the pipeline: 1.00x in the paper, {times(here)} here. "
            "The thesis assumes that the pipeline's adder never falls behind"
        )
    return e


def past_the_cores(results: Results) -> Experiment:
    e = Experiment(
        "Strategies on more threads than cores, counted", "Speed-up over sequential (times, counted)"
    )
    e.note = f"{NOTE} These leave out the cost of threads, so they are not compared with the thesis's times."
    e.drawn_rows, e.variable_time = [], True
    for curve, strategy, r, u in results.matching(r"strategy/([^/]+)/([^/]+)/r:(\d+)/u:(\d+)/counted"):
        plain = path(results, curve, "sequential", r, u)
        if plain and strategy != "sequential":
            e.add(
                f"{curve}, r = {r}, u = {u}", {strategy: ratio(plain, path(results, curve, strategy, r, u))}
            )
    return e


def experiments(results: Results) -> list[Experiment]:
    return [partitions(results), earlier_methods(results), pipeline(results)]
