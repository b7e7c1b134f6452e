"""Stores results of the installed release: python tests/results/stored_results.py FOLDER

Beside each result's pickle go its flat export, as little-endian doubles, and in values.json what it
answers. tests/python/test_stored_results.py holds every later version to these answers.
"""

import dataclasses
import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import jumpfit

HANDLES = {jumpfit.Detection: "_detection", jumpfit.Curve: "_spline", jumpfit.Expansion: "_handle"}


def results():
    x = np.arange(96.0)
    y = np.sin(x / 15) + 3 * (x > 40) + np.random.default_rng(1).normal(0, 0.1, len(x))
    rough = y - 2 * (x > 80) + 0.4 * np.maximum(x - 60, 0)
    rough[[10, 20]] = 9, np.nan
    seasonal = y + np.cos(2 * np.pi * x / 12)
    hours = pd.date_range("2024-03-29", periods=len(x), freq="60min", tz="Europe/Berlin", name="t")
    days = np.datetime64("2020-01-01") + x.astype("m8[D]")
    channels = {"rough": rough, "seasonal": seasonal, "empty": np.full(len(x), np.nan)}
    stream = jumpfit.Stream(period="12D")
    stream.push(seasonal, days)
    return {
        "detection": jumpfit.detect(x, rough, kinks=True),
        "detection-network": jumpfit.detect(y, method="network"),
        "curve": jumpfit.fit(x, rough, kinks=True, weights=1 + x % 3),
        "curve-period": jumpfit.fit(x, seasonal, period=12),
        "curve-two-sided": jumpfit.fit(x, y, at=[40.5], lambda_left=2, lambda_right=30),
        "curve-flat": jumpfit.fit(y, at=[], trend="flat"),
        "curve-linear": jumpfit.fit(days, y, trend="linear"),
        "curve-pandas": jumpfit.fit(pd.Series(seasonal, hours, name="level"), period="12h"),
        "curve-covariates": jumpfit.fit(
            days,
            seasonal + np.cos(x**2),
            at=[days[20]],
            search=True,
            covariates={"load": np.cos(x**2)},
            period=["12D", "7D"],
            trend="common-slope",
        ),
        "expansion": jumpfit.expand(np.exp, 0.5, 0.3, 4),
        "expansion-dated": jumpfit.expand(y, days[20], "5D", 2, x=days),
        "derivative-jumps": jumpfit.expand_jump(y, 40.5, 10),
        "batch": jumpfit.fit_many([y, [np.nan] * 20]),
        "joint-detection": jumpfit.detect_joint(x, channels),
        "joint-fit": jumpfit.fit_joint(pd.DataFrame(channels, hours)),
        "stream": stream,
    }


def answers(result):
    """What the public interface gives, as lists of numbers or of text."""
    if isinstance(result, jumpfit.Batch):
        return answers(result[0]) | {"errors": [f"{k}: {e}" for k, e in result.errors.items()]}
    if isinstance(result, jumpfit.JointDetection):
        return _joint_answers(result)
    if isinstance(result, jumpfit.Stream):
        names = ("rows", "level", "level_error", "noise", "offset", "probability")
        return {name: _as_list(getattr(result, name)) for name in names}
    if isinstance(result, jumpfit.DerivativeJumps):
        return {name: values.tolist() for name, values in result._asdict().items()}
    if isinstance(result, jumpfit.Expansion):
        names = ("center", "sigma", "coefficients", "errors", "orthogonal_coefficients")
        found = {name: getattr(result, name) for name in names}
        found["values"] = [result(result.center + result.sigma, order) for order in range(3)]
        return {name: _as_list(values) for name, values in found.items()}
    names = ("outliers", "skipped", "noise", "any_probability", "gap_probability")
    found = {name: getattr(result, name) for name in names}
    found["idle_rows"] = result.idle_rows
    parts = ("segments", "cycles", "effects") if isinstance(result, jumpfit.Curve) else ()
    for kind in ("jumps", "kinks", *parts):
        found[kind] = len(getattr(result, kind))
        for k, item in enumerate(getattr(result, kind)):
            found |= {f"{kind}[{k}].{n}": v for n, v in dataclasses.asdict(item).items()}
    samples = result.to_frame("samples")
    found |= {name: list(samples[name][::8]) for name in ("x", "y")}
    found["index"] = list(samples.index[::8])
    if isinstance(result, jumpfit.Curve):
        x = samples["x"]
        places = x[:1].tolist() + [
            x.iloc[0] + (x.iloc[1] - x.iloc[0]) * t for t in (7.3, 55.5, 103)
        ]
        found |= {f"derivative {order}": result(places, order) for order in range(4)}
        found |= {name: np.asarray(getattr(result, name))[::4] for name in ("fitted", "corrected")}
        found |= {"band": result.band(places, 0.9), "smoothing": result.smoothing}
        found |= {"knots": result.to_scipy().t, "coefficients": result.to_scipy().c}
    return {name: _as_list(values) for name, values in found.items()}


def _joint_answers(result):
    names = ("names", "skipped", "any_probability", "gap_probability")
    found = {name: getattr(result, name) for name in names} | {"jumps": len(result.jumps)}
    for k, jump in enumerate(result.jumps):
        found |= {f"jumps[{k}].{n}": v for n, v in dataclasses.asdict(jump).items()}
    channels = result.curves if isinstance(result, jumpfit.JointFit) else result.detections
    found["took part"] = [channel is not None for channel in channels]
    first = {f"first channel's {n}": v for n, v in answers(channels[0]).items()}
    return {name: _as_list(values) for name, values in found.items()} | first


def _as_list(values):
    array = np.ravel(values)
    if array.dtype.kind in "fiubU":
        return array.tolist()
    return [pd.Index([time])[0].isoformat() for time in array]


def store(folder):
    folder.mkdir()
    made = results()
    for name, result in made.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(result))
        if type(result) in HANDLES:
            handle = getattr(result, HANDLES[type(result)])
            (flat,) = pickle.loads(pickle.dumps(handle.__reduce__()[1]))
            (folder / f"{name}.f64").write_bytes(flat.astype("<f8").tobytes())
    lines = (f"{json.dumps(name)}: {json.dumps(answers(result))}" for name, result in made.items())
    (folder / "values.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    store(Path(sys.argv[1]))
