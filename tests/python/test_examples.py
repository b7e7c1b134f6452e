import os
import re
import sys

import pytest


@pytest.fixture
def example(run, root):
    return lambda name: run(sys.executable, root / "examples" / name)


def test_bare_ctypes(example):
    assert example("bare_ctypes.py") == "jumps at [1898.5]\n"


def test_sensor_offsets(example):
    printed = example("sensor_offsets.py")
    assert printed.startswith("3 jumps")
    before, after = map(float, re.findall(r"largest error \w+: (.+)", printed))
    assert (before, after) == (pytest.approx(2.2), pytest.approx(0, abs=0.4))


@pytest.mark.skipif(not os.path.exists("/proc/self"), reason="Dask needs /proc to be mounted")
def test_dask(example):
    pytest.importorskip("distributed")
    exact, size = re.match(r"(\d+) of 400 .*\nmedian size (.+)", example("dask_stack.py")).groups()
    assert int(exact) >= 390
    assert float(size) == pytest.approx(-8, abs=0.2)
