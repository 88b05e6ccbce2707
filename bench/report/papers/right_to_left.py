"""Alkhatib's designs that add beside doubling, with threads in place of its multipliers."""

from report.experiment import PRINTED, Cells, Experiment, Section, times
from report.papers import right_to_left_counts
from report.papers.right_to_left_counts import COST_REASON, DESIGNS, Design
from report.papers.threads import Team
from report.results import Results, Value, exact, ratio

CURVES = (
    *("brainpoolP256r1", "brainpoolP512r1", "bench1024w", "bench2048w"),
    *("curve25519", "bench512m", "bench1024m", "bench2048m"),
)
PARALLEL = "parallel-right-to-left"
# Table 4 at 256 bits, in milliseconds: the parallel design, and each serial one as corrected and as printed.
PARALLEL_TIME = 2.089
SERIAL_TIMES = {"right-to-left": (2.982, 2.979), "naf": (2.585, 2.506)}
NAMES = {"right-to-left": "right-to-left", "naf": "NAF"}
REASONS = {
    "right-to-left": "Table 4 has 2.979 ms where its equations give 2.982",
    "naf": "Table 4 takes 0.3 of NAF's digits to be nonzero, where a third are",
}


def method(curve: str, algorithm: str) -> str:
    return f"parallel/{curve}/fixed/homogeneous/{algorithm}"


def table_4(serial: str) -> Cells:
    corrected, printed = SERIAL_TIMES[serial]
    return {"paper": exact(corrected / PARALLEL_TIME), PRINTED: exact(printed / PARALLEL_TIME)}


def on_two_threads(results: Results, curve: str, parallel: str, serial: str) -> Value | None:
    return results.speed_up(f"{method(curve, parallel)}/serial/u:2", f"{method(curve, serial)}/serial/u:1")


def against(title: str, serial: str) -> Experiment:
    e = Experiment(f"{title} against {NAMES[serial]} (Table 4)", f"Speed-up over {NAMES[serial]} (times)")
    e.ratios = e.variable_time = True
    e.drawn_columns = ["fixed", "paper"]
    return e


def one_thread_a_side(results: Results, serial: str) -> Experiment:
    e = against("Parallel right-to-left", serial)
    for curve in CURVES:
        e.add(curve, {"fixed": on_two_threads(results, curve, PARALLEL, serial)}, table_4(serial))
    e.judge(f"On two threads, adding beside doubling against {NAMES[serial]}", "fixed")
    e.show_printed(REASONS[serial])
    e.qualify("Each side is one thread here, and 4 or 5 multipliers in the paper")
    Team(results, 2, 2).require_cores(e)
    return e


def team_of(results: Results, design: Design) -> Team:
    """Below four threads a side has only one, and so runs its formulas serially."""
    found = results.matching(rf"{method(design.curve, PARALLEL)}/tasks/u:(\d+)")
    return Team.nearest(results, design.parallel, [2, *(int(u) for (u,) in found if int(u) >= 4)])


def doubling_threads(team: Team) -> int:
    """The doubler has the odd thread, and the serial design has as many as the doubler."""
    return team.used - team.used // 2


def design_gain(team: Team, design: Design, serial: str) -> Value | None:
    if team.used == 2:
        return on_two_threads(team.results, design.curve, PARALLEL, serial)
    baseline = f"{method(design.curve, serial)}/tasks/u:{doubling_threads(team)}"
    return team.results.speed_up(team.tasks(method(design.curve, PARALLEL)), baseline)


def add_design(e: Experiment, team: Team, design: Design, measured: Cells, paper: Cells) -> None:
    doubling = doubling_threads(team)
    e.add(f"{design.form}, {doubling} + {team.used - doubling} threads against {doubling}", measured, paper)
    e.note = "A thread takes the place of each multiplier, and each formula is scheduled for its own side's threads."


def describe_teams(e: Experiment, results: Results) -> None:
    """The design that is furthest short of its threads speaks for both."""
    teams = [team_of(results, design) for design in DESIGNS]
    if all(team.used == team.paper for team in teams):
        e.qualify("This run had a thread for each of the paper's 4 + 4 and 5 + 4 multipliers")
        teams[-1].require_cores(e)
    else:
        min((team for team in teams if team.used != team.paper), key=lambda t: t.used - t.paper).describe(e)


def whole_designs(results: Results, serial: str) -> Experiment:
    e = against("The designs of 4 + 4 and 5 + 4 on threads", serial)
    for design in DESIGNS:
        team = team_of(results, design)
        add_design(e, team, design, {"fixed": design_gain(team, design, serial)}, table_4(serial))
    e.judge(f"With threads for multipliers, the parallel designs against {NAMES[serial]}", "fixed")
    e.show_printed(REASONS[serial])
    describe_teams(e, results)
    return e


def area_and_time(results: Results, power: int) -> Experiment:
    """The paper has the serial designs ahead in AT and the parallel ones in AT², and each ratio faces that way."""
    name, winner, loser = ("AT", "serial", "parallel") if power == 1 else ("AT²", "parallel", "serial")
    e = Experiment(
        f"{name} on threads, where the paper has the {winner} designs ahead (Table 3)",
        f"The {loser} cost over the {winner} (times)",
    )
    e.ratios = e.variable_time = True
    e.drawn_columns = [name, "paper"]
    for design in DESIGNS:
        team = team_of(results, design)
        cells = design.table_3(power)
        if gain := design_gain(team, design, "right-to-left"):
            powered = Value(gain.median**power, gain.low**power, gain.high**power)
            cells[name] = powered.scaled(doubling_threads(team) / team.used)
        if winner == "serial":
            cells = {column: ratio(exact(1), value) for column, value in cells.items()}
        add_design(e, team, design, {name: cells.pop(name, None)}, cells)
    e.judge(f"On threads, the {winner} designs' advantage in {name}", name)
    e.show_printed(COST_REASON)
    describe_teams(e, results)
    return e


def parallel_naf(results: Results) -> Experiment:
    e = Experiment(
        "Parallel NAF (Section 6)", "Speed-up of parallel NAF (times)", ratios=True, variable_time=True
    )
    e.note = "The paper leaves this as future work. Each side is one thread."
    for curve in CURVES:
        ours, binary = (f"{method(curve, algorithm)}/serial/u:2" for algorithm in ("parallel-naf", PARALLEL))
        over_naf = on_two_threads(results, curve, "parallel-naf", "naf")
        e.add(curve, {"over naf": over_naf, f"over {PARALLEL}": results.speed_up(ours, binary)})
    if (naf := e.typical("over naf")) and (parallel := e.typical(f"over {PARALLEL}")):
        e.finding = f"Parallel NAF against NAF and parallel right-to-left: {times(naf)} and {times(parallel)} on two threads"
    return e


def section(results: Results) -> Section:
    source = 'Alkhatib, "High-speed and Secure Elliptic Curve Cryptosystem for Multimedia Applications". A Xilinx Virtex-5 FPGA.'
    on_threads = [
        *(one_thread_a_side(results, serial) for serial in SERIAL_TIMES),
        *(whole_designs(results, serial) for serial in SERIAL_TIMES),
        *(area_and_time(results, power) for power in (1, 2)),
    ]
    for e in on_threads:
        e.verdict = ""
        e.qualify("The paper's figure is for circuits, so threads get no verdict")
    experiments = [*right_to_left_counts.experiments(results), *on_threads, parallel_naf(results)]
    return Section("Parallel right-to-left", source, experiments)
