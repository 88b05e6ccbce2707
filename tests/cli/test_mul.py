import hashlib
import os
import pty
import resource
import subprocess
import time
from pathlib import Path

from support import CommandTest, run

TWO_G = "037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978"
ABC_G = "0237a3888b0aad19d45b365ad5775d8602add3a9fd81bfff695f81819272b78b4f"
MUL = ("mul", "--curve", "P-256")


class Mul(CommandTest):
    def test_answers_in_order(self):
        for options in ([], ["--backend", "portable"], ["--threads", "3"], ["--public-scalars"]):
            answers = self.succeeds(*MUL, *options, stdin=f"2 G\nabc G\n0 G\n1 {TWO_G}\n5 00\n" * 9)
            self.assertEqual(answers.decode().split(), [TWO_G, ABC_G, "00", TWO_G, "00"] * 9)

    def test_formats(self):
        self.assertEqual(self.succeeds(*MUL, "--format", "x", stdin="2 G").decode(), TWO_G[2:] + "\n")
        full = self.succeeds(*MUL, "--format", "Uncompressed", stdin="2 G").decode()
        self.assertRegex(full, f"^04{TWO_G[2:]}[0-9a-f]{{64}}\n$")

    def test_a_failure_takes_its_line_and_repeats_no_scalar(self):
        secret = "5ec7e7" * 12
        requests = f"{secret} G\n\n2 G\n{secret[:60]} 04{'11' * 64}\n{secret}zz G\n"
        done = self.fails("failed requests: 3", *MUL, stdin=requests, status=1)
        lines = done.stdout.decode().splitlines()
        self.assertRegex(lines[0], "^error: line 1: .*out of range")
        self.assertEqual(lines[1:3], [TWO_G, "error: line 4: the point is not on the curve"])
        self.assertRegex(lines[3], "^error: line 5: .*not hexadecimal")
        self.assertNotIn(b"5ec7e7", done.stdout + done.stderr + run(*MUL, secret).stderr)

    def test_points_as_other_tools_write_them_say_what_to_change(self):
        full = self.succeeds(*MUL, "--format", "uncompressed", stdin="2 G").decode().strip()
        colons = bytes.fromhex(full).hex(":")
        for words, request in [
            ("put 04 before", f"1 {full[2:]}"),
            ("put 02 before", f"1 {TWO_G[2:]}"),
            ("remove the colons", f"1 {colons}"),
            ("remove the colons", "00:ab:cd G"),
            ("remove the colons", colons[:45]),
        ]:
            self.assertIn(words, self.fails("", *MUL, stdin=request, status=1).stdout.decode())

    def test_a_row_with_no_request_keeps_its_place(self):
        for words, header, row in [
            ("spreadsheet's error", "scalar,point", "#N/A,G"),
            ("spreadsheet's error", "scalar,point", '"#DIV/0!",#WERT!'),
            ("spreadsheet's error", "scalar,point", ",#REF!"),
            *(
                ("spreadsheet's error", "scalar,point", row)
                for row in ("#Н/Д,G", "########,G", "#Errore;G", "#N/A G")
            ),
            ("empty", "# no header", "\t"),
            ("empty", "scalar,point", ","),
            ("empty", "scalar,point", '"",""'),
            ("empty", "scalar\tpoint", "\t"),
            ("row or a comment", "scalar,point,note", "#3,G,x"),
        ]:
            requests = f"{header}\n{row}\n2\tG\n" if row == "\t" else f"{header}\n{row}\n2,G\n"
            lines = self.fails("failed requests: 1", *MUL, stdin=requests, status=1).stdout.decode()
            self.assertRegex(lines, f"^error: line 2: .*{words}.*\n{TWO_G}\n$")
            self.fails("there is no sum", *MUL, "--sum", stdin=requests, status=1)

    def test_what_takes_no_answers_place_is_skipped(self):
        done = self.fails(
            "line 3: this is taken as the header", *MUL, stdin="Keys,\n,\nscalar,point\n2,G\n,\n,\n", status=0
        )
        self.assertEqual(done.stdout.decode(), TWO_G + "\n")
        for requests in (
            '#,scalar,point\n# a note\n"#1",2,G\n',
            'note,scalar,point\n27" screen,2,G\n',
            "#CHECK!\n#WHY? x\n#3,G\n#scalar,point\n\t\n2 G\n",
        ):
            done = run(*MUL, stdin=requests)
            self.assertEqual((done.stdout + done.stderr).decode(), TWO_G + "\n")

    def test_an_empty_cell_of_one_column_keeps_its_place(self):
        self.key_pair("P-256")
        done = self.refuses("failed requests: 1", "mul --key a.key", stdin="point\nG\n\nG\n\n", status=1)
        self.assertRegex(done.stdout.decode(), "^(0.*\n)error: line 3: .*empty.*\n\\1$")

    def test_a_file_on_standard_input_is_used_up(self):
        Path("requests").write_text("2 G\n")
        done = run("-c", "{ parcurve mul --curve P-256; cat; } <requests", program="sh")
        self.assertEqual(done.stdout.decode(), TWO_G + "\n")

    def test_decimal_scalars_are_not_read_as_hex(self):
        for numbers in ([3**150], [2**64], [7, 1234567, 7654321, 1726354], range(1, 400)):
            requests = "".join(f"{k} G\n" for k in numbers)
            self.assertEqual(self.fails("line 1: the scalars", *MUL, stdin=requests).stdout, b"")
            self.assertEqual(
                self.succeeds(*MUL, "--radix", 10, stdin=requests),
                self.succeeds(*MUL, stdin="".join(f"{k:#x} G\n" for k in numbers)),
            )
        self.assertEqual(self.succeeds(*MUL, "--radix", 10, stdin="2748 G").decode(), ABC_G + "\n")
        digits = "1" * 30
        self.assertEqual(
            self.succeeds(*MUL, "--radix", 16, stdin=f"{digits} G"),
            self.succeeds(*MUL, stdin=f"0x{digits} G"),
        )
        self.succeeds(*MUL, stdin=f"{digits} G\nabc G\n")
        self.fails("--radix 10 is for", "mul", "--curve", "x25519", "--radix", 10)

    def test_a_key_meets_no_point_outside_the_subgroup(self):
        self.key_pair("K-163")
        order_two = "02" + "00" * 21
        mixed = self.parcurve("mul --curve K-163 --sum", stdin=f"1 G\n1 {order_two}").decode()
        done = self.refuses("failed requests: 2", "mul --key a.key", stdin=f"{order_two}\n{mixed}G", status=1)
        self.assertRegex(done.stdout.decode(), "^(error: .*subgroup\n){2}0[23]")
        self.refuses("no sum", "mul --key a.key --sum", stdin=mixed, status=1)

    def test_little_endian_scalars_and_points(self):
        # The first key of RFC 8032, section 7.1.
        hashed = hashlib.sha512(
            bytes.fromhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")
        )
        k = (
            (int.from_bytes(hashed.digest()[:32], "little") & (2**254 - 8) | 2**254)
            .to_bytes(32, "little")
            .hex()
        )
        answers = self.parcurve(
            "mul --curve edwards25519 --format rfc8032", stdin=f"{k} G\n{k} 58{'66' * 31}"
        )
        self.assertEqual(
            answers.decode().split(), ["d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"] * 2
        )

    def test_wrong_calls(self):
        self.fails("nearest name is secp256r1", "mul", "--curve", "secp256r")
        self.fails("--curve is required", "mul")
        self.fails("--threads", *MUL, "--threads", "-1")
        self.fails("cannot open missing.txt", *MUL, "-i", "missing.txt")
        self.fails("cannot read .", *MUL, "-i", ".")
        self.fails("binary", *MUL, "-i", "/dev/zero")

    def test_a_failed_write_is_an_error(self):
        self.fails("No space left", *MUL, "-o", "/dev/full", stdin="1 G")
        self.fails("cannot write no/out", *MUL, "-o", "no/out", stdin="1 G")

    def test_an_output_file_appears_whole_or_not_at_all(self):
        Path("out").write_text("old")

        def limit_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.fails("cannot write out", *MUL, "-o", "out", stdin="1 G\n" * 99, preexec_fn=limit_size)
        self.assertEqual((os.listdir(), Path("out").read_text()), (["out"], "old"))
        self.succeeds(*MUL, "-o", "out", stdin="2 G")
        self.assertEqual((os.listdir(), Path("out").read_text()), (["out"], TWO_G + "\n"))

    def test_answers_a_caller_that_waits(self):
        with subprocess.Popen(
            ["parcurve", *MUL], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        ) as mul:
            mul.stdin.write(b"2 G\r\n")
            self.assertEqual(mul.stdout.readline().decode(), TWO_G + "\n")

    def test_progress_shows_on_a_terminal(self):
        terminal, stderr = pty.openpty()
        with subprocess.Popen(
            ["parcurve", *MUL, "-o", "out"], stdin=subprocess.PIPE, stderr=stderr, bufsize=0
        ) as mul:
            time.sleep(2)
            mul.stdin.write(b"2 G\n")
            self.assertIn(b"1 done", os.read(terminal, 100))

    def test_memory_does_not_grow_with_the_input(self):
        with open("in", "w") as requests:
            requests.write("1" * 70_000_000 + "\nscalar point\n" + f"{'0' * 2000}2 G\n" * 50_000)
        peak = self.peak_mebibytes("mul", "--curve", "P-192", "--threads", 2, "-i", "in", "-o", "/dev/null")
        self.assertLess(peak, 64)


class Curves(CommandTest):
    def test_lists_and_shows(self):
        self.assertRegex(self.succeeds("curves").decode(), r"secp256r1 +256 +weierstrass +P-256")
        self.assertIn(b"046b17d1f2e12c4247f8bce6e563a440f2", self.succeeds("curves", "prime256v1"))

    def test_help(self):
        self.assertIn(b"error: line N", self.succeeds("mul", "--help"))
