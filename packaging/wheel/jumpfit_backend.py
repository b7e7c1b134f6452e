"""The build backend: meson-python's, with the wheel tagged for every Python 3.

meson-python takes a library inside a package for an extension of one CPython version. This one is
loaded by ctypes, and depends on the platform alone.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import mesonpy

from wheel_files import read_wheel, write_wheel


def __getattr__(hook: str) -> Any:
    """All other hooks are meson-python's."""
    return getattr(mesonpy, hook)


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    built = Path(wheel_directory, mesonpy.build_wheel(wheel_directory, config_settings))
    name, version, _, _, platform = built.stem.split("-")
    files = read_wheel(built)
    description = f"{name}-{version}.dist-info/WHEEL"
    files[description] = re.sub(rb"(?m)^Tag: \w+-\w+-", b"Tag: py3-none-", files[description])
    built.unlink()
    wheel = built.with_name(f"{name}-{version}-py3-none-{platform}.whl")
    write_wheel(wheel, files)
    return wheel.name
