"""What a value becomes, or why it stops. Each case runs in Python and through the command, which must agree."""

import base64
import csv
import hashlib
import io
import random
import re
import subprocess
import unicodedata
from pathlib import Path

import pyarrow as pa
import pytest

from parcurve import PrivateKey, psi

KEY = PrivateKey("brainpoolP160r1", 3**70)
BLANK = hashlib.sha256()
DMY = {"date_format": ["%d/%m/%Y"]}
PHONE = {"phone": True}


def points(message):
    """The records of a masked file, which stand for its identifiers' normal forms."""
    return message[39 + int.from_bytes(message[37:39], "big") : -32]


def as_written(fields):
    """The records of exactly these bytes."""
    return points(psi.mask(KEY, [fields], exact=True, keep=["", *fields]))


def through_the_command(fields, options):
    table = io.StringIO()
    names = [f"c{i}" for i in range(len(fields))]
    csv.writer(table).writerows([[*names, "n"], [*fields, 1]])
    Path("key").write_bytes(KEY.to_pem())
    arguments = [word for name in names for word in ("--column", name)]
    for name, given in options.items():
        option = "--" + name.replace("_", "-")
        arguments += [option] if given is True else [word for value in given for word in (option, value)]
    command = ["parcurve", "psi", "mask", "--key", "key", *arguments]
    return subprocess.run(command, input=table.getvalue().encode(), capture_output=True, timeout=120)


def fields_in(value):
    return value if isinstance(value, tuple) else (value,)


@pytest.mark.usefixtures("command")
@pytest.mark.parametrize(
    "value, options, form",
    [
        *(
            (text, {}, "ann@x.org")
            for text in ("Ann@X.org", " ann@x.org", "ann@x.org\u00a0", "\u200bann@x.org\u200d\t")
        ),
        ("e\u0301", {}, "\u00e9"),
        ("ΟΔΟΣ", {}, "οδοσ"),
        ("οδος", {"exact": True, "lower_case": True}, "οδοσ"),
        ("Straße", {"exact": True, "lower_case": True}, "strasse"),
        ("Mary \u00a0Ann", {}, "mary ann"),
        ("O\u2019Neil \u2013 Mc\u00adDonald", {}, "o'neil - mcdonald"),
        ("\uff11\uff12\uff13", {}, "123"),
        ("\uac00\u11a7", {"exact": True, "nfc": True}, "\uac00\u11a7"),
        ("\u1100\u1161\u11a7\u1100\u1161\u11a8", {}, "\uac00\u11a7\uac01"),
        ("1001.0", {}, "1001"),
        ("-7.00", {}, "-7"),
        (" Ann  1001.0", {"exact": True}, " Ann  1001.0"),
        (" Ann  Lee ", {"exact": True, "trim": True}, "Ann Lee"),
        ("001A0000006Vm9r", {"exact": True}, "001A0000006Vm9r"),
        ("001A0000006Vm9r", {"lower_case": True}, "001a0000006vm9r"),
        *(
            (text, {}, text.lower())
            for text in ("User123", "JPMorgan", "DeShawn", "AB-1234", "12e45", "192.168.0.1", "12 Main St")
        ),
        ("0x52908400098527886E0F7030069857D2e4169ee7", {}, "0x52908400098527886e0f7030069857d2e4169ee7"),
        *(
            (text, {}, None)
            for text in ("\\N", "#N/A", "#REF!", "\u00a0", BLANK.hexdigest(), BLANK.hexdigest().upper())
        ),
        (base64.b64encode(BLANK.digest()).decode(), {}, None),
        (hashlib.md5().hexdigest(), {"exact": True}, None),
        ("null", {"null": ["NULL"]}, None),
        ("-1.0", {"null": ["-1"]}, None),
        ("-", {"null": ["-"]}, None),
        ("Nan", {"null": ["nan"], "keep": ["Nan"]}, "nan"),
        ("nan", {"null": ["nan"], "keep": ["Nan"]}, None),
        ("\\N", {"keep": ["\\N"]}, "\\n"),
        (("ann", "\\N"), {}, None),
        (("NULL", ""), {"null": [""]}, None),
        (("ann", "\\N"), {"keep": [""]}, ("ann", "")),
        ("02/01/1990", DMY, "1990-01-02"),
        ("1990-01-02", DMY, "1990-01-02"),
        ("2 JAN 1990", {"date_format": ["%d/%m/%Y", "%d %b %Y"]}, "1990-01-02"),
        ("02/01/90", {"date_format": ["%d/%m/%y"]}, "1990-01-02"),
        (("100112", "19900102"), {"date_format": ["%Y%m%d"]}, ("100112", "1990-01-02")),
        *(
            (text, PHONE, "+442079460000")
            for text in ("+44 20 7946 0000", "0044-20-7946-0000", "+44 (0)20 7946.0000")
        ),
        ("+44 (020) 7946 0000", PHONE, "+442079460000"),
        ("+39 06 6988 4857", PHONE, "+390669884857"),
        ("10010512", {"date_format": ["%Y%m%d"]}, "10010512"),
        *(
            (text, {}, None)
            for text in ("#NV", "#SPILL!", "#ЗНАЧ!", "#N/A N/A", hashlib.sha384().hexdigest())
        ),
        *((text, {}, text.casefold()) for text in ("#1001", "SÃO JOÃO", "ÅSA ÄIJÄ", "Îles")),
        ("NaN", {"null": ["nan"]}, None),
        ("NAN", {"keep": ["Nan"]}, "nan"),
        (("12345", "1990-01-02", "+1 202 555 0100"), PHONE, ("12345", "1990-01-02", "+12025550100")),
    ],
)
def test_the_normal_form(value, options, form):
    message = psi.mask(KEY, [fields_in(value)], **options)
    assert points(message) == (b"" if form is None else as_written(fields_in(form)))
    done = through_the_command(fields_in(value), options)
    assert done.stdout == message and (form is None or b"warning" not in done.stderr)


@pytest.mark.usefixtures("command")
@pytest.mark.parametrize(
    "value, options, remedy",
    [
        *(
            (text, {}, "lower_case")
            for text in ("001A0000006Vm9r", "dGVzdA==", "YWJjZGVm", "cus_NffrFeUfNV2Hib")
        ),
        *(
            (text, {}, "keep")
            for text in ("NULL", "N/A", "NA", "nan", " None", hashlib.sha256(b"nan").hexdigest())
        ),
        ("NULL", {"exact": True}, "null"),
        (("ann", ""), {}, "null"),
        ("Nat", {"null": ["NaT"]}, "keep"),
        ("NaT", {"keep": ["Nat"]}, "null"),
        *((text, {}, "null") for text in ("-----", "########", "(2 rows)", "Grand Total", "(blank)")),
        *((text, {}, "exact") for text in ("Ã‰mile", "MichaÅ‚", "Oâ€™Brien", "Ð˜Ð²Ð°Ð½", "O\x92Brien")),
        *(
            (text, PHONE, "phone")
            for text in ("0011 44 20 7946 0000", "Tel. 020 7946 0000", '="+442079460000"')
        ),
        *(
            (text, {}, "exact")
            for text in (
                "4.47911E+11",
                "4,47911E+11",
                "1e+05",
                "9007199254740993.0",
                "a\x1a",
                "Zo\ufffd",
                "ZoÃ«",
            )
        ),
        *(
            (text, {}, "date_format")
            for text in (
                "02/01/1990",
                "2 Jan 1990",
                "January 2nd, 1990",
                "1990-1-2",
                "1990-01-02 00:00:00",
                "2. März 1990",
            )
        ),
        ("31/02/1990", DMY, "date_format"),
        ("02/01/90", DMY, "date_format"),
        ("02/01/68", {"date_format": ["%d/%m/%y"]}, "date_format"),
        ("02/01/1990", {"date_format": ["%d/%m/%Y", "%m/%d/%Y"]}, "date_format"),
        *(
            (text, {}, "phone")
            for text in (
                "+44 20 7946 0000",
                "0044-20-7946-0000",
                "(202) 555-0100",
                "1,001",
                "1.000",
                '="1001"',
            )
        ),
        *((text, PHONE, "phone") for text in ("020 7946 0000", "442079460000")),
        ("+44 20 7946 0000 x12", PHONE, "null"),
    ],
)
def test_what_is_ambiguous_stops(value, options, remedy):
    with pytest.raises(ValueError, match=f"^index 0: .*{remedy}="):
        psi.mask(KEY, [fields_in(value)], **options)
    done = through_the_command(fields_in(value), options)
    assert (done.returncode, done.stdout) == (2, b"")
    assert re.search(f"line 2: .*--{remedy.replace('_', '-')}", done.stderr.decode())


def test_a_columns_name_says_where_its_options_apply():
    def form(table, **options):
        return points(psi.mask(KEY, pa.table(table), **options))

    digits = {"date_format": "%Y%m%d"}
    assert form({"id": ["19900103"], "dob": ["19900102"]}, **digits) == as_written(("19900103", "1990-01-02"))
    assert form({"id": ["10012345"], "Mobile": ["0044 20 7946 0000"]}, **PHONE) == as_written(
        ("10012345", "+442079460000")
    )
    with pytest.raises(ValueError, match="^index 1: .*some of this column's numbers"):
        form({"id": ["19900102", "19909999"]}, **digits)
    with pytest.raises(ValueError, match="^index 0: .*date_format=.*field 2"):
        form({"name": ["Ann"], "dob": ["2 gennaio 1990"]})


def test_a_date_format_must_give_a_whole_date():
    for wrong in ("%d/%m", "%Y", "dd/mm/yyyy", "%s"):
        with pytest.raises(ValueError, match="a day, a month and a year"):
            psi.mask(KEY, [], date_format=wrong)


def test_folding_and_nfc_are_pythons():
    def changes(text):
        return text.casefold() != text or unicodedata.normalize("NFD", text) != text

    # The rest have rules of parcurve's own: spaces, apostrophes and full-width letters.
    letters = [
        c
        for c in map(chr, range(0xC0, 0xFE00))
        if changes(c) and not c.isspace() and not "\uac20" < c < "\ud7b0"
    ]
    chance = random.Random(1)
    marks = "\u0301\u0323\u0345\u030c\u1161\u11a7\u11a8"
    texts = [c + "".join(chance.choices(marks, k=chance.randrange(3))) for c in letters]
    forms = [unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold()) for text in texts]
    assert points(psi.mask(KEY, texts, keep_order=True)) == points(
        psi.mask(KEY, forms, exact=True, keep_order=True)
    )
