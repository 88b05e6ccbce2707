"""Several columns, NFC, counting, the index and inspection."""

import hashlib
import json
from pathlib import Path

from support import ROOT, SAMPLES, CommandTest, run

PAIR = "--key a.key --mine a.remasked --theirs b.hidden"


class PsiModes(CommandTest):
    def setUp(self):
        super().setUp()
        for party in "ab":
            self.parcurve(f"keygen --allow-weak --curve brainpoolP160r1 -o {party}.key")
        Path("a.csv").write_text("first,last\nab,c\na,bc\nZoe\u0308,\na,bc\n")
        Path("b.csv").write_text("surname;name\nbc;a\n;Zo\u00eb\nx;y\n")

    def exchange(self, ours, theirs, remask=""):
        self.parcurve(f"psi mask --key a.key {ours} -i a.csv -o a.masked")
        self.parcurve(f"psi remask --key b.key {remask} -i a.masked -o a.remasked")
        self.parcurve(f"psi {theirs} --key b.key -i b.csv -o b.hidden")

    def test_several_columns(self):
        ours = "--column first --column last --keep ''"
        for step in ("mask", "index"):
            self.exchange(f"{ours} --nfc", f"{step} --column name --column surname --keep ''")
            shared = self.parcurve(f"psi match {PAIR} {ours} -i a.csv")
            self.assertEqual(shared.decode(), "first,last\na,bc\nZoe\u0308,\na,bc\n")
            self.refuses("2 columns, and these have 1", f"psi match {PAIR} --column first -i a.csv")
            self.refuses("other identifiers", f"psi match {PAIR} --column last --column first -i a.csv")
        self.assertIn(
            "1 by --null",
            self.warnings("psi mask --key a.key --column first --column last --null '' -i a.csv -o out"),
        )

    def test_sides_that_differ(self):
        for theirs, words in [
            ("--column name --exact --nfc", "mask mine again with --exact --nfc, or theirs with the default"),
            ("--column name --phone", "mask mine again with --phone"),
            ("--column name --column surname --keep ''", "2 columns"),
        ]:
            self.exchange("--column first", f"index {theirs}")
            self.refuses(words, f"psi match {PAIR} --column first -i a.csv")
            self.refuses(words, f"psi count {PAIR}")

    def test_a_field_that_cannot_be_normalised_has_its_line(self):
        self.refuses(
            "line 2: the identifier is not UTF-8", "psi mask --key a.key --nfc -o out", stdin=b"a\n\xe9\n"
        )

    def test_count(self):
        for theirs, warns in [
            ("mask --shuffle", False),
            ("index", False),
            ("mask", False),
            ("mask --keep-order", True),
        ]:
            self.exchange("--column first", f"{theirs} --column name", "--shuffle")
            done = run("psi", "count", *PAIR.split())
            self.assertEqual((done.returncode, done.stdout), (0, b"2\n"))
            self.assertEqual(b"not shuffled" in done.stderr, warns)
            self.refuses("shuffled", f"psi match {PAIR} --column first -i a.csv")

    def test_an_index_may_come_through_a_pipe(self):
        self.exchange("--column first", "index --column name")
        index = Path("b.hidden").read_bytes()
        count = "psi count --key a.key --mine a.remasked --theirs -"
        self.assertEqual(self.parcurve(count, stdin=index), b"2\n")
        for damaged in (index[:-1], index + b"\n"):
            self.refuses("damaged", count, stdin=damaged)
            Path("b.hidden").write_bytes(damaged)
            self.refuses("damaged", f"psi count {PAIR}")
            self.refuses("b.hidden: the file is", "psi inspect b.hidden")

    def inspect(self, arguments):
        return dict(
            line.split(": ") for line in self.parcurve(f"psi inspect {arguments}").decode().splitlines()
        )

    def tag_of(self, sample):
        point = self.parcurve(f"pubkey --hex --key {SAMPLES}/{sample}.key").decode()
        return hashlib.sha256(bytes.fromhex(point)).hexdigest()[:16]

    def test_inspect(self):
        self.assertEqual(
            self.inspect(SAMPLES / "psi-a-remasked-v1.psi"),
            {"version": "1", "stage": "remasked", "curve": "secp256r1", "rows": "4", "columns": "1"}
            | {"trim": "yes", "lower-case": "yes", "nfc": "no", "shuffled": "no"}
            | {"masked-by": self.tag_of("p256"), "remasked-by": self.tag_of("p256-b")},
        )
        self.refuses("a.csv: this is not", "psi inspect a.csv")
        self.refuses("an encrypted file", f"psi inspect {SAMPLES}/hpke-v1.bin")

    def test_inspect_on_curves_that_are_not_built_in(self):
        self.parcurve("keygen --allow-weak --curve secp160r1 -o c.key")
        self.parcurve("psi mask --key c.key --lines -i a.csv -o masked")
        self.assertEqual(self.inspect("masked")["curve"], "secp160r1")

        # P-256 with another generator has no name.
        curve = json.loads((ROOT / "curves/secp256r1.json").read_text())
        point = self.parcurve("mul --curve P-256 --format uncompressed", stdin="2 G").decode()
        curve["generator"] = {"x": {"raw": f"0x{point[2:66]}"}, "y": {"raw": f"0x{point[66:130]}"}}
        file = Path("own.json")
        file.write_text(json.dumps({**curve, "name": "own", "oid": "", "aliases": []}))
        self.parcurve(f"keygen --curve {file} -o d.key")
        self.parcurve("psi mask --key d.key --lines -i a.csv -o masked")
        self.assertIn("--curve", self.warnings("psi inspect masked"))
        self.assertEqual(self.inspect(f"masked --curve {file}")["rows"], "4")

    def test_the_committed_samples(self):
        a = f"--key {SAMPLES}/p256.key --column email --column id -i {SAMPLES}/psi-a.csv"
        b = f"--key {SAMPLES}/p256-b.key"
        masked, remasked, shuffled, index = (
            SAMPLES / f"psi-{name}.psi"
            for name in ("a-masked-v2", "a-remasked-v2", "a-shuffled-v2", "b-index-v1")
        )
        shared = self.parcurve(f"psi match {a} --mine {remasked} --theirs {index}")
        self.assertEqual(shared, b"id,email\n1,Ann@Example.org\n")
        self.assertEqual(
            self.parcurve(f"psi count --key {SAMPLES}/p256.key --mine {shuffled} --theirs {index}"), b"1\n"
        )
        self.assertEqual(self.parcurve(f"psi remask {b} --raw-key -i {masked}"), remasked.read_bytes())

    def test_the_newest_samples(self):
        a = f"--key {SAMPLES}/p256.key --column email -i {SAMPLES}/psi-a.csv"
        masked, remasked, index = (
            SAMPLES / f"psi-{name}.psi" for name in ("a-masked-v3", "a-remasked-v3", "b-index-v2")
        )
        shared = self.parcurve(f"psi match {a} --mine {remasked} --theirs {index}")
        self.assertEqual(shared.decode(), "id,email\n1,Ann@Example.org\n4,ÉVA@example.org\n")
        self.assertEqual(self.parcurve(f"psi mask {a}"), masked.read_bytes())
        self.assertEqual(
            self.parcurve(f"psi remask --key {SAMPLES}/p256-b.key -i {masked}"), remasked.read_bytes()
        )
