"""parcurve's own experiments."""

from report.experiment import Cells, Experiment, Section, cheapest, times, winner_in_words
from report.names import shown
from report.results import Results, ratio
from report.timing import is_variable_time, kind_of

# The chart of combinations has about this many bars, shared evenly among the curves and the two kinds of timing.
DRAWN_COMBINATIONS = 16


def batch_sizes(results: Results) -> Experiment:
    e = Experiment(
        "Throughput against batch size and threads",
        "Multiplications a second",
        across="Requests in the batch",
    )
    for size, curve, threads in sorted(
        (int(r), c, u) for c, r, u in results.matching(r"batch/([^/]+)/each/r:(\d+)/u:(\d+)")
    ):
        if (
            len(
                [
                    1
                    for (name, _) in results.matching(rf"batch/([^/]+)/each/r:(\d+)/u:{threads}")
                    if name == curve
                ]
            )
            > 2
        ):
            e.add(
                str(size),
                {f"{shown(curve)}, u = {threads}": results.rate(f"batch/{curve}/each/r:{size}/u:{threads}")},
            )
    return e


def price_of_constant_time(curve: str, constant: Cells, variable: Cells) -> str:
    safe, fast = cheapest(constant)[0], cheapest(variable)[0]
    if not (gain := ratio(constant[safe], variable[fast])):
        return ""
    overlap = "; the ranges overlap, so neither is ahead" if gain.low <= 1 <= gain.high else ""
    return f"On {curve}, {fast} in variable time runs at {times(gain)} the speed of {safe} in constant time{overlap}"


def fastest(kinds: tuple[Cells, Cells], count: int) -> list[str]:
    """At most so many of each kind, together in the order of their times."""
    ranked = [sorted((time.median, name) for name, time in costs.items() if time)[:count] for costs in kinds]
    return [name for _, name in sorted(ranked[0] + ranked[1])]


def combinations(results: Results) -> Experiment:
    e = Experiment("Combinations of parts", "Microseconds for one multiplication", by_timing=True)
    e.note = "On one thread. The chart has each curve's fastest of each kind; fixed-base tables are left out of the ranking."
    # By curve, the constant-time methods and then the variable-time ones.
    ranked: dict[str, tuple[Cells, Cells]] = {}
    for curve, *parts in results.matching(r"scalar/([^/]+)/(fixed|clmul)/([^/]+)/([^/]+)"):
        name, method = "/".join(("scalar", curve, *parts)), " ".join(parts)
        if time := results.microseconds(name):
            counts = {key: results.counter(name, key) for key in ("doublings", "triplings", "additions")}
            e.add(f"{shown(curve)} {method}", {"time": time}, counts)
            if not parts[-1].startswith("fixed-base"):
                ranked.setdefault(shown(curve), ({}, {}))[is_variable_time(method)][method] = time
    share = max(2, DRAWN_COMBINATIONS // max(2 * len(ranked), 1))
    e.drawn_rows = [
        f"{curve} {method}" for curve, kinds in ranked.items() for method in fastest(kinds, share)
    ]
    e.drawn_columns = ["time"]
    findings = []
    for curve, kinds in ranked.items():
        findings += [
            f"Of the {kind_of(next(iter(costs)))} combinations on {curve}, {winner_in_words(cheapest(costs), 'fastest')}"
            for costs in kinds
            if len(costs) > 1
        ]
        if all(kinds):
            findings.append(price_of_constant_time(curve, *kinds))
    e.finding = ". ".join(filter(None, findings))
    return e


def window_widths(results: Results) -> Experiment:
    e = Experiment(
        "Window width", "Microseconds for one multiplication", across="Bits in a window", evenly=True
    )
    e.note = "On one thread, with the curve's default field and coordinates. The time includes the table."
    by_method: dict[str, Cells] = {}
    found = results.matching(r"(scalar/([^/]+)/[^/]+/[^/]+/([^/]+)/w:(\d+))")
    for name, curve, algorithm, width in sorted(found, key=lambda groups: int(groups[-1])):
        if time := results.microseconds(name):
            method = f"{algorithm} on {shown(curve)}"
            e.add(width, {method: time})
            by_method.setdefault(method, {})[f"width {width}"] = time
    e.finding = ". ".join(
        f"For {method}, {winner_in_words(cheapest(costs), 'fastest')}"
        for method, costs in by_method.items()
        if len(costs) > 1
    )
    return e


def crossover(results: Results) -> Experiment:
    e = Experiment(
        "The field size at which tasks start to win",
        "Speed-up over serial (times)",
        ratios=True,
        across="Bits in the prime",
        variable_time=True,
    )
    e.note = "One homogeneous doubling on GMP."
    for bits, threads in results.matching(r"point/prime(\d+)/gmp/homogeneous/double/tasks/u:(\d+)"):
        name = f"point/prime{bits}/gmp/homogeneous/double"
        e.add(
            bits,
            {f"tasks, u = {threads}": results.speed_up(f"{name}/tasks/u:{threads}", f"{name}/serial/u:1")},
        )
    wins = [bits for bits, cells in e.rows.items() if any(v and v.low > 1 for v in cells.values())]
    if e.rows:
        e.finding = (
            f"Of primes of {', '.join(e.rows)} bits, tasks inside a point operation first clearly win at {wins[0]}"
            if wins
            else "Tasks inside a point operation clearly win at no size measured"
        )
    return e


def protocols(results: Results) -> Experiment:
    e = Experiment(
        "Keys, ECDH and set intersection", "Microseconds for each item (log scale)", logarithmic=True
    )
    e.note = "One thread, in constant time. parcurve works in batches of 4096; an item of PSI is a row on each side."
    e.note += " OpenSSL is the only peer timed here, and on most curves it is not the fastest."
    for curve, operation, library, size in results.matching(
        r"protocol/([^/]+)/(ecdh|keygen|psi-\w+)/(\w+)(/r:\d+|)"
    ):
        e.add(
            f"{shown(curve)} {operation}{size}",
            {library: results.microseconds(f"protocol/{curve}/{operation}/{library}{size}")},
        )
    return e


def whole_jobs(results: Results) -> Experiment:
    e = Experiment("Batch operations and whole jobs", "Microseconds for each item", drawn_rows=[])
    e.note = (
        "Microseconds for each item, on one thread, beside a plainer way or a library that is compiled in. "
    )
    e.note += "public-sum and mul-sum are variable-time."
    for family, curve, job, who in results.matching(r"(toolkit|workload)/([^/]+)/([^/]+)/([^/]+)"):
        e.add(f"{shown(curve)} {job}, {who}", {"time": results.microseconds(f"{family}/{curve}/{job}/{who}")})
    return e


def verifications(results: Results) -> Experiment:
    e = Experiment("Verifying packed signatures", "Microseconds for each signature", drawn_rows=[])
    e.note = "Microseconds for each signature, on one thread, with a key for each. An all-or-nothing row "
    e.note += "gives one verdict for its whole batch."
    for job, who in results.matching(r"verify/([^/]+)/([^/]+)"):
        e.add(f"{job}, {who}", {"time": results.microseconds(f"verify/{job}/{who}")})
    return e


def section(results: Results) -> Section:
    experiments = [
        batch_sizes(results),
        combinations(results),
        window_widths(results),
        crossover(results),
        protocols(results),
        whole_jobs(results),
        verifications(results),
    ]
    return Section("Within parcurve", "", experiments)
