"""PSI against Python's sets, the command, and the layouts of docs/formats.md."""

import hashlib
import io
import mmap
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model import Model
from parcurve import Curve, PrivateKey, psi

NAME = "brainpoolP160r1"
A, B = PrivateKey(NAME, 3**70), PrivateKey(NAME, 5**50)
pytestmark = pytest.mark.filterwarnings("ignore:some identifiers")


def intersect(ours, theirs, **how):
    return psi.match(A, ours, psi.remask(B, psi.mask(A, ours, **how)), psi.mask(B, theirs, **how)).tolist()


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
        field = (field or "").strip() if trim else field or ""
        field = field.lower() if lower_case else field
        return unicodedata.normalize("NFC", field) if nfc else field

    rows = [tuple(map(cleaned, row)) for row in ours]
    shared = {*rows} & {tuple(map(cleaned, row)) for row in theirs} - {("",) * columns}
    how = {"trim": trim, "lower_case": lower_case, "nfc": nfc}
    query = psi.mask(A, ours, **how)
    for hidden in (psi.mask(B, theirs, shuffle=True, **how), psi.index(B, theirs, **how)):
        assert psi.match(A, ours, psi.remask(B, query), hidden).tolist() == [
            i for i, row in enumerate(rows) if row in shared
        ]
        assert psi.count(A, psi.remask(B, query, shuffle=True), hidden) == len(shared)


def test_nfc_is_pythons():
    texts = [chr(c) for c in range(0xC0, 0x1D1C1) if unicodedata.normalize("NFD", chr(c)) != chr(c)][::7]
    expected = psi.mask(A, [unicodedata.normalize("NFC", text) for text in texts])
    for form in (texts, [unicodedata.normalize("NFD", text) for text in texts]):
        assert psi.mask(A, form, nfc=True)[36:-16] == expected[35:-16]


def test_an_index_is_as_the_manual_lays_it_out():
    def digest(data, size=16):
        return hashlib.sha256(data).digest()[:size]

    model, rows = Model(NAME), [(b"%d" % i, b"x") for i in range(300)]
    digests = [digest(b"".join(len(field).to_bytes(8, "big") + field for field in row), 32) for row in rows]
    points = Curve(NAME).hash_to_curve(digests, dst=b"parcurve-PSI-V01").tolist("uncompressed")
    prints = sorted(digest(model.encode(model.multiply(5**50, model.decode(point)))) for point in points)
    blocks = [
        b"".join(f[5:] for f in prints if int.from_bytes(f[:5], "big") * 2 >> 40 == n) for n in range(2)
    ]

    index = psi.index(B, rows + rows[:9], trim=True)
    head = (
        b"parcurveI\1"
        + index[10:18]
        + b"\2\2"
        + digest(B.public_key.point.tolist("uncompressed")[0], 8)
        + bytes(8)
    )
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
        assert intersect(column, ["1003", 1001, "nan", ""]) == [0, 2]
    for column in (frame.name, frame.name.astype("string")):
        assert intersect(column, [b"b", None, "<NA>"]) == [1]
    assert intersect(frame, [("", "b"), (1003, None), (None, None)]) == [1, 2]
    assert intersect(frame[:0], frame) == []
    # Each column keeps its own type, so no digit is lost to a neighbour's floats.
    assert intersect(pd.DataFrame({"a": [2**60 + 1], "b": [1.0]}), np.array([[str(2**60 + 1), "1"]])) == [0]


def test_identifiers_that_cannot_be_trusted_are_refused():
    for error, words, identifiers in [
        (ValueError, "index 1: .* float", [1, 2.5]),
        (ValueError, "index 0: .* float", [2.0**60]),
        (TypeError, "float32", pd.Series([1], dtype="float32")),
        (TypeError, "index 0: .* Timestamp", pd.to_datetime(["2020-01-01"])),
        (TypeError, "trailing zeros", np.array([b"a\0"])),
        (TypeError, "not str", "ann"),
        (ValueError, "index 1: .* 1 fields", [("a", "b"), "c"]),
        (ValueError, "index 0: .* surrogate", ["\udc80"]),
        (ValueError, "index 1: .* not UTF-8", [("a", "b"), ("c", b"\xe9")]),
    ]:
        with pytest.raises(error, match=words):
            psi.mask(A, identifiers, nfc=True)


def test_arrays_of_bytes():
    assert intersect(np.array([[1, 0], [2, 0]], np.uint8), [b"\2\0"]) == [1]
    assert intersect(np.array([[1], [2]], np.uint8), [2]) == [1]


def test_words_for_a_missing_value(command):
    rows, null = [("a", None), (" NULL", "b"), ("a", "b")], ["NULL", ""]
    with pytest.warns(UserWarning) as caught:
        assert intersect(rows, rows) == [0, 1, 2]
    assert "null=['NULL']" in str(caught[0].message) and "null=''" in str(caught[1].message)
    assert psi.match(
        A, rows, psi.remask(B, psi.mask(A, rows, null=null)), psi.index(B, rows), null=null
    ).tolist() == [2]
    Path("a.key").write_bytes(A.to_pem())
    masked = command("psi mask --key a.key --column x --column y --null NULL", b"x,y\na,\n NULL,b\na,b\n")
    assert masked == psi.mask(A, rows, null="NULL")


def test_mix_ups():
    mine = psi.remask(B, psi.mask(A, ["x"]))
    for words, identifiers, theirs in [
        ("NFC", ["x"], psi.index(B, ["x"], nfc=True)),
        ("2 columns", ["x"], psi.mask(B, [("x", "y")])),
        ("same columns", [("x", "y")], psi.mask(B, ["x"])),
        ("other identifiers", ["y"], psi.mask(B, ["x"])),
        ("damaged", ["x"], psi.index(B, ["x"])[:-1]),
    ]:
        with pytest.raises(ValueError, match=words):
            psi.match(A, identifiers, mine, theirs)
    with pytest.warns(UserWarning, match="not shuffled"):
        assert psi.count(A, mine, psi.mask(B, ["x"])) == 1


def test_either_side_can_be_the_command(command):
    table = b"id,name\n1,Ann\n2,\n3,Bo\n"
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
        assert psi.inspect(index) == psi.MessageInfo(1, "index", NAME, 3, 2, False, True, False, True)

    Path("mine").write_bytes(psi.remask(A, psi.mask(B, frame[["name", "id"]], lower_case=True)))
    Path("theirs").write_bytes(query)
    assert command(f"psi match {options} --mine mine --theirs theirs", table) == b"id,name\n3,Bo\n"
