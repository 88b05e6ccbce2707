"""The counted levels of a formula, and verdicts on a paper's counts."""

from report.experiment import HOLDS, Cells, Experiment
from report.results import Results, Value

FREE = "constants free"
COUNTED = "constants counted"
COUNTERS = {FREE: "levels", COUNTED: "levels_with_constants"}
ONLY_FREE = "holds if products by constants are free"
# Another formula might reach a count that ours miss.
NOT_REACHED = "not reached by our formulas"


def count(results: Results, formula: str, multipliers: int, key: str) -> Value | None:
    """A formula is named as FORM/COORDINATES/OPERATION."""
    return results.counter(f"point/{formula}/k:{multipliers}/counted", key)


def levels(results: Results, formula: str, multipliers: int) -> Cells:
    """Levels of products, with those by the curve's constants free and counted. On one multiplier, each is a level."""
    return {column: count(results, formula, multipliers, key) for column, key in COUNTERS.items()}


def reached(e: Experiment, column: str, paper: str = "paper") -> int:
    """The rows on which a column is at most the paper's."""
    pairs = ((cells.get(column), cells.get(paper)) for cells in e.rows.values())
    return sum(1 for ours, theirs in pairs if ours and theirs and ours.median <= theirs.median)


def judge_levels(e: Experiment, claim: str) -> None:
    if not e.rows:
        return
    total = len(e.rows) + e.absent
    free, counted = reached(e, FREE), reached(e, COUNTED)
    e.finding = f"{claim}: {free} of {total} counts are reached with products by constants free, and {counted} with those counted"
    if e.absent:
        e.finding += f"; there is no verdict, since {e.absent} rows were not run"
    else:
        e.verdict = HOLDS if counted == total else ONLY_FREE if free == total else NOT_REACHED
