"""What the page shows of one experiment, and how a paper's claim is judged."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field

from report.results import Value

HOLDS = "holds here"
ONLY_SLOW = "holds only on slow arithmetic"
FAILS = "does not hold"
RULE = "A claimed speed-up holds if this run reaches at least half of its gain: 1.5x for a claim of 2x."

Cells = dict[str, Value | None]


@dataclass
class Experiment:
    title: str
    # The axis label, with its unit.
    measure: str
    note: str = ""
    rows: dict[str, Cells] = field(default_factory=dict)
    # The rows and columns to draw; None for all.
    drawn_rows: list[str] | None = None
    drawn_columns: list[str] | None = None
    logarithmic: bool = False
    # With this, the rows are numbers along an axis of this name, and the chart has lines.
    across: str = ""
    # Whether the values are ratios, so that the chart marks 1.
    ratios: bool = False
    verdict: str = ""
    finding: str = ""

    def add(self, row: str, measured: Cells, beside: Cells | None = None) -> None:
        """Leaves out a row in which nothing was measured."""
        if any(measured.values()):
            self.rows.setdefault(row, {}).update(measured | (beside or {}))

    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for cells in self.rows.values() for name in cells))

    def typical(self, column: str, like: str | None = None) -> float | None:
        """The geometric mean of a column, over the rows where `like` was measured."""
        return mean(cells.get(column) for cells in self.rows.values() if cells.get(like or column))

    def judge(self, claim: str, fast: str, slow: str | None = None, paper: str = "paper") -> None:
        """Compares the columns for fast and for slow arithmetic with the paper's."""
        figures = []
        for column, verdict in ((slow, ONLY_SLOW), (fast, HOLDS)):
            measured = self.typical(column) if column else None
            claimed = self.typical(paper, column)
            if measured and claimed:
                figures.append(f"{measured:.2f}x ({column})")
                self.verdict = verdict if measured - 1 >= (claimed - 1) / 2 else self.verdict or FAILS
        if figures:
            self.finding = f"{claim}: {self.typical(paper):.2f}x in the paper, {' and '.join(figures)} here"


def mean(values: Iterable[Value | None]) -> float | None:
    medians = [value.median for value in values if value and value.median > 0]
    return statistics.geometric_mean(medians) if medians else None


@dataclass
class Section:
    title: str
    source: str
    experiments: list[Experiment]
