"""Puts the libraries that a wheel needs into it, with their licences: bundle.py WHEEL FOLDER.

It runs on Debian or Ubuntu, whose packages supply both, and needs auditwheel.
"""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from wheel_files import read_wheel, write_wheel

LIBRARIES = "jumpfit.libs/"  # where auditwheel puts its copies
COMMON_LICENCES = Path("/usr/share/common-licenses")


def bundle(plain: Path, folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["auditwheel", "repair", "--wheel-dir", scratch, plain], check=True)
        (repaired,) = Path(scratch).iterdir()
        files = read_wheel(repaired)
        library = Path(scratch, "libjumpfit.so")
        library.write_bytes(read_wheel(plain)["jumpfit/libjumpfit.so"])
        needed = [Path(path).resolve() for path in re.findall(r"=> (/\S+)", _run("ldd", library))]
    copies = [name.removeprefix(LIBRARIES) for name in files if name.startswith(LIBRARIES)]
    texts = _licences({copy: _package_of(copy, needed) for copy in copies})
    metadata = "-".join(repaired.name.split("-")[:2]) + ".dist-info"
    files |= {f"{metadata}/licenses/bundled/{name}": text for name, text in texts.items()}
    folder.mkdir(parents=True, exist_ok=True)
    write_wheel(folder / repaired.name, files)
    return folder / repaired.name


def _package_of(copy: str, needed: list[Path]) -> str:
    """auditwheel names a copy like the original, with a hash before the first dot."""
    (original,) = {path for path in needed if path.name == re.sub(r"-[0-9a-f]{8}\.", ".", copy)}
    # dpkg may know a file of /usr/lib as one of /lib.
    return _run("dpkg-query", "--search", "*" + str(original).removeprefix("/usr")).split(":")[0]


def _licences(packages: dict[str, str]) -> dict[str, bytes]:
    """Each package's notice, the licences that it refers to, and where to get the sources."""
    index = "The libraries in jumpfit.libs, their notices, and the command for their sources:\n"
    texts = {}
    for copy, package in sorted(packages.items()):
        source = _run("dpkg-query", "-W", "-f", "${source:Package}=${source:Version}\n", package)
        index += f"\n{copy}\n    {package}.txt\n    apt-get source {source.split()[0]}\n"
        notice = texts[f"{package}.txt"] = Path("/usr/share/doc", package, "copyright").read_bytes()
        for licence in COMMON_LICENCES.iterdir():
            if bytes(licence) in notice:
                texts[licence.name] = licence.read_bytes()
    return texts | {"README.txt": index.encode()}


def _run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


if __name__ == "__main__":
    print(bundle(Path(sys.argv[1]), Path(sys.argv[2])))
