"""Forecasts a shock of the inviscid Burgers equation, u_t + u u_x = 0.

The Glimm scheme gives the states up to t = 1. A forecaster learns from the first 400 steps and
rolls on from t = 1 to t = 1.2, where it is compared with the scheme itself. This is the best
case: the scheme samples with the same sequence as the forecaster.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

import jumpfit

Floats = NDArray[np.float64]

CELLS = 100
TIME_STEP = 1 / 500
CENTERS = (np.arange(CELLS) + 0.5) / CELLS


def van_der_corput(count: int) -> list[float]:
    """1/2, 1/4, 3/4, 1/8, ...: the binary digits of 1, 2, 3, ... mirrored at the point."""
    return [int(f"{n:b}"[::-1], 2) / 2 ** n.bit_length() for n in range(1, count + 1)]


def riemann(left: Floats, right: Floats, speed: float) -> Floats:
    """The solution along x = speed t, for data that jump from `left` to `right` at x = 0."""
    shock = np.where(speed < (left + right) / 2, left, right)
    fan = np.minimum(np.maximum(speed, left), right)
    return np.where(left > right, shock, fan)


def glimm(initial: ArrayLike, samples: Iterable[float], time_step: float = TIME_STEP) -> Floats:
    """One state per sample, after the initial one, on periodic cells that fill [0, 1].

    Each cell takes the exact solution's value at the fraction `sample` of its width.
    """
    states = [np.asarray(initial, np.float64)]
    cell_speed = 1 / (len(states[0]) * time_step)
    if np.abs(states[0]).max() > cell_speed / 2:
        raise ValueError("waves must not cross half a cell in one step; shorten the time step")
    for sample in samples:
        u = states[-1]
        if sample < 0.5:
            states.append(riemann(np.roll(u, 1), u, sample * cell_speed))
        else:
            states.append(riemann(u, np.roll(u, -1), (sample - 1) * cell_speed))
    return np.array(states)


def shock_of(state: Floats) -> tuple[int, int]:
    """The cell left of the steepest drop, and the number of gaps that hold 90% of that drop."""
    drops = state - np.roll(state, -1)
    cell = int(drops.argmax())
    around = np.sort(np.roll(drops, 5 - cell)[:11].clip(0))[::-1]
    return cell, int(np.searchsorted(around.cumsum(), 0.9 * around.sum())) + 1


def main() -> None:
    states = glimm(0.5 + 0.5 * np.sin(2 * np.pi * CENTERS), van_der_corput(600))
    known, truth = states[:501], states[600]
    forecasts = {"the scheme": truth, "the last state": known[-1]}
    for name, gates in ("jump block", 2), ("plain network", 0):
        forecaster = jumpfit.Forecaster(seed=0, gates=gates).fit(known[:401])
        forecasts[name] = forecaster.forecast(100, known)[-1]
    print(f"{'at t = 1.2':15} {'MSE':>8} {'shock after cell':>17} {'its width':>10}")
    for name, state in forecasts.items():
        cell, width = shock_of(state)
        print(f"{name:15} {np.mean((state - truth) ** 2):8.1e} {cell:17} {width:10}")


if __name__ == "__main__":
    main()
