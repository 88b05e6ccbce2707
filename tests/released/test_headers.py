"""Each header in headers.txt compiles alone, and gives the names that it gave."""

import os
import shlex
import unittest
from pathlib import Path

from installed import output_of, read_record

RECORD = dict(read_record("headers.txt"))
FLAGS = shlex.split(output_of("pkg-config", "--cflags", os.environ["PARCURVE_PC"]).decode())
COMPILER = [os.environ["CXX"], "-std=c++20", *FLAGS]

# System headers take most of the time, so they are precompiled. A header gets only a set that it
# includes anyway, which keeps a missing #include an error.
PRECOMPILED = {
    "threads.hpp": {"gmpxx.h", "algorithm", "memory", "mutex", "span", "thread", "vector"},
    "numbers.hpp": {"gmpxx.h", "algorithm", "span", "vector"},
    "bytes.hpp": {"algorithm", "functional", "memory", "span", "stdexcept", "string", "vector"},
}


def names_from(header):
    names = set()
    for word in RECORD[header]:
        names |= names_from(word) if word.endswith(".hpp") else {word}
    return names


def use_of(name):
    if name.endswith("!"):
        return f"static_assert(sizeof(parcurve::{name[:-1]}) > 0);"
    return f"using parcurve::{name};"


class Headers(unittest.TestCase):
    def test_each_gives_its_names(self):
        for file, headers in PRECOMPILED.items():
            Path(file).write_text("".join(f"#include <{header}>\n" for header in sorted(headers)))
            output_of(*COMPILER, "-x", "c++-header", file, "-o", f"{file}.gch")
        for header in RECORD:
            with self.subTest(header):
                uses = map(use_of, sorted(names_from(header)))
                Path("user.cpp").write_text("\n".join([f"#include <parcurve/{header}>", *uses, ""]))
                included = {
                    Path(path).name for path in output_of(*COMPILER, "-M", "user.cpp").decode().split()
                }
                ready = [f"-include{file}" for file, headers in PRECOMPILED.items() if headers <= included]
                output_of(*COMPILER, *ready[:1], "-fsyntax-only", "user.cpp")
