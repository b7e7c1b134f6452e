"""The Python package, installed without a network into fresh virtual environments."""

import os
import shutil
import sys
import zipfile

import pytest

OFFLINE = ("--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check")
CHECKOUT_ONLY = ("JUMPFIT_LIBRARY", "PYTHONPATH")


@pytest.fixture
def source(root, tmp_path):
    """A copy of the working tree."""
    ignore = shutil.ignore_patterns(".git", "build", "build-*", "__pycache__", ".*_cache", ".venv")
    return shutil.copytree(root, tmp_path / "source", ignore=ignore)


@pytest.fixture
def venv(run, nile_path, tmp_path):
    """Runs a program of a new environment, which borrows only the dependencies."""
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", tmp_path / "venv")
    shutil.copy(nile_path, tmp_path)
    env = {name: value for name, value in os.environ.items() if name not in CHECKOUT_ONLY}
    return lambda name, *words: run(tmp_path / "venv/bin" / name, *words, cwd=tmp_path, env=env)


def assert_works(venv, tmp_path):
    library = venv("python", "-c", "import jumpfit; print(jumpfit._library._PATH)")
    assert library.startswith(str(tmp_path / "venv"))
    assert "1898 and 1899" in venv("jumpfit", "nile.csv", "--plot", "nile.png")
    assert (tmp_path / "nile.png").read_bytes().startswith(b"\x89PNG")


def test_wheel(source, venv, tmp_path):
    venv("python", "-m", "pip", "wheel", *OFFLINE, "--no-deps", source)
    shutil.rmtree(source)
    (wheel,) = tmp_path.glob("jumpfit-*.whl")
    assert not wheel.name.endswith("-any.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "jumpfit/py.typed" in names
    assert all(name.startswith("jumpfit/") or ".dist-info/" in name for name in names)
    venv("python", "-m", "pip", "install", *OFFLINE, f"{wheel}[cli]")
    assert_works(venv, tmp_path)


def test_install_from_git(run, source, venv, tmp_path):
    git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@localhost")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Test")
    # The other test has built with optimisation; without it this one takes a fraction of the time.
    quick = "--config-settings=setup-args=-Doptimization=0"
    venv("python", "-m", "pip", "install", *OFFLINE, quick, f"git+{source.as_uri()}")
    assert_works(venv, tmp_path)
