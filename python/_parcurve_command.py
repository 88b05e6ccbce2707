"""Starts the parcurve command. It is outside the package, since importing NumPy takes longer than many a run."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "parcurve", "bin", "parcurve")
    os.execv(program, ["parcurve", *sys.argv[1:]])
