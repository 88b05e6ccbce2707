"""Points and Scalars behave as Python's own values do."""

import os
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest

from parcurve import Curve, Scalars

CURVE = Curve("P-256")
POINTS = CURVE.multiply_generator([1, 2, 3])


def test_taking_items_costs_no_more_than_those_items():
    def resident():
        with open("/proc/self/statm") as sizes:
            return int(sizes.read().split()[1]) * os.sysconf("SC_PAGESIZE")

    many = CURVE.generator[np.zeros(1_500_000, int)]
    assert many.ok is many.ok and many.statuses is many.statuses
    with pytest.raises(ValueError, match="read-only"):
        many.ok[0] = False
    before = resident()
    tracemalloc.start()
    kept = [many[0], many[[5, -1]], many[7:9], many[::500_000], next(iter(many))]
    assert b"".join(map(bytes, kept)) == bytes(POINTS[0]) * 9
    assert tracemalloc.get_traced_memory()[1] < 100_000 and resident() - before < 10 << 20
    tracemalloc.stop()
    del many
    assert before - resident() > 64 << 20
