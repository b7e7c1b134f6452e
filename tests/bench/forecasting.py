"""The forecaster on the Burgers equation, against the same network without the jump block.

    python3 tests/bench/forecasting.py [--seeds 10] [--window 1] [field ...]

Each forecaster trains on 400 windows. Its validation error is that of one step from each later
window up to t = 1; then it rolls on from t = 1 to t = 1.2. A seed passes if that forecast has at
most a fifth of the MSE of repeating the last state and less than the plain network's, with the
shock one cell wide and within one cell of the scheme's.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

import jumpfit

sys.path.insert(0, str(Path(__file__).parents[2] / "examples"))
from burgers import CELLS, CENTERS, glimm, shock_of, van_der_corput

KNOWN, AHEAD = 500, 100
WAVE = np.sin(2 * np.pi * CENTERS)
SAMPLES = van_der_corput(KNOWN + AHEAD)

# The initial state and the scheme's samples.
FIELDS = {
    "sine": (0.5 + 0.5 * WAVE, SAMPLES),
    "leftward": (-0.35 + 0.6 * WAVE, SAMPLES),
    "bump": (0.2 + np.exp(-(((CENTERS - 0.3) / 0.12) ** 2)), SAMPLES),
    "box": (np.where(abs(CENTERS - 0.3) < 0.15, 1.0, 0.1), SAMPLES),
    "two-waves": (0.6 + 0.4 * WAVE + 0.25 * np.cos(4 * np.pi * CENTERS), SAMPLES),
    "late-start": (0.5 + 0.5 * WAVE, van_der_corput(777 + KNOWN + AHEAD)[777:]),
    "golden": (0.5 + 0.5 * WAVE, np.arange(1, KNOWN + AHEAD + 1) * (5**0.5 - 1) / 2 % 1),
    "random": (0.5 + 0.5 * WAVE, np.random.default_rng(0).random(KNOWN + AHEAD)),
}


def mse(a, b):
    return np.mean((a - b) ** 2)


def run(states, window, **settings):
    """The validation MSE, the forecast's MSE, and its shock's offset and width in cells."""
    trained = 400 + window
    forecaster = jumpfit.Forecaster(window=window, **settings).fit(states[:trained])
    one_step = [forecaster.forecast(1, states[:n])[0] for n in range(trained, KNOWN + 1)]
    forecast = forecaster.forecast(AHEAD, states[: KNOWN + 1])[-1]
    cell, width = shock_of(forecast)
    offset = (cell - shock_of(states[-1])[0]) % CELLS
    validation = mse(np.array(one_step), states[trained : KNOWN + 1])
    return validation, mse(forecast, states[-1]), min(offset, CELLS - offset), width


def report(name, seeds, window):
    states = glimm(*FIELDS[name])
    repeated = mse(states[KNOWN], states[-1])
    jump, plain = (
        np.array([run(states, window, seed=seed, gates=gates) for seed in range(seeds)])
        for gates in (2, 0)
    )
    _, error, offset, width = jump.T
    passed = (error <= repeated / 5) & (error < plain[:, 1]) & (offset <= 1) & (width == 1)
    columns = ["{:10.1e} {:8.1e} {:3.0f} {:5.0f}".format(*np.median(r, 0)) for r in (jump, plain)]
    print(f"{name:10} {repeated:8.1e} |", " |".join(columns), f"| {passed.sum()} of {seeds}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("fields", nargs="*", default=list(FIELDS), help=", ".join(FIELDS))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--window", type=int, default=1)
    arguments = parser.parse_args()
    heading = "validation forecast off width"
    print(f"{'medians':19} | {'jump block':29} |{'plain network':29} |")
    print(f"{'field':10} repeated | {heading} |{heading} | passed")
    for name in arguments.fields:
        report(name, arguments.seeds, arguments.window)


if __name__ == "__main__":
    main()
