"""Tables of designs that no paper makes a claim for: clocks, the tripling-oriented form, and each count of multipliers."""

from report.experiment import Experiment, listed, times
from report.hardware.figures import AREA, DEFAULT_KIND, Measured
from report.papers.tripling import MULTIPLICATIONS, SYSTEMS
from report.results import Results, ratio


def clocks(results: Results) -> Experiment:
    e = Experiment(
        "In hardware: routed clocks",
        "Microseconds for each answer",
        "Placed and routed once by nextpnr, on an LFE5U-85F of speed grade 8. The cells are that part's.",
        drawn_columns=["time"],
    )
    for (name,) in results.matching(r"hardware/(.+)/routed"):
        design = Measured(results, f"hardware/{name}")
        routed, cycles = design.below("routed"), design.cycles_an_answer()
        e.add(
            name.replace("/", ", "),
            routed.found("MHz", *AREA),
            {"cycles": cycles, "time": ratio(cycles, routed["MHz"])},
        )
    if found := [
        f"{time.median / 1000:.2f} ms at {clock.median:.0f} MHz ({row})"
        for row, cells in e.rows.items()
        if (time := cells["time"]) and (clock := cells.get("MHz"))
    ]:
        e.finding = f"Routed on an ECP5, an answer takes {listed(found)}"
    return e


def tripling(results: Results) -> Experiment:
    e = Experiment(
        "In hardware: 3DIK on four multipliers",
        "Clock cycles",
        "dik256. Alkhatib and Aldalbahy timed only software, so there is no verdict. xyzz is their future work.",
        drawn_columns=["cycles"],
    )
    for algorithm in MULTIPLICATIONS:
        for system in (*SYSTEMS, "xyzz"):
            one, four = (Measured.of(results, "dik256", algorithm, k, coordinates=system) for k in (1, 4))
            gains = {"speed-up over one multiplier": ratio(one["cycles"], four["cycles"])}
            e.add(f"{algorithm}, {system}", four.found("cycles"), gains | four.found("LUTs"))
    cycles = [(value.median, row) for row, cells in e.rows.items() if (value := cells["cycles"])]
    if not e.absent and (gain := e.typical("speed-up over one multiplier")):
        e.finding = (
            f"In hardware, four multipliers against one on 3DIK: {times(gain)}. The fewest cycles are those of "
            f"{min(cycles)[1]}"
        )
    return e


def by_multipliers(results: Results) -> list[Experiment]:
    """One table for each design that was generated for every count of multipliers."""
    tables = []
    for (name,) in results.matching(rf"hardware/(.+)/{DEFAULT_KIND}/k:1"):
        e = Experiment(
            name.replace("/", ", "), "Clock cycles", across="Multipliers", drawn_columns=["cycles"]
        )
        e.variable_time = not name.endswith("ladder")
        e.note = "The mean over all scalars." if e.variable_time else "Constant time."
        e.note += " In AT and AT², A is thousands of LUTs and T thousands of cycles."
        for k in range(1, 10):
            design = Measured(results, f"hardware/{name}/{DEFAULT_KIND}/k:{k}")
            costs = {
                column: cost for column, power in (("AT", 1), ("AT²", 2)) if (cost := design.cost(power))
            }
            e.add(str(k), design.found("cycles", *AREA), {**costs})
        tables.append(e)
    return tables


def experiments(results: Results) -> list[Experiment]:
    return [clocks(results), tripling(results), *by_multipliers(results)]
