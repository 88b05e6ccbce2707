"""PSI against Python's sets, the command, and the layouts of docs/formats.md."""

import array
import datetime
import hashlib
import hmac
import io
import mmap
import tracemalloc
import unicodedata
import uuid
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from hypothesis import given
from hypothesis import strategies as st

from model import Model
from parcurve import Curve, PrivateKey, psi

NAME = "brainpoolP160r1"
A, B = PrivateKey(NAME, 3**70), PrivateKey(NAME, 5**50)


def intersect(ours, theirs, **how):
    return psi.match(
        A, ours, psi.remask(B, psi.mask(A, ours, **how)), psi.mask(B, theirs, **how), **how
    ).tolist()


@given(
    data=st.data(), columns=st.integers(1, 3), trim=st.booleans(), lower_case=st.booleans(), nfc=st.booleans()
)
def test_every_mode_agrees_with_sets(data, columns, trim, lower_case, nfc):
    fields = st.sampled_from(["", " ", "e", "E ", "\u00e9", "e\u0301", "E\u0301", None])
    ours, theirs = (
        data.draw(st.lists(st.tuples(*[fields] * columns), min_size=1, max_size=40)) for _ in "ab"
    )
    theirs += ours[::3]

    def cleaned(field):
        field = (field or "").strip() if trim or field == " " else field or ""
        field = field.lower() if lower_case else field
        return unicodedata.normalize("NFC", field) if nfc else field

    rows = [tuple(map(cleaned, row)) for row in ours]
    shared = {*rows} & {tuple(map(cleaned, row)) for row in theirs} - {("",) * columns}
    how = {"exact": True, "keep": "", "trim": trim, "lower_case": lower_case, "nfc": nfc}
    query = psi.mask(A, ours, **how)
    for hidden in (psi.mask(B, theirs, shuffle=True, **how), psi.index(B, theirs, **how)):
        assert psi.match(A, ours, psi.remask(B, query), hidden, keep="").tolist() == [
            i for i, row in enumerate(rows) if row in shared
        ]
        assert psi.count(A, psi.remask(B, query, shuffle=True), hidden) == len(shared)


def digest(data, size=16):
    return hashlib.sha256(data).digest()[:size]


def derived(scalar, purpose, size):
    return hmac.digest(
        hmac.digest(b"parcurve-PSI-key", scalar.to_bytes(20, "big"), "sha256"), purpose + b"\1", "sha256"
    )[:size]


def masked_points(scalar, digests):
    candidates = (
        int.from_bytes(derived(scalar, b"scalar" + n.to_bytes(4, "big"), 20), "big") for n in range(99)
    )
    model, factor = Model(NAME), next(k for k in candidates if 0 < k < Curve(NAME).order)
    points = Curve(NAME).hash_to_curve(digests, dst=b"parcurve-PSI-V01").tolist("uncompressed")
    return [model.encode(model.multiply(factor, model.decode(point))) for point in points]


def tag_of(key):
    return bytes(byte ^ 255 for byte in digest(key.public_key.point.tolist("uncompressed")[0], 8))


def test_a_masked_file_is_as_the_manual_lays_it_out():
    digests = [digest(name, 32) for name in (b"ann", b"bo", b"1990-01-02")]
    label = Cipher(algorithms.AES(derived(5**50, b"label", 32)), modes.ECB()).encryptor().update
    records = sorted(
        label(d[:16]) + point for d, point in zip(digests, masked_points(5**50, digests), strict=True)
    )
    file = psi.mask(B, ["Bo", "2.1.1990", "ann", "bo"], date_format="%d.%m.%Y")
    body = b"parcurveM\3" + file[10:18] + b"\x0f\1" + tag_of(B) + bytes(8) + b"\xff\0\x09%d.%m.%Y\0"
    body += b"".join(records) + label(b"\0" + records[-1][1:16])
    assert file == body + digest(body)


def test_an_index_is_as_the_manual_lays_it_out():
    rows = [(b"%d" % i, b"x") for i in range(300)]
    digests = [digest(b"".join(len(field).to_bytes(8, "big") + field for field in row), 32) for row in rows]
    prints = sorted(map(digest, masked_points(5**50, digests)))
    blocks = [
        b"".join(f[5:] for f in prints if int.from_bytes(f[:5], "big") * 2 >> 40 == n) for n in range(2)
    ]

    index = psi.index(B, rows + rows[:9], trim=True)
    head = b"parcurveI\2" + index[10:18] + b"\x0f\2" + tag_of(B) + bytes(11)
    head += (300).to_bytes(8, "big") + digest(b"".join(blocks))
    directory = b""
    for number, block in enumerate(blocks):
        first = (number * len(blocks[0]) // 11).to_bytes(8, "big")
        checksum = digest(digest(head) + number.to_bytes(8, "big") + first + block)
        directory += first + (len(block) // 11).to_bytes(2, "big") + checksum
    assert index == head + digest(head) + directory + b"".join(blocks)


def test_columns_as_pandas_holds_them():
    frame = pd.read_csv(io.StringIO("n,name\n1001,a\n,b\n1003,\n,\n")).set_axis([9, 7, 5, 3])
    assert frame.n.dtype == float
    for column in (
        frame.n,
        frame.n.astype("Int64"),
        frame.n.to_numpy(),
        frame.n.astype("category"),
        frame[["n"]],
    ):
        assert intersect(column, ["1003", 1001, ""]) == [0, 2]
    for column in (frame.name, frame.name.astype("string")):
        assert intersect(column, [b"b", None]) == [1]
    assert intersect(frame, [("", "b"), (1003, None), (None, None)], keep="") == [1, 2]
    assert intersect(frame[:0], frame, keep="") == []
    # Each column keeps its own type, so no digit is lost to a neighbour's floats.
    assert intersect(pd.DataFrame({"a": [2**60 + 1], "b": [1.0]}), np.array([[str(2**60 + 1), "1"]])) == [0]


def test_identifiers_that_cannot_be_trusted_are_refused():
    for error, words, identifiers in [
        (ValueError, "index 1: .* float", [1, 2.5]),
        (ValueError, "index 0: .* float", [2.0**60]),
        (TypeError, "float32", pd.Series([1], dtype="float32")),
        (ValueError, "index 0: .* time of day", pd.to_datetime(["2020-01-01 09:00"])),
        (TypeError, "index 0: .* bool", [True]),
        (TypeError, "trailing zeros", np.array([b"a\0"])),
        (TypeError, "not str", "ann"),
        (ValueError, "index 1: .* 1 fields", [("a", "b"), "c"]),
        (ValueError, "index 0: .* surrogate", ["\udc80"]),
        (ValueError, "index 1: .* not UTF-8", [("a", "b"), ("c", b"\xe9")]),
    ]:
        with pytest.raises(error, match=words):
            psi.mask(A, identifiers, nfc=True)


def test_arrays_of_bytes():
    assert intersect(np.array([[1, 0], [2, 0]], np.uint8), [b"\2\0"], exact=True) == [1]
    assert intersect(np.array([[1], [2]], np.uint8), [2]) == [1]


def test_any_arrow_column_or_table_is_read_as_its_text():
    names = ["Ann", None, "Zoë, who has a long name", "", "bo"]
    numbers = [1001, None, -3, 0, 2**40]
    days = [
        datetime.date(1990, 1, 2),
        None,
        datetime.date(1, 1, 1),
        datetime.date(1969, 12, 31),
        datetime.date(2030, 3, 4),
    ]
    for values, types in [
        (
            names,
            [
                pa.string(),
                pa.large_string(),
                pa.string_view(),
                pa.binary(),
                pa.large_binary(),
                pa.binary_view(),
            ],
        ),
        (numbers, [pa.int64(), pa.float64(), pa.decimal128(20, 0), pa.decimal256(40, 2)]),
        ([1, None, 127, 0, 5], [pa.int8(), pa.uint8(), pa.int16(), pa.uint16(), pa.int32(), pa.uint32()]),
        ([2**64 - 1, None, 1, 2, 3], [pa.uint64()]),
        (["ab", None, "cd", "ef", "gh"], [pa.binary(2)]),
        (days, [pa.date32(), pa.date64()]),
        ([None] * 5, [pa.null()]),
    ]:
        expected = psi.mask(A, ["" if value is None else str(value) for value in values], keep_order=True)
        plain = pa.array(values, types[0])
        columns = [pa.array(values * 2, kind)[5:] for kind in types] + [values, list(plain), pl.Series(plain)]
        columns += [
            pa.chunked_array([plain[:2], plain[2:2], plain[2:]]),
            pa.table({"x": plain}),
            pa.StructArray.from_arrays([pa.concat_arrays([plain] * 2)], ["x"])[5:],
        ]
        if plain.type != pa.null():
            columns += [
                plain.dictionary_encode(),
                pc.run_end_encode(pa.concat_arrays([plain] * 2))[5:],
                duckdb.from_arrow(pa.table({"x": plain})),
            ]
        for column in columns:
            assert psi.mask(A, column, keep_order=True) == expected
    midnight = datetime.datetime(1990, 1, 2)
    for table in (
        pl.DataFrame({"name": pl.Series(["ANN"], dtype=pl.Categorical), "born": [midnight]}),
        duckdb.sql("select 'ann' as name, date '1990-01-02' as born"),
        pd.DataFrame({"name": pd.Series(["Ann"], dtype="string[pyarrow]"), "born": [midnight]}),
        [("ann", np.datetime64("1990-01-02"))],
    ):
        assert intersect(table, [("Ann", "1990-01-02")]) == [0]


def test_a_value_is_read_and_not_how_it_is_stored():
    name = uuid.UUID("6f9619ff-8b86-d011-b42d-00c04fc964ff")
    for text, column in [
        (str(name), pa.array([name.bytes], pa.uuid())),
        (str(name), pl.Series([name], dtype=pl.Object)),
        ("100", pa.array([100], pa.decimal128(18, 3))),
        ("100", [Decimal("100.000")]),
        ("0.50", pa.array([Decimal("0.50")])),
    ]:
        assert psi.mask(A, column, exact=True) == psi.mask(A, [text], exact=True)


def test_arrow_columns_that_cannot_be_trusted_are_refused():
    for error, words, column in [
        (TypeError, "float32", pa.array([123456789], pa.int64()).cast(pa.float32(), safe=False)),
        (TypeError, "float32", pl.DataFrame({"x": pl.Series([1.0], dtype=pl.Float32)})),
        (TypeError, "float32", pa.array([1.0], pa.float32()).dictionary_encode()),
        (TypeError, "FloatScalar", list(pa.array([1.0], pa.float32()))),
        (TypeError, "type 'b'", pa.array([True])),
        (TypeError, "arrow.bool8", pa.array([1], pa.bool8())),
        (TypeError, "lost digits", pd.Index([1.0], dtype="float32[pyarrow]")),
        (TypeError, "lost digits", pd.MultiIndex.from_arrays([["a"], pd.array([1.0], dtype="Float32")])),
        (TypeError, "lost digits", array.array("f", [1])),
        (ValueError, "index 2: .* float", pa.chunked_array([[1.0], [2.0, 2.5]])),
        (ValueError, "index 0: .* time of day", pa.array([1], pa.timestamp("s"))),
        (ValueError, "index 0: .* named as a date", pa.table({"dob": [32875]})),
    ]:
        with pytest.raises(error, match=words):
            psi.mask(A, column)


def test_an_arrow_column_takes_no_python_object_for_a_row():
    column = pa.array(["ann@x.org"] * 200_000)
    tracemalloc.start()
    psi.mask(A, column)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_mix_ups():
    mine = psi.remask(B, psi.mask(A, ["x"]))
    for words, identifiers, theirs in [
        ("exact=True", ["x"], psi.index(B, ["x"], exact=True)),
        ("2 columns", ["x"], psi.mask(B, [("x", "y")])),
        ("same columns", [("x", "y")], psi.mask(B, ["x"])),
        ("other identifiers", ["y"], psi.mask(B, ["x"])),
        ("damaged", ["x"], psi.index(B, ["x"])[:-1]),
    ]:
        with pytest.raises(ValueError, match=words):
            psi.match(A, identifiers, mine, theirs)
    with pytest.warns(UserWarning, match="not shuffled"):
        assert psi.count(A, mine, psi.mask(B, ["x"], keep_order=True)) == 1


def test_either_side_can_be_the_command(command):
    table = b"id,name\n1,Ann\n2,Di\n3,Bo\n"
    frame = pd.read_csv(io.BytesIO(table))
    Path("b.key").write_bytes(B.to_pem())
    options = "--key b.key --column name --column id"
    assert command(f"psi mask {options} --lower-case", table) == psi.mask(
        B, frame[["name", "id"]], lower_case=True
    )

    ours = [("BO", 3), ("Cy", 4)]
    query = psi.mask(A, ours, lower_case=True)
    command(f"psi index {options} --lower-case -o index", table)
    with open("index", "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as index:
        assert psi.match(A, ours, command("psi remask --key b.key", query), index).tolist() == [0]
        assert psi.inspect(index) == psi.MessageInfo(2, "index", NAME, 3, 2, True, True, True, True)

    Path("mine").write_bytes(psi.remask(A, psi.mask(B, frame[["name", "id"]], lower_case=True)))
    Path("theirs").write_bytes(query)
    assert command(f"psi match {options} --mine mine --theirs theirs", table) == b"id,name\n3,Bo\n"


def test_lists_change_from_run_to_run():
    a, b = PrivateKey.generate_batch("P-256", 2)
    first = psi.mask(a, ["ann", "bo", "cy"])
    now = ["bo", "cy", "di"]
    update = psi.mask(a, now, since=first)
    mine = [psi.remask(b, first), psi.remask(b, update)]
    theirs = [psi.remask(a, psi.mask(b, ["ann", "cy"])), psi.mask(b, ["di"])]
    assert psi.match(a, now, mine, theirs).tolist() == [1, 2]
    index = psi.index(b, ["cy"], remove_from=psi.index(b, ["bo"], add_to=psi.index(b, ["ann", "cy"])))
    assert psi.match(a, now, tuple(mine), index).tolist() == [0]
    assert psi.count(a, mine, [index, *theirs]) == 3
    info = psi.inspect(mine[1])
    assert (info.rows, info.removed) == (1, 1)
    assert (info.masked_by, info.remasked_by) == (psi.inspect(first).masked_by, psi.inspect(index).masked_by)
    with pytest.raises(ValueError, match="does not follow the files"):
        psi.match(a, now, mine[1], index)
    with pytest.raises(ValueError, match="cannot go with"):
        psi.index(b, now, add_to=index, remove_from=index)
