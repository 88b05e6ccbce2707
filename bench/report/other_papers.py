"""The thesis on many requests, and the paper on big integers. Their figures are as printed."""

from report import thesis_tables
from report.experiment import Experiment, Section, cheapest, winner_in_words
from report.results import Results, Value, exact, ratio


def thesis_speed_up(bits: int, requests: int, threads: int, strategy: str) -> Value | None:
    table = thesis_tables.SECONDS.get((bits, threads))
    if table is None or requests not in thesis_tables.REQUESTS or strategy not in thesis_tables.STRATEGIES:
        return None
    row = table[thesis_tables.REQUESTS.index(requests)]
    return exact(row[0] / row[thesis_tables.STRATEGIES.index(strategy)])


def strategies(results: Results, counted: bool) -> Experiment:
    kind = "counted, not timed" if counted else "timed"
    e = Experiment(
        f"Strategies, {kind} (Tables 5.5 to 5.16)", f"Speed-up over sequential (times, {kind})", ratios=True
    )
    e.variable_time = True
    e.note = "The binary method on r requests and u threads; automatic picks its own algorithm too."
    if counted:
        e.note = "These have more threads than the machine has cores: the critical path in doublings, with an addition as two."
    suffix = "/counted" if counted else ""
    for curve, strategy, r, u in results.matching(rf"strategy/([^/]+)/([^/]+)/r:(\d+)/u:(\d+){suffix}"):
        name, plain = (f"strategy/{curve}/{s}/r:{r}/u:{u}{suffix}" for s in (strategy, "sequential"))
        gain = (
            ratio(results.counter(plain, "critical_path"), results.counter(name, "critical_path"))
            if counted
            else results.speed_up(name, plain)
        )
        bits = int(curve[10:13]) if curve.startswith("brainpoolP") and curve[10:13].isdigit() else 0
        if strategy != "sequential":
            paper = thesis_speed_up(bits, int(r), int(u), strategy)
            e.add(
                f"{curve}, r = {r}, u = {u}", {strategy: gain}, {f"paper, {strategy}": paper} if paper else {}
            )
    e.drawn_rows = [row for row in e.rows if "256" in row][:10] or list(e.rows)[:10]
    e.drawn_columns = [
        column for column in e.columns() if not column.startswith("paper") and column != "automatic"
    ]
    # The claim rests on the least and the greatest batch, on each of the thesis's sizes and counts of threads.
    threads = {int(row.rpartition(" ")[2]) for row in e.rows}
    ends = (thesis_tables.REQUESTS[0], thesis_tables.REQUESTS[-1])
    needed = (
        f"brainpoolP{m}r1, r = {r}, u = {u}" for m, u in thesis_tables.SECONDS if u in threads for r in ends
    )
    e.absent = sum(1 for row in needed if "paper, per-request" not in e.rows.get(row, {}))
    e.judge(
        f"Whole requests for each thread beat sequential, {kind}", "per-request", paper="paper, per-request"
    )
    # Only strategies that ran on every row can be ranked.
    costs = {
        column: ratio(exact(1), e.typical(column))
        for column in e.drawn_columns
        if all(cells.get(column) for cells in e.rows.values())
    }
    if e.finding and len(costs) > 1:
        e.finding += f"; of the {len(costs)} strategies, {winner_in_words(cheapest(costs), 'best')}"
    return e


def thesis(results: Results) -> Section:
    source = 'Al-Otaibi, "Trade-off Analysis for Generic-Point Parallel Elliptic Curve Scalar Multiplication" (2019). C++ on an Intel Core i7-4720HQ.'
    return Section("Many requests", source, [strategies(results, False), strategies(results, True)])


def integers_paper(results: Results) -> Section:
    over_bits = "Speed-up over the bit array (times, log scale)"
    sums = Experiment(
        "Addition on digits, bits and GMP (Table 3)",
        over_bits,
        "Here the sum is also reduced modulo p.",
        ratios=True,
        logarithmic=True,
    )
    for curve, claimed in (
        ("brainpoolP160r1", 1.2686 / 0.9024),
        ("secp192r1", 1.07 / 0.9602),
        ("brainpoolP256r1", 1.115 / 0.7904),
        ("brainpoolP384r1", 2.7106 / 1.4684),
        ("brainpoolP512r1", 2.273 / 1.6644),
    ):
        sums.add(
            curve,
            {
                f: results.speed_up(f"field/{curve}/{f}/add", f"field/{curve}/bits/add")
                for f in ("digits", "gmp")
            },
            {"paper": exact(claimed)},
        )
    sums.judge("Digits add faster than bits", "digits")

    points = Experiment(
        "Point operations on digits, bits and GMP (Table 4)",
        over_bits,
        "Affine, on secp192r1.",
        ratios=True,
        logarithmic=True,
    )
    jacobian = Experiment(
        "Jacobian against affine (Table 5)", "Speed-up over affine (times)", "On secp192r1.", ratios=True
    )
    for label, name, of_digits, of_jacobian in (
        ("add", "point/secp192r1/{}/{}/add/serial/u:1", 19.455 / 7.0504, 7.0504 / 8.2093),
        ("double", "point/secp192r1/{}/{}/double/serial/u:1", 58.7686 / 25.488, 25.488 / 8.3371),
        ("multiply", "scalar/secp192r1/{}/{}/left-to-right", 1046.708 / 448.0902, 448.0902 / 294.576),
    ):
        affine = {field: name.format(field, "affine") for field in ("digits", "gmp", "bits")}
        points.add(
            label,
            {f: results.speed_up(affine[f], affine["bits"]) for f in ("digits", "gmp")},
            {"paper": exact(of_digits)},
        )
        jacobian.add(
            label,
            {f: results.speed_up(name.format(f, "jacobian"), affine[f]) for f in ("digits", "gmp")},
            {"paper": exact(of_jacobian)},
        )
    points.judge("Digits beat bits in point operations", "digits")
    jacobian.judge("Jacobian beats affine", "gmp", "digits")
    source = 'Liu, Kultinov and Wang, "The Implementations and Applications of Elliptic Curve Cryptography" (2024). GCC 4.9 on an Intel Core i7-7700K.'
    return Section("Big integers", source, [sums, points, jacobian])
