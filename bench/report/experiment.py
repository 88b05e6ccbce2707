"""What the page shows of one experiment, and how a paper's claim is judged."""

import math
import statistics
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, field

from report.results import Value, ratio

HOLDS = "holds here"
FAILS = "does not hold"
UNDECIDED = "too close to call"
# The least ratio that passes a claim of equal speed.
AS_FAST = 0.95
RULE = (
    "A claimed speed-up holds if this run reaches at least half of its gain: 1.5x for a claim of 2x. One with no "
    f"figure holds above 1x, and a claim of equal speed from {AS_FAST}x. A claimed place in a ranking holds if its "
    "margin, the lesser gap to a neighbour, is above 1x. Each is too close to call if that line lies inside the "
    "measured range. A paper is judged on the arithmetic nearest to its own, and against its corrected figure "
    "where the printed one is wrong."
)
# The column for what a paper prints, where the column "paper" has the corrected figure.
PRINTED = "paper, printed"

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
    # Whether that axis has equal steps, and not doublings.
    evenly: bool = False
    # Whether a bar's colour says if its row is constant-time, in a chart of one column.
    by_timing: bool = False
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

    def judge(self, claim: str, column: str, beside: Iterable[str] = (), paper: str = "paper") -> None:
        """Compares a column with the paper's, and needs all its rows. Those beside it are shown, and decide nothing."""
        if not (claimed := self.typical(paper)):
            return
        printed_rows = sum(1 for cells in self.rows.values() if cells.get(paper))
        total = self.absent + printed_rows
        figures = []
        for shown in (column, *beside):
            if not (measured := self.typical(shown, paper)):
                continue
            rows = sum(1 for cells in self.rows.values() if cells.get(shown) and cells.get(paper))
            remark = f", on {rows} of {total} rows" if rows < total else ""
            if rows == total and shown == column:
                self.verdict = verdict_on(measured, above=(1 + claimed.median) / 2)
                if self.verdict == FAILS and measured.low > 1:
                    remark = ": a gain, but under half of the paper's"
            figures.append(f"{times(measured)} ({shown}{remark})")
        if not figures:
            return
        self.finding = f"{claim}: {times(claimed)} in the paper, {listed(figures)} here"
        if not self.verdict:
            self.finding += f"; there is no verdict, since not all the rows for {column} were run"
        if printed_rows > 1:
            self.qualify(f"Each figure is our geometric mean of {printed_rows} ratios")

    def judge_place(self, claim: str, row: str, place: int, column: str) -> None:
        """Judges that a row has this place by a column of costs, where 0 is the cheapest. It needs every row."""
        here, paper = (
            {name: cells.get(key) for name, cells in self.rows.items()} for key in (column, "paper")
        )
        if self.absent or not (measured := margin(here, row, place)):
            return
        claimed = margin(paper, row, place)
        self.verdict = verdict_on(measured, above=1)
        self.finding = (
            f"{claim}: a margin of {f'{times(claimed)} in the paper, and ' if claimed else ''}{times(measured)} "
            f"here, where {winner_in_words(cheapest(here), 'fastest')}"
        )

    def show_printed(self, reason: str) -> None:
        """Says that the paper's figure is a corrected one, and what the column PRINTED comes to."""
        printed, corrected = self.typical(PRINTED), self.typical("paper")
        if printed and corrected and times(printed) != times(corrected):
            self.qualify(f"The paper's figure is corrected: as printed it is {times(printed)}, but {reason}")

    def qualify(self, remark: str) -> None:
        """Adds what a reader needs to weigh the finding, if there is one."""
        if self.finding:
            self.finding += f". {remark}"


def verdict_on(measured: Value, above: float) -> str:
    return HOLDS if measured.low >= above else FAILS if measured.high < above else UNDECIDED


def times(value: Value) -> str:
    """A ratio, with its range."""
    style = ",.0f" if value.median >= 100 else ".2f" if value.median >= 0.1 else ".2g"
    spread = f" [{value.low:{style}}–{value.high:{style}}]" if value.low != value.high else ""
    return f"{value.median:{style}}x{spread}"


def listed(items: Iterable[object]) -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} and {last}" if rest else last


def margin(costs: Cells, row: str, place: int) -> Value | None:
    """The lesser of a row's gaps to the rows that would be before and after it at this place. Below 1, it is elsewhere."""
    others = [cost for name, cost in costs.items() if name != row and cost]
    if not others or len(others) != len(costs) - 1:
        return None
    # The bounds are sorted apart, since another row may be the neighbour at either end of the ranges.
    medians, lows, highs = (sorted(bound) for bound in zip(*map(astuple, others), strict=True))
    ranked = list(map(Value, medians, lows, highs))
    before = [ratio(costs.get(row), cost) for cost in ranked[:place]]
    after = [ratio(cost, costs.get(row)) for cost in ranked[place:]]
    gaps = [astuple(gap) for gap in before + after if gap]
    return Value(*map(min, zip(*gaps, strict=True))) if gaps else None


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
