"""The Python package, installed without a network into fresh virtual environments."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

OFFLINE = ("--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check")
CHECKOUT_ONLY = ("JUMPFIT_LIBRARY", "PYTHONPATH")


# NumPy has loaded its own OpenBLAS by then.
LOADED_BY_JUMPFIT = """
import numpy as np
def loaded(): return {line.split()[-1] for line in open("/proc/self/maps") if ".so" in line}
before = loaded()
import jumpfit
print(*loaded() - before)
x = np.arange(300)
y = np.sin(x) + (x > 99) + np.random.default_rng(0).normal(0, 0.1, 300)
assert jumpfit.fit(y, period=2 * np.pi).jumps[0].index == 99
assert np.allclose(np.linalg.inv(2 * np.eye(300)) @ y, y / 2)
"""


def copy_of_tree(root, folder):
    ignore = shutil.ignore_patterns(
        ".git", "build", "build-*", "dist", "__pycache__", ".*_cache", ".venv"
    )
    return shutil.copytree(root, folder / "source", ignore=ignore)


@pytest.fixture(scope="module")
def wheel(run, root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    source = copy_of_tree(root, folder)
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-deps", source, cwd=folder)
    shutil.rmtree(source)
    (wheel,) = folder.glob("jumpfit-*.whl")
    return wheel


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


def test_wheel(wheel, venv, tmp_path):
    tag = re.fullmatch(r"jumpfit-[\d.]+-(py3-none-linux_\w+)\.whl", wheel.name)[1]
    names = zipfile.ZipFile(wheel).namelist()
    (description,) = (name for name in names if name.endswith("/WHEEL"))
    assert f"Tag: {tag}".encode() in zipfile.ZipFile(wheel).read(description).splitlines()
    assert "jumpfit/py.typed" in names
    assert all(name.startswith("jumpfit/") or ".dist-info/" in name for name in names)
    venv("python", "-m", "pip", "install", *OFFLINE, f"{wheel}[cli]")
    assert_works(venv, tmp_path)


def test_wheel_with_its_libraries(run, root, wheel, venv, tmp_path):
    if not (shutil.which("auditwheel") and shutil.which("dpkg-query")):
        pytest.skip("needs auditwheel, on Debian or Ubuntu")
    run(sys.executable, root / "packaging/wheel/bundle.py", wheel, tmp_path)
    (bundled,) = tmp_path.glob("jumpfit-*-py3-none-manylinux*.whl")
    venv("python", "-m", "pip", "install", *OFFLINE, bundled)
    loaded = venv("python", "-c", LOADED_BY_JUMPFIT).split()
    needed = [Path(path) for path in loaded if re.search("blas|lapack|cjson|fortran", path)]
    assert {path.parent.name for path in needed} == {"jumpfit.libs"}
    (licences,) = (tmp_path / "venv").rglob("jumpfit-*.dist-info/licenses/bundled")
    index = (licences / "README.txt").read_text()
    for path in needed[0].parent.iterdir():
        notice = re.search(rf"{re.escape(path.name)}\s+(\S+)", index)
        assert "Copyright" in (licences / notice[1]).read_text()
    assert "GNU GENERAL PUBLIC LICENSE" in (licences / "GPL-3").read_text()  # for libgfortran


def test_install_from_git(run, root, venv, tmp_path):
    source = copy_of_tree(root, tmp_path)
    git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@localhost")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Test")
    # The other test has built with optimisation; without it this one takes a fraction of the time.
    quick = "--config-settings=setup-args=-Doptimization=0"
    venv("python", "-m", "pip", "install", *OFFLINE, quick, f"git+{source.as_uri()}")
    assert_works(venv, tmp_path)
