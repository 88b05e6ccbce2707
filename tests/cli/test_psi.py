from pathlib import Path

from support import SAMPLES, CommandTest


class Psi(CommandTest):
    def step(self, command):
        return self.succeeds("psi", *command.split())

    def setUp(self):
        super().setUp()
        for party in "ab":
            self.succeeds("keygen", "--curve", "P-256", "-o", f"{party}.key")

    def test_from_csv_to_csv(self):
        rows = ['1;"zoë@x.org";"a; b"', "2;no@x.org;", "3;;", "", "4;zoë@x.org;again"]
        Path("a.csv").write_bytes("\r\n".join(["\ufeffn;Email;note", *rows]).encode())
        Path("b.txt").write_text("other@x.org\nzoë@x.org\n")
        self.step("mask --key a.key --column email -i a.csv -o a.masked")
        self.step("remask --key b.key -i a.masked -o a.remasked")
        self.step("mask --key b.key --shuffle -i b.txt -o b.masked")
        shared = self.step("match --key a.key --column email -i a.csv --mine a.remasked --theirs b.masked")
        self.assertEqual(shared.decode().splitlines(), ["\ufeffn;Email;note", rows[0], rows[4]])
        self.fails("n, Email, note", *"psi mask --key a.key --column phone -i a.csv".split())

    def test_the_committed_samples_match(self):
        files = ("--mine", SAMPLES / "remasked-v1.psi", "--theirs", SAMPLES / "masked-v1.psi")
        self.assertEqual(
            self.succeeds("psi", "match", "--key", SAMPLES / "dik256.key", *files, stdin="a\nb\nc"), b"b\n"
        )

    def test_match_writes_no_row_from_another_input(self):
        # The second is more than is held in memory.
        for width in (1, 60_000):
            rows = "id,note\n" + "".join(f"{i},{'x' * width}\n" for i in range(400))
            for party in "ab":
                self.parcurve(f"psi mask --key {party}.key --column id -o {party}.masked", stdin=rows)
            self.step("remask --key b.key -i a.masked -o a.remasked")
            match = "psi match --key a.key --column id --mine a.remasked --theirs b.masked"
            self.assertEqual(self.parcurve(match, stdin=rows).decode(), rows)
            for words, other in (
                ("line 402: ", rows + "400,\n"),
                ("other identifiers", rows[: rows.rindex("399,")]),
            ):
                self.assertEqual(self.refuses(words, match, stdin=other).stdout, b"")

    def test_memory(self):
        Path("ids").write_text("".join(f"{i}\n" for i in range(100_000)))
        peaks = [
            self.peak_mebibytes(*f"psi mask --key a.key --threads 2 -i ids -o masked {option}".split())
            for option in ("--keep-order", "")
        ]
        self.assertLess(peaks[0], 64)
        self.assertLess(peaks[1] - peaks[0], 2 + 100_000 * 34 / 2**20)
        self.assertLess(
            self.peak_mebibytes(*"psi remask --key b.key --threads 2 -i masked -o /dev/null".split()), 64
        )

    def test_hash_to_curve(self):
        tag = "QUUX-V01-CS02-with-P256_XMD:SHA-256_SSWU_RO_"
        points = self.succeeds(
            "hash-to-curve", "--curve", "P-256", "--dst", tag, "--format", "x", stdin="\r\nabc"
        )
        self.assertEqual([x[:16] for x in points.decode().split()], ["2c15230b26dbc6fc", "0bb8b87485551aa4"])
        marked = self.parcurve(f"hash-to-curve --curve P-256 --dst {tag} --format x", stdin="\ufeffabc\n" * 2)
        self.assertEqual([x.startswith(b"0bb8b87485551aa4") for x in marked.split()], [True, False])
