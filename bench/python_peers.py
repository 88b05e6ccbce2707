"""Times the Python package on one thread, beside the parcurve command and other Python libraries.

It needs: pip install . cryptography coincurve openmined.psi
"""

import argparse
import importlib
import os
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from parcurve import Curve, PrivateKey, psi

ec: Any = importlib.import_module("cryptography.hazmat.primitives.asymmetric.ec")
coincurve: Any = importlib.import_module("coincurve")
openmined: Any = importlib.import_module("private_set_intersection.python")

COMMAND = Path(sysconfig.get_path("scripts"), "parcurve")
Runs = dict[str, Callable[[], Any]]


def compare(title: str, items: int, runs: Runs, expected: Callable[[Any], bool], repetitions: int) -> None:
    """The runs take turns, and each gives what is expected. Ratios are the first one's speed-up."""
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(repetitions):
        for name, run in runs.items():
            start = time.perf_counter()
            answer = run()
            best[name] = min(best[name], time.perf_counter() - start)
            if not expected(answer):
                raise SystemExit(f"{name} gave a wrong answer")
    print(title)
    for name, seconds in best.items():
        print(
            f"  {name:28}{seconds / items * 1e6:12.1f} us{seconds / next(iter(best.values())):8.2f}x",
            flush=True,
        )


def command(arguments: str, stdin: bytes = b"") -> bytes:
    line = [str(COMMAND), *arguments.split(), "--threads", "1"]
    return subprocess.run(line, input=stdin, capture_output=True, check=True).stdout


def multiply(name: str, count: int, repetitions: int) -> None:
    curve = Curve(name, threads=1)
    scalars = curve.random_scalars(count).tolist()
    points = curve.multiply_generator(curve.random_scalars(count)).tolist("uncompressed")
    pairs = list(zip(scalars, points, strict=True))
    Path("requests").write_text("".join(f"{k.hex()} {p.hex()}\n" for k, p in pairs))
    runs: Runs = {
        "parcurve": lambda: curve.multiply(scalars, points).tolist("x"),
        "parcurve mul": lambda: command(f"mul --curve {name} --format x -i requests"),
    }
    if name == "secp256k1":
        runs["coincurve"] = lambda: [coincurve.PublicKey(p).multiply(k).format()[1:] for k, p in pairs]
    else:
        # Making a key costs a multiplication of the generator, which is left out of its time.
        group = ec.SECP256R1()
        keys = [ec.derive_private_key(int.from_bytes(k, "big"), group) for k in scalars]
        read = ec.EllipticCurvePublicKey.from_encoded_point
        runs["cryptography"] = lambda: [
            k.exchange(ec.ECDH(), read(group, p)) for k, p in zip(keys, points, strict=True)
        ]
    products = runs["parcurve"]()
    text = "".join(f"{x.hex()}\n" for x in products).encode()
    compare(
        f"k P on {name}, for each of {count}", count, runs, lambda got: got in (products, text), repetitions
    )


def emails(first: int, count: int) -> list[str]:
    return [f"user{i}@example.org" for i in range(first, first + count)]


def openmined_server(rows: list[str], queries: int) -> tuple[Any, Any]:
    server = openmined.server.CreateWithNewKey(True)
    return server, server.CreateSetupMessage(1e-9, queries, rows, openmined.DataStructure.GCS)


def openmined_query(server: Any, setup: Any, rows: list[str]) -> list[int]:
    client = openmined.client.CreateWithNewKey(True)
    return sorted(client.GetIntersection(setup, server.ProcessRequest(client.CreateRequest(rows))))


def query(key: PrivateKey, hidden: bytes, rows: list[str]) -> Any:
    own = PrivateKey.generate(key.curve)
    return psi.match(own, rows, psi.remask(key, psi.mask(own, rows)), hidden).tolist()


def intersect(count: int, repetitions: int) -> None:
    ours, theirs = emails(0, count), emails(count // 2, count)
    key = PrivateKey.generate(Curve("P-256", threads=1))
    runs: Runs = {
        "parcurve": lambda: query(key, psi.mask(key, theirs, shuffle=True), ours),
        "openmined.psi": lambda: openmined_query(*openmined_server(theirs, count), ours),
    }
    shared = list(range(count // 2, count))
    compare(f"PSI on P-256, for each of {count} rows a side", count, runs, shared.__eq__, repetitions)


def small_query(count: int, repetitions: int) -> None:
    ours, theirs = emails(count - 25, 50), emails(0, count)
    key, own = PrivateKey.generate_batch(Curve("P-256", threads=1), 2)
    index = psi.index(key, theirs)
    server, setup = openmined_server(theirs, len(ours))
    runs: Runs = {
        "parcurve": lambda: query(key, index, ours),
        "openmined.psi": lambda: openmined_query(server, setup, ours),
    }
    compare(f"A whole query of 50 rows against {count}", 1, runs, list(range(25)).__eq__, repetitions)

    for name, content in {
        "index": index,
        "key": own.to_pem(),
        "mine": psi.remask(key, psi.mask(own, ours)),
    }.items():
        Path(name).write_bytes(content)
    match = {
        "parcurve psi match": lambda: command(
            "psi match --key key --mine mine --theirs index", "\n".join(ours).encode()
        )
    }
    title = (
        f"Its last step by the command, start included; the index has {len(index) / count:.2f} bytes a row"
    )
    compare(title, 1, dict(match), lambda got: got.decode().split() == ours[:25], repetitions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repetitions", type=int, default=9)
    parser.add_argument("--requests", type=int, default=16384, help="of each multiplication")
    parser.add_argument("--rows", type=int, default=4096, help="on each side of an intersection")
    parser.add_argument("--index-rows", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in ("P-256", "secp256k1"):
            multiply(name, options.requests, options.repetitions)
        intersect(options.rows, options.repetitions)
        small_query(options.index_rows, options.repetitions)


if __name__ == "__main__":
    main()
