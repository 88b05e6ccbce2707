"""The papers on parallel point operations. Their figures are as printed."""

from report.experiment import (
    FAILS,
    HOLDS,
    UNDECIDED,
    Cells,
    Experiment,
    Section,
    cheapest,
    mean,
    times,
    verdict_on,
    winner_in_words,
)
from report.results import Results, Value, exact, ratio

SPEED_UP = "Speed-up over serial (times)"
SYSTEMS = ("homogeneous", "lopez-dahab", "jacobian")
# Table 10 of Alkhatib and Aldalbahy: the serial time over the parallel, for each system.
TRIPLING_GAINS = {
    "ladder": (18.175 / 11.287, 21.8 / 14.912, 23.184 / 19.015),
    "naf": (13.224 / 7.9, 12.961 / 11.337, 15.44 / 13.331),
    "left-to-right": (17.461 / 10.713, 21.395 / 18.033, 22.105 / 20.53),
}


def tasks(results: Results, name: str) -> Value | None:
    return results.speed_up(f"{name}/tasks/u:2", f"{name}/serial/u:1")


def ciphers(results: Results) -> Experiment:
    e = Experiment("ElGamal against AES and 3DES", "Milliseconds a megabyte (log scale)", logarithmic=True)
    e.note = "The paper's Figures 6 to 8 give no numbers; its claim is that AES stays faster. ElGamal uses every core, and its embedding is variable-time."
    for label, name in (
        ("AES-256-GCM", "symmetric/aes-256-gcm/openssl"),
        ("HPKE", "dik256/hpke/parcurve"),
        ("3DES", "symmetric/des-ede3-cbc/openssl"),
        ("ElGamal", "dik256/elgamal/parcurve"),
    ):
        if time := results.microseconds(name := f"protocol/{name}"):
            cores = results.counter(name, "cores") or exact(1)
            e.add(
                label,
                {
                    "wall": time.scaled(1000),
                    "CPU": time.scaled(1000 * cores.median),
                    "memory, KiB": results.counter(name, "peak_kib"),
                },
            )
    e.drawn_columns = ["wall", "CPU"]
    if lead := ratio(e.rows.get("ElGamal", {}).get("wall"), e.rows.get("AES-256-GCM", {}).get("wall")):
        e.verdict, e.finding = (
            verdict_on(lead, above=1),
            f"AES is faster than ElGamal: {lead.median:,.0f}x [{lead.low:,.0f}–{lead.high:,.0f}] here",
        )
    return e


def tripling_paper(results: Results) -> Section:
    doubling = Experiment(
        "3DIK doubling on threads (Tables 8 and 9)", SPEED_UP, "Two threads here.", ratios=True
    )
    amdahl = Experiment(
        "The serial fraction and Amdahl's prediction (Tables 4 to 7)",
        "Speed-up on two threads (times)",
        ratios=True,
    )
    amdahl.note = "The measured fraction is the one that explains the speed-up; above 1, threads cost more than they save."
    amdahl.drawn_columns = ["fixed", "digits", "paper"]
    for system, claimed, serial in zip(SYSTEMS, (2.03, 1.84, 1.45), (0.34, 0.37, 0.41), strict=True):
        measured = {
            field: tasks(results, f"point/dik256/{field}/{system}/double") for field in ("fixed", "digits")
        }
        doubling.add(system, measured, {"paper": exact(claimed)})
        fractions: dict[str, Value | None] = {
            f"serial fraction, {field}": exact(2 / v.median - 1) for field, v in measured.items() if v
        }
        amdahl.add(
            system,
            measured,
            {"paper": exact(2 / (1 + serial)), "serial fraction, paper": exact(serial), **fractions},
        )
    doubling.judge("Threads speed up a 3DIK doubling", "fixed", "digits")
    amdahl.judge("Amdahl's prediction from the paper's serial fractions", "fixed", "digits")

    whole = Experiment(
        "3DIK multiplication on threads (Table 10)", SPEED_UP, "Two threads here.", ratios=True
    )
    for algorithm, claims in TRIPLING_GAINS.items():
        for system, claimed in zip(SYSTEMS, claims, strict=True):
            measured = {
                field: tasks(results, f"parallel/dik256/{field}/{system}/{algorithm}")
                for field in ("fixed", "digits")
            }
            whole.add(f"{algorithm}, {system}", measured, {"paper": exact(claimed)})
    whole.judge("Threads speed up a 3DIK multiplication", "fixed", "digits")
    for e in (doubling, whole):
        e.qualify("The paper had four threads or more, and this run has two")
    source = 'Alkhatib and Aldalbahy, "A Low-Cost and High-Performance Cryptosystem Using Tripling-Oriented Elliptic Curve" (2023). Java 1.8 on an Intel Core i7-4770.'
    return Section("Tripling-oriented curves", source, [doubling, whole, amdahl, ciphers(results)])


def levels(results: Results) -> Experiment:
    e = Experiment("Levels for 1 to 5 multipliers (Tables 1 and 2)", "Levels of products (fewer is better)")
    e.note = "Counted, not timed: homogeneous coordinates, with products by constants free."
    for form, operation, printed in (
        ("weierstrass", "double", (12, 6, 4, 4, 3)),
        ("montgomery", "double", (12, 6, 4, 3, 3)),
        ("weierstrass", "add", (16, 8, 6, 4, 4)),
        ("montgomery", "add", (16, 8, 6, 4, 4)),
    ):
        for k, claimed in enumerate(printed, 1):
            counted = results.counter(f"point/{form}/homogeneous/{operation}/k:{k}/counted", "levels")
            e.add(f"{form} {operation}, {k}", {"here": counted}, {"paper": exact(claimed)})
    if pairs := [(a.median, b.median) for a, b in (cells.values() for cells in e.rows.values()) if a and b]:
        e.finding = (
            f"The level counts can be reached: {sum(a < b for a, b in pairs)} of {len(pairs)} are beaten"
        )
        if any(ours > theirs for ours, theirs in pairs):
            e.verdict = FAILS
        elif e.absent:
            e.finding += f"; there is no verdict, since {e.absent} rows were not run"
        else:
            e.verdict = HOLDS
    return e


def right_to_left_paper(results: Results) -> Section:
    plain = Experiment(
        "Parallel against plain right-to-left (Table 4)", SPEED_UP, "Two threads here.", ratios=True
    )
    naf = Experiment(
        "Parallel right-to-left against NAF (Table 4)", SPEED_UP, "Two threads here.", ratios=True
    )
    area = Experiment(
        "AT and AT² (Table 3)", "Serial cost over parallel cost (above 1 favours parallel)", ratios=True
    )
    area.note = "Area is threads here and multipliers in the paper. Its own equation 7 gives 100/98 for AT², not the 144/98 printed."
    area.drawn_columns = ["AT", "AT²", "paper"]
    for curve in (
        "brainpoolP256r1",
        "brainpoolP512r1",
        "bench1024w",
        "bench2048w",
        "curve25519",
        "bench512m",
        "bench1024m",
        "bench2048m",
    ):
        base = f"parallel/{curve}/fixed/homogeneous"
        parallel = f"{base}/parallel-right-to-left/serial/u:2"
        gain = results.speed_up(parallel, f"{base}/right-to-left/serial/u:1")
        plain.add(curve, {"fixed": gain}, {"paper": exact(2.979 / 2.089)})
        naf.add(
            curve,
            {"fixed": results.speed_up(parallel, f"{base}/naf/serial/u:1")},
            {"paper": exact(2.506 / 2.089)},
        )
        if gain:
            squared = Value(gain.median**2, gain.low**2, gain.high**2).scaled(0.5)
            area.add(
                curve,
                {"AT": gain.scaled(0.5), "AT²": squared},
                {"paper": exact(144 / 98), "paper, AT": exact(24 / 28)},
            )
        else:
            area.absent += 1
    plain.variable_time = naf.variable_time = area.variable_time = True
    plain.judge("Adding beside doubling beats right-to-left", "fixed")
    naf.judge("Adding beside doubling beats NAF", "fixed")
    area.judge("The parallel design has the better AT²", "AT²")
    area.qualify("That is the printed figure; the paper's own equation gives 1.02x")
    source = 'Alkhatib, "High-speed and Secure Elliptic Curve Cryptosystem for Multimedia Applications". A Xilinx Virtex-5 FPGA.'
    return Section("Parallel right-to-left", source, [levels(results), plain, naf, area])


def lopez_dahab_paper(results: Results) -> Section:
    multipliers = Experiment(
        "GF(2^m) multipliers (Algorithms 1 and 2)", "Nanoseconds a product (log scale)", logarithmic=True
    )
    multipliers.note = "The paper chooses the comb methods for their speed, and gives no figure."
    for curve, field in results.matching(r"field/([^/]+)/(shift-add|comb-right|comb-left|clmul)/mul"):
        multipliers.add(curve, {field: ratio(exact(1e9), results.rate(f"field/{curve}/{field}/mul"))})
    gains = {
        curve: ratio(cells.get("shift-add"), cells.get("comb-left"))
        for curve, cells in multipliers.rows.items()
    }
    if gain := mean(gains.values()):
        curves = ", ".join(curve for curve in gains if gains[curve])
        multipliers.verdict = verdict_on(gain, above=1)
        multipliers.finding = f"The comb beats shift-and-add: {times(gain)} here, on {curves}"

    systems = Experiment(
        "The four coordinate systems (Table 2)", "Microseconds an operation", drawn_columns=["time"]
    )
    systems.note = "sect163r2 on the comb. Like the paper's, the product counts leave out squares."
    printed = {
        "affine": (2, 2, 2),
        "homogeneous": (13, 12, 7),
        "jacobian": (14, 10, 5),
        "lopez-dahab": (14, 8, 4),
    }
    systems.variable_time = True
    totals: Cells = {}
    for system, counts in printed.items():
        for operation, count in zip(("add", "mixed-add", "double"), counts, strict=True):
            name = f"point/sect163r2/comb-left/{system}/{operation}/serial/u:1"
            time = results.microseconds(name)
            systems.add(
                f"{system} {operation}",
                {"time": time},
                {key: results.counter(name, key) for key in "IMD"} | {"paper, M": exact(count)},
            )
        # For each bit of a scalar: a doubling and half a mixed addition.
        twice, added = (systems.rows.get(f"{system} {op}", {}).get("time") for op in ("double", "mixed-add"))
        totals[system] = twice + added.scaled(0.5) if twice and added else None
    if all(totals.values()):
        leaders = cheapest(totals)
        systems.verdict = FAILS if "lopez-dahab" not in leaders else HOLDS if len(leaders) == 1 else UNDECIDED
        systems.finding = f"López-Dahab is the cheapest system: here {winner_in_words(leaders, 'cheapest')}"

    threads = Experiment(
        "López-Dahab on threads (Table 3)", SPEED_UP, "sect163r2, two threads here.", ratios=True
    )
    for label, name, claimed in (
        ("double", "point/sect163r2/{}/lopez-dahab/double", 940 / 289),
        ("add", "point/sect163r2/{}/lopez-dahab/mixed-add", 1860 / 1029),
        ("multiply, left-to-right", "parallel/sect163r2/{}/lopez-dahab/left-to-right", 2930 / 1500),
    ):
        threads.add(
            label,
            {field: tasks(results, name.format(field)) for field in ("clmul", "comb-left", "shift-add")},
            {"paper": exact(claimed)},
        )
    threads.judge("Threads speed up López-Dahab", "clmul", "shift-add")
    threads.qualify("The paper's doubling had three threads, and this run has two")
    source = 'Abukari, Baagyere and Iddrisu, "Efficient Elliptic Curve Arithmetic for Lightweight Cryptographic Schemes for IoT Applications" (2022). Delphi on an Intel Core i3.'
    return Section("Multi-threaded López-Dahab", source, [multipliers, systems, threads])
