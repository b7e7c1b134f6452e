"""Random smooth curves with one to four jumps, in six families of sampling and noise."""

from typing import NamedTuple

import numpy as np

FAMILIES = ("even", "uneven", "flat", "outliers", "correlated", "growing")
LENGTHS = (100, 300, 1000)


class Draw(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    truth: np.ndarray
    gaps: np.ndarray
    sizes: np.ndarray


def smooth_curve(random: np.random.Generator, x: np.ndarray, kind: int) -> np.ndarray:
    z, u = random.standard_normal, random.uniform
    if kind == 0:
        return 6 * sum(z() * np.sin(np.pi * k * x + u(0, 7)) / k for k in range(1, 7))
    if kind == 1:
        return 5 * np.polynomial.chebyshev.chebval(2 * x - 1, z(4))
    if kind == 2:
        return 25 * np.exp(-u(1, 5) * x) * np.cos(u(0, 14) * x)
    return sum(10 * z() * np.exp(-(((x - u(0, 1)) / u(0.08, 0.25)) ** 2)) for _ in range(3))


def noise(random: np.random.Generator, x: np.ndarray, family: str) -> np.ndarray:
    errors = random.standard_normal(len(x))
    if family == "outliers":
        wild = random.random(len(x)) < 0.02
        errors += wild * random.uniform(5, 15, len(x)) * random.choice([-1, 1], len(x))
    elif family == "correlated":
        for i in range(1, len(x)):
            errors[i] = 0.6 * errors[i - 1] + 0.8 * errors[i]
    elif family == "growing":
        errors *= 0.4 + 1.2 * x
    return errors


def draw(random: np.random.Generator, family: str, trial: int, with_jumps: bool) -> Draw:
    """Successive trials cycle through every length and kind of curve."""
    n = LENGTHS[trial % 3]
    x = np.sort(random.random(n)) if family == "uneven" else np.linspace(0, 1, n)
    truth = np.zeros(n) if family == "flat" else smooth_curve(random, x, trial % 4)
    count = random.integers(1, 5) if with_jumps else 0
    gaps = np.zeros(count, int)
    while count and (gaps[0] == 0 or np.any(np.diff(gaps) < 10)):
        gaps = np.sort(random.integers(7, n - 8, count))
    sizes = random.uniform(3, 8, count) * random.choice([-1, 1], count)
    for gap, size in zip(gaps, sizes):
        truth[gap + 1 :] += size
    return Draw(x, truth + noise(random, x, family), truth, gaps, sizes)
