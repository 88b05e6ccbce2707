"""Each command's help still lists what options.txt records."""

import os
import re
import unittest

from installed import BIN, output_of, read_record

# Without mpirun, Open MPI then runs as one process with no daemon and no network.
os.environ.update(OMPI_MCA_ess_singleton_isolated="1", OMPI_MCA_pml="ob1", OMPI_MCA_btl="self")


class Options(unittest.TestCase):
    def test_each_is_listed_with_its_values(self):
        for command, options in read_record("options.txt"):
            program, *subcommands = command.split()
            with self.subTest(command):
                if program != "parcurve" and not (BIN / program).exists():
                    self.skipTest("this optional program was not built")
                text = output_of(BIN / program, *subcommands, "--help").decode()
                # An entry starts two columns in, and its further lines are indented more.
                entries = re.findall(r"^  \S.*(?:\n   .*)*", text, re.MULTILINE)
                listed = [set(re.findall(r"[\w-]+", entry)) for entry in entries]
                for option in options:
                    words = set(re.split("[,=]", option))
                    self.assertTrue(any(words <= entry for entry in listed), option)
