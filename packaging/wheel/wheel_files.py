"""A wheel as a dictionary of its files' contents."""

from __future__ import annotations

import base64
import hashlib
import stat
import zipfile
from pathlib import Path


def read_wheel(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as wheel:
        return {item.filename: wheel.read(item) for item in wheel.infolist() if not item.is_dir()}


def write_wheel(path: Path, files: dict[str, bytes]) -> None:
    """Renews RECORD, which holds the hashes of the other files."""
    (record,) = (name for name in files if name.endswith(".dist-info/RECORD"))
    others = {name: contents for name, contents in files.items() if name != record}
    lines = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in others.items()]
    with zipfile.ZipFile(path, "w") as wheel:
        for name, contents in (others | {record: f"{''.join(lines)}{record},,\n".encode()}).items():
            item = zipfile.ZipInfo(name)
            item.external_attr = (stat.S_IFREG | 0o644) << 16
            wheel.writestr(item, contents, zipfile.ZIP_DEFLATED)


def _digest(contents: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
