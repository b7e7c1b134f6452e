"""Times the peers, each in a process of its own. A peer that is not installed gives NaN.

JUMPFIT_PEERS names the Python interpreter that has them. It runs this module, as
`python -m speed.peers JOB ARGUMENT...`, and prints the job's result as its last line.
"""

import json
import math
import os
import sys
import tempfile
from functools import partial
from typing import Any

import numpy as np

import jumpfit

from .clock import least_time
from .inputs import Input
from .interfaces import POINTS, output_of, r_call


def ask(job: str, given: Input | None = None, skipped: Any = math.nan) -> Any:
    interpreter = os.environ.get("JUMPFIT_PEERS", sys.executable)
    with tempfile.TemporaryDirectory() as folder:
        arguments = given.save(folder) if given else []
        printed = output_of(interpreter, "-m", "speed.peers", job, *arguments)
    answer = json.loads(printed.splitlines()[-1])
    return skipped if answer is None else answer


def smooth_spline(given: Input) -> float:
    return r_call("smooth.spline(x, y, keep.data = FALSE)", given)


def _kernel_cpd(_xs: np.ndarray, ys: np.ndarray) -> float:
    import ruptures

    def run() -> None:
        for y in ys:
            ruptures.KernelCPD("linear").fit(y).predict(pen=3 * math.log(len(y)))

    return least_time(run)


def _rbeast(_xs: np.ndarray, ys: np.ndarray) -> float:
    import Rbeast

    def run() -> None:
        for y in ys:
            Rbeast.beast(y, season="none", mcmc_seed=1, quiet=True)

    return least_time(run)


def _scipy(xs: np.ndarray, ys: np.ndarray) -> dict[str, float]:
    import scipy.interpolate  # noqa: F401 (its absence must show as a missing module)

    curve, points = jumpfit.fit(xs[0], ys[0]), np.linspace(0, 1, POINTS)
    forms = {"BSpline": curve.to_scipy(), "PPoly": curve.to_scipy("ppoly")}
    return {name: least_time(partial(form, points)) for name, form in forms.items()}


def _polyfit(xs: np.ndarray, ys: np.ndarray) -> float:
    t, y = (xs[0] - 0.5) / 0.1, ys[0]
    return least_time(lambda: np.polyfit(t, y, 4, w=np.exp(-t * t / 4), cov=True))


def _network() -> list[Any]:
    import network_speed

    model = jumpfit.Model.builtin()
    return [*network_speed.inference(model, budget=0.3), *network_speed.training(model)]


def _answer(job: str, path: str | None = None, *shape: str) -> Any:
    jobs = {
        "kernel_cpd": _kernel_cpd,
        "rbeast": _rbeast,
        "scipy": _scipy,
        "polyfit": _polyfit,
        "network": _network,
    }
    columns = np.fromfile(path).reshape(-1, int(shape[0]), int(shape[1])) if path else ()
    try:
        return jobs[job](*columns)
    except ModuleNotFoundError:
        return None


if __name__ == "__main__":
    print("\n" + json.dumps(_answer(*sys.argv[1:])))
