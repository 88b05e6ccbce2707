import subprocess

import pytest
from hypothesis import settings
from hypothesis.configuration import set_hypothesis_home_dir

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def outside_the_checkout(tmp_path_factory):
    set_hypothesis_home_dir(tmp_path_factory.mktemp("hypothesis"))


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the parcurve command in an empty folder, and gives its output."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, stdin=b""):
        done = subprocess.run(["parcurve", *arguments.split()], input=stdin, capture_output=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
