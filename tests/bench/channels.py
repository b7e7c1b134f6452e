"""Scores detect_joint beside each channel alone: `python channels.py [DRAWS]`.

A set has 300 samples of several channels, with noise of deviation 1 and, as a common mode, one more
noise series shared by all. One to four jumps each hit some channels, with random signs. F1 counts
within two samples; false alarms are the share of sets without a jump for which any is reported.
"""

import sys
import time
from typing import NamedTuple

import numpy as np
from synthetic import smooth_curve

import jumpfit

FAMILIES = ("smooth", "smooth, common mode", "flat", "flat, common mode")
LENGTH = 300
ROWS = np.arange(LENGTH)
TOLERANCE = 2
APART = 20  # the jumps, from each other and from the ends


class Cell(NamedTuple):
    channels: int
    hit: int
    height: float  # halved in flat sets


CELLS = (Cell(3, 3, 2), Cell(20, 20, 1), Cell(20, 3, 2), Cell(200, 200, 0.5), Cell(200, 10, 1.5))


def draw(random, family, cell, with_jumps):
    """A row for each channel, and the rows left of the jumps."""
    y = random.standard_normal((cell.channels, LENGTH))
    if "common" in family:
        y += np.outer(random.uniform(0.5, 1.5, cell.channels), random.standard_normal(LENGTH))
    if "smooth" in family:
        x = np.linspace(0, 1, LENGTH)
        y += [smooth_curve(random, x, random.integers(4)) for _ in range(cell.channels)]
    height = cell.height if "smooth" in family else cell.height / 2
    starts = np.zeros(random.integers(1, 5) * with_jumps, int)
    while np.any(np.diff(starts, prepend=0) < APART):
        starts = np.sort(random.integers(APART, LENGTH - APART + 1, starts.size))
    for start in starts:
        hit = random.choice(cell.channels, cell.hit, replace=False)
        y[hit, start:] += height * random.choice([-1, 1], (cell.hit, 1))
    return y, starts - 1


def jointly(y):
    return [jump.index for jump in jumpfit.detect_joint(y, threads=1).jumps]


def alone(y):
    """The channels' own jumps, with each run of close ones counted once, at its middle."""
    rows = np.sort([jump.index for one in jumpfit.detect_many(y, threads=1) for jump in one.jumps])
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > TOLERANCE) + 1)
    return [np.median(run) for run in runs if len(run)]


def score(detect, family, draws, seed=0):
    """F1 and false alarms, with a row for each cell."""
    random = np.random.default_rng([seed, FAMILIES.index(family)])
    cells = []
    for cell in CELLS:
        hits = total = 0
        for _ in range(draws):
            y, truth = draw(random, family, cell, True)
            found = detect(y)
            hits += sum(any(abs(row - true) <= TOLERANCE for row in found) for true in truth)
            total += len(found) + len(truth)
        alarms = [len(detect(draw(random, family, cell, False)[0])) > 0 for _ in range(draws)]
        cells.append((2 * hits / total, np.mean(alarms)))
    return np.array(cells)


def ar1(noise, memory):
    """Of deviation 1, along the rows."""
    lags = np.subtract.outer(ROWS, ROWS)
    return noise @ np.tril(memory ** abs(lags)).T * np.sqrt(1 - memory**2)


def white(random, channels):
    return random.standard_normal((channels, LENGTH))


def sine(random, radian):
    return np.sin(ROWS / radian + random.uniform(0, 7))


def five_sines(random):
    sizes = np.array([[6, -6, 0, 0, 5], [0, 5, 7, 0, 0]])
    curves = 3 * np.sin(ROWS / 75 + np.arange(5)[:, None])
    return white(random, 5) + curves + sizes.T @ [ROWS > 99, ROWS > 199]


def slow_noise_and_jump(random):
    signs = random.choice([-1, 1], (20, 1))
    return white(random, 20) + ar1(white(random, 1), 0.95) + signs * (ROWS > 149)


# Sets unlike the families: how to draw one, and the rows left of its jumps.
KINDS = {
    "weak shared line": (lambda r: white(r, 100) + 0.5 * ROWS / LENGTH, []),
    "weak shared sine": (lambda r: white(r, 100) + 0.4 * sine(r, 25), []),
    "weak shared walk": (lambda r: white(r, 100) + 0.04 * white(r, 1).cumsum(), []),
    "weak own lines": (lambda r: white(r, 100) + r.normal(0, 0.6, (100, 1)) * ROWS / LENGTH, []),
    "weak own walks": (lambda r: white(r, 100) + 0.04 * white(r, 100).cumsum(axis=1), []),
    "slow shared noise": (lambda r: white(r, 20) + ar1(white(r, 1), 0.95), []),
    "the same, with a jump": (slow_noise_and_jump, [149]),
    "lognormal": (lambda r: np.exp(white(r, 50)), []),
    "rare counts": (lambda r: r.poisson(0.5, (50, LENGTH)), []),
    "five sines": (five_sines, [99, 199]),
}


def share_right(kind, draws):
    """Of the draws, those in which all the jumps are found, and no others."""
    make, truth = KINDS[kind]
    found = [jointly(make(np.random.default_rng(seed))) for seed in range(draws)]
    return np.mean([len(f) == len(truth) and np.allclose(f, truth, 0, TOLERANCE) for f in found])


def milliseconds(family, sets=20):
    """Of detect_joint and detect_many, on 200 channels with jumps and one thread."""
    random = np.random.default_rng(0)
    totals = np.zeros(2)
    for cell in CELLS[-2:] * (sets // 2):
        y, _ = draw(random, family, cell, True)
        for k, call in enumerate((jumpfit.detect_joint, jumpfit.detect_many)):
            start = time.process_time()
            call(y, threads=1)
            totals[k] += time.process_time() - start
    return 1000 * totals / sets


def main(draws=40):
    for family in FAMILIES:
        cells = np.hstack([score(detect, family, draws) for detect in (jointly, alone)])
        print(f"{family:32}   F1  false alarms   alone: F1  false alarms")
        names = [f"{cell.hit} of {cell.channels} channels hit" for cell in CELLS]
        for name, row in zip([*names, "mean"], [*cells, cells.mean(axis=0)]):
            print(f"  {name:30}{row[0]:5.2f}{row[1]:14.1%}{row[2]:12.2f}{row[3]:14.1%}")
        joint, many = milliseconds(family)
        print(
            f"  200 channels: {joint:.1f} ms, {joint / many:.2f} times detect_many's {many:.1f}\n"
        )
    for kind in KINDS:
        print(f"{kind:24}{share_right(kind, 2 * draws):5.2f} of the draws are right")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
