"""The installed programs that run.sh points at, and the records beside this file."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parent / "samples"
BIN = Path(os.environ["PARCURVE_PREFIX"]) / "bin"


def output_of(*command, stdin=b""):
    """Fails the test unless the exit status is 0."""
    words = [str(word) for word in command]
    done = subprocess.run(words, input=stdin, capture_output=True, timeout=300, check=False)
    if done.returncode != 0:
        raise AssertionError(f"{' '.join(words)}: status {done.returncode}\n{done.stderr.decode()}")
    return done.stdout


def parcurve(*arguments, stdin=b""):
    return output_of(BIN / "parcurve", *arguments, stdin=stdin)


def read_record(name):
    """Gives (key, words) for each 'key: words' entry. An indented line continues the entry."""
    lines = [line for line in (HERE / name).read_text().splitlines() if line and not line.startswith("#")]
    entries = (entry.split(":", 1) for entry in "\n".join(lines).replace("\n ", " ").splitlines())
    return [(key, words.split()) for key, words in entries]
