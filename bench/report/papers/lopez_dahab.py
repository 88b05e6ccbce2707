"""Abukari, Baagyere and Iddrisu's arithmetic on binary curves, which they did with the comb."""

from report.experiment import Cells, Experiment, Section, listed, mean, times, verdict_on
from report.names import shown
from report.papers.counts import COUNTED, FREE
from report.papers.threads import SPEED_UP, Team
from report.results import Results, Value, exact, ratio

OWN_FIELD, OTHER_FIELDS = "comb-left", ("clmul", "shift-add")
OPERATIONS = ("add", "mixed-add", "double")
# Table 2: products for each operation. An affine one also has an inversion, which Section 2.7 counts as ten.
PRODUCTS = {
    "affine": (2, 2, 2),
    "homogeneous": (13, 12, 7),
    "jacobian": (14, 10, 5),
    "lopez-dahab": (14, 8, 4),
}
INVERSION = 10
UNUSABLE = "Table 3 is not a usable benchmark, since it times a whole multiplication at about three doublings"


def nanoseconds(results: Results, curve: str, field: str) -> Value | None:
    return ratio(exact(1e9), results.rate(f"field/{curve}/{field}/mul"))


def gain_in_words(e: Experiment, fast: str, slow: str) -> tuple[Value, str] | None:
    gains = {
        curve: gain for curve, cells in e.rows.items() if (gain := ratio(cells.get(slow), cells.get(fast)))
    }
    typical = mean(gains.values())
    return (typical, f"{times(typical)} here, on {listed(gains)}") if typical else None


def multipliers(results: Results) -> Experiment:
    e = Experiment(
        "GF(2^m) multipliers (Algorithms 1 and 2)", "Nanoseconds a product (log scale)", logarithmic=True
    )
    e.note = "The paper chooses the comb methods for their speed, and gives no figure."
    for curve, field in results.matching(r"field/([^/]+)/(shift-add|comb-right|comb-left|clmul)/mul"):
        e.add(shown(curve), {field: nanoseconds(results, curve, field)})
    if found := gain_in_words(e, OWN_FIELD, "shift-add"):
        e.verdict, e.finding = verdict_on(found[0], above=1), f"The comb beats shift-and-add: {found[1]}"
    return e


def reductions(results: Results) -> Experiment:
    e = Experiment(
        "Reduction by bits and by words (Algorithm 3)", "Nanoseconds a product", variable_time=True
    )
    e.note = "The comb, and then the paper's reduction of a bit at a time or parcurve's of a word at a time."
    for (curve,) in results.matching(rf"field/([^/]+)/{OWN_FIELD}-bitwise/mul"):
        fields = {"by bits": f"{OWN_FIELD}-bitwise", "by words": OWN_FIELD}
        e.add(shown(curve), {column: nanoseconds(results, curve, field) for column, field in fields.items()})
    if found := gain_in_words(e, "by words", "by bits"):
        e.finding = f"A product that reduces by words against one that reduces by bits: {found[1]}"
    return e


def point(system: str, operation: str) -> str:
    return f"point/sect163r2/{OWN_FIELD}/{system}/{operation}/serial/u:1"


def for_a_bit(doubling: Value | None, mixed_addition: Value | None) -> Value | None:
    return doubling + mixed_addition.scaled(0.5) if doubling and mixed_addition else None


def products_for_a_bit(results: Results, system: str) -> Cells:
    def cost(operation: str, weights: dict[str, int]) -> Value | None:
        counts = [(results.counter(point(system, operation), key), weight) for key, weight in weights.items()]
        found = [count.median * weight for count, weight in counts if count]
        return exact(sum(found)) if len(found) == len(counts) else None

    free = {"I": INVERSION, "M": 1}
    _, mixed, doubling = (
        exact(count + (INVERSION if system == "affine" else 0)) for count in PRODUCTS[system]
    )
    here = {FREE: free, COUNTED: free | {"D": 1}}
    cells = {column: for_a_bit(cost("double", w), cost("mixed-add", w)) for column, w in here.items()}
    return cells | {"paper": for_a_bit(doubling, mixed)}


def counted_systems(results: Results) -> Experiment:
    e = Experiment(
        "Products in the four coordinate systems (Table 2)",
        "Products over López-Dahab's (times)",
        ratios=True,
    )
    e.note = (
        "Counted, not timed, for each bit: a doubling and half a mixed addition. As in the paper, squares are free "
        f"and an inversion is {INVERSION} products."
    )
    own = products_for_a_bit(results, "lopez-dahab")
    for system in [name for name in PRODUCTS if name != "lopez-dahab"]:
        gains = {
            column: ratio(cost, own[column]) for column, cost in products_for_a_bit(results, system).items()
        }
        e.add(system, {column: gains.pop(column) for column in (FREE, COUNTED)}, gains)
    e.judge("López-Dahab coordinates need the fewest products", FREE, [COUNTED])
    return e


def operations(results: Results) -> Experiment:
    e = Experiment("Each operation in the four coordinate systems (Table 2)", "Microseconds an operation")
    e.note = "B-163 on the comb. Like the paper's, the counts leave out squares."
    e.drawn_columns, e.variable_time = ["time"], True
    for system, counts in PRODUCTS.items():
        for operation, printed in zip(OPERATIONS, counts, strict=True):
            name = point(system, operation)
            counted = {key: results.counter(name, key) for key in "IMD"}
            e.add(
                f"{system} {operation}",
                {"time": results.microseconds(name)},
                counted | {"paper, M": exact(printed)},
            )
    return e


def timed_systems(results: Results) -> Experiment:
    e = Experiment(
        "Time in the four coordinate systems (Section 3.1)", "Microseconds for each bit", variable_time=True
    )
    e.note = "A doubling and half a mixed addition, on B-163 and the comb. The paper counts these, and does not time them."
    for system in PRODUCTS:
        e.add(
            system,
            {"time": for_a_bit(*(results.microseconds(point(system, op)) for op in ("double", "mixed-add")))},
        )
    e.judge_place("López-Dahab coordinates are the fastest", "lopez-dahab", 0, "time")
    return e


def on_threads(results: Results, what: str, name: str, threads: int, claimed: float) -> Experiment:
    e = Experiment(
        f"López-Dahab {what} on threads (Table 3)",
        SPEED_UP,
        "The verdict is on the comb, which the paper used.",
        ratios=True,
    )
    team = Team.on_tasks(results, threads, name.format("[^/]+"))
    gains = {field: team.speed_up(name.format(field)) for field in (OWN_FIELD, *OTHER_FIELDS)}
    e.add("B-163", gains, {"paper": exact(claimed)})
    e.judge(f"Threads speed up a López-Dahab {what}", OWN_FIELD, OTHER_FIELDS)
    team.describe(e)
    e.qualify(UNUSABLE)
    return e


def section(results: Results) -> Section:
    source = 'Abukari, Baagyere and Iddrisu, "Efficient Elliptic Curve Arithmetic for Lightweight Cryptographic Schemes for IoT Applications" (2022). Delphi on an Intel Core i3.'
    experiments = [
        *(make(results) for make in (multipliers, reductions, counted_systems, timed_systems, operations)),
        on_threads(results, "doubling", "point/sect163r2/{}/lopez-dahab/double", 3, 940 / 289),
        on_threads(results, "addition", "point/sect163r2/{}/lopez-dahab/mixed-add", 2, 1860 / 1029),
        on_threads(
            results, "multiplication", "parallel/sect163r2/{}/lopez-dahab/left-to-right", 3, 2930 / 1500
        ),
    ]
    return Section("Multi-threaded López-Dahab", source, experiments)
