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

    def test_doubtful_headers_are_read_and_reported(self):
        for table, warning in [
            ("email;Contact (phone, email, fax)\na@x;phone, post\n", "--separator says"),
            ('Export "Q3", email, phone\nemail,name\na@x,n\n', "line 2 is taken as the header, but line 1"),
            ('Screens 27",email\nid,name,email\n1,a,a@x\n', "line 2 is taken as the header, but line 1"),
            ('email,"a\nb",27" x\na@x,1,2\n', "1 masked"),
            ('"Name, first\nand last",email\nn, a@x\nm,a@x\n', "spaces at one end"),
        ]:
            shared, masking, matching = self.intersect(table.encode(), "--column email", "a@x")
            self.assertTrue(shared.endswith(table.splitlines(keepends=True)[-1].encode()))
            self.assertIn(warning, masking)
            self.assertIn("1 matched", matching)

    def test_identifiers_that_will_likely_miss_are_reported(self):
        for line, warning in [
            ("a@x\r\n".encode("utf-16le"), "control character"),
            (b"a@x\x1a", "control character"),
            (b"1001.0", "ended in .0"),
            ("a@x\u00a0".encode(), "no-break space"),
        ]:
            self.assertRegex(
                self.warnings("psi mask --key a.key -o out", stdin=b"fine\n" + line), f"line 2, .*{warning}"
            )
        wide = "a@x\n".encode("utf-32")
        self.refuses("utf-32", "psi mask --key a.key --encoding utf-16 -o out", stdin=wide)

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
                self.parcurve("psi mask --key a.key --column id", stdin=text),
                self.parcurve("psi mask --key a.key", stdin=expected),
            )

    def test_one_column_from_pandas(self):
        table = b"\temail\n0\tu1@example.org\n"
        self.assertEqual(self.intersect(table, "--column email", "u1@example.org")[0], table)

    def test_the_header_can_be_named(self):
        table = b"Report,Signups\nEmail,Contains:example\nDate,Email\n1,u@example.org\n"
        shared, masking, matching = self.intersect(table, "--column email", "u@example.org")
        self.assertRegex(masking, "line 2 .* line 3 .*--header-line")
        self.assertIn("nothing matched", matching)
        shared, masking, _ = self.intersect(table, "--column email --header-line 3", "u@example.org")
        self.assertEqual(shared, b"Date,Email\n1,u@example.org\n")
        self.assertNotIn("warning", masking)

    def test_another_encoding_is_compared_by_its_bytes_with_a_warning(self):
        table = b"name\nZo\xeb\n"
        shared, masking, _ = self.intersect(table, "--column name", b"Zo\xeb")
        self.assertEqual(shared, table)
        self.assertRegex(masking, "line 2: .*--encoding")
        self.assertEqual(self.intersect(table, "--column name --encoding cp1252", "Zoë")[0], table)
        self.refuses("line 2", "psi mask --key a.key --lower-case -o out", stdin=table)

    def test_rows_that_are_left_out_are_counted(self):
        table = b"n,id\n1,NULL\n2,a\n3,\n\n4,N/A\n5,b\n"
        shared, masking, _ = self.intersect(table, "--column id", "NULL\na")
        self.assertEqual(shared, b"n,id\n1,NULL\n2,a\n")
        self.assertRegex(masking, "2 identifiers.*--null 'NULL' --null 'N/A'")
        shared, masking, matching = self.intersect(table, "--column id --null NULL --null N/A", "NULL\na")
        self.assertEqual(shared, b"n,id\n2,a\n")
        self.assertEqual(masking, "parcurve: 5 rows read, 3 left out (1 empty, 2 by --null), 2 masked\n")
        self.assertEqual(matching, "parcurve: 5 rows read, 3 left out (1 empty, 2 by --null), 1 matched\n")
        self.refuses(
            "input options", "psi match --key a.key --column id -i a.csv --mine a.remasked --theirs b.masked"
        )

    def test_a_forgotten_column_and_stray_spaces_are_pointed_out(self):
        self.assertIn("--column", self.warnings("psi mask --key b.key", stdin=saved(PEOPLE)))
        self.assertIn("--trim", self.warnings("psi mask --key b.key", stdin="a \n"))
        self.assertIn("1 left out", self.warnings("psi mask --key b.key --trim", stdin="a \n \n"))

    def test_an_unknown_option_is_named_and_no_value(self):
        done = self.refuses("--lowercase; the nearest is --lower-case", "psi mask --lowercase=secret 5ec7e7")
        self.assertNotRegex(done.stderr.decode(), "secret|5ec7e7")
        self.refuses("the nearest is remask", "psi remsk")
        self.assertNotIn(b"deadbeef", run("deadbeef").stderr + run("mul", "--deadbeef").stderr)
