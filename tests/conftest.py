"""Fixtures for all the tests that pytest runs."""

import os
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
