import base64
from pathlib import Path

from support import SAMPLES, CommandTest, run

# From RFC 9496, appendix A.1.
TWO_G = "6a493210f7499cd17fecb510ae0cea23a110e8d5b901f8acadd3095c73a3b919"
THREE_G = "94741f5d5d52755ece4f23f044ee27d5d1ea1e2bd196b462166b16152a9d0259"
ONE, TWO = "01" + "00" * 31, "02" + "00" * 31


class Ristretto(CommandTest):
    def test_mul_takes_and_gives_the_rfcs_strings(self):
        requests = f"{TWO} G\n{'00' * 32} {TWO_G}\n02 G\n{TWO} {ONE}\n"
        for options in ("", "--algorithm ladder"):
            answers = (
                run(*f"mul --curve ristretto255 {options}".split(), stdin=requests)
                .stdout.decode()
                .splitlines()
            )
            self.assertEqual(answers[:2], [TWO_G, "00" * 32])
            self.assertIn("exactly the curve's length", answers[2])
            self.assertIn("not the encoding of a ristretto255 element", answers[3])
        summed = self.parcurve("mul --curve ristretto255 --sum", stdin=f"{ONE} G\n{ONE} {TWO_G}\n")
        self.assertEqual(summed.decode().strip(), THREE_G)

    def test_keys(self):
        Path("password").write_text("open sesame\n")
        self.assertEqual(self.warnings("keygen --curve ristretto255 --password-file password -o a.key"), "")
        self.parcurve("pubkey --key a.key --password-file password -o a.pub")
        self.key_pair("ristretto255", "b")
        secret = self.parcurve("derive --key a.key --password-file password --peer b.pub")
        self.assertEqual(secret, self.parcurve("derive --key b.key --peer a.pub --cofactor"))
        self.assertEqual(
            self.parcurve("decrypt --key b.key", stdin=self.parcurve("encrypt --to b.pub", stdin="text")),
            b"text",
        )
        self.refuses("not signatures", "sign --key b.key")
        self.refuses("ElGamal", "encrypt --to b.pub --scheme elgamal")
        self.refuses("holds a private key", "curves -o b.key")
        self.key_pair("edwards25519", "c")
        self.refuses("different curves", "derive --key b.key --peer c.pub")

    def test_the_sample_key_and_a_later_version_of_it(self):
        key = SAMPLES / "ristretto255-v1.key"
        self.assertEqual(self.parcurve(f"pubkey --key {key}"), (SAMPLES / "ristretto255-v1.pub").read_bytes())
        # Its scalar is 3.
        self.assertEqual(self.parcurve(f"mul --key {key}", stdin="G").decode().strip(), THREE_G)
        der = base64.b64decode("".join(key.read_text().splitlines()[1:-1]))
        Path("later").write_bytes(der.replace(bytes.fromhex("0201010422"), bytes.fromhex("0201020422")))
        self.refuses("version of its format", "pubkey --key later")

    def test_psi(self):
        self.key_pair("ristretto255", "a")
        self.key_pair("ristretto255", "b")
        Path("a.txt").write_text("".join(f"{i}\n" for i in range(700)))
        self.parcurve("psi mask --key a.key -i a.txt -o a.masked")
        self.parcurve("psi remask --key b.key -i a.masked -o mine")
        self.parcurve(
            "psi mask --key b.key --shuffle -o theirs", stdin="".join(f"{i}\n" for i in range(0, 900, 3))
        )
        shared = self.parcurve("psi match --key a.key -i a.txt --mine mine --theirs theirs")
        self.assertEqual(shared.decode().split(), [str(i) for i in range(0, 700, 3)])

    def test_the_sample_psi_file(self):
        key = f"--key {SAMPLES}/ristretto255-v1.key"
        self.key_pair("ristretto255")
        self.parcurve(f"psi remask --key a.key -i {SAMPLES}/ristretto255-masked-v1.psi -o mine")
        self.parcurve("psi mask --key a.key --exact -o theirs", stdin="Ann@Example.org")
        shared = self.parcurve(
            f"psi match {key} --column email -i {SAMPLES}/psi-a.csv --mine mine --theirs theirs"
        )
        self.assertEqual(shared, b"id,email\n1,Ann@Example.org\n")
