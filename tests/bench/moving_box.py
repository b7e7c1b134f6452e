"""The forecaster on the cell averages of a box that moves by a fraction of a cell in each step.

    python3 tests/bench/moving_box.py [--seeds 20] [--noise 0]

It trains on 500 states of 100 cells and forecasts 100 more. The error is the sum of the absolute
errors of the last state, which is 2 for a box that is one cell off.
"""

import argparse

import numpy as np

import jumpfit

CELLS, WIDTH, KNOWN, AHEAD = 100, 30, 500, 100
SPEEDS = (0.3, 0.37, 0.5, 0.618, 0.75, 0.8)


def moving_box(speed):
    edges = np.arange(CELLS + 1) - speed * np.arange(KNOWN + AHEAD)[:, None]
    return np.diff(edges // CELLS * WIDTH + np.minimum(edges % CELLS, WIDTH))


def run(speed, seed, noise=0):
    """The error, and how far the forecast ever leaves [0, 1]."""
    states = moving_box(speed)
    known = states[:KNOWN] + np.random.default_rng(seed).normal(0, noise, (KNOWN, CELLS))
    forecast = jumpfit.Forecaster(seed=seed).fit(known).forecast(AHEAD)
    return abs(forecast[-1] - states[-1]).sum(), abs(forecast - 0.5).max() - 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--noise", type=float, default=0)
    arguments = parser.parse_args()
    print("| Cells per step | Median error | Largest | Outside [0, 1] |\n|---|---|---|---|")
    for speed in SPEEDS:
        runs = [run(speed, seed, arguments.noise) for seed in range(arguments.seeds)]
        errors, outside = np.transpose(runs)
        print(f"| {speed} | {np.median(errors):.2g} | {max(errors):.2g} | {max(outside):.2g} |")


if __name__ == "__main__":
    main()
