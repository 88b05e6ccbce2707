"""The devices of backend="gpu"."""

from typing import NamedTuple

from . import _native


class Device(NamedTuple):
    """A device of CUDA or OpenCL. `platform` names its driver."""

    name: str
    platform: str
    is_gpu: bool
    memory_bytes: int


def devices() -> list[Device]:
    """The machine's NVIDIA cards, through CUDA, and its other OpenCL devices. GPUs come first."""
    return [Device(*facts) for facts in _native.devices()]


def device_problems() -> list[str]:
    """If there is no GPU, or CUDA cannot use an NVIDIA card: what is missing, and how to get it."""
    return _native.device_problems()
