"""The build backend: scikit-build-core's, with each wheel given the manylinux tag that auditwheel finds for it."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from scikit_build_core import build


def build_wheel(
    wheel_directory: str, config_settings: dict[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    with tempfile.TemporaryDirectory() as folder:
        untagged = Path(folder, build.build_wheel(folder, config_settings, metadata_directory))
        tagged = Path(folder, "tagged")
        # The build has bundled the libraries already, so this only checks the wheel and names it.
        subprocess.run([sys.executable, "-m", "auditwheel", "repair", "-w", tagged, untagged], check=True)
        (wheel,) = tagged.iterdir()
        Path(wheel_directory, wheel.name).write_bytes(wheel.read_bytes())
    return wheel.name


def __getattr__(hook: str) -> Any:
    return getattr(build, hook)
