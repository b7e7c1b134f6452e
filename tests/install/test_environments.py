"""The library beside another OpenBLAS, from another compiler, and as a plug-in."""

import os
import shutil
import sys
from pathlib import Path

import pytest

PRELUDE = """
import hashlib, jumpfit, numpy as np
def show(data): print(hashlib.sha256(data).hexdigest())
def show_gaps(found): show(np.concatenate([f.gap_probability for f in found]))
def noisy_steps(count, length):
    noise = np.random.default_rng(0).normal(size=(count, length))
    return noise + np.sin(np.arange(length) / 30) + 4 * (np.arange(length) > length / 3)
"""

CROWD = """
rows = np.tile(noisy_steps(1, 800), (1024, 1))
found = jumpfit.detect_many(rows, threads=1024, method="network", float32=True)
alone = jumpfit.detect(rows[0], method="network", float32=True)
print(sum(np.array_equal(f.gap_probability, alone.gap_probability) for f in found))
"""

USERS_OF_OPENBLAS = """
threads = {}
show_gaps(jumpfit.detect_many(noisy_steps(16, 2000), threads=threads, method="network", float32=1))
show(jumpfit.train(steps=20, width=16, threads=threads).to_bytes())
curves = jumpfit.fit_many(noisy_steps(64, 300), threads=threads, period=12)
show(np.array([curve(np.arange(300)) for curve in curves]))
"""

KERNELS = """
for kernel in "portable", "best":
    for method in "scan", "network":
        show_gaps(jumpfit.detect_many(noisy_steps(20, 500), method=method, kernel=kernel))
"""

PLUGIN_HOST = r"""
#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
int main(int argc, char **argv) {
    for (int round = 0; round < 6; round++) {
        void *library = dlopen(argv[1], RTLD_NOW);
        size_t (*count)(void *) = dlsym(library, "jumpfit_model_parameter_count");
        if (count(NULL) == 0 || dlclose(library) != 0)
            return 1;
        printf("%zu\n", mallinfo2().uordblks + mallinfo2().hblkhd);
    }
}
"""


@pytest.fixture
def python(run):
    return lambda code, **env: run(sys.executable, "-c", PRELUDE + code, env=os.environ | env)


def test_a_batch_on_more_threads_than_openblas_has_buffers(python):
    assert python(CROWD) == "1024\n"


def test_the_serial_openblas_gives_the_same_bits(python):
    serial = next(Path("/usr/lib").glob("*/openblas-serial/libopenblas.so.0"), None)
    if not serial:
        pytest.skip("needs Debian's libopenblas0-serial")
    in_use = "import ctypes; assert ctypes.CDLL('libopenblas.so.0').openblas_get_parallel() == 0"
    crowded = python(in_use + USERS_OF_OPENBLAS.format(8), LD_LIBRARY_PATH=str(serial.parent))
    assert crowded == python(USERS_OF_OPENBLAS.format(1))


def test_clangs_kernels_give_the_same_bits(run, python, root, tmp_path):
    if not shutil.which("clang"):
        pytest.skip("needs clang")
    run("meson", "setup", tmp_path, root, "--optimization=1", env=os.environ | {"CC": "clang"})
    run("meson", "compile", "-C", tmp_path, "lib/jumpfit:shared_library")
    digests = python(KERNELS, JUMPFIT_LIBRARY=str(tmp_path / "lib" / "libjumpfit.so")).split()
    assert digests[:2] == digests[2:] != []


def test_unloading_frees_the_builtin_model(run, tmp_path):
    run("cc", "-x", "c", "-", "-o", tmp_path / "host", "-ldl", input=PLUGIN_HOST)
    in_use = [int(size) for size in run(tmp_path / "host", os.environ["JUMPFIT_LIBRARY"]).split()]
    assert in_use[-1] - in_use[0] < 500_000  # the model takes 2,900,000 bytes
