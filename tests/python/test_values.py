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


def test_a_point_equals_its_bytes():
    encodings = POINTS.tolist()
    assert POINTS[1] == encodings[1] == POINTS[1] != encodings[0]
    assert POINTS == encodings and POINTS == b"".join(encodings) and POINTS != encodings[:2]
    assert (
        encodings[2] in POINTS and POINTS.tolist("uncompressed")[2] in POINTS and POINTS[2] in set(encodings)
    )
    assert {POINTS[0]: "found"}[encodings[0]] == "found"
    for other in (b"", b"\2" + bytes(32), "text", 2, None, Curve("secp256k1").generator):
        assert other not in POINTS and POINTS[0] != other


def test_a_scalar_equals_its_int():
    five = CURVE.scalars(5)
    assert five == 5 == five and five == bytes(five) and five in {5} and 5 in CURVE.scalars([4, 5])
    assert CURVE.scalars([4, 5]) == [4, 5] and five != 6 and five != 5 + CURVE.order and five != -5
    failed = CURVE.scalars(CURVE.order, statuses=True)
    assert failed != 0 and failed != CURVE.order and 0 not in failed


def test_one_item_against_a_column_gives_a_mask():
    for items in (POINTS.tolist(), list(POINTS)):
        table = pd.DataFrame({"p": items}, index=[7, 8, 9])
        assert table[table.p == POINTS[1]].index.tolist() == [8]
        assert table[table.p != POINTS[1]].index.tolist() == [7, 9]
    assert (np.array([4, 5]) == CURVE.scalars(5)).tolist() == [False, True]
    for batch in (CURVE.scalars(5), CURVE.multiply_generator(0)):
        assert np.asarray(batch)[0] in batch


@pytest.mark.parametrize("left", [np.array, np.ma.array, pd.Series, pl.Series, lambda x: pd.Series(x * 32)])
def test_another_librarys_product_is_right_or_an_error(left):
    scalar = CURVE.scalars(2**62)
    try:
        product = left([4]) * scalar
    except (TypeError, ValueError):
        return
    assert isinstance(product, Scalars) and int(product[0]) == 2**64
