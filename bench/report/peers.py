"""parcurve beside other libraries: for each job, the fastest that was measured, whether it wins or loses."""

import re

from report.experiment import Cells, Experiment, Section, cheapest, times
from report.names import shown
from report.results import Results, Value, ratio

# It takes eight requests in every call, so it has no time for one.
BATCH_ONLY = "crypto_mb"
# The curves on which each library may be the fastest, so that leaving it out would flatter parcurve.
CONTENDERS = {
    "aws-lc": r"secp(224|256|384|521)r1|x25519|brainpoolP512r1",
    "botan": r"secp(192|224|256|384|521)r1|SM2|brainpoolP(256|384|512)r1",
    "libsecp256k1-0.8": "secp256k1",
    "dalek": "ristretto255",
}
NEED_IFMA = (BATCH_ONLY, "dalek-ifma")


def peer_times(results: Results, job: str) -> Cells:
    """For each other library, the microseconds of the benchmark JOB/LIBRARY."""
    libraries = [name for (name,) in results.matching(re.escape(job) + "/([^/]+)") if name != "parcurve"]
    return {name: time for name in libraries if (time := results.microseconds(f"{job}/{name}"))}


def standing(speed_up: Value) -> str:
    return "ahead" if speed_up.low > 1 else "behind" if speed_up.high < 1 else "level"


def compare(e: Experiment, row: str, ours: Value | None, theirs: Cells) -> None:
    if ours is None:
        return
    leaders = cheapest(theirs)
    best = theirs[leaders[0]] if leaders else None
    speed_up = ratio(best, ours)
    e.add(row, {"speed-up": speed_up, "parcurve, µs": ours, "peer, µs": best})
    e.words[row] = {
        "fastest peer": " or ".join(leaders) or "none measured",
        "parcurve is": standing(speed_up) if speed_up else "",
    }


def comparison(title: str, note: str) -> Experiment:
    e = Experiment(title, "parcurve's speed over the fastest peer's (times, log scale)", note)
    e.ratios, e.logarithmic, e.drawn_columns = True, True, ["speed-up"]
    return e


def conclude(e: Experiment, subject: str) -> Experiment:
    leads = {row: lead for row, cells in e.rows.items() if (lead := cells["speed-up"])}
    e.drawn_rows = sorted(leads, key=lambda row: leads[row].median)
    if not leads:
        return e
    least, most = (pick(leads, key=lambda row: leads[row].median) for pick in (min, max))
    span = " to ".join(f"{leads[row].median:.1f}x ({row})" for row in dict.fromkeys((least, most)))
    e.finding = f"{subject} run at {span} the speed of the fastest peer measured"
    if behind := [f"{row}, at {times(lead)}" for row, lead in leads.items() if standing(lead) == "behind"]:
        e.finding += f". parcurve is behind on {'; '.join(behind)}"
    if level := [row for row, lead in leads.items() if standing(lead) == "level"]:
        e.finding += f". The ranges overlap on {'; '.join(level)}"
    return e


def products(results: Results, requests: int, variant: str = "each") -> Experiment:
    """The variant "avx2" is that back end on a CPU with IFMA, beside the peers that do without IFMA too."""
    note = "k·P on one thread, in constant time, bytes to bytes with validation."
    if requests == 1:
        e = comparison("Single calls beside the fastest peer", note)
    else:
        e = comparison("Batches beside the fastest peer", f"{note} parcurve takes {requests} at a time.")
    for (curve,) in results.matching(rf"batch/([^/]+)/{variant}/r:{requests}/u:1"):
        theirs = peer_times(results, f"peer/{curve}")
        if requests == 1:
            theirs.pop(BATCH_ONLY, None)
        if variant == "avx2":
            theirs = {name: time for name, time in theirs.items() if name not in NEED_IFMA}
        compare(e, shown(curve), results.microseconds(f"batch/{curve}/{variant}/r:{requests}/u:1"), theirs)
    return conclude(e, "Single calls" if requests == 1 else "Batches")


def signatures(results: Results, in_batches: bool) -> Experiment:
    kind = "in batches" if in_batches else "one call at a time"
    note = "On one thread, with SHA-256. Signing is constant-time, and verification variable-time, in every library."
    e = comparison(
        f"ECDSA, {kind}",
        note + (" Peers take one at a time; crypto_mb's ECDSA is not timed." if in_batches else ""),
    )
    suffix = "/parcurve" if in_batches else "-one/parcurve"
    for curve, job in results.matching(f"protocol/([^/]+)/(sign|verify){suffix}"):
        ours = results.microseconds(f"protocol/{curve}/{job}{suffix}")
        theirs = peer_times(results, f"protocol/{curve}/{'sign-one' if job == 'sign' else 'verify'}")
        compare(e, f"{shown(curve)} {job}", ours, theirs)
    return conclude(e, "ECDSA batches" if in_batches else "Single ECDSA calls")


def every_library(results: Results) -> Experiment:
    e = Experiment("Every library's time", "Microseconds for each k·P", drawn_rows=[])
    e.note = "Microseconds for each k·P: the figures from which the fastest peers were picked."
    for curve in dict.fromkeys(curve for (curve,) in results.matching(r"peer/([^/]+)/[^/]+")):
        e.add(shown(curve), peer_times(results, f"peer/{curve}"))
    return e


def missing_peers(results: Results) -> list[str]:
    """A warning for each library that was not timed on a job where it might have been the fastest."""
    # For each job of ours, its curve, its name on the page, and the benchmark of a peer.
    jobs = [(c, shown(c), f"peer/{c}") for (c,) in results.matching(r"batch/([^/]+)/each/r:(?:1|4096)/u:1")]
    jobs += [
        (c, f"{shown(c)} {job}", f"protocol/{c}/{'sign-one' if job == 'sign' else job}")
        for c, job in results.matching(r"protocol/([^/]+)/(sign|verify)(?:-one)?/parcurve")
        if c != "SM2"
    ]
    contenders = dict(CONTENDERS)
    if results.context.get("backend") == "avx512":
        contenders[BATCH_ONLY] = r"secp(256|384|521)r1|SM2|x25519"
    warnings = []
    for library, pattern in contenders.items():
        absent = dict.fromkeys(
            label
            for curve, label, job in jobs
            if re.fullmatch(pattern, curve)
            and (library != BATCH_ONLY or job.startswith("peer/"))
            and not results.rate(f"{job}/{library}")
        )
        if absent:
            remedy = "scripts/test" if library == BATCH_ONLY else "scripts/build-peers"
            warnings.append(
                f"{library} was not timed on {', '.join(absent)}, where it may be faster than the peers that "
                f"were. {remedy} adds it."
            )
    return warnings


def headline(results: Results) -> Experiment:
    """Batches and single calls in one chart, with the peers' names."""
    e = comparison("parcurve beside the fastest peer", "")
    if results.context.get("backend") == "avx512":
        tables = {
            "batch of 4096, IFMA": products(results, 4096),
            "batch of 4096, AVX2": products(results, 4096, "avx2"),
        }
    else:
        tables = {"batch of 4096": products(results, 4096)}
    tables["one call"] = products(results, 1)
    e.drawn_columns = list(tables)
    for curve in dict.fromkeys(row for table in tables.values() for row in table.drawn_rows or []):
        found = {kind: table for kind, table in tables.items() if curve in (table.drawn_rows or [])}
        peers = dict.fromkeys(table.words[curve]["fastest peer"].split()[0] for table in found.values())
        e.add(
            f"{curve}, over {' and '.join(peers)}",
            {kind: t.rows[curve]["speed-up"] for kind, t in found.items()},
        )
    return e


def section(results: Results) -> Section:
    return Section(
        "Beside other libraries",
        "parcurve is ahead or behind only if the two ranges are apart, and level otherwise. Peers whose ranges "
        "overlap are all named, and the ratio is to the first.",
        [
            products(results, 4096),
            products(results, 1),
            signatures(results, in_batches=True),
            signatures(results, in_batches=False),
            every_library(results),
        ],
    )
