"""Fixtures for all the tests that pytest runs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

# Child processes inherit these too.
os.environ.setdefault("JUMPFIT_LIBRARY", str(ROOT / "build" / "lib" / "libjumpfit.so"))
os.environ["PYTHONPATH"] = str(ROOT / "python")
os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def nile_path():
    return ROOT / "examples" / "data" / "nile.csv"


@pytest.fixture(scope="session")
def run():
    """Runs a program that must succeed, and returns what it printed."""

    def run(*command, **options):
        done = subprocess.run(
            list(map(str, command)), capture_output=True, text=True, check=False, **options
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def prefix(run, tmp_path_factory):
    """Installs the build under test into a folder, as if that had been its prefix."""
    stage = tmp_path_factory.mktemp("stage")
    build = Path(os.environ["JUMPFIT_LIBRARY"]).parent.parent
    run("meson", "install", "-C", build, "--no-rebuild", "--destdir", stage)
    (description,) = stage.rglob("jumpfit.pc")
    text = description.read_text()
    description.write_text(text.replace("prefix=", f"prefix={stage}", 1))
    return Path(f"{stage}{re.match('prefix=(.*)', text)[1]}")


@pytest.fixture(scope="session")
def libdir(prefix):
    return next(prefix.rglob("libjumpfit.so.1")).parent


@pytest.fixture
def outside(run, root, libdir, tmp_path):
    """Runs a shell command in a copy of the examples, with only the installed library in sight."""
    folder = shutil.copytree(root / "examples", tmp_path / "examples")
    paths = {"PKG_CONFIG_PATH": str(libdir / "pkgconfig"), "LD_LIBRARY_PATH": str(libdir)}
    return lambda command: run("sh", "-ec", command, cwd=folder, env=os.environ | paths)
