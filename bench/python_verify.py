"""Times verification from packed NumPy arrays on one thread, in turn with the same jobs of parcurve-bench in C++."""

import argparse
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parcurve import Curve, PrivateKey, bip340, ecdsa, ed25519

COUNT = 4096
SECONDS = 0.2
Rows = NDArray[np.uint8]


def packed(items: list[bytes]) -> Rows:
    return np.frombuffer(b"".join(items), np.uint8).reshape(len(items), -1)


def jobs() -> dict[str, Callable[[], Any]]:
    """By their names in the family verify/. Each gives whether every item was right."""
    listed = [os.urandom(32) for _ in range(COUNT)]
    messages = packed(listed)
    k1, p256, edwards = (Curve(name, threads=1) for name in ("secp256k1", "P-256", "ed25519"))

    def signed(
        curve: Curve, public: Callable[[PrivateKey], bytes], sign: Callable[[PrivateKey, bytes], bytes]
    ) -> tuple[Rows, Rows, Rows]:
        keys = PrivateKey.generate_batch(curve, COUNT)
        return packed(list(map(public, keys))), messages, packed(list(map(sign, keys, listed)))

    def whole(key: PrivateKey) -> bytes:
        return key.public_key.to_bytes()

    def raw(key: PrivateKey, digest: bytes) -> bytes:
        return key.sign(digest, prehashed=True, signature_format="raw")

    bitcoin = signed(k1, lambda key: bytes(key.public_key.point), raw)
    tokens = signed(p256, whole, raw)
    senders, _, numbered = signed(k1, whole, lambda key, digest: ecdsa.sign_recoverable(key, digest)[0])
    events = signed(k1, bip340.public_key, lambda key, message: bip340.sign(key, message)[0])
    entries = signed(edwards, whole, PrivateKey.sign)
    return {
        "secp256k1": lambda: ecdsa.verify(k1, *bitcoin, low_s=True).all(),
        "p256": lambda: ecdsa.verify(p256, *tokens).all(),
        "recover": lambda: (ecdsa.recover(k1, messages, numbered).encode("uncompressed") == senders).all(),
        "bip340": lambda: bip340.verify(*events, threads=1).all(),
        "ed25519": lambda: ed25519.verify(*entries, threads=1).all(),
    }


def python_microseconds(job: Callable[[], Any]) -> float:
    start, calls = time.perf_counter(), 0
    while (taken := time.perf_counter() - start) < SECONDS:
        if not job():
            raise SystemExit("a verdict was wrong")
        calls += 1
    return taken / calls / COUNT * 1e6


def cpp_microseconds(program: str, name: str) -> float:
    options = [f"filter=^verify/{name}/parcurve/", f"min_time={SECONDS}", "format=json"]
    done = subprocess.run([program, *(f"--benchmark_{o}" for o in options)], capture_output=True, check=True)
    return float(1e6 / json.loads(done.stdout)["benchmarks"][0]["items_per_second"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bench", default="parcurve-bench", help="the program to compare with")
    parser.add_argument("--repetitions", type=int, default=15)
    options = parser.parse_args()
    print(f"{'Median microseconds':20}{'Python':>8}{'C++':>8}{'ratio':>8}")
    for name, job in jobs().items():
        job()
        pairs = [
            (python_microseconds(job), cpp_microseconds(options.bench, name))
            for _ in range(options.repetitions)
        ]
        python, cpp = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name:20}{python:8.2f}{cpp:8.2f}{python / cpp:8.2f}", flush=True)


if __name__ == "__main__":
    main()
