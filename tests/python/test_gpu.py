"""The gpu back end. The tests in C++ check its arithmetic."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import parcurve
from parcurve import Curve, PrivateKey, psi

NAME = "brainpoolP160r1"
pytestmark = pytest.mark.skipif(not parcurve.devices(), reason="no device")


def test_products():
    curve = pickle.loads(pickle.dumps(Curve(NAME, backend="gpu", device=0)))
    assert curve.multiply(range(50), curve.generator) == Curve(NAME).multiply_generator(range(50))


def test_the_device_is_used_by_every_kind_of_call():
    curve = Curve(NAME, backend="gpu", device=len(parcurve.devices()))
    key = PrivateKey(curve, 5)
    for call in (
        lambda: curve.multiply(2, curve.generator),
        lambda: key.derive_batch([curve.generator]),
        lambda: psi.mask(key, ["a"], threads=1),
    ):
        with pytest.raises(ValueError, match="there is no device"):
            call()


def test_refusals():
    with pytest.raises(ValueError, match="needs backend"):
        Curve(NAME, device=0)
    with pytest.raises(ValueError, match="GF"):
        Curve("K-163", backend="gpu").multiply_generator([1])


@pytest.mark.skipif("PARCURVE_STAND_INS" not in os.environ, reason="no stand-in for CUDA")
def test_slow_launches_do_not_shrink_the_slices(tmp_path):
    folder = os.environ["PARCURVE_STAND_INS"]
    variables = {
        "LD_LIBRARY_PATH": f"{folder}/cuda:{folder}/nvrtc",
        "STAND_IN": "slow idle multiprocessors=200",
        "STAND_IN_LOG": str(tmp_path / "log"),
        "PARCURVE_KERNEL_CACHE": "",
    }
    program = f"""import parcurve
assert parcurve.devices()[0].platform == 'CUDA 12.4' and parcurve.device_problems() == []
parcurve.Curve('{NAME}', backend='gpu', threads=1).multiply_generator(range(3 * 65536))"""
    subprocess.run([sys.executable, "-c", program], env={**os.environ, **variables}, check=True, timeout=120)
    launches = [line.split() for line in (tmp_path / "log").read_text().splitlines()]
    assert [int(words[2]) for words in launches if words[:2] == ["launch", "table"]][1:] == [65536] * 3


@pytest.mark.skipif("PARCURVE_STAND_INS" not in os.environ, reason="no stand-in for CUDA")
def test_the_module_and_the_command_find_the_nvrtc_that_pip_installed(tmp_path):
    installed, stand_ins = Path(parcurve.__file__).parents[1], os.environ["PARCURVE_STAND_INS"]
    packages = tmp_path / "lib/python3.11/site-packages"
    for folder, home in (("bin", tmp_path), ("libexec", tmp_path), ("parcurve", packages)):
        shutil.copytree(installed / folder, home / folder)
    (packages / "nvidia/cuda_nvrtc").mkdir(parents=True)
    (packages / "nvidia/cuda_nvrtc/lib").symlink_to(f"{stand_ins}/nvrtc")
    variables = {
        "LD_LIBRARY_PATH": f"{stand_ins}/cuda",
        "PYTHONPATH": str(packages),
        "STAND_IN_LOG": str(tmp_path / "log"),
        "PARCURVE_KERNEL_CACHE": "",
    }
    program = f"import parcurve; parcurve.Curve('{NAME}', backend='gpu').multiply_generator([2])"
    for command in (
        [sys.executable, "-c", program],
        [tmp_path / "bin/parcurve", "mul", "--curve", NAME, "--backend", "gpu"],
    ):
        subprocess.run(command, input=b"2 G", env={**os.environ, **variables}, check=True, timeout=120)
        assert "compile" in (tmp_path / "log").read_text()
        (tmp_path / "log").unlink()
