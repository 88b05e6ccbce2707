"""Reads a program's AVX-512 and VPCLMULQDQ kernels, and fails on any instruction through which a vector, and so
a secret, could reach a branch or an address. Its arguments are objdump and the program."""

import re
import subprocess
import sys

KERNEL = re.compile(r"parcurve::detail::(ifma|avx2::vpclmul|avx512::vpclmul)::\w+")
PLANTED = {"branch", "masked_load", "gather"}
VECTOR = re.compile(r"%([xyz]mm\d|k[0-7])")
SETS_FLAGS = re.compile(r"v?p?test|k(or)?test|v?u?comis|v?pcmp[ei]str")
BY_LANE = re.compile(r"gather|scatter|maskmov|compress|expand")


def leak_in(mnemonic, operands):
    if not VECTOR.search(operands):
        return None
    if SETS_FLAGS.match(mnemonic):
        return "sets the flags from a vector"
    if re.search(r",%(?![xyz]mm|k[0-7])\w+$", operands):
        return "moves a vector's bits to a general register"
    if BY_LANE.search(mnemonic) or ("{%k" in operands and "(" in operands):
        return "touches memory under a mask, or at a vector of addresses"
    return None


def leaks_in(instructions):
    """A compiler may park a general register in a vector one. Taking it back is no leak."""
    parked = set()
    for mnemonic, operands in instructions:
        moved = re.fullmatch(r"(.*),%[xyz]mm(\d+)(\{.*)?", operands)
        taken = re.match(r"%xmm(\d+),", operands)
        is_word_move = mnemonic in ("vmovq", "vmovd")
        if not (is_word_move and taken and taken[1] in parked) and (leak := leak_in(mnemonic, operands)):
            yield f"{mnemonic} {operands} {leak}"
        if moved and is_word_move and re.fullmatch(r"%[re]\w+", moved[1]):
            parked.add(moved[2])
        elif moved:
            parked.discard(moved[2])


def functions_of(objdump, program):
    command = [objdump, "--disassemble", "--demangle", "--no-show-raw-insn", program]
    text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    for name, body in re.findall(r"^[0-9a-f]+ <(.*)>:\n((?:.+\n)+)", text, re.MULTILINE):
        if KERNEL.search(name) or "::planted::" in name:
            lines = re.findall(r"^ *[0-9a-f]+:\s+(\S+)[ \t]*([^#\n]*)", body, re.MULTILINE)
            yield name, [(mnemonic, operands.replace(" ", "")) for mnemonic, operands in lines]


def main(objdump, program):
    caught = set()
    products = dict.fromkeys(["ifma", "avx2::vpclmul", "avx512::vpclmul"], 0)
    failed = False
    for name, instructions in functions_of(objdump, program):
        leaks = list(leaks_in(instructions))
        if planted := re.search(r"::planted::(\w+)", name):
            caught |= {planted[1]} if leaks else set()
            continue
        products[KERNEL.search(name)[1]] += sum(
            bool(re.match("vpmadd52|vpclmul", m)) for m, _ in instructions
        )
        for leak in leaks:
            print(f"{name}: {leak}")
            failed = True
    print(f"Read these products: {products}. Caught these planted leaks: {sorted(caught)}.")
    return failed or not all(products.values()) or caught != PLANTED


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
