"""Alkhatib's claims for his designs, on his kind of multiplier and on the default one."""

from report.experiment import AS_FAST, FAILS, HOLDS, Cells, Experiment, times
from report.hardware.figures import DEFAULT_KIND, KINDS, OWN_KIND, Measured
from report.papers.right_to_left import NAMES, PARALLEL, REASONS, SERIAL_TIMES, table_4
from report.papers.right_to_left_counts import COST_REASON, DESIGNS, Design
from report.results import Results, Value, exact, ratio

# By bits, a curve of the Montgomery form and one of the Weierstrass form.
CURVES = {
    256: ("curve25519", "brainpoolP256r1"),
    512: ("bench512m", "brainpoolP512r1"),
    1024: ("bench1024m", "bench1024w"),
    2048: ("bench2048m", "bench2048w"),
}
ON_ITS_OWN = "The verdict is on carry-save multipliers, which the paper used."


def cycles(results: Results, bits: int, algorithm: str, kind: str) -> Value | None:
    """Of Table 4's design for this algorithm."""
    multipliers = 8 if algorithm.startswith("parallel") else 4
    return Measured.of(results, CURVES[bits][0], algorithm, multipliers, kind)["cycles"]


def gains(results: Results, bits: int, faster: str, slower: str) -> Cells:
    return {k: ratio(cycles(results, bits, slower, k), cycles(results, bits, faster, k)) for k in KINDS}


def against_serial(results: Results, serial: str) -> Experiment:
    e = Experiment(
        f"In hardware: parallel right-to-left against {NAMES[serial]} (Alkhatib, Table 4)",
        "Speed-up in cycles (times)",
        f"The Montgomery form, by bits: the parallel design on 8 multipliers, and the other on 4. {ON_ITS_OWN}",
        drawn_columns=[*KINDS, "paper"],
        ratios=True,
    )
    for bits in CURVES:
        e.add(str(bits), gains(results, bits, PARALLEL, serial), table_4(serial))
    e.judge(f"In hardware, adding beside doubling beats {NAMES[serial]}", OWN_KIND, [DEFAULT_KIND])
    e.show_printed(REASONS[serial])
    return e


def advantage(results: Results, design: Design, kind: str, power: int) -> Value | None:
    serial = Measured.of(results, design.curve, "right-to-left", design.doubler, kind)
    return ratio(
        serial.cost(power), Measured.of(results, design.curve, PARALLEL, design.parallel, kind).cost(power)
    )


def area_and_time(results: Results, power: int) -> Experiment:
    """The paper has the serial designs ahead in AT and the parallel ones in AT², and each ratio faces that way."""
    name, winner, loser = ("AT", "serial", "parallel") if power == 1 else ("AT²", "parallel", "serial")
    e = Experiment(
        f"In hardware: {name}, where the paper has the {winner} designs ahead (Alkhatib, Table 3)",
        f"The {loser} cost over the {winner} (times)",
        f"On 256 bits. Area is the LUTs of a whole design, where the paper counts its multipliers. {ON_ITS_OWN} Those "
        "use no DSP block, so LUTs leave none of their logic out.",
        drawn_columns=[*KINDS, "paper"],
        ratios=True,
    )
    for design in DESIGNS:
        sides: list[Cells] = [
            {kind: advantage(results, design, kind, power) for kind in KINDS},
            design.table_3(power),
        ]
        if winner == "serial":
            sides = [{column: ratio(exact(1), value) for column, value in side.items()} for side in sides]
        e.add(f"{design.form} form, {design.parallel} multipliers against {design.doubler}", *sides)
    e.judge(f"In hardware, the {winner} designs have the better {name}", OWN_KIND, [DEFAULT_KIND])
    e.show_printed(COST_REASON)
    return e


def two_forms(results: Results) -> Experiment:
    e = Experiment(
        "In hardware: the Montgomery form on 8 multipliers and the Weierstrass on 9 (Alkhatib, Table 3)",
        "Weierstrass cycles over Montgomery cycles (times)",
        f"By bits. {ON_ITS_OWN}",
        ratios=True,
    )
    for bits, (_, weierstrass) in CURVES.items():
        nine = {kind: Measured.of(results, weierstrass, PARALLEL, 9, kind)["cycles"] for kind in KINDS}
        e.add(
            str(bits),
            {k: ratio(nine[k], cycles(results, bits, PARALLEL, k)) for k in KINDS},
            {"paper": exact(1)},
        )
    if not e.absent and all(cells[OWN_KIND] for cells in e.rows.values()) and (here := e.typical(OWN_KIND)):
        e.verdict = HOLDS if here.median >= AS_FAST else FAILS
        e.finding = (
            "In hardware, the Montgomery form on 8 multipliers is as fast as the Weierstrass on 9: 1.00x in the paper, "
            f"{times(here)} here"
        )
    return e


def parallel_naf(results: Results) -> Experiment:
    e = Experiment(
        "In hardware: parallel NAF (Alkhatib, Section 6)",
        "Speed-up of parallel NAF in cycles (times)",
        "The paper leaves this as future work. The Montgomery form, by bits: NAF has 4 multipliers, and the others 8.",
        ratios=True,
    )
    for bits in CURVES:
        for other in ("naf", PARALLEL):
            found = gains(results, bits, "parallel-naf", other)
            e.add(str(bits), {f"over {other}, {kind}": gain for kind, gain in found.items()})
    if (naf := e.typical(f"over naf, {OWN_KIND}")) and (binary := e.typical(f"over {PARALLEL}, {OWN_KIND}")):
        e.finding = (
            f"In hardware, parallel NAF against NAF and parallel right-to-left: {times(naf)} and {times(binary)}, on "
            "carry-save multipliers"
        )
    return e


def key_sizes(results: Results) -> Experiment:
    e = Experiment(
        "In hardware: cycles from 256 to 2,048 bits (Alkhatib, Table 4)",
        "Clock cycles",
        "The Montgomery form, and the mean over all scalars. The paper's cycles are those of its equations 9 and 12.",
        across="Bits",
    )
    for bits in CURVES:
        algorithms = (PARALLEL, "parallel-naf", *SERIAL_TIMES)
        here = {f"{a}, {kind}": cycles(results, bits, a, kind) for kind in KINDS for a in algorithms}
        e.add(str(bits), here, {f"{PARALLEL}, paper": exact((3.5 * bits + 3) * bits)})
    e.drawn_columns = [f"{PARALLEL}, {whose}" for whose in (*KINDS, "paper")]
    if growth := ratio(*(cycles(results, bits, PARALLEL, OWN_KIND) for bits in (2048, 256))):
        e.verdict = HOLDS if 64 / growth.median >= AS_FAST else FAILS
        e.finding = (
            f"In hardware, time grows with the square of the key: from 256 to 2,048 bits it is 64x by equation 9, and "
            f"{times(growth)} here. The paper's figure is corrected: as printed it is 8x, but Table 4 keeps a product's "
            "time at its value for 256 bits"
        )
    return e


def multiplier_kinds(results: Results) -> Experiment:
    e = Experiment(
        "In hardware: the two kinds of multiplier (Alkhatib and Aldalbahy, Section 8)",
        "Clock cycles",
        "The paper leaves such a comparison as future work. This is parallel right-to-left on curve25519, with 8 multipliers.",
        drawn_columns=["cycles"],
    )
    for kind in KINDS:
        e.add(
            kind,
            Measured.of(results, CURVES[256][0], PARALLEL, 8, kind).found(
                "cycles", "LUTs", "flip-flops", "DSP blocks"
            ),
        )
    if gain := ratio(*(cycles(results, 256, PARALLEL, kind) for kind in KINDS)):
        e.finding = (
            f"Montgomery multipliers on DSP blocks against carry-save ones without: {times(gain)} in cycles"
        )
    return e


def experiments(results: Results) -> list[Experiment]:
    found = [
        *(against_serial(results, serial) for serial in SERIAL_TIMES),
        *(area_and_time(results, power) for power in (1, 2)),
        *(make(results) for make in (two_forms, key_sizes, parallel_naf, multiplier_kinds)),
    ]
    for e in found:
        e.variable_time = True
    return found
