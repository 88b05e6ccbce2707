"""Times the jobs of docs/cookbook.md, as that page has them, beside the same jobs on other Python libraries.

It needs: pip install . cryptography coincurve rbcl openmined.psi
"""

import argparse
import contextlib
import copy
import hashlib
import hmac
import importlib
import io
import math
import os
import random
import re
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from parcurve import Curve, PrivateKey

coincurve: Any = importlib.import_module("coincurve")
rbcl: Any = importlib.import_module("rbcl")
ec: Any = importlib.import_module("cryptography.hazmat.primitives.asymmetric.ec")
serialization: Any = importlib.import_module("cryptography.hazmat.primitives.serialization")

Make = Callable[[str], Curve]


@dataclass
class Job:
    name: str
    items: int
    peer: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    # Given an answer of each.
    agree: Callable[[Any, Any], bool] = lambda ours, theirs: bool(ours == theirs)


def read_page() -> Any:
    """What the page's examples define."""
    text = (Path(__file__).resolve().parents[1] / "docs/cookbook.md").read_text()
    names: dict[str, Any] = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec("".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), names)
    return SimpleNamespace(**names)


PAGE = read_page()


def or_none(step: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return step(*arguments)
    except (ValueError, RuntimeError):
        return None


def random_points(curve: Curve, count: int) -> list[bytes]:
    return curve.multiply_generator(curve.random_scalars(count)).tolist()


def key_exchange(make: Make, count: int) -> Iterator[Job]:
    curve, group = make("P-256"), ec.SECP256R1()
    clients = PrivateKey.generate_batch(curve, count)
    shares = [client.public_key.to_bytes() for client in clients]
    shares[1] = shares[1][:-1] + bytes([shares[1][-1] ^ 1])
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint

    def answer(share: bytes) -> tuple[bytes, bytes]:
        key = ec.generate_private_key(group)
        secret = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(group, share))
        return key.public_key().public_bytes(*form), secret

    def is_right(answers: list[Any]) -> bool:
        return answers[1] is None and all(
            clients[i].derive(answers[i][0]) == answers[i][1] for i in (0, 2, -1)
        )

    yield Job(
        "Key exchange",
        count,
        "cryptography",
        lambda: PAGE.exchange(curve, shares),
        lambda: [or_none(answer, share) if share[0] == 4 else None for share in shares],
        lambda ours, theirs: is_right(ours) and is_right(theirs),
    )


def bip32(make: Make, count: int) -> Iterator[Job]:
    curve = make("secp256k1")
    parent, chain_code = random_points(curve, 1)[0], os.urandom(32)
    key = coincurve.PublicKey(parent)

    def ours() -> list[tuple[bytes, bytes]]:
        keys, codes = PAGE.children(curve, parent, chain_code, range(count))
        return list(zip(keys.tolist(), map(bytes, codes), strict=True))

    def theirs() -> list[tuple[bytes, bytes]]:
        rows = (hmac.digest(chain_code, parent + n.to_bytes(4, "big"), "sha512") for n in range(count))
        # Adding a new key is quicker there than the tweak that was made for this job.
        return [
            (
                coincurve.PublicKey.combine_keys(
                    [key, coincurve.PublicKey.from_valid_secret(row[:32])]
                ).format(),
                row[32:],
            )
            for row in rows
        ]

    yield Job("BIP-32 public keys", count, "coincurve", ours, theirs)


def silent_payments(make: Make, count: int) -> Iterator[Job]:
    curve = make("secp256k1")
    scan_key, spend_key = bytes(curve.random_scalars(1)), random_points(curve, 1)[0]
    inputs, owners = random_points(curve, 2 * count), [i // 2 for i in range(2 * count)]
    outpoints = np.frombuffer(os.urandom(36 * count), np.uint8).reshape(count, 36)
    spend = coincurve.PublicKey(spend_key)
    tags = [hashlib.sha256(tag).digest() * 2 for tag in (b"BIP0352/Inputs", b"BIP0352/SharedSecret")]

    def first_output(i: int) -> bytes:
        sender = coincurve.PublicKey.combine_keys(
            [coincurve.PublicKey(key.rjust(33, b"\2")) for key in inputs[2 * i : 2 * i + 2]]
        )
        factor = hashlib.sha256(tags[0] + outpoints[i].tobytes() + sender.format()).digest()
        k = int.from_bytes(factor, "big") * int.from_bytes(scan_key, "big") % order
        t = hashlib.sha256(tags[1] + sender.multiply(k.to_bytes(32, "big")).format() + bytes(4)).digest()
        return bytes(
            coincurve.PublicKey.combine_keys([spend, coincurve.PublicKey.from_valid_secret(t)]).format()[1:]
        )

    # One of the payments has a Taproot input.
    inputs[6] = inputs[6][1:]
    order = curve.order
    outputs = [[os.urandom(32), first_output(i) if i % 50 == 3 else os.urandom(32)] for i in range(count)]
    # These two transactions have no sender: one has a bad key, and the other's keys cancel.
    inputs[0], inputs[2] = b"\xff" * 33, bytes(curve.negate(inputs[3]))
    yield Job(
        "A silent-payments scan, two inputs each",
        count,
        "coincurve",
        lambda: PAGE.scan(curve, scan_key, spend_key, inputs, owners, outpoints, outputs),
        lambda: [i for i in range(count) if or_none(first_output, i) in outputs[i]],
        lambda ours, theirs: bool(ours == theirs == list(range(3, count, 50))),
    )


def oprf(make: Make, count: int) -> Iterator[Job]:
    key = PrivateKey.generate(make("ristretto255"))
    requests, secret = [bytes(32), b"\xff" * 32, *random_points(key.curve, count - 2)], key.to_bytes()
    yield Job(
        "An OPRF server",
        count,
        "libsodium, by rbcl",
        lambda: PAGE.evaluate(key, requests),
        lambda: [or_none(rbcl.crypto_scalarmult_ristretto255, secret, request) for request in requests],
    )


def commitments(make: Make, count: int) -> Iterator[Job]:
    curve, draw = make("secp256k1"), random.Random(count)
    h = curve.hash_to_curve(b"H", dst=b"a benchmark")
    values, groups, bound = (
        [draw.randrange(1, 100) for _ in range(count)],
        [i % 8 for i in range(count)],
        100 * count,
    )
    sealed, blinds = PAGE.commit(curve, h, values)
    sums = blinds.sum(groups).tolist()
    point, combine = coincurve.PublicKey, coincurve.PublicKey.combine_keys
    their_h, minus_h = point(bytes(h)), point(bytes(-h))

    def times_g(k: int) -> Any:
        return point.from_valid_secret(k.to_bytes(32, "big"))

    def commit(value: int, blind: bytes) -> bytes:
        return bytes(combine([times_g(value), their_h.multiply(blind)]).format())

    def tally() -> list[int]:
        """Baby steps and giant steps, with a table that serves all the groups."""
        size, g = math.isqrt(8 * bound), times_g(1)
        table, step, back = {}, g, times_g(curve.order - size)
        for j in range(1, size + 1):
            table[step.format()] = j
            step = combine([step, g])
        totals = []
        for group, blind in enumerate(sums):
            rest, taken = combine([*map(point, sealed[group::8]), minus_h.multiply(blind)]), 0
            while (found := table.get(rest.format())) is None:
                rest, taken = combine([rest, back]), taken + size
            totals.append(taken + found)
        return totals

    yield Job(
        "Commitments",
        count,
        "coincurve",
        lambda: PAGE.commit(curve, h, values),
        lambda: [commit(value, os.urandom(32)) for value in values],
        lambda ours, theirs: bool(
            ours[0][-1] == commit(values[-1], bytes(ours[1][-1])) and len(theirs) == count
        ),
    )
    yield Job(
        "Their tally, in 8 groups",
        count,
        "coincurve",
        lambda: PAGE.tally(curve, h, sealed, groups, curve.scalars(sums), bound),
        tally,
        lambda ours, theirs: bool(ours == theirs == [sum(values[group::8]) for group in range(8)]),
    )


def weekly_match(make: Make, count: int) -> Iterator[Job]:
    openmined: Any = importlib.import_module("private_set_intersection.python")

    def emails(first: int) -> list[str]:
        return [f"user{i}@example.org" for i in range(first, first + count)]

    def query(ours: list[str], theirs: list[str]) -> list[int]:
        server, client = openmined.server.CreateWithNewKey(True), openmined.client.CreateWithNewKey(True)
        setup = server.CreateSetupMessage(1e-9, len(ours), theirs, openmined.DataStructure.GCS)
        return sorted(client.GetIntersection(setup, server.ProcessRequest(client.CreateRequest(ours))))

    def week(name: str, shift: int) -> Job:
        a_emails, b_emails = emails(shift), emails(count // 2 + shift)
        a, b = copy.deepcopy(companies)

        def kept(company: Any) -> Any:
            return SimpleNamespace(
                **{k: v[:] if isinstance(v, list) else v for k, v in vars(company).items()}
            )

        return Job(
            name,
            count,
            "openmined.psi, both ways",
            lambda: PAGE.weekly_match(kept(a), a_emails, kept(b), b_emails),
            lambda: [query(a_emails, b_emails), query(b_emails, a_emails)],
        )

    companies = PAGE.Company(make("P-256")), PAGE.Company(make("P-256"))
    yield week("The first weekly match", 0)
    PAGE.weekly_match(companies[0], emails(0), companies[1], emails(count // 2))
    yield week("The next, with 2% new and 2% gone", count // 50)


JOBS = key_exchange, bip32, silent_payments, oprf, commitments, weekly_match


def microseconds(job: Job, repetitions: int) -> list[float]:
    """Ours and theirs for each item, at the median. They take turns, and must agree."""
    times: list[list[float]] = [[], []]
    for _ in range(repetitions):
        answers = []
        for run, own in zip((job.ours, job.theirs), times, strict=True):
            start = time.perf_counter()
            answers.append(run())
            own.append((time.perf_counter() - start) / job.items * 1e6)
        if not job.agree(*answers):
            raise SystemExit(f"{job.name}: the answers differ")
    return list(map(statistics.median, times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=8192)
    parser.add_argument("--repetitions", type=int, default=5)
    parser.add_argument("--backend", default="automatic")
    options = parser.parse_args()
    # The hashes then have one thread too.
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    print("Microseconds for each item, on one core")
    for jobs in JOBS:
        for job in jobs(lambda name: Curve(name, threads=1, backend=options.backend), options.items):
            ours, theirs = microseconds(job, options.repetitions)
            print(f"{job.name:42}{ours:8.2f}  {job.peer:26}{theirs:8.2f}{theirs / ours:8.2f}x", flush=True)


if __name__ == "__main__":
    main()
