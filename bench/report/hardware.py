"""The generated VHDL designs, beside the claims of the two papers that argue from area and time."""

from report.experiment import FAILS, HOLDS, Experiment, Section
from report.point_papers import SYSTEMS, TRIPLING_GAINS
from report.results import Results, Value, exact, ratio

MONTGOMERY = "curve25519/homogeneous"
WEIERSTRASS = "brainpoolP256r1/homogeneous"
PARALLEL = "parallel-right-to-left"


def figure(results: Results, design: str, multipliers: int | str, key: str = "cycles") -> Value | None:
    return results.counter(f"hardware/{design}/k:{multipliers}", key)


def cost(results: Results, design: str, multipliers: int | str, power: int) -> Value | None:
    """Thousands of LUTs, times thousands of cycles to this power."""
    area, time = figure(results, design, multipliers, "LUTs"), figure(results, design, multipliers)
    return exact(area.median / 1000 * (time.median / 1000) ** power) if area and time else None


def grids(results: Results) -> list[Experiment]:
    """One table for each design."""
    tables: dict[str, Experiment] = {}
    for design, k in results.matching(r"hardware/(.+)/k:(\d+)"):
        e = tables.setdefault(
            design, Experiment(design.replace("/", ", "), "Clock cycles", across="Multipliers")
        )
        e.drawn_columns = ["cycles"]
        e.variable_time = not design.endswith("ladder")
        e.note = "The mean over all scalars." if e.variable_time else "Constant time."
        keys = ("cycles", "LUTs", "flip-flops", "DSP blocks", "block RAM")
        cells = {key: figure(results, design, k, key) for key in keys}
        cells |= {"AT": cost(results, design, k, 1), "AT²": cost(results, design, k, 2)}
        e.add(k, {key: value for key, value in cells.items() if value})
    return list(tables.values())


def against_serial(results: Results, algorithm: str, name: str, paper: float) -> Experiment:
    e = Experiment(
        f"Parallel right-to-left against {name} (Alkhatib, Table 4)", "Speed-up (times)", ratios=True
    )
    e.note = "Montgomery form: the parallel design on 8 multipliers, and the other on 4."
    gain = ratio(
        figure(results, f"{MONTGOMERY}/{algorithm}", 4), figure(results, f"{MONTGOMERY}/{PARALLEL}", 8)
    )
    e.add("curve25519", {"cycles": gain}, {"paper": exact(paper)})
    e.judge(f"In hardware, adding beside doubling beats {name}", "cycles")
    return e


def area_and_time(results: Results, power: int, montgomery: float, weierstrass: float) -> Experiment:
    name = "AT²" if power == 2 else "AT"
    e = Experiment(
        f"{name} of the parallel design (Alkhatib, Table 3)", "Serial cost over parallel cost", ratios=True
    )
    e.note = (
        "Above 1 favours the parallel design. Here it has 8 multipliers and the serial one 4; for Weierstrass the "
        "paper has 9 and 5. The paper's area counts multipliers alone, and it prints a serial time of 6 where its "
        "equation 7 gives 5."
    )
    for form, base, paper in (
        ("Montgomery", MONTGOMERY, montgomery),
        ("Weierstrass", WEIERSTRASS, weierstrass),
    ):
        gain = ratio(
            cost(results, f"{base}/right-to-left", 4, power), cost(results, f"{base}/{PARALLEL}", 8, power)
        )
        e.add(form, {name: gain}, {"paper": exact(paper)})
    if power == 2:
        e.judge("In hardware, the parallel design has the better AT²", name)
    elif (here := e.typical(name)) and not e.absent:
        e.verdict = HOLDS if here.median < 1 else FAILS
        e.finding = f"In hardware, the serial design has the better AT: the ratio is {here.median:.2f} here"
    return e


def fewest(title: str, claim: str, claimed: str, cycles: dict[str, Value | None]) -> Experiment:
    """Judges a claim that one of some designs is the fastest."""
    e = Experiment(title, "Clock cycles")
    for row, value in cycles.items():
        e.add(row, {"cycles": value})
    if all(cycles.values()):
        best = min((value.median, row) for row, value in cycles.items() if value)[1]
        e.verdict, e.finding = (
            HOLDS if best == claimed else FAILS,
            f"In hardware, {claim}: the fastest here is {best}",
        )
    return e


def four_multipliers(results: Results) -> Experiment:
    e = Experiment(
        "Four multipliers against one (Alkhatib and Aldalbahy, Table 10)", "Speed-up (times)", ratios=True
    )
    e.note = "dik256. The paper ran four Java threads in place of its four multipliers."
    for algorithm, claims in TRIPLING_GAINS.items():
        for system, claimed in zip(SYSTEMS, claims, strict=True):
            design = f"dik256/{system}/{algorithm}"
            gain = ratio(figure(results, design, 1), figure(results, design, 4))
            e.add(f"{algorithm}, {system}", {"cycles": gain}, {"paper": exact(claimed)})
    e.judge("In hardware, four multipliers speed up a 3DIK multiplication", "cycles")
    return e


def section(results: Results) -> Section:
    claims = [
        against_serial(results, "right-to-left", "right-to-left", 2.979 / 2.089),
        against_serial(results, "naf", "NAF", 2.506 / 2.089),
        area_and_time(results, 1, 24 / 28, 30 / 31.5),
        area_and_time(results, 2, 144 / 98, 180 / 110.25),
        fewest(
            "The two forms on 8 multipliers (Alkhatib, Table 3)",
            "the Montgomery form is faster than the Weierstrass",
            "Montgomery",
            {
                "Montgomery": figure(results, f"{MONTGOMERY}/{PARALLEL}", 8),
                "Weierstrass": figure(results, f"{WEIERSTRASS}/{PARALLEL}", 8),
            },
        ),
        four_multipliers(results),
        fewest(
            "3DIK coordinates on 4 multipliers (Alkhatib and Aldalbahy, Table 10)",
            "homogeneous coordinates are the fastest",
            "homogeneous",
            {system: figure(results, f"dik256/{system}/naf", 4) for system in SYSTEMS},
        ),
        fewest(
            "3DIK algorithms on 4 multipliers (Alkhatib and Aldalbahy, Table 10)",
            "NAF is the fastest algorithm",
            "naf",
            {
                algorithm: figure(results, f"dik256/homogeneous/{algorithm}", 4)
                for algorithm in TRIPLING_GAINS
            },
        ),
    ]
    for e in claims:
        # The others have the ladder among their rows, and mark the rest one by one.
        e.variable_time = not any("ladder" in row for row in e.rows)
    source = (
        "Designs from parcurve hardware. Cycles are the generator's counts, which the tests compare with simulation. "
        "Area is Yosys's estimate for a Xilinx 7-series part. In AT and AT², A is thousands of LUTs and T thousands of "
        "cycles. No board has run these designs and none was placed and routed, so no clock frequency is claimed."
    )
    if results.cut_short:
        source += " The sweep was cut short."
    return Section("Hardware", source, claims + grids(results))
