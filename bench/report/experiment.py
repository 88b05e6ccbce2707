"""What the page shows of one experiment, and how a paper's claim is judged."""

import math
import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from report.results import Value

HOLDS = "holds here"
ONLY_SLOW = "holds only on slow arithmetic"
FAILS = "does not hold"
UNDECIDED = "too close to call"
# Once a claim has failed on fast arithmetic, what each outcome on slow comes to.
ON_SLOW = {HOLDS: ONLY_SLOW, FAILS: FAILS, UNDECIDED: "fails on fast arithmetic; too close to call on slow"}
RULE = (
    "A claimed speed-up holds if this run reaches at least half of its gain: 1.5x for a claim of 2x. It is too "
    "close to call if that line lies inside the measured range."
)

Cells = dict[str, Value | None]


@dataclass
class Experiment:
    title: str
    # The axis label, with its unit.
    measure: str
    note: str = ""
    rows: dict[str, Cells] = field(default_factory=dict)
    # Columns of words, which follow those of numbers: by row, and then by column.
    words: dict[str, dict[str, str]] = field(default_factory=dict)
    # The rows and columns to draw; None for all.
    drawn_rows: list[str] | None = None
    drawn_columns: list[str] | None = None
    logarithmic: bool = False
    # With this, the rows are numbers along an axis of this name, and the chart has lines.
    across: str = ""
    # Whether the values are ratios, so that the chart marks 1.
    ratios: bool = False
    # Whether every method in it is variable-time, whatever its rows and columns are called.
    variable_time: bool = False
    verdict: str = ""
    finding: str = ""
    # The rows that were looked for and not found.
    absent: int = 0

    def add(self, row: str, measured: Cells, beside: Cells | None = None) -> None:
        """Leaves out a row in which nothing was measured."""
        if any(measured.values()):
            self.rows.setdefault(row, {}).update(measured | (beside or {}))
        else:
            self.absent += 1

    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for cells in self.rows.values() for name in cells))

    def word_columns(self) -> list[str]:
        return list(dict.fromkeys(name for cells in self.words.values() for name in cells))

    def typical(self, column: str, like: str | None = None) -> Value | None:
        """The geometric mean of a column, over the rows that also have `like`."""
        return mean(cells.get(column) for cells in self.rows.values() if cells.get(like or column))

    def judge(self, claim: str, fast: str, slow: str | None = None, paper: str = "paper") -> None:
        """Compares the columns for fast and for slow arithmetic with the paper's. A column needs all its rows."""
        outcomes: dict[str | None, str] = {}
        figures = []
        total = self.absent + sum(1 for cells in self.rows.values() if cells.get(paper))
        for column in filter(None, (fast, slow)):
            measured, claimed = self.typical(column, paper), self.typical(paper, column)
            if not (measured and claimed):
                continue
            rows = sum(1 for cells in self.rows.values() if cells.get(column) and cells.get(paper))
            remark = f", on {rows} of {total} rows" if rows < total else ""
            if rows == total:
                outcomes[column] = verdict_on(measured, above=(1 + claimed.median) / 2)
                if outcomes[column] == FAILS and measured.low > 1:
                    remark = ": a gain, but under half of the paper's"
            figures.append(f"{times(measured)} ({column}{remark})")
        if not (claimed := self.typical(paper)) or not figures:
            return
        self.finding = f"{claim}: {claimed.median:.2f}x in the paper, {' and '.join(figures)} here"
        # Only a claim that fails on fast arithmetic needs the rows for slow.
        deciding = slow if slow and outcomes.get(fast) == FAILS else fast
        if deciding not in outcomes:
            self.finding += f"; there is no verdict, since not all the rows for {deciding} were run"
        else:
            self.verdict = ON_SLOW[outcomes[slow]] if deciding == slow else outcomes[fast]

    def qualify(self, remark: str) -> None:
        """Adds what a reader needs to weigh the finding, if there is one."""
        if self.finding:
            self.finding += f". {remark}"


def verdict_on(measured: Value, above: float) -> str:
    return HOLDS if measured.low >= above else FAILS if measured.high < above else UNDECIDED


def times(value: Value) -> str:
    """A ratio, with its range."""
    spread = f" [{value.low:.2f}–{value.high:.2f}]" if value.low != value.high else ""
    return f"{value.median:.2f}x{spread}"


def mean(values: Iterable[Value | None]) -> Value | None:
    """Geometric. The rows were timed apart, so their errors add in quadrature."""
    found = [value for value in values if value and value.low > 0]
    if len(found) < 2:
        return found[0] if found else None
    middle = statistics.geometric_mean(value.median for value in found)
    below = math.hypot(*(math.log(value.median / value.low) for value in found)) / len(found)
    above = math.hypot(*(math.log(value.high / value.median) for value in found)) / len(found)
    return Value(middle, middle / math.exp(below), middle * math.exp(above))


def cheapest(costs: Mapping[str, Value | None]) -> list[str]:
    """The least by median, and after it every other whose range meets its range. Only a lone one has won."""
    ranked = sorted(((name, cost) for name, cost in costs.items() if cost), key=lambda entry: entry[1].median)
    return [name for name, cost in ranked if cost.low <= ranked[0][1].high]


def winner_in_words(leaders: list[str], superlative: str) -> str:
    if len(leaders) == 1:
        return f"the {superlative} is {leaders[0]}"
    shown = leaders if len(leaders) <= 4 else [*leaders[:3], f"{len(leaders) - 3} others"]
    return f"there is no winner, since the ranges of {', '.join(shown[:-1])} and {shown[-1]} overlap"


@dataclass
class Section:
    title: str
    source: str
    experiments: list[Experiment]
