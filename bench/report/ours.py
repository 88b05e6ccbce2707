"""parcurve's own experiments."""

from report.experiment import Cells, Experiment, Section, cheapest, winner_in_words
from report.results import Results
from report.timing import is_variable_time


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
                {f"{curve}, u = {threads}": results.rate(f"batch/{curve}/each/r:{size}/u:{threads}")},
            )
    return e


def combinations(results: Results, variable_time: bool) -> Experiment:
    kind = "variable-time" if variable_time else "constant-time"
    e = Experiment(f"The {kind} combinations of parts", "Microseconds for one multiplication")
    e.note = "On one thread. The chart has the fastest twelve; fixed-base tables are left out of the ranking."
    ranked: dict[str, Cells] = {}
    for curve, *parts in results.matching(r"scalar/([^/]+)/(fixed|clmul)/([^/]+)/([^/]+)"):
        name, method = "/".join(("scalar", curve, *parts)), " ".join(parts)
        if is_variable_time(method) == variable_time and (time := results.microseconds(name)):
            counts = {key: results.counter(name, key) for key in ("doublings", "triplings", "additions")}
            e.add(f"{curve} {method}", {"time": time}, counts)
            if not parts[-1].startswith("fixed-base"):
                ranked.setdefault(curve, {})[method] = time
    medians = {f"{c} {m}": time.median for c, times in ranked.items() for m, time in times.items() if time}
    e.drawn_rows, e.drawn_columns = sorted(medians, key=lambda row: medians[row])[:12], ["time"]
    e.finding = ". ".join(
        f"Of the {kind} combinations on {curve}, {winner_in_words(cheapest(times), 'fastest')}"
        for curve, times in ranked.items()
        if len(times) > 1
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
            f"{curve} {operation}{size}",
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
        e.add(f"{curve} {job}, {who}", {"time": results.microseconds(f"{family}/{curve}/{job}/{who}")})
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
        combinations(results, variable_time=False),
        combinations(results, variable_time=True),
        crossover(results),
        protocols(results),
        whole_jobs(results),
        verifications(results),
    ]
    return Section("Within parcurve", "", experiments)
