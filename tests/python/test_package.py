"""The package as it is installed, and its manual."""

import ast
import doctest
import inspect
import re
import shutil
import subprocess
from pathlib import Path

import parcurve
from model import ROOT
from parcurve import _native, psi

PACKAGE = Path(parcurve.__file__).parent


def test_the_manuals_programs_print_what_it_says(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    programs = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert len([line for line in programs[0].splitlines() if line]) <= 10
    names = {}
    for program in programs:
        exec(program, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", program)


def test_docstrings():
    for module in (parcurve, psi):
        failed, tried = doctest.testmod(module)
        assert failed == 0 < tried
        for value in (getattr(module, name) for name in module.__all__):
            members = inspect.getmembers(value, lambda x: inspect.isfunction(x) or isinstance(x, property))
            for name, member in [(value.__name__, value), *(members if inspect.isclass(value) else [])]:
                assert name.startswith("_") or member.__doc__, name


def test_the_stub_names_what_the_module_has():
    def declared(body):
        return {
            getattr(node, "name", None) or node.target.id
            for node in body
            if hasattr(node, "name") or hasattr(node, "target")
        }

    def public(names):
        return {name for name in names if not name.startswith("_")}

    stub = ast.parse((PACKAGE / "_native.pyi").read_text()).body
    assert (PACKAGE / "py.typed").exists() and public(declared(stub)) == public(dir(_native))
    classes = {node.name: node for node in stub if isinstance(node, ast.ClassDef)}
    for name in public(classes):
        bodies = [classes[name].body, *(classes[base.id].body for base in classes[name].bases)]
        assert public(declared(sum(bodies, []))) == public(dir(getattr(_native, name)))


def test_one_version(command):
    assert command("--version").decode() == f"parcurve {parcurve.__version__}\n"
    assert f'\nversion = "{parcurve.__version__}"' in (ROOT / "pyproject.toml").read_text()


def test_it_needs_only_the_systems_c_and_cpp_runtimes():
    for file in (_native.__file__, shutil.which("parcurve")):
        needed = subprocess.check_output(["ldd", file], text=True)
        outside = set(re.findall(r"(?m)^\s*(?!libparcurve-)(lib[^.]+)\S* =>", needed))
        assert "not found" not in needed
        assert "libc" in outside <= {"libc", "libm", "libdl", "librt", "libpthread", "libgcc_s", "libstdc++"}
