"""Threads, signals, forks and the interpreter's end."""

import multiprocessing
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from parcurve import Curve

CURVE = Curve("P-256", threads=2)


def python(code):
    return subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def test_threads_share_curves_and_batches():
    curve = Curve("brainpoolP224r1")
    points = curve.multiply_generator(range(500))
    with ThreadPoolExecutor(4) as pool:
        products = list(pool.map(lambda k: curve.multiply(k, points), range(8)))
    assert products == [curve.multiply_generator([k * i for i in range(500)]) for k in range(8)]


def test_the_gil_is_released():
    curve = Curve("P-521", threads=1)
    scalars, generator = curve.random_scalars(100), curve.generator
    interval = sys.getswitchinterval()
    # This thread then runs only if the other gives the GIL up by itself.
    sys.setswitchinterval(100)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert any(not pool.submit(curve.multiply, scalars, generator).done() for _ in range(5))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    "call",
    [
        "curve.multiply(scalars, curve.generator)",
        "curve.sum_of_products(scalars, curve.generator)",
        "key.sign_batch(messages)",
        "key.public_key.encrypt(bytes(10**8), 'elgamal')",
        "psi.index(key, messages)",
        "curve.small_log(-curve.generator, 2**48)",
        "hmac(messages, bytes(10**7))",
    ],
)
def test_ctrl_c_stops_a_call_that_would_take_minutes(call):
    with python(
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from parcurve import *\n"
        "curve = Curve('P-521', backend='portable'); key = PrivateKey.generate(curve)\n"
        "scalars, messages = curve.random_scalars(500_000), [b'm'] * 500_000\n"
        f"try: print(flush=True); {call}\n"
        "except KeyboardInterrupt: print(len(curve.double(curve.generator)))"
    ) as child:
        child.stdout.readline()
        time.sleep(0.7)
        child.send_signal(signal.SIGINT)
        try:
            assert child.communicate(timeout=15) == ("1\n", "")
        finally:
            child.kill()


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_multiprocessing_after_threads_have_run(method):
    points = CURVE.multiply_generator(range(600))
    with multiprocessing.get_context(method).Pool(2) as pool:
        doubled = pool.starmap_async(CURVE.multiply, [(2, points)] * 2).get(timeout=60)
    assert doubled == [CURVE.double(points)] * 2


def test_a_fork_while_another_thread_builds_tables():
    with python(
        "import os, signal, threading, time\n"
        "from parcurve import *\n"
        "curve = Curve('P-521', threads=1); scalars = curve.random_scalars(64)\n"
        "for i in range(10):\n"
        "    point = curve.prepare(curve.generator)\n"
        "    thread = threading.Thread(target=curve.multiply, args=(scalars, point)); thread.start(); time.sleep(0.002)\n"
        "    if os.fork() == 0: signal.alarm(20); curve.multiply(scalars, point); os._exit(0)\n"
        "    assert os.wait()[1] == 0"
    ) as child:
        assert child.wait(timeout=120) == 0, child.stderr.read()


def test_the_interpreter_ends_while_a_daemon_thread_works():
    with python(
        "import threading, time\n"
        "from parcurve import *\n"
        "key = PrivateKey.generate('P-256')\n"
        "threading.Thread(target=psi.mask, args=(key, [b'a'] * 10**6), daemon=True).start(); time.sleep(1)"
    ) as child:
        assert (child.communicate(timeout=60), child.returncode) == (("", ""), 0)
