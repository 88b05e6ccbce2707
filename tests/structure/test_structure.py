"""The rules of docs/architecture.md, checked on the source."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PARTS = (
    "support backend field curve coordinates executor group scalar scheduler parts.hpp curve.hpp devices.hpp"
)
LAYERS = [
    *(f"include/parcurve/{name}" for name in PARTS.split()),
    *(f"src/{name}" for name in "support engine backend curves research".split()),
    "include/parcurve/protocol",
    "src/protocol",
    "include/parcurve/batch.hpp",
    "src/batch",
    "include/parcurve/parcurve.h",
    "src/capi",
    "apps/cli",
    "apps/web",
]
SOURCES = {
    path.relative_to(ROOT): path.read_text()
    for folder in ("include", "src")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".h", ".hpp", ".cpp", ".inl")
}


def layer_of(path):
    return next((i for i, layer in enumerate(LAYERS) if path.is_relative_to(layer)), None)


class Structure(unittest.TestCase):
    def test_every_file_is_in_a_layer(self):
        self.assertGreater(len(SOURCES), 100)
        self.assertEqual([path for path in SOURCES if layer_of(path) is None], [])

    def test_no_include_runs_up_the_layers(self):
        for path, text in SOURCES.items():
            for name in re.findall(r'#include (?:"|<(?=parcurve/))([^">]+)', text):
                included = Path("include" if name.startswith("parcurve/") else "src", name)
                with self.subTest(path=path, included=included):
                    self.assertIn(included, SOURCES.keys())
                    self.assertLessEqual(layer_of(included), layer_of(path))
                    self.assertFalse(path.is_relative_to("include") and included.is_relative_to("src"))

    def test_only_back_ends_name_an_instruction_set(self):
        names = re.compile(r"avx|ifma|mulx|pclmul|bmi2|x86|aarch64|intrin\.h|cpu_supports", re.IGNORECASE)
        for path, text in SOURCES.items():
            if (
                "backend" not in (path.parent.name, path.parent.parent.name, path.stem)
                or "shared" in path.parts
            ):
                self.assertIsNone(names.search(text), path)

    def test_no_check_follows_ndebug(self):
        self.assertEqual([path for path, text in SOURCES.items() if re.search(r"\bassert\(", text)], [])

    def test_the_manual_shows_the_coordinates_that_are_tested(self):
        header = (ROOT / "tests/extension/xyzz.hpp").read_text().removeprefix("#pragma once\n\n")
        self.assertIn(header, (ROOT / "docs/parts.md").read_text())
