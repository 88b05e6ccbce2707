"""Designs with cores, which Al-Otaibi's thesis leaves as future work."""

from report.experiment import Cells, Experiment, listed, times
from report.hardware.figures import Measured
from report.results import Results, exact, ratio


def thesis_sweep(results: Results) -> Experiment:
    e = Experiment(
        "In hardware: many requests, by key size, cores and requests (Al-Otaibi, Chapter 6)",
        "Speed-up over one core (times)",
        "Simulated, on the same seeded scalars for each count of cores. A core runs Algorithm 6 on whole "
        "requests, and there is one multiplier for each core.",
        ratios=True,
        variable_time=True,
    )
    name = "hardware/{}/jacobian/right-to-left/montgomery/k:{}/u:{}/r:{}"
    found = results.matching(name.format("([^/]+)", r"\d+", r"(\d+)", r"(\d+)"))
    for curve, cores, requests in found:
        alone, total = (
            results.counter(name.format(curve, u, u, requests), "total cycles") for u in (1, cores)
        )
        speed_up = {f"{cores} cores": ratio(alone, total)} if cores != "1" else {}
        e.add(f"{curve}, r = {requests}", speed_up | {f"cycles on {cores}": total})
    e.drawn_columns = [column for column in e.columns() if column.endswith("cores")]
    e.drawn_rows = [row for row in e.rows if "256" in row]
    longest = max((int(requests) for _, _, requests in found), default=0)
    full = Experiment(
        "", "", rows={row: cells for row, cells in e.rows.items() if row.endswith(f"= {longest}")}
    )
    if gains := [
        f"{times(gain)} on {column}" for column in e.drawn_columns if (gain := full.typical(column))
    ]:
        e.finding = (
            f"In hardware, whole requests for each core, against one core: {listed(gains)}. Each is our geometric mean "
            f"over the key sizes, for {longest} requests"
        )
    return e


def equal_dsp_blocks(results: Results) -> Experiment:
    e = Experiment(
        "In hardware: eight multipliers on P-256, shared among cores or divided among copies",
        "Answers for each cycle, over those of one request at a time (times)",
        "Constant time, and every row has the same DSP blocks. A row of copies is that many designs for one request, "
        "without the logic that would deal requests to them.",
        drawn_columns=["answers a cycle", "for each LUT"],
        ratios=True,
    )
    by_multipliers = {
        k: Measured.of(results, "P-256", "ladder", k, coordinates="default") for k in (8, 4, 2, 1)
    }
    one = by_multipliers[8]

    def add(row: str, design: Measured, copies: int = 1) -> None:
        cycles, luts = design.cycles_an_answer(), design["LUTs"]
        cycles, luts = cycles and cycles.scaled(1 / copies), luts and luts.scaled(copies)
        gain = ratio(one["cycles"], cycles)
        beside: Cells = {
            "for each LUT": ratio(gain, ratio(luts, one["LUTs"])),
            "cycles an answer": cycles,
            "LUTs": luts,
        }
        e.add(
            row,
            {"answers a cycle": gain},
            beside | {"DSP blocks": ratio(design["DSP blocks"], exact(1 / copies))},
        )

    add("one request at a time", one)
    for (cores,) in results.matching(rf"{one.name}/u:(\d+)"):
        add(f"{cores} cores", one.below(f"u:{cores}"))
    for k in (4, 2, 1):
        add(f"{8 // k} copies", by_multipliers[k], 8 // k)
    if gains := [
        f"{times(gain)} on {row}"
        for row, cells in e.rows.items()
        if row.endswith("cores") and (gain := cells["answers a cycle"])
    ]:
        e.finding = f"At equal DSP blocks on P-256, cores against one request at a time: {listed(gains)}"
    return e


def experiments(results: Results) -> list[Experiment]:
    return [thesis_sweep(results), equal_dsp_blocks(results)]
