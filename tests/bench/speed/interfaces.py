"""Times jumpfit from C, from Python and from the command. Seconds are for all of an input."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import jumpfit
from jumpfit import _options

from .clock import least_time
from .inputs import Input

POINTS = 1_000_000  # as in driver.c


class Usage(NamedTuple):
    seconds: float
    peak_bytes: float
    jumps: float


def output_of(*command: Any) -> str:
    """What a program prints. Its complaints show only if it fails."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(done.args[:4])} failed: {done.stderr.strip()}")
    return done.stdout


def from_c(job: str, given: Input, **settings: Any) -> Usage:
    settings.update(given.settings)
    words = ["at", *(f"at={at:.17g}" for at in settings.pop("at"))] if "at" in settings else []
    for name, value in settings.items():
        words.append(f"{_options.KEYS[name]}={_options._as_number(name, value)}")
    with tempfile.TemporaryDirectory() as folder:
        printed = output_of(os.environ["JUMPFIT_SPEED_DRIVER"], job, *given.save(folder), *words)
    return Usage(*map(float, printed.split()))


def from_python(job: str, given: Input, **settings: Any) -> float:
    return least_time(_python_call(job, given, settings))


def _python_call(job: str, given: Input, settings: dict[str, Any]) -> Callable[[], Any]:
    """The twin of the job of that name in driver.c."""
    xs, ys = given.columns
    x, y = xs[0], ys[0]
    pairs = list(zip(xs, ys))

    def each(function: Callable[..., Any]) -> None:
        for pair in pairs:
            function(*pair, **settings)

    def regressor() -> jumpfit.JumpRegressor:
        return jumpfit.JumpRegressor(**settings).fit(x, y)

    def forecaster() -> jumpfit.Forecaster:
        return jumpfit.Forecaster(**settings).fit(ys)

    makers = {
        "detect": lambda: partial(each, jumpfit.detect),
        "fit": lambda: partial(each, jumpfit.fit),
        "detect_many": lambda: partial(jumpfit.detect_many, x, ys, **settings),
        "fit_many": lambda: partial(jumpfit.fit_many, x, ys, **settings),
        "evaluate": lambda: partial(jumpfit.fit(x, y), np.linspace(0, 1, POINTS)),
        "band": lambda: partial(jumpfit.fit(x, y).band, np.linspace(0, 1, POINTS)),
        "load_model": lambda: jumpfit.Model.builtin,
        "train": lambda: partial(jumpfit.train, **settings),
        "expand_function": lambda: partial(jumpfit.expand, np.exp),
        "expand_series": lambda: partial(jumpfit.expand, y, 0.5, 0.1, x=x),
        "train_regressor": lambda: regressor,
        "predict": lambda: partial(regressor().predict, x),
        "train_forecaster": lambda: forecaster,
        "forecast": lambda: partial(forecaster().forecast, 100),
    }
    return makers[job]()


def from_command(given: Input, *options: str) -> tuple[float, float]:
    """Elapsed time on a CSV file, for the command and for a program that only reads the file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.csv")
        np.savetxt(path, given.columns[:, 0].T, "%.9g", ",", header="x,y", comments="")
        reading = "import sys, pandas; pandas.read_csv(sys.argv[1])"
        ours, theirs = (
            least_time(partial(output_of, sys.executable, *words), time.perf_counter)
            for words in (("-m", "jumpfit", path, *options), ("-c", reading, path))
        )
    return ours, theirs
