"""Tables as spreadsheets, databases and Python save them."""

import csv
import io
import random
from pathlib import Path

from support import CommandTest, run

PEOPLE = [
    ["name", "email", "note"],
    ["Zoë", "zoë@x.org", 'a 27" screen'],
    ["Bo", "bo@x.org", "two\nlines; €"],
]


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


class PsiInput(CommandTest):
    def setUp(self):
        super().setUp()
        for party in "ab":
            self.parcurve(f"keygen --allow-weak --curve brainpoolP160r1 -o {party}.key")

    def intersect(self, table, options, theirs):
        """The matching rows, what `mask` said, and what `match` said."""
        Path("a.csv").write_bytes(table)
        masking = self.warnings(f"psi mask --key a.key {options} -i a.csv -o a.masked")
        self.parcurve("psi remask --key b.key -i a.masked -o a.remasked")
        self.parcurve("psi mask --key b.key -o b.masked", stdin=theirs)
        matching = self.warnings(
            f"psi match --key a.key {options} -i a.csv --mine a.remasked --theirs b.masked -o shared"
        )
        return Path("shared").read_bytes(), masking, matching

    def test_a_doubtful_header_stops_until_an_option_settles_it(self):
        for table, words, option in [
            ("email;Contact (phone, email, fax)\na@x;phone, post\n", "--separator says", "--separator ';'"),
            ('Export "Q3", email, phone\nemail,name\na@x,n\n', "line 1 and line 2", "--header-line 2"),
            ("Report,Signups\nEmail,Contains:x\nDate,Email\n1,a@x\n", "line 2 and line 3", "--header-line 3"),
            ("email\nb@x\nemail\na@x\n", "line 1 and line 3", "--header-line 1"),
        ]:
            self.assertEqual(
                self.refuses(words, "psi mask --key a.key --column email", stdin=table).stdout, b""
            )
            shared, masking, matching = self.intersect(table.encode(), f"--column email {option}", "a@x")
            self.assertTrue(shared.endswith(table.splitlines(keepends=True)[-1].encode()))
            self.assertIn("1 matched", matching)
            self.assertNotIn("warning", masking + matching)

    def test_every_way_of_saving_gives_the_rows_back_as_they_were(self):
        for mark, encoding, name, dialect in [
            ("", "utf-8", "", {}),
            ("\ufeff", "utf-8", "", {"delimiter": ";"}),
            ("\ufeff", "utf-8", "utf-8", {"quoting": csv.QUOTE_ALL}),
            ("", "cp1252", "windows-1252", {"delimiter": "|"}),
            ("\ufeff", "utf-16-le", "utf-16", {"delimiter": "\t"}),
            ("\ufeff", "utf-16-be", "utf-16", {}),
            ("\ufeff", "utf-32-le", "utf-32", {}),
            ("", "gb18030", "GB18030", {}),
        ]:
            with self.subTest(encoding=encoding, dialect=dialect):
                table = (mark + "Our customers\r\n\r\n" + saved(PEOPLE, **dialect)).encode(encoding)
                options = "--column Email" + (f" --encoding {name}" if name else "")
                shared, masking, matching = self.intersect(table, options, "zoë@x.org\nbo@x.org\n")
                self.assertEqual(
                    shared, (mark + saved(PEOPLE, lineterminator="\n", **dialect)).encode(encoding)
                )
                self.assertIn("line 3 is taken as the header", masking)
                self.assertIn("2 rows read, 0 left out, 2 matched", matching)

    def test_other_columns_are_read_as_python_reads_them(self):
        """A masked file stands for its identifiers, so two are equal only if those are."""
        chance = random.Random(1)
        for separator in ",;\t|":
            text = f"before{separator}id{separator}after\n"
            for number in range(2000):
                while True:
                    before, after = (
                        "".join(chance.choices('a""" ,;\t|\n\\\'', k=chance.randrange(7))) for _ in "12"
                    )
                    row = f"{before}{separator}id{number}{separator}{after}\n"
                    read = list(csv.reader(io.StringIO(row + "end\n"), delimiter=separator))
                    if (
                        [len(fields) for fields in read] == [3, 1]
                        and read[0][1] == f"id{number}"
                        and read[1] == ["end"]
                    ):
                        break
                text += row
            expected = "".join(
                row["id"] + "\n" for row in csv.DictReader(io.StringIO(text), delimiter=separator)
            )
            self.assertEqual(
                self.parcurve("psi mask --key a.key --column id --multiline --keep-order", stdin=text),
                self.parcurve("psi mask --key a.key --keep-order", stdin=expected),
            )

    def test_one_column_from_pandas(self):
        table = b"\temail\n0\tu1@example.org\n"
        self.assertEqual(self.intersect(table, "--column email", "u1@example.org")[0], table)

    def test_another_encoding_must_be_named(self):
        table = b"name\nZo\xeb\n"
        self.assertRegex(
            self.refuses("line 2", "psi mask --key a.key --column name", stdin=table).stderr, b"--encoding"
        )
        self.assertEqual(self.intersect(table, "--column name --encoding cp1252", "Zoë")[0], table)
        self.refuses(
            "utf-32", "psi mask --key a.key --encoding utf-16 -o out", stdin="a@x\n".encode("utf-32")
        )

    def test_rows_that_are_left_out_are_counted(self):
        table = b"n,id\n1,NULL\n2,a\n3,\n\n4,N/A\n5,b\n6,\\N\n"
        shared, masking, matching = self.intersect(table, "--column id --null NULL --null N/A", "a")
        self.assertEqual(shared, b"n,id\n2,a\n")
        self.assertEqual(
            masking, "parcurve: 6 rows read, 4 left out (1 empty, 1 missing, 2 by --null), 2 masked\n"
        )
        self.assertEqual(matching, masking.replace("2 masked", "1 matched"))
        self.refuses(
            "input options", "psi match --key a.key --column id -i a.csv --mine a.remasked --theirs b.masked"
        )

    def test_a_forgotten_column_stops(self):
        Path("one.csv").write_text("ann\nbo\n")
        self.refuses("--column", "psi mask --key b.key", stdin=saved(PEOPLE))
        self.refuses("--column", "psi index --key b.key -i one.csv")
        self.fails("--column", "-c", "parcurve psi mask --key b.key <one.csv", program="sh")
        self.refuses("--column needs a name", "psi mask --key b.key --column '' -i one.csv")
        self.assertIn("2 masked", self.warnings("psi mask --key b.key --lines -i one.csv"))

    def test_an_unknown_option_is_named_and_no_value(self):
        done = self.refuses("--lowercase; the nearest is --lower-case", "psi mask --lowercase=secret 5ec7e7")
        self.assertNotRegex(done.stderr.decode(), "secret|5ec7e7")
        self.refuses("the nearest is remask", "psi remsk")
        self.assertNotIn(b"deadbeef", run("deadbeef").stderr + run("mul", "--deadbeef").stderr)
