"""Alkhatib's Tables 1 to 3, which count levels. Ours are those of the homogeneous formulas."""

from dataclasses import dataclass

from report.experiment import FAILS, HOLDS, PRINTED, Cells, Experiment, listed
from report.papers.counts import COUNTED, FREE, NOT_REACHED, count, judge_levels, levels, reached
from report.results import Results, exact

# Tables 1 and 2, whose bodies are printed under each other's titles: the levels of products and of additions
# on 1 to 5 multipliers.
ADDITION = ((16, 8, 6, 4, 4), (6, 5, 5, 4, 4))
LEVELS = {
    ("weierstrass", "double"): ((12, 6, 4, 4, 3), (4, 3, 3, 3, 3)),
    ("montgomery", "double"): ((12, 6, 4, 3, 3), (4, 3, 3, 3, 3)),
    ("weierstrass", "add"): ADDITION,
    ("montgomery", "add"): ADDITION,
}
# Table 3's levels for each bit of the scalar.
PARALLEL_TIME, SERIAL_TIME, PRINTED_SERIAL_TIME = 3.5, 5, 6
COST_REASON = "Table 3 has a serial time of 6 where its equation 7 gives 5"
COUNTED_NOTE = "Counted, not timed, on curves with general coefficients."


@dataclass(frozen=True)
class Design:
    """The doubler's multipliers are also those of the serial design. The adder always has four."""

    form: str
    curve: str
    doubler: int

    @property
    def parallel(self) -> int:
        return self.doubler + 4

    def advantage(self, speed_up: float, power: int) -> float:
        """The serial design's area times its time to this power, over the parallel design's."""
        return speed_up**power * self.doubler / self.parallel

    def table_3(self, power: int) -> Cells:
        times = {"paper": SERIAL_TIME, PRINTED: PRINTED_SERIAL_TIME}
        return {column: exact(self.advantage(time / PARALLEL_TIME, power)) for column, time in times.items()}

    def levels(self, results: Results) -> dict[str, tuple[float, float]]:
        """Those of its doubling and of its addition, with constants free and counted."""
        doubling = levels(results, f"{self.form}/homogeneous/double", self.doubler)
        addition = levels(results, f"{self.form}/homogeneous/add", 4)
        pairs = {column: (doubling[column], addition[column]) for column in doubling}
        return {column: (d.median, a.median) for column, (d, a) in pairs.items() if d and a and d.median > 0}

    def label(self) -> str:
        return f"{self.form}, {self.doubler} + 4"


DESIGNS = (Design("montgomery", "curve25519", 4), Design("weierstrass", "brainpoolP256r1", 5))


def product_levels(results: Results) -> Experiment:
    e = Experiment(
        "Levels of products on 1 to 5 multipliers (Tables 1 and 2)",
        "Levels of products (fewer is better)",
        COUNTED_NOTE,
    )
    for (form, operation), (printed, _) in LEVELS.items():
        for k, claimed in enumerate(printed, 1):
            e.add(
                f"{form} {operation}, {k}",
                levels(results, f"{form}/homogeneous/{operation}", k),
                {"paper": exact(claimed)},
            )
    judge_levels(e, "The formulas fit the paper's levels of products")
    e.qualify(
        "The paper does not say which way it counts, and a Montgomery curve with b = 1 has fewer such products"
    )
    return e


def addition_levels(results: Results) -> Experiment:
    e = Experiment(
        "Levels of additions on 1 to 5 multipliers (Tables 1 and 2)", "Levels of additions (fewer is better)"
    )
    e.note = f"{COUNTED_NOTE} Each design has the paper's adders. Small factors and products by constants are free."
    e.drawn_columns = ["levels", "paper"]
    for (form, operation), (_, printed) in LEVELS.items():
        formula = f"{form}/homogeneous/{operation}"
        for k, claimed in enumerate(printed, 1):
            beside = {key: count(results, formula, k, key) for key in ("adders", "additions")}
            e.add(
                f"{form} {operation}, {k}",
                {"levels": count(results, formula, k, "addition_levels")},
                {"paper": exact(claimed), **beside},
            )
    if e.rows and not e.absent:
        met = reached(e, "levels")
        e.verdict = HOLDS if met == len(e.rows) else NOT_REACHED
        e.finding = (
            f"The formulas fit the paper's levels of additions: {met} of {len(e.rows)} counts are reached. Ours are "
            "corrected formulas that were chosen for few products, so a miss does not refute the paper"
        )
    return e


def multipliers_needed(results: Results) -> Experiment:
    e = Experiment(
        "Multipliers for the shortest doubling (Tables 1 and 2)",
        "Multipliers (fewer is better)",
        COUNTED_NOTE,
    )
    for design in DESIGNS:
        rows = [levels(results, f"{design.form}/homogeneous/double", k) for k in range(1, 6)]
        needed: Cells = {}
        for column in (FREE, COUNTED):
            counts = [value.median for row in rows if (value := row[column])]
            needed[column] = exact(1 + counts.index(min(counts))) if len(counts) == len(rows) else None
        e.add(design.form, needed, {"paper": exact(design.doubler)})
    pairs = {
        column: [v.median for cells in e.rows.values() if (v := cells[column])] for column in (FREE, COUNTED)
    }
    if all(len(pair) == 2 for pair in pairs.values()):
        e.verdict = HOLDS if pairs[FREE][0] < pairs[FREE][1] else FAILS
        figures = listed(
            f"{ours:.0f} against {other:.0f} ({column})" for column, (ours, other) in pairs.items()
        )
        e.finding = f"Montgomery's shortest doubling needs fewer multipliers than Weierstrass's: 4 against 5 in the paper, {figures} here"
    return e


def levels_for_a_bit(doubling: float, addition: float) -> tuple[float, float]:
    """Serial and parallel, by the paper's equations 7 and 8: half of the bits have an addition."""
    return doubling + addition / 2, (doubling + max(doubling, addition)) / 2


def design_speed(results: Results) -> Experiment:
    e = Experiment(
        "The designs of 4 + 4 and 5 + 4, counted (Table 3)",
        "Serial levels over parallel levels (times)",
        ratios=True,
    )
    e.note = f"{COUNTED_NOTE} These are our formulas' levels for each bit, by the paper's equations 7 and 8."
    e.drawn_columns = [FREE, COUNTED, "paper"]
    for design in DESIGNS:
        gains: Cells = {}
        beside: Cells = {
            "paper": exact(SERIAL_TIME / PARALLEL_TIME),
            PRINTED: exact(PRINTED_SERIAL_TIME / PARALLEL_TIME),
        }
        for column, counts in design.levels(results).items():
            serial, parallel = levels_for_a_bit(*counts)
            gains[column] = exact(serial / parallel)
            beside |= {f"serial, {column}": exact(serial), f"parallel, {column}": exact(parallel)}
        e.add(design.label(), gains, beside)
    e.judge("Counted in levels, the parallel designs beat right-to-left", FREE, [COUNTED])
    e.show_printed(COST_REASON)
    return e


def design_cost(results: Results) -> Experiment:
    e = Experiment(
        "AT² of the designs, counted (Table 3)", "Serial AT² over parallel AT² (times)", ratios=True
    )
    e.note = f"{COUNTED_NOTE} Area is multipliers, and time is levels for each bit."
    for design in DESIGNS:
        advantages: Cells = {}
        for column, counts in design.levels(results).items():
            serial, parallel = levels_for_a_bit(*counts)
            advantages[column] = exact(design.advantage(serial / parallel, 2))
        e.add(design.label(), advantages, design.table_3(2))
    e.judge("Counted in levels, the parallel designs have the better AT²", FREE, [COUNTED])
    e.show_printed(COST_REASON)
    return e


def time_of_a_bit(results: Results) -> Experiment:
    e = Experiment(
        "The time of a 1 bit against a 0 bit (Section 4)",
        "Levels for a 1 bit over those for a 0 bit (times)",
        COUNTED_NOTE,
        ratios=True,
    )
    for design in DESIGNS:
        here: Cells = {column: exact(max(d, a) / d) for column, (d, a) in design.levels(results).items()}
        e.add(design.label(), here, {"paper": exact(4 / 3)})
    if not e.absent and (free := e.typical(FREE)) and (counted := e.typical(COUNTED)):
        e.verdict = HOLDS if free.median == 1 else FAILS
        e.finding = (
            f"A 1 bit takes about as long as a 0 bit, which hides the scalar: it takes {free.median:.2f}x as long ({FREE}) "
            f"and {counted.median:.2f}x ({COUNTED}) here. The paper's own Table 3 has 4 levels against 3, and any "
            "difference shows the count of 1 bits"
        )
    return e


def experiments(results: Results) -> list[Experiment]:
    makers = (product_levels, addition_levels, multipliers_needed, design_speed, design_cost, time_of_a_bit)
    return [make(results) for make in makers]
