"""The files in tests/samples, which earlier releases wrote, open whole. Their keys protect nothing."""

from support import SAMPLES, CommandTest

STORED = SAMPLES / "2adf36a"
TEXT = b"Written by parcurve 0.1.0.\n"
A, B = f"--key {SAMPLES}/p256.key", f"--key {SAMPLES}/p256-b.key"
# What that release found in a.csv and b.csv, byte for byte and then with --trim, --lower-case and --nfc.
PLAIN = "id,name\n3,NULL\n4,\\N\n6,02/01/1990\n11,gone\n"
CLEANED = "id,name\n1, Ann \n2,Straße\n3,NULL\n4,\\N\n6,02/01/1990\n8,Zoe\u0308\n9, Ann \n"


class FirstVersions(CommandTest):
    def test_keys(self):
        rows = [
            line.split(": ") for line in (SAMPLES / "secrets.txt").read_text().splitlines() if line[0] != "#"
        ]
        self.assertGreater(len(rows), 4)
        for name, secret in rows:
            key, public = f"--key {SAMPLES}/{name}.key", SAMPLES / f"{name}.pub"
            self.assertEqual(self.parcurve(f"pubkey {key}"), public.read_bytes())
            self.assertEqual(self.parcurve(f"derive {key} --peer {public}").decode().strip(), secret)

    def test_encrypted_files(self):
        hpke = [(name, "hpke") for name in ("p256", "k163", "explicit", "x25519", "x448")]
        for name, scheme in [*hpke, ("p256", "elgamal")]:
            files = f"--key {SAMPLES}/{name}.key -i {SAMPLES}/{name}-{scheme}-v1.bin"
            self.assertEqual(self.parcurve(f"decrypt --scheme {scheme} {files}"), TEXT)

    def test_encrypted_files_by_named_parts(self):
        for name, scheme in (("p256", "elgamal"), ("p256", "hpke"), ("k163", "hpke")):
            files = f"--key {SAMPLES}/{name}.key -i {SAMPLES}/{name}-{scheme}-v1.bin"
            self.assertEqual(self.parcurve(f"decrypt --scheme {scheme} --algorithm ladder {files}"), TEXT)

    def test_signature(self):
        self.parcurve(f"verify --peer {SAMPLES}/p256.pub --signature {SAMPLES}/p256.sig", stdin=TEXT)
        self.assertEqual(self.parcurve(f"sign {A}", stdin=TEXT), (SAMPLES / "p256.sig").read_bytes())

    def test_a_curve_file_still_fits_the_key_that_was_made_from_it(self):
        self.parcurve(f"keygen --allow-weak --curve {SAMPLES}/supersingular.json:supersingular192 -o new.key")
        self.parcurve(f"derive --key new.key --peer {SAMPLES}/explicit.pub")

    def match(self, key, mine, theirs):
        files = f"--mine {mine} --theirs {SAMPLES}/{theirs}-v1.psi -i {SAMPLES}/psi-a.csv"
        return self.parcurve(f"psi match --key {SAMPLES}/{key}.key --column email {files}").decode()

    def test_psi_on_25519_keys_keeps_its_map(self):
        for curve in ("edwards25519", "curve25519"):
            shared = self.match(curve, SAMPLES / f"{curve}-remasked-v1.psi", f"{curve}-theirs")
            self.assertEqual(shared, "id,email\n1,Ann@Example.org\n")

    def test_psi_with_trim_and_lower_case(self):
        self.parcurve(f"psi remask {B} --raw-key -i {SAMPLES}/psi-a-masked-v1.psi -o again")
        for mine in (SAMPLES / "psi-a-remasked-v1.psi", "again"):
            self.assertEqual(
                self.match("p256", mine, "psi-b-masked"),
                "id,email\n1,Ann@Example.org\n3,  cy@example.org \n4,ÉVA@example.org\n",
            )
        self.assertIn(b"version: 2", self.parcurve("psi inspect again"))


class Samples(CommandTest):
    def test_keys_and_encrypted_files(self):
        for name in ("secp256k1", "SM2", "ristretto255", "brainpoolP160r1"):
            key = f"--key {STORED}/{name}.key"
            self.assertEqual(self.parcurve(f"pubkey {key}"), (STORED / f"{name}.pub").read_bytes())
            self.assertEqual(self.parcurve(f"decrypt {key} -i {STORED}/{name}-hpke-v1.bin"), TEXT)
        elgamal = (
            f"decrypt --scheme elgamal --key {STORED}/secp256k1.key -i {STORED}/secp256k1-elgamal-v1.bin"
        )
        self.assertEqual(self.parcurve(elgamal), TEXT)
        self.assertEqual(
            self.parcurve(f"pubkey --key {STORED}/locked.key --password-file -", stdin="open sesame"),
            (STORED / "locked.pub").read_bytes(),
        )

    def test_signatures(self):
        for key, signature, options, message in [
            ("SM2", "SM2", "--scheme ecdsa", TEXT),
            ("brainpoolP160r1", "brainpoolP160r1-sha1", "--hash sha1", TEXT),
            ("secp256k1", "secp256k1-high-s", "", "message 2"),
        ]:
            files = f"--peer {STORED}/{key}.pub --signature {STORED}/{signature}.sig"
            self.parcurve(f"verify {files} {options}", stdin=message)

    def test_set_intersection(self):
        for run, version, options, rows, count in [
            ("plain", 1, "--column name", PLAIN, b"4\n"),
            ("lines", 1, "", PLAIN, b"5\n"),
            ("cleaned", 2, "--column name --null gone", CLEANED, b"6\n"),
        ]:
            for theirs in (f"masked-v{version}", "index-v1"):
                pair = f"{A} --mine {STORED}/{run}-a-remasked-v{version}.psi --theirs {STORED}/{run}-b-{theirs}.psi"
                self.assertEqual(
                    self.parcurve(f"psi match {pair} {options} -i {STORED}/a.csv").decode(), rows
                )
                self.assertEqual(self.parcurve(f"psi count {pair}"), count)
        pair = f"--mine {STORED}/cleaned-a-shuffled-v2.psi --theirs {STORED}/cleaned-b-index-v1.psi"
        self.assertEqual(self.parcurve(f"psi count {A} {pair}"), b"6\n")

    def query(self, options, theirs, rows, remask="--raw-key"):
        """A new query of a stored file: the arguments of `match` and `count` that name the files."""
        self.parcurve(f"psi mask {A} {options} -o masked", stdin=rows)
        self.parcurve(f"psi remask {B} {remask} -i masked -o mine")
        return f"{A} --mine mine --theirs {STORED}/{theirs}.psi"

    def test_a_stored_index_or_masked_file_answers_new_queries(self):
        steps = "--exact --trim --lower-case --nfc"
        for theirs in ("cleaned-b-index-v1", "cleaned-b-masked-v2"):
            self.refuses("--raw-key", f"psi count {self.query(steps, theirs, 'ANN', remask='')}")
            self.refuses(f"again with {steps} --old-rules", f"psi count {self.query('', theirs, 'ANN')}")
            rows = " ANN\nbo\nZOË\n"
            self.assertEqual(
                self.parcurve(f"psi match {self.query(steps, theirs, rows)}", stdin=rows).decode(),
                " ANN\nZOË\n",
            )
            # That release lower-cased ß to itself.
            self.refuses("--old-rules", f"psi count {self.query(steps, theirs, 'Straße')}")
            self.assertEqual(
                self.parcurve(f"psi count {self.query(steps + ' --old-rules', theirs, 'Straße')}"), b"1\n"
            )
        self.assertEqual(
            self.parcurve(f"psi count {self.query('--exact', 'plain-b-index-v1', 'ann')}"), b"1\n"
        )

    def test_every_psi_file_is_whole(self):
        files = list(SAMPLES.rglob("*.psi"))
        self.assertGreater(len(files), 25)
        for file in files:
            self.assertRegex(self.parcurve(f"psi inspect {file}"), rb"rows: \d")
