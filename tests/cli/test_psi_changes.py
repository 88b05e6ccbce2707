"""Both sides learning the answer, and later runs on lists that have changed."""

from pathlib import Path

from support import SAMPLES, CommandTest


def table(numbers):
    return "id,email\n" + "".join(f'{i},"u{i}@x.org"\n' if i % 7 else f"{i},u{i}@x.org\n" for i in numbers)


class PsiChanges(CommandTest):
    def setUp(self):
        super().setUp()
        for side in "ab":
            self.parcurve(f"keygen --allow-weak --curve brainpoolP160r1 -o {side}.key")

    def send(self, side, week, numbers, options=""):
        """Masks a table, has the other side remask it, and gives the report."""
        report = self.warnings(
            f"psi mask --key {side}.key --column email {options} -o {side}{week}.m", stdin=table(numbers)
        )
        self.parcurve(f"psi remask --key {'ba'[side == 'b']}.key -i {side}{week}.m -o {side}{week}.r")
        return report

    def match(self, side, numbers, files):
        return self.parcurve(
            f"psi match --key {side}.key --column email {files}", stdin=table(numbers)
        ).decode()

    def test_both_sides_learn_their_rows(self):
        self.send("a", 1, range(100), "--shuffle")
        self.send("b", 1, range(60, 200), "--shuffle")
        for stage in "mr":
            self.assertEqual(
                self.match("a", range(100), f"--mine a1.r --theirs b1.{stage}"), table(range(60, 100))
            )
            self.assertEqual(
                self.match("b", range(60, 200), f"--mine b1.r --theirs a1.{stage}"), table(range(60, 100))
            )

    def test_rows_come_and_go(self):
        self.send("a", 1, range(100))
        self.send("b", 1, range(60, 200))
        self.send("a", 2, range(100, 110))
        self.assertIn("5 added, 10 removed", self.send("b", 2, range(70, 205), "--since b1.m"))
        self.assertIn("0 added, 5 removed", self.send("a", 3, range(105), "--since a1.m --since a2.m"))
        files = "--mine a1.r a2.r --mine a3.r --theirs b1.r --theirs b2.m"
        self.assertEqual(self.match("a", range(105), files), table(range(70, 105)))
        self.assertEqual(self.parcurve(f"psi count --key a.key {files}"), b"35\n")
        self.assertIn(b"update: yes\nremoved: 10\n", self.parcurve("psi inspect b2.r"))

        match = "psi match --key a.key --column email"
        self.refuses(
            "does not follow the files", f"{match} --mine a1.r --theirs b2.r", stdin=table(range(100))
        )
        stale = f"{match} --mine a1.r --theirs b1.r"
        self.refuses(
            "line 42: mine was made from other", stale, stdin=table([*range(40), 500, *range(40, 100)])
        )
        self.refuses("mask the change with --since", stale, stdin=table(range(99)))

    def test_no_earlier_file_is_replaced(self):
        self.send("a", 1, range(9))
        self.send("a", 2, range(9))
        self.parcurve("psi index --key a.key -o index", stdin="x")
        before = {name: Path(name).read_bytes() for name in ("a1.m", "a1.r", "index")}
        for step in (
            "mask --column email --since a1.m a2.m -o a1.m",
            "count --mine a1.r a2.r --theirs a2.m -o a1.r",
            "index --lines --add-to index -o index",
        ):
            self.refuses("which this command reads", f"psi {step} --key a.key", stdin=table(range(9)))
        self.assertEqual({name: Path(name).read_bytes() for name in before}, before)

    def test_an_index_changes(self):
        index = "psi index --key b.key --column email"
        self.parcurve(f"{index} -o one", stdin=table(range(10)))
        self.assertIn("5 added", self.warnings(f"{index} --add-to one -o two", stdin=table(range(5, 15))))
        self.assertIn(
            "2 removed", self.warnings(f"{index} --remove-from two -o three", stdin=table([0, 1, 99]))
        )
        self.send("a", 1, range(20))
        self.assertEqual(self.match("a", range(20), "--mine a1.r --theirs three"), table(range(2, 15)))
        self.refuses("cannot go with", f"{index} --add-to one --remove-from two -o out", stdin=table([]))
        for option in ("--add-to", "--remove-from"):
            self.refuses("name of a file is empty", f"{index} {option} '' -o out", stdin=table([1]))
        self.refuses("the default settings", f"{index} --exact --add-to one -o out", stdin=table([]))

    def test_files_of_the_first_release_are_not_changed(self):
        for step in (
            f"index --add-to {SAMPLES}/psi-b-index-v1.psi",
            f"mask --since {SAMPLES}/psi-b-masked-v1.psi",
        ):
            self.refuses("start again", f"psi {step} --key {SAMPLES}/p256-b.key -o out", stdin="x")

    def test_the_stored_samples(self):
        mine = f"{SAMPLES}/psi-week1-remasked-v3.psi {SAMPLES}/psi-week2-remasked-v4.psi"
        match = f"psi match --key {SAMPLES}/p256.key --theirs {SAMPLES}/psi-week2-index-v3.psi --mine"
        self.parcurve(f"psi remask --key {SAMPLES}/p256-b.key -i {SAMPLES}/psi-week2-masked-v4.psi -o again")
        self.assertEqual(Path("again").read_bytes(), (SAMPLES / "psi-week2-remasked-v4.psi").read_bytes())
        self.assertEqual(self.parcurve(f"{match} {mine}", stdin="bo\ncy\ndi\n"), b"bo\ndi\n")
