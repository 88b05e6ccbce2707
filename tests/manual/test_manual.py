"""Runs the examples of the README and of docs/, page by page, against a copy installed in PARCURVE_PREFIX.

A fence says what its block is:
    console         commands after "$ ", with what they print; "..." stands for any text
    console serves  one command that prints a line and keeps running
    sh              commands that must succeed
    sh long         commands that build, install or time for minutes, which are checked but not run
    python          a program; each print has its output in a comment
    LANGUAGE NAME   a file that later commands use
    text            a diagram
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """An empty folder, and the environment in which the prefix is as good as /usr/local."""
    prefix = Path(os.environ["PARCURVE_PREFIX"])
    monkeypatch.chdir(tmp_path)
    for name, value in {
        "PATH": f"{prefix}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}",
        "CMAKE_PREFIX_PATH": prefix,
        "PKG_CONFIG_PATH": next(prefix.rglob("parcurve.pc")).parent,
        "CPLUS_INCLUDE_PATH": prefix / "include",
        "OMPI_ALLOW_RUN_AS_ROOT": 1,
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": 1,
        "OMPI_MCA_rmaps_base_oversubscribe": 1,
        "OMPI_MCA_pml": "ob1",
        "OMPI_MCA_btl": "self,vader",
        "OMPI_MCA_oob_tcp_if_include": "lo",
    }.items():
        monkeypatch.setenv(name, str(value))


def output_of(*command):
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=500,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def assert_matches(printed, shown):
    pattern = ".*".join(map(re.escape, shown.split("...")))
    assert re.fullmatch(
        pattern, printed, re.DOTALL
    ), f"it printed:\n{printed}\nand the manual shows:\n{shown}"


def run_console(block):
    lines = block.replace("\\\n", "").splitlines(keepends=True)
    # With -e, only the last command of an && list would count.
    script = "".join(f"{{ {line[2:]}}} || exit\n" for line in lines if line.startswith("$ "))
    assert_matches(
        output_of("bash", "-c", script), "".join(line for line in lines if not line.startswith("$ "))
    )


def run_server(block):
    command, shown = block.splitlines(keepends=True)
    with subprocess.Popen(command[2:].split(), stdout=subprocess.PIPE, text=True) as server:
        printed = server.stdout.readline()
        server.terminate()
    assert_matches(printed, shown)


def check_long(block):
    checks = (ROOT / ".ci/run").read_text() + (ROOT / "scripts/check-all").read_text()
    for line in block.replace("\\\n", "").splitlines():
        words = shlex.split(line, comments=True)
        if words[0] == "parcurve-bench":
            options = re.sub("--peers build/peers", "", shlex.join(words))
            assert "/real_time" in output_of("bash", "-c", f"{options} --benchmark_list_tests")
        elif words[0] != "scripts/install-packages" and words[0].startswith("scripts/"):
            assert words[0] in checks
        else:
            assert re.search("install|cmake|ctest|cpack|pip|venv|parcurve-report", line), "this could be run"


@each_page
@pytest.mark.usefixtures("installed")
def test_the_examples_run(page):
    text = page.read_text()
    python = ""
    for kind, block in FENCE.findall(text):
        if kind == "console":
            run_console(block)
        elif kind == "console serves":
            run_server(block)
        elif kind == "sh":
            output_of("bash", "-e", "-c", block)
        elif kind == "sh long":
            check_long(block)
        elif kind == "python":
            python += block
        elif kind != "text":
            name = kind.partition(" ")[2]
            assert name, f"nothing runs this block of {kind}"
            users = "".join(other for _, other in FENCE.findall(text))
            assert name == "CMakeLists.txt" or name in users, f"nothing uses {name}"
            Path(name).write_text(block)
    if python:
        assert output_of("python3", "-c", python).splitlines() == re.findall(r"print\(.*\)  # (.*)", python)


@each_page
def test_it_opens_with_an_example(page):
    first = FENCE.search(page.read_text())
    assert first[1] != "text"
    assert not re.search(r"^(\||## )", first.string[: first.start()], re.MULTILINE)


@each_page
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"]\(([^)#]*)#?([^)]*)\)", FENCE.sub("", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text()
