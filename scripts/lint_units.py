"""Prints the fewest units of a compilation database that cover every C and C++ file in git, the largest first."""

import json
import re
import subprocess
import sys
from pathlib import Path


def files_in(unit: Path) -> set[Path]:
    included = re.findall(r'^#include "(/.*\.c(?:pp)?)"', unit.read_text(), re.MULTILINE)
    return {unit, *map(Path, included)}


def main() -> None:
    listed = subprocess.run(["git", "ls-files", "*.c", "*.cpp"], capture_output=True, text=True, check=True)
    left = {Path(name).resolve() for name in listed.stdout.splitlines()}
    units = {Path(entry["file"]) for entry in json.loads(Path(sys.argv[1]).read_text())}
    # A unit that the build generates is not there yet.
    for unit in sorted(filter(Path.exists, units), key=lambda unit: (-len(files_in(unit)), unit)):
        if files_in(unit) & left:
            print(unit)
            left -= files_in(unit)
    # clang-tidy gives a file that the build lacks the flags of its neighbours.
    print(*sorted(left), sep="\n")


main()
