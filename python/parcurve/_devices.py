"""The devices of backend="gpu"."""

from typing import NamedTuple

from . import _native


class Device(NamedTuple):
    """An OpenCL device. `platform` names its driver."""

    name: str
    platform: str
    is_gpu: bool
    memory_bytes: int


def devices() -> list[Device]:
    """The machine's OpenCL devices, GPUs first. It is empty if there is no OpenCL."""
    return [Device(*facts) for facts in _native.devices()]
