"""Times jumpfit from C, Python, R and the command. Seconds are for all of an input."""

import math
import os
import shutil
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


def _all_settings(job: str, given: Input, settings: dict[str, Any]) -> dict[str, Any]:
    """A long series gets one thread unless it asks for more. Short ones keep the bare call."""
    is_long = job in ("detect", "fit") and given.samples > 1000
    return ({"threads": 1} if is_long else {}) | given.settings | settings


def from_c(job: str, given: Input, **settings: Any) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        words = given.save(folder)
        for name, value in _all_settings(job, given, settings).items():
            if name == "at":
                np.asarray(value, float).tofile(Path(folder, "at"))
                words.append(f"at={Path(folder, 'at')}")
            else:
                words.append(f"{_options.KEYS[name]}={_options._as_number(name, value)}")
        printed = output_of(os.environ["JUMPFIT_SPEED_DRIVER"], job, *words)
    return Usage(*map(float, printed.split()))


def from_python(job: str, given: Input, **settings: Any) -> float:
    return least_time(_python_call(job, given, _all_settings(job, given, settings)))


def from_r(job: str, given: Input, **settings: Any) -> float:
    """For "detect" and "fit"."""
    words = [f"fit = {str(job == 'fit').upper()}"]
    for name, value in _all_settings(job, given, settings).items():
        text = f"as.double(c({', '.join(map(str, value))}))" if name == "at" else repr(value)
        words.append(f"{name} = {text}")
    return r_call(f"jumpfit::jumpfit(x, y, {', '.join(words)})", given)


def r_call(call: str, given: Input) -> float:
    """NaN without R."""
    if not shutil.which("Rscript"):
        return math.nan
    with tempfile.TemporaryDirectory() as folder:
        script = Path(__file__).with_name("time_call.R")
        return float(output_of("Rscript", script, call, *given.save(folder)))


def longest_silence(given: Input, **settings: Any) -> tuple[float, float]:
    """Of one fit from Python: its time, and the longest part of it without a progress call."""
    x, y = given.columns[:, 0]
    settings = _all_settings("fit", given, settings)
    times = [time.thread_time()]
    jumpfit.fit(x, y, progress=lambda *_: times.append(time.thread_time()), **settings)
    times.append(time.thread_time())
    return times[-1] - times[0], float(np.diff(times).max())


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


def from_command(columns: dict[str, np.ndarray], method: str) -> tuple[float, float, float]:
    """Elapsed times for the command on a CSV file, a program that only reads it, and the fit."""
    texts = (
        column.astype(str) if column.dtype.kind == "M" else map("{:.9g}".format, column.tolist())
        for column in columns.values()
    )
    dates = ["x"] if columns["x"].dtype.kind == "M" else False
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.csv")
        path.write_text("\n".join(map(",".join, [columns, *zip(*texts)])) + "\n")
        command = "-m", "jumpfit", path, "-y", "y", "--method", method
        reading = "-c", f"import pandas; pandas.read_csv({str(path)!r}, parse_dates={dates})"
        calls = (
            partial(output_of, sys.executable, *command),
            partial(output_of, sys.executable, *reading),
            partial(jumpfit.fit, columns["x"], columns["y"], method=method),
        )
        whole, read, fit = (least_time(call, time.perf_counter) for call in calls)
    return whole, read, fit
