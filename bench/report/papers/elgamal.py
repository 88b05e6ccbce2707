"""Alkhatib and Aldalbahy's cryptosystem: ElGamal with NAF in homogeneous coordinates."""

from report.experiment import Experiment, times, verdict_on
from report.papers.threads import SPEED_UP, Team
from report.results import Results, exact

AS_IN_THE_PAPER = "protocol/dik256/elgamal/gmp/homogeneous/naf"
AES = "protocol/symmetric/aes-256-gcm/openssl"


def on_threads(results: Results, claimed: float) -> Experiment:
    e = Experiment("ElGamal on threads (Table 10 and Figure 6)", SPEED_UP, ratios=True)
    e.note = (
        "Figure 6 prints no numbers, so the paper's figure is Table 10's for NAF in homogeneous coordinates."
    )
    team = Team.on_tasks(results, 4, AS_IN_THE_PAPER)
    e.add("encrypt", {"gmp": team.speed_up(AS_IN_THE_PAPER)}, {"paper": exact(claimed)})
    e.judge("Threads speed up ElGamal", "gmp")
    team.describe(e)
    return e


def beside_ciphers(results: Results) -> Experiment:
    e = Experiment(
        "ElGamal beside AES and 3DES (Figures 6 to 8)",
        "Milliseconds a megabyte (log scale)",
        logarithmic=True,
    )
    e.note = (
        "The rows with naf are the paper's method on gmp, on a message of 256 bytes. The tuned ElGamal uses every "
        "core, and like 3DES takes 256 KiB; AES and HPKE take 16 MiB. Memory is how far the resident size rises "
        "in one call. ElGamal's embedding is variable-time in every row."
    )
    e.drawn_columns = ["wall", "CPU"]
    team = Team.on_tasks(results, 4, AS_IN_THE_PAPER)
    for label, name in (
        ("AES-256-GCM", AES),
        ("3DES", "protocol/symmetric/des-ede3-cbc/openssl"),
        ("ElGamal, naf, serial", f"{AS_IN_THE_PAPER}/serial/u:1"),
        (f"ElGamal, naf, {team.used} threads", team.tasks(AS_IN_THE_PAPER)),
        ("ElGamal, tuned", "protocol/dik256/elgamal/parcurve"),
        ("HPKE", "protocol/dik256/hpke/parcurve"),
    ):
        if time := results.microseconds(name):
            cores = results.counter(name, "cores")
            cpu = time.scaled(1000 * cores.median) if cores else None
            memory = results.counter(name, "peak_kib")
            e.add(label, {"wall": time.scaled(1000), "CPU": cpu, "busy cores": cores, "memory, KiB": memory})
    if lead := results.speed_up(AES, team.tasks(AS_IN_THE_PAPER)):
        e.verdict = verdict_on(lead, above=1)
        e.finding = f"AES stays faster than ElGamal on threads: {times(lead)} here"
        team.describe(e)
    return e
