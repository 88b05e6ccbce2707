"""The cookbook's jobs are short, and agree with other libraries on whole batches that have bad items."""

import importlib
import json
import re
import sys
from pathlib import Path

import pytest

from parcurve import Curve, PrivateKey

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bench"))
cookbook = importlib.import_module("cookbook")


def test_no_example_is_long():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/cookbook.md").read_text(), re.DOTALL)
    assert 0 < max(block.count("\n") for block in blocks) <= 20


@pytest.mark.parametrize("jobs", cookbook.JOBS, ids=lambda jobs: jobs.__name__)
def test_it_agrees_with_its_peer(jobs):
    if jobs is cookbook.weekly_match:
        pytest.importorskip("private_set_intersection", reason="openmined.psi is only for x86-64")
    for job in jobs(Curve, 200):
        assert job.agree(job.ours(), job.theirs()), job.name


def test_the_oprf_server_gives_the_rfcs_answers():
    file = ROOT.parent / "shared/vectors/oprf-rfc9497.json"
    if not file.exists():
        pytest.skip(f"no vectors at {file}")
    suites = [s for s in json.loads(file.read_text()) if s["mode"] == 0 and "decaf" not in s["identifier"]]
    assert suites
    for suite in suites:
        key = PrivateKey(suite["identifier"].split("-")[0], bytes.fromhex(suite["skSm"]))
        requests = [bytes.fromhex(vector["BlindedElement"]) for vector in suite["vectors"]]
        answers = cookbook.PAGE.evaluate(key, requests)
        assert [answer.hex() for answer in answers] == [
            vector["EvaluationElement"] for vector in suite["vectors"]
        ]
