"""The rules of docs/architecture.md, checked on the source and on a build of the tuned library alone."""

import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TEMPLATES = "support backend field curve coordinates executor group scalar scheduler parts.hpp"
INTERFACE = (
    "threads.hpp curve.hpp devices.hpp dispatcher.hpp method.hpp batch.hpp requests.hpp research protocol"
)
LAYERS = [
    *(f"include/parcurve/{name}" for name in f"{TEMPLATES} {INTERFACE} parcurve.h".split()),
    *(f"src/{name}" for name in "support engine backend curves research left_out method.cpp".split()),
    *(f"src/{name}" for name in "protocol batch capi".split()),
    *(f"apps/{name}" for name in "common cli mpi web".split()),
]


def sources_in(*folders):
    return {
        path.relative_to(ROOT): path.read_text()
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".h", ".hpp", ".cpp", ".inl")
    }


SOURCES = sources_in("include", "src", "apps")


def layer_of(path):
    return next((i for i, layer in enumerate(LAYERS) if path.is_relative_to(layer)), None)


def names_included_by(text):
    return re.findall(r'#include (?:"|<(?=parcurve/))([^">]+)', text)


def includes():
    """Each file with each of the project's files that it includes. A program can see only apps/ and include/."""
    for path, text in SOURCES.items():
        for name in names_included_by(text):
            own = "apps" if path.is_relative_to("apps") else "src"
            yield path, Path("include" if name.startswith("parcurve/") else own, name)


def users_of(*folders):
    """The files outside some folders that include a file inside them."""

    def is_inside(path):
        return any(path.is_relative_to(folder) for folder in folders)

    return {str(path) for path, included in includes() if is_inside(included) and not is_inside(path)}


def files_that_match(pattern, folder):
    return {
        str(path)
        for path, text in SOURCES.items()
        if path.is_relative_to(folder) and re.search(pattern, text)
    }


class Structure(unittest.TestCase):
    def test_every_file_is_in_a_layer(self):
        self.assertGreater(len(SOURCES), 100)
        self.assertEqual([path for path in SOURCES if layer_of(path) is None], [])

    def test_no_include_runs_up_the_layers(self):
        for path, included in includes():
            with self.subTest(path=path, included=included):
                self.assertIn(included, SOURCES.keys())
                self.assertLessEqual(layer_of(included), layer_of(path))

    def test_what_can_be_left_out_has_one_seam(self):
        research = ("src/research", "include/parcurve/research", "apps/cli/research", "apps/web")
        self.assertEqual(users_of(*research), {"src/method.cpp", "src/left_out/research.cpp"})
        self.assertEqual(users_of("src/research/hardware"), set())
        self.assertEqual(users_of("src/backend/gpu"), set())
        self.assertEqual(
            files_that_match(r"\bmake_device_engine\(", "src/engine"),
            {"src/engine/engine.hpp", "src/engine/pipeline/target_options.cpp"},
        )
        self.assertEqual(users_of("apps/mpi"), set())
        self.assertEqual(files_that_match(r"\bMPI_|\bCluster\b", "."), {"apps/mpi/main.cpp"})

    def test_only_the_target_asks_whether_the_options_name_the_gpu(self):
        self.assertEqual(
            files_that_match("Backend::gpu", "src"),
            {
                "src/engine/pipeline/target.hpp",
                "src/engine/pipeline/target_options.cpp",
                "src/capi/curves.cpp",
            },
        )

    def test_only_research_starts_openmp_threads(self):
        starters = files_that_match(r"pragma omp|\brun_team\(|\bon_team\(", "src")
        self.assertEqual([path for path in starters if not path.startswith("src/research/")], [])

    def test_only_the_registry_and_the_codecs_name_a_codec(self):
        self.assertEqual(
            files_that_match('"rfc(7748|9496)"', "src"),
            {"src/curves/registry.cpp", "src/engine/encoding/codec.cpp"},
        )

    def test_the_programs_use_only_the_public_interface(self):
        self.assertEqual(files_that_match(r"\bdetail::|namespace (parcurve::)?detail\b", "apps"), set())
        for path, text in sources_in("bench", "examples").items():
            for name in names_included_by(text):
                folders = ("include", "apps", "bench", "examples")
                self.assertTrue(any((ROOT / folder / name).exists() for folder in folders), (path, name))

    def test_no_folder_of_the_library_is_long(self):
        for folder in {path.parent for path in SOURCES if path.is_relative_to("src")}:
            self.assertLessEqual(len({path.stem for path in (ROOT / folder).iterdir()}), 20, folder)

    def test_only_back_ends_name_an_instruction_set(self):
        names = re.compile(r"avx|ifma|mulx|pclmul|bmi2|x86|aarch64|intrin\.h|cpu_supports", re.IGNORECASE)
        for path, text in SOURCES.items():
            if "backend" not in (*path.parent.parts, path.stem) or "shared" in path.parts:
                self.assertIsNone(names.search(text), path)

    def test_no_check_follows_ndebug(self):
        self.assertEqual(files_that_match(r"\bassert\(", "."), set())

    def test_every_header_that_the_manual_names_is_there(self):
        manual = "".join(page.read_text() for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
        named = set(re.findall(r"[`<]((?:\w+/)+\w+\.(?:hpp|h|cpp))[`>]", manual))
        self.assertGreater(len(named), 20)
        folders = (".", "include", "include/parcurve", "src", "src/engine", "python")
        for name in named:
            self.assertTrue(
                "NAME" in name or any((ROOT / folder / name).exists() for folder in folders), name
            )

    def test_the_manual_shows_the_coordinates_that_are_tested(self):
        header = (ROOT / "tests/extension/xyzz.hpp").read_text().removeprefix("#pragma once\n\n")
        self.assertIn(header, (ROOT / "docs/parts.md").read_text())


class CoreAlone(unittest.TestCase):
    """parcurve-core-only is the command, linked with neither the research parts nor the GPU back end."""

    def run_with(self, arguments):
        command = ["parcurve-core-only", *arguments.split()]
        return subprocess.run(command, input="2 G", capture_output=True, text=True, timeout=60)

    def test_it_multiplies(self):
        two_g = "037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978\n"
        for options in ("", "--algorithm tuned --threads 2", "--sum"):
            self.assertEqual(self.run_with(f"mul --curve P-256 {options}").stdout, two_g)

    def test_it_names_the_option_that_left_something_out(self):
        for options, words in (
            ("--backend gpu", "PARCURVE_BUILD_GPU"),
            ("--field gmp", "PARCURVE_BUILD_RESEARCH"),
        ):
            done = self.run_with(f"mul --curve P-256 {options}")
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)
