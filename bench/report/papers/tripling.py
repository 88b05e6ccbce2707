"""Alkhatib and Aldalbahy's timings of a tripling-oriented curve on threads."""

from report.experiment import PRINTED, Cells, Experiment, Section, cheapest, margin, times, winner_in_words
from report.papers import elgamal, tripling_counts
from report.papers.counts import FREE, levels
from report.papers.threads import SPEED_UP, Team
from report.results import Results, exact

SYSTEMS = ("homogeneous", "lopez-dahab", "jacobian")
# The nearest to the paper's Java BigInteger, and then a faster and a slower arithmetic.
OWN_FIELD, OTHER_FIELDS = "gmp", ("fixed", "digits")
FIELDS = (OWN_FIELD, *OTHER_FIELDS)
ARITHMETIC = "The verdict is on gmp, the nearest to the paper's Java BigInteger."
# Tables 4 and 7, for each system: the serial fraction, and the speed-up that is printed for it.
AMDAHL = {
    "double": ((0.34, 2), (0.37, 1.92), (0.41, 1.81)),
    "add": ((0.36, 2.08), (0.31, 2.27), (0.34, 2.12)),
}
# Table 8, for each system: microseconds for a doubling, serial and parallel.
DOUBLINGS = ((443.493, 217.9), (432.079, 233.794), (89.223, 61.393))
# Table 10, for each system: milliseconds for a multiplication, serial and parallel.
MULTIPLICATIONS = {
    "ladder": ((18.175, 11.287), (21.8, 14.912), (23.184, 19.015)),
    "naf": ((13.224, 7.9), (12.961, 11.337), (15.44, 13.331)),
    "left-to-right": ((17.461, 10.713), (21.395, 18.033), (22.105, 20.53)),
}
CONFLICT = (
    "Tables 8 and 10 cannot both be right: 255 of Table 8's parallel doublings take 55.6 ms, and Table 10 has "
    "7.9 ms for the whole multiplication"
)


def multiplication(system: str, algorithm: str, field: str = OWN_FIELD) -> str:
    return f"parallel/dik256/{field}/{system}/{algorithm}"


def multiplication_team(results: Results) -> Team:
    return Team.on_tasks(results, 4, multiplication("[^/]+", "(ladder|naf|left-to-right)", "[^/]+"))


def operation_team(results: Results, operation: str) -> Team:
    return Team.on_tasks(results, 4 if operation == "double" else 5, f"point/dik256/[^/]+/[^/]+/{operation}")


def add_gains(e: Experiment, team: Team, row: str, name: str, paper: Cells) -> None:
    """A row has the speed-up on each field, and the serial times, which show how slow each arithmetic is."""
    serial = {f"serial µs, {f}": team.results.microseconds(f"{name.format(f)}/serial/u:1") for f in FIELDS}
    e.add(row, {field: team.speed_up(name.format(field)) for field in FIELDS}, paper | serial)
    e.drawn_columns = [*FIELDS, "paper"]


def doubling(results: Results) -> Experiment:
    e = Experiment("3DIK doubling on threads (Tables 8 and 9)", SPEED_UP, ARITHMETIC, ratios=True)
    team = operation_team(results, "double")
    for system, (serial, parallel) in zip(SYSTEMS, DOUBLINGS, strict=True):
        paper: Cells = {"paper": exact(serial / parallel), "serial µs, paper": exact(serial)}
        add_gains(e, team, system, f"point/dik256/{{}}/{system}/double", paper)
    e.judge("Threads speed up a 3DIK doubling", OWN_FIELD, OTHER_FIELDS)
    team.describe(e)
    e.qualify(CONFLICT)
    return e


def amdahl(results: Results, operation: str, name: str) -> Experiment:
    e = Experiment(f"Amdahl's prediction for {name} (Tables 4 to 7)", SPEED_UP, ratios=True)
    team = operation_team(results, operation)
    e.note = (
        f"{ARITHMETIC} The column 'paper' is its formula on {team.used} threads. A measured serial fraction is "
        "the one that explains the speed-up; above 1, threads cost more than they save."
    )
    e.drawn_columns = [*FIELDS, "paper"]
    on_its_own = f"paper, on {team.paper} threads"
    for system, (fraction, printed) in zip(SYSTEMS, AMDAHL[operation], strict=True):
        gains = {field: team.speed_up(f"point/dik256/{field}/{system}/{operation}") for field in FIELDS}
        beside: Cells = {
            column: exact(1 / (fraction + (1 - fraction) / threads))
            for column, threads in (("paper", team.used), (on_its_own, team.paper))
        }
        beside |= {PRINTED: exact(printed), "serial fraction, paper": exact(fraction)}
        for field, gain in gains.items():
            if gain and gain.median > 0:
                beside[f"serial fraction, {field}"] = exact((team.used / gain.median - 1) / (team.used - 1))
        e.add(system, gains, beside)
    e.judge(f"Amdahl's law predicts the gain of {name}", OWN_FIELD, OTHER_FIELDS)
    team.describe(e, scaled=True)
    if team.used != team.paper and (own := e.typical(on_its_own)):
        e.qualify(
            f"The paper's figure is its formula on {team.used} threads; on {team.paper} it is {times(own)}"
        )
    e.show_printed(f"Table 7 truncates twice, and is for {team.paper} threads")
    return e


def whole_multiplication(results: Results) -> Experiment:
    e = Experiment("3DIK multiplication on threads (Table 10)", SPEED_UP, ARITHMETIC, ratios=True)
    team = multiplication_team(results)
    for algorithm, pairs in MULTIPLICATIONS.items():
        for system, (serial, parallel) in zip(SYSTEMS, pairs, strict=True):
            paper: Cells = {"paper": exact(serial / parallel), "serial µs, paper": exact(1000 * serial)}
            add_gains(e, team, f"{algorithm}, {system}", multiplication(system, algorithm, "{}"), paper)
    e.judge("Threads speed up a 3DIK multiplication", OWN_FIELD, OTHER_FIELDS)
    team.describe(e)
    e.qualify(CONFLICT)
    return e


def fastest_on_threads(results: Results) -> Experiment:
    e = Experiment(
        "The fastest 3DIK method on threads (Table 10)", "Microseconds for a multiplication", ARITHMETIC
    )
    e.drawn_columns = [OWN_FIELD]
    team = multiplication_team(results)
    for algorithm, pairs in MULTIPLICATIONS.items():
        for system, (_, parallel) in zip(SYSTEMS, pairs, strict=True):
            here = {f: results.microseconds(team.tasks(multiplication(system, algorithm, f))) for f in FIELDS}
            e.add(f"{system} {algorithm}", here, {"paper": exact(1000 * parallel)})
    e.judge_place(
        "On threads, NAF in homogeneous coordinates is the fastest", "homogeneous naf", 0, OWN_FIELD
    )
    team.describe(e)
    return e


def serial_order(results: Results, faster: str, slower: str, claim: str) -> Experiment:
    e = Experiment(
        f"3DIK on one thread: {faster} against {slower} (Table 10)",
        f"Speed-up over {slower} (times)",
        ARITHMETIC,
        ratios=True,
    )
    for system, (fast, _), (slow, _) in zip(
        SYSTEMS, MULTIPLICATIONS[faster], MULTIPLICATIONS[slower], strict=True
    ):
        gains = {
            field: results.speed_up(
                *(f"{multiplication(system, a, field)}/serial/u:1" for a in (faster, slower))
            )
            for field in FIELDS
        }
        e.add(system, gains, {"paper": exact(slow / fast)})
    e.judge(claim, OWN_FIELD, OTHER_FIELDS)
    return e


def extended_jacobian(results: Results) -> Experiment:
    e = Experiment(
        "Extended Jacobian coordinates beside the paper's three (Section 8)",
        "Microseconds for a multiplication",
    )
    team = multiplication_team(results)
    e.note = (
        "The paper leaves these as future work. Times are on gmp, and counts have products by constants free."
    )
    e.variable_time = True
    e.drawn_columns = ["naf, serial"]
    for system in (*SYSTEMS, "xyzz"):
        cells: Cells = {}
        for algorithm in MULTIPLICATIONS:
            name = multiplication(system, algorithm)
            cells[f"{algorithm}, serial"] = results.microseconds(f"{name}/serial/u:1")
            cells[f"{algorithm}, {team.used} threads"] = results.microseconds(team.tasks(name))
        counts = {
            f"{operation}, {what}": levels(results, f"tripling/{system}/{operation}", k)[FREE]
            for operation in ("double", "add")
            for what, k in (("products", 1), ("levels on 4", 4))
        }
        e.add(system, cells, counts)
    remarks = []
    for column, where in (
        ("naf, serial", "one thread"),
        (f"naf, {team.used} threads", f"{team.used} threads"),
    ):
        costs = {system: cells[column] for system, cells in e.rows.items()}
        if not e.absent and (lead := margin(costs, "xyzz", 0)):
            remarks.append(f"{times(lead)} on {where}, where {winner_in_words(cheapest(costs), 'fastest')}")
    if remarks:
        e.finding = f"Extended Jacobian coordinates against the best of the paper's three, with NAF: {'; '.join(remarks)}"
        team.describe(e)
    return e


def section(results: Results) -> Section:
    source = 'Alkhatib and Aldalbahy, "A Low-Cost and High-Performance Cryptosystem Using Tripling-Oriented Elliptic Curve" (2023). Java 1.8 on an Intel Core i7-4770.'
    serial, parallel = MULTIPLICATIONS["naf"][0]
    experiments = [
        tripling_counts.doubling_levels(results),
        tripling_counts.against_weierstrass(results),
        amdahl(results, "double", "a doubling"),
        amdahl(results, "add", "an addition"),
        doubling(results),
        whole_multiplication(results),
        fastest_on_threads(results),
        serial_order(results, "naf", "left-to-right", "On one thread, NAF beats the binary method"),
        serial_order(results, "left-to-right", "ladder", "On one thread, the binary method beats the ladder"),
        elgamal.on_threads(results, serial / parallel),
        elgamal.beside_ciphers(results),
        extended_jacobian(results),
    ]
    return Section("Tripling-oriented curves", source, experiments)
