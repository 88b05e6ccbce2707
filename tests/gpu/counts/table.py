"""Prints the table of docs/gpu.md from the folders of scripts/gpu-counts, each of which has one curve's kernels and
the log of their launches. It fails if a kernel needs too many registers or instructions, or if a secret
could show in its timing."""

import re
import subprocess
import sys
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import sass

# The most with which three groups of 128 threads fit a multiprocessor.
MOST_REGISTERS = {"secp256r1": 168, "secp256k1": 168}
# Ceilings on k·P, a few percent above today's counts, so that a change which adds work is noticed.
MOST_INSTRUCTIONS = {"secp256r1": 540_000, "secp256k1": 325_000}
COLUMNS = {
    "k·P": ("multiply", "ladder"),
    "k·G": ("table",),
    "Hash and mask": ("mask",),
    "Verify": ("table_and_1", "table_and_2"),
    "Validate": ("validate",),
}
# These two may branch on their input. Points are uncompressed, and a signature's numbers any.
PUBLIC = {
    "validate": lambda address: 4,
    "table_and_2": lambda address: zlib.crc32(str(address).encode()) >> 2,
}


def cuobjdump(option, cubin):
    return subprocess.run(["cuobjdump", option, cubin], capture_output=True, text=True, check=True).stdout


def executed(cubin, numbers):
    """For each request: the mean over a group's four warps, of which the first inverts for all."""
    code = sass.parse(cuobjdump("--dump-sass", cubin))
    public = (PUBLIC[cubin.stem],) if cubin.stem in PUBLIC else ()
    try:
        first, other = (
            sass.Thread(member, [128, *numbers[1:]], *public).run(code).total() for member in (0, 32)
        )
    except sass.Leak as leak:
        raise SystemExit(f"{cubin}: a secret decides a branch or an address {leak}") from None
    return (first + 3 * other) // 4


def row(folder):
    launches = {}
    for words in map(str.split, (folder / "log").read_text().splitlines()):
        # A self-test has a few requests, and may have shorter scalars.
        if words[0] == "launch" and int(words[2]) > 16:
            launches.setdefault(words[1], [int(word) for word in words[2:]])
    counts = {cubin.stem: executed(cubin, launches[cubin.stem]) for cubin in folder.glob("*.cubin")}
    usage = "".join(cuobjdump("--dump-resource-usage", cubin) for cubin in folder.glob("*.cubin"))
    registers, stack = (max(map(int, re.findall(rf"{kind}:(\d+)", usage))) for kind in ("REG", "STACK"))
    if registers > MOST_REGISTERS.get(folder.name, registers):
        raise SystemExit(f"a kernel of {folder.name} has {registers} registers")
    if folder.name in MOST_INSTRUCTIONS and counts["multiply"] > MOST_INSTRUCTIONS[folder.name]:
        raise SystemExit(f"a product on {folder.name} takes {counts['multiply']:,} instructions")
    cells = [
        next((f"{counts[name]:,}" for name in names if name in counts), "") for names in COLUMNS.values()
    ]
    return [folder.name, *cells, str(registers), f"{stack:,}"]


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for cells in [
            ["Curve", *COLUMNS, "Registers", "Stack bytes"],
            *pool.map(row, map(Path, sys.argv[1:])),
        ]:
            print("|", " | ".join(cells), "|")
