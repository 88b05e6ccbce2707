"""parcurve's own experiments."""

from report.experiment import Experiment, Section
from report.results import Results


def peers(results: Results) -> Experiment:
    e = Experiment(
        "Batches beside other libraries",
        "Speed-up of parcurve (times, log scale)",
        ratios=True,
        logarithmic=True,
    )
    e.note = "One thread, constant time, batches of 4096, bytes to bytes with validation."
    libraries: set[str] = set()
    alone = []
    for (curve,) in results.matching(r"batch/([^/]+)/each/r:4096/u:1"):
        ours = f"batch/{curve}/each/r:4096/u:1"
        theirs = [library for name, library in results.matching(r"peer/([^/]+)/([^/]+)") if name == curve]
        libraries.update(theirs)
        alone += [] if theirs else [curve]
        times = {"parcurve, µs each": results.microseconds(ours)}
        e.rows[curve] = times | {
            f"over {library}": results.speed_up(ours, f"peer/{curve}/{library}") for library in theirs
        }
    e.drawn_columns = [f"over {library}" for library in sorted(libraries, key=lambda name: name != "openssl")]
    e.drawn_rows = [curve for curve in e.rows if curve not in alone]
    if missing := {"openssl", "libsecp256k1", "libsodium", "nettle"} - libraries:
        e.note += f" Missing peers: {', '.join(sorted(missing))}."
    if alone:
        e.note += f" No peer was measured for {', '.join(alone)}."
    leads = sorted(
        (min(v.median for k, v in e.rows[c].items() if v and k in e.drawn_columns), c) for c in e.drawn_rows
    )
    if leads:
        (least, slowest), (most, fastest) = leads[0], leads[-1]
        e.finding = f"Batches run at {least:.1f}x ({slowest}) to {most:.1f}x ({fastest}) the speed of each curve's fastest peer"
    return e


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


def combinations(results: Results) -> Experiment:
    e = Experiment("Which combination is fastest", "Microseconds for one multiplication", logarithmic=False)
    e.note = "From parts, on one thread. The chart has the fastest twelve; fixed-base tables are left out of the ranking."
    times: dict[str, float] = {}
    for parts in results.matching(r"scalar/([^/]+)/(fixed|clmul)/([^/]+)/([^/]+)"):
        name = "/".join(("scalar", *parts))
        if time := results.microseconds(name):
            e.add(
                " ".join(parts),
                {"time": time},
                {key: results.counter(name, key) for key in ("doublings", "triplings", "additions")},
            )
            times |= {} if parts[3].startswith("fixed-base") else {" ".join(parts): time.median}
    e.drawn_rows, e.drawn_columns = sorted(times, key=lambda row: times[row])[:12], ["time"]
    if times:
        e.finding = f"The fastest combination of parts is {e.drawn_rows[0]}, at {min(times.values()):.0f} µs"
    return e


def crossover(results: Results) -> Experiment:
    e = Experiment(
        "The field size at which tasks start to win",
        "Speed-up over serial (times)",
        ratios=True,
        across="Bits in the prime",
    )
    e.note = "One homogeneous doubling on GMP."
    for bits, threads in results.matching(r"point/prime(\d+)/gmp/homogeneous/double/tasks/u:(\d+)"):
        name = f"point/prime{bits}/gmp/homogeneous/double"
        e.add(
            bits,
            {f"tasks, u = {threads}": results.speed_up(f"{name}/tasks/u:{threads}", f"{name}/serial/u:1")},
        )
    wins = [bits for bits, cells in e.rows.items() if any(v and v.median > 1 for v in cells.values())]
    if e.rows:
        e.finding = (
            f"Tasks inside a point operation first win at {wins[0]} bits"
            if wins
            else "Tasks win at no size measured"
        )
    return e


def protocols(results: Results) -> Experiment:
    e = Experiment("Protocols", "Microseconds for each item (log scale)", logarithmic=True)
    e.note = "One thread. parcurve works in batches of 4096; an item of PSI is a row on each side."
    for curve, operation, library, size in results.matching(
        r"protocol/([^/]+)/(ecdh|keygen|verify|psi-\w+)/(\w+)(/r:\d+|)"
    ):
        e.add(
            f"{curve} {operation}{size}",
            {library: results.microseconds(f"protocol/{curve}/{operation}/{library}{size}")},
        )
    return e


def section(results: Results) -> Section:
    return Section(
        "parcurve", "", [make(results) for make in (peers, batch_sizes, combinations, crossover, protocols)]
    )
