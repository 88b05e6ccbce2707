"""Follows one thread through NVIDIA's machine code (SASS) for sm_90, and counts the instructions that it executes.

Whatever a kernel reads from memory is unknown, as is all that follows from it. So a thread that reaches the end
has shown that no branch and no address depends on a scalar or a point.
"""

import re
import struct
from collections import Counter
from functools import reduce
from itertools import product

MASK = 0xFFFFFFFF
CONSTANT_REGISTERS = {"RZ": 0, "URZ": 0, "SRZ": 0, "PT": 1, "UPT": 1}
WITHOUT_EFFECT = {"NOP", "BAR", "BSSY", "BSYNC", "DEPBAR", "WARPSYNC", "YIELD"}
MEMORY = {"LD", "LDG", "LDL", "LDS", "ST", "STG", "STL", "STS"}
COMPARISONS = {
    "EQ": int.__eq__,
    "NE": int.__ne__,
    "LT": int.__lt__,
    "LE": int.__le__,
    "GT": int.__gt__,
    "GE": int.__ge__,
}


class Leak(Exception):
    """A branch or an address depends on what was read from memory."""


class Unknown(Exception):
    pass


def is_predicate(operand):
    return re.fullmatch(r"!?U?P[\dT]", operand) is not None


def after(register, count=1):
    """The register so many places on."""
    return re.sub(r"\d+$", lambda number: str(int(number[0]) + count), register)


def signed(value, bits=32):
    return value - (value >> (bits - 1) << bits)


def by_table(table, a, b, c):
    terms = (
        (a if i & 4 else ~a) & (b if i & 2 else ~b) & (c if i & 1 else ~c) for i in range(8) if table >> i & 1
    )
    return sum(term & MASK for term in terms)


class Instruction:
    def __init__(self, text):
        self.text = text
        self.guard, name, rest = re.fullmatch(r"(?:@(\S+) )?(\S+) ?(.*)", text.replace(".reuse", "")).groups()
        self.code, *self.flags = name.split(".")
        # An instruction on a warp's uniform registers means what the plain one does.
        self.code = self.code.removeprefix("U")
        operands = [operand.strip() for operand in rest.split(",") if operand]
        self.width = (
            4 if "128" in self.flags else 2 if {"64", "WIDE"} & set(self.flags) or self.code == "CS2R" else 1
        )
        if (
            self.code in WITHOUT_EFFECT
            or self.code in ("BRA", "CALL", "RET", "EXIT")
            or self.code.startswith("ST")
        ):
            written = 0
        elif self.code in ("ISETP", "PLOP3") or (self.code == "LOP3" and is_predicate(operands[0])):
            written = 2
        else:
            written = next(i for i in range(1, 4) if not is_predicate(operands[i]))
        self.sources = operands[written:]
        self.targets = (
            [after(operands[0], i) for i in range(self.width)] + operands[1:written] if written else []
        )
        has_constant = self.code == "LOP3" and any(source.startswith("0x") for source in self.sources[:3])
        self.may_hold_flags = has_constant or self.code == "P2R"
        self.registers_read = [] if self.code == "SEL" else re.findall(r"\bU?[RP]\d+", " ".join(self.sources))


def parse(listing):
    """From the output of `cuobjdump --dump-sass`, for one kernel."""
    return [Instruction(text) for text in re.findall(r"^ +/\*[0-9a-f]+\*/ +(.*?) *;", listing, re.MULTILINE)]


class Thread:
    """`numbers` are the kernel's arguments after its buffer. `public(address)` gives memory that is no secret."""

    def __init__(self, member, numbers, public=lambda address: None):
        self.registers = dict(CONSTANT_REGISTERS, **{"SR_TID.X": member, "SR_CTAID.X": 0, "SR_CgaCtaId": 0})
        self.registers.update(SR_SWINHI=2, SR_LWINHI=3)
        self.constants = {
            0: 128,
            0x28: 1 << 20,
            0x214: 1,
            **{0x218 + 4 * i: n for i, n in enumerate(numbers)},
        }
        self.stack = {}
        self.public = public

    def value(self, operand):
        """A negated operand may be 2^32, so that a sum with it carries as the hardware's does."""
        if operand in self.registers:
            known = self.registers[operand]
            if not isinstance(known, int):
                raise Unknown
            return known
        if operand.lstrip("-").startswith("0x"):
            return int(operand, 16) & MASK
        if operand[0] in "-~!":
            plain = self.value(operand[1:])
            return plain ^ 1 if operand[0] == "!" else (plain ^ MASK) + (operand[0] == "-")
        if operand.startswith("c["):
            return self.constants.get(self.address(operand), 0)
        raise Unknown

    def pair(self, operand):
        if operand.startswith("-R"):
            return (1 << 64) - self.pair(operand[1:])
        return self.value(operand) | self.value(after(operand)) << 32

    def address(self, operand):
        terms = operand[operand.rindex("[") + 1 : -1].split("+")
        values = (
            self.pair(term[:-3])
            if term.endswith(".64")
            else int(term, 16)
            if "0x" in term
            else self.value(term)
            for term in terms
        )
        return sum(values)

    def sum(self, i, total, carries):
        total += sum(map(self.value, carries)) if "X" in i.flags else 0
        bits = 32 * i.width
        return [total >> shift & MASK for shift in range(0, bits, 32)] + [
            int(total >> bits > n) for n in (0, 1)
        ]

    def product_sum(self, i):
        a, b = (self.value(x) if "U32" in i.flags else signed(self.value(x) & MASK) for x in i.sources[:2])
        if "HI" in i.flags:
            return self.sum(i, (a * b + self.pair(i.sources[2])) >> 32, i.sources[3:])
        addend = self.pair(i.sources[2]) if "WIDE" in i.flags else self.value(i.sources[2])
        return self.sum(i, a * b % (1 << 32 * i.width) + addend, i.sources[3:])

    def shifted_sum(self, i):
        a, b, *rest = (self.value(x) for x in i.sources if not is_predicate(x))
        wide = signed(a & MASK) if "SX32" in i.flags else a & MASK | rest[0] << 32
        part = wide << rest[-1] >> 32 if "HI" in i.flags else a << rest[-1]
        return self.sum(i, (part & MASK) + b, i.sources[-1:])

    def shift(self, i):
        low, distance, high = map(self.value, i.sources)
        most = 64 if {"U64", "S64"} & set(i.flags) else 32
        distance = distance % most if "W" in i.flags else min(distance, most)
        wide = low | (signed(high) if {"S32", "S64"} & set(i.flags) else high) << 32
        wide = wide << distance if "L" in i.flags else wide >> distance
        return [(wide >> 32 if "HI" in i.flags else wide) & MASK]

    def outcome(self, i):
        """The values of the instruction's targets."""
        x, value = i.sources, self.value
        as_number = value if "U32" in i.flags else lambda operand: signed(value(operand))
        match i.code:
            case "MOV" | "S2R" | "S2UR" | "R2UR" | "CS2R":
                return [value(x[0])] * i.width
            case "LDC":
                return [self.constants.get(self.address(x[0]) + 4 * n, 0) for n in range(i.width)]
            case "HFMA2":
                # A way to load a constant. The listing does not give the bits of a NaN.
                if "NAN" in i.text:
                    raise Unknown
                return struct.unpack("<I", struct.pack("<ee", float(x[3]), float(x[2])))
            case "IADD3" | "VIADD":
                return self.sum(i, sum(map(value, x[:3])), x[3:])
            case "IMAD":
                return self.product_sum(i)
            case "LEA":
                return self.shifted_sum(i)
            case "SHF":
                return self.shift(i)
            case "SEL":
                return [value(x[0] if value(x[2]) else x[1])]
            case "PRMT":
                both, selectors = value(x[0]) | value(x[2]) << 32, value(x[1])
                return [sum((both >> 8 * (selectors >> 4 * n & 7) & 255) << 8 * n for n in range(4))]
            case "VIMNMX":
                return [(min if value(x[2]) else max)(map(as_number, x[:2])) & MASK]
            case "LOP3":
                bits = by_table(value(x[3]), *map(value, x[:3]))
                return [int(bits != 0), bits] if len(i.targets) == 2 else [bits]
            case "PLOP3":
                return [by_table(value(table), *map(value, x[:3])) & 1 for table in x[3:]]
            case "ISETP" if "EX" not in i.flags:
                holds = int(COMPARISONS[i.flags[0]](*map(as_number, x[:2])))
                return [h | value(x[2]) if "OR" in i.flags else h & value(x[2]) for h in (holds, holds ^ 1)]
        raise NotImplementedError(i.text)

    def bounds(self, operand):
        """The bits that are surely set, and those that may be."""
        known = self.registers.get(operand) if "R" in operand or "P" in operand else self.value(operand)
        return (known, known) if isinstance(known, int) else known or (0, MASK)

    def flag_bits(self, i):
        """When it runs out of flags, the compiler keeps secret and public ones side by side in a register."""
        x = i.sources
        if i.code == "P2R":
            mask = self.value(x[2])
            flags = [[bound & 1 for bound in self.bounds(f"P{n}")] for n in range(7)]
            cases = [
                self.bounds(x[1])[side] & ~mask | mask & sum(flag[side] << n for n, flag in enumerate(flags))
                for side in (0, 1)
            ]
        else:
            cases = [
                by_table(self.value(x[3]), *bits) for bits in product(*map(set, map(self.bounds, x[:3])))
            ]
        if i.guard and self.registers.get(i.guard.lstrip("!")) is None:
            if len(i.targets) == 2:
                raise Unknown
            cases += self.bounds(i.targets[0])
        surely, maybe = reduce(int.__and__, cases), reduce(int.__or__, cases)
        bits = surely if surely == maybe else (surely, maybe)
        return [1 if surely else None if maybe else 0, bits] if len(i.targets) == 2 else [bits]

    def access(self, i):
        address = self.address(i.sources[0])
        places = [address + 4 * n for n in range(i.width)]
        if i.code == "STL":
            self.stack.update(
                (place, self.registers.get(after(i.sources[1], n))) for n, place in enumerate(places)
            )
        return map(self.stack.get if i.code == "LDL" else self.public, places)

    def run(self, code):
        """Gives how often each instruction was issued."""
        issued, registers, at = Counter(), self.registers, 0
        while True:
            i = code[at]
            at += 1
            issued[i] += 1
            values = [None] * len(i.targets)
            try:
                if i.code in WITHOUT_EFFECT or (
                    i.guard and registers.get(i.guard.lstrip("!")) == ("!" in i.guard)
                ):
                    continue
                if i.may_hold_flags:
                    values = self.flag_bits(i)
                elif i.guard and registers.get(i.guard.lstrip("!")) is None:
                    raise Unknown
                elif i.code == "EXIT":
                    return issued
                elif i.code in ("BRA", "CALL"):
                    if all(map(self.value, i.sources[:-1])):
                        at = int(i.sources[-1], 16) // 16
                elif i.code == "RET":
                    at = self.value(i.sources[0].split()[0]) // 16
                elif i.code in MEMORY:
                    values = self.access(i)
                elif None not in map(registers.get, i.registers_read):
                    values = self.outcome(i)
            except Unknown:
                if i.code in MEMORY or not i.targets:
                    raise Leak(f"at {16 * (at - 1):#x}: {i.text}") from None
            registers.update(zip(i.targets, values))
            registers.update(CONSTANT_REGISTERS)
