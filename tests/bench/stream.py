"""Scores jumpfit.Stream: `python stream.py [families|kinds|rates] [SEED [DRAWS]]`.

families  1,000 samples with noise of deviation 1. The first 200 are not scored, and a stream is
          watched until its first alarm after them. A jump is found by an alarm within 30 samples;
          a delay of 1 is an alarm at the first shifted sample.
kinds     3,000 samples with one jump before row 2,000. Every other alarm is false.
rates     the false alarms that each setting gives.

False alarms are per 10,000 samples.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import signal
from synthetic import smooth_curve

import jumpfit

FAMILIES = ("flat", "drift", "correlated", "outliers", "all")
LENGTH, WARM_UP, HORIZON = 1000, 200, 30


def draw(random: Generator, family: str, height: float) -> tuple[np.ndarray, int]:
    """Returns y and the first sample after the jump."""
    y = random.standard_normal(LENGTH)
    if family in ("correlated", "all"):
        y[1:] *= 0.8
        y = signal.lfilter([1], [1, -0.6], y)
    if family in ("outliers", "all"):
        is_wild = random.random(LENGTH) < 0.02
        y += is_wild * random.choice([-1, 1], LENGTH) * random.uniform(5, 15, LENGTH)
    if family in ("drift", "all"):
        y += smooth_curve(random, np.linspace(0, 1, LENGTH), random.integers(4))
    start = random.integers(300, 901)
    return y + random.choice([-1, 1]) * height * (np.arange(LENGTH) >= start), start


def first_alarm(y: np.ndarray, **settings: Any) -> int:
    raised = (alarm.raised for alarm in jumpfit.Stream(**settings).push(y))
    return min((row for row in raised if row >= WARM_UP), default=LENGTH)


def false_alarms(random: Generator, family: str, draws: int, **settings: Any) -> float:
    rows = np.array([first_alarm(draw(random, family, 0)[0], **settings) for _ in range(draws)])
    return 1e4 * np.sum(rows < LENGTH) / np.sum(np.minimum(rows + 1, LENGTH) - WARM_UP)


def found_and_delay(
    random: Generator, family: str, height: float, draws: int
) -> tuple[float, float]:
    streams = (draw(random, family, height) for _ in range(draws))
    delays = np.array([first_alarm(y) - start + 1 for y, start in streams])
    delays = delays[delays >= 1]
    return np.mean(delays <= HORIZON), np.mean(delays[delays <= HORIZON])


ROWS, JUMP = np.arange(3000), 2000


class Kind(NamedTuple):
    """`make` takes a generator and white noise with the jump in it, and gives y, or x and y."""

    make: Callable[[Generator, np.ndarray], Any]
    height: float = 5
    period: float | None = None


def _with_noise(noise: Callable[[Generator], np.ndarray], height: float = 5) -> Kind:
    return Kind(lambda r, _: noise(r) + height * (ROWS >= JUMP), height)


def _correlated(random: Generator, correlation: float) -> np.ndarray:
    fresh = np.sqrt(1 - correlation**2) * random.standard_normal(len(ROWS) + 500)
    return signal.lfilter([1], [1, -correlation], fresh)[500:]


def _at(gaps: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    x = np.cumsum(gaps)
    return x, y + 8 * np.sin(x / 150)


def _wave(period: float) -> np.ndarray:
    return np.sin(2 * np.pi * ROWS / period)


KINDS = {
    "white": Kind(lambda r, y: y),
    "jump of 1": Kind(lambda r, y: y, 1),
    "jump of 1e6": Kind(lambda r, y: y, 1e6),
    "offset of 1e12": Kind(lambda r, y: y + 1e12),
    "scale of 1e-200": Kind(lambda r, y: y * 1e-200),
    "rounded to 1": Kind(lambda r, y: np.round(y)),
    "rounded to 3, drifting": Kind(lambda r, y: np.round(y / 3 + 3 * _wave(1200)), 10),
    "held for 5": Kind(lambda r, y: np.repeat(y[::5], 5)),
    "frozen at times": Kind(lambda r, y: y[np.where(ROWS % 700 < 200, ROWS // 700 * 700, ROWS)]),
    "30% missing": Kind(lambda r, y: np.where(r.random(len(y)) < 0.3, np.nan, y)),
    "constant start": Kind(lambda r, y: y * (ROWS > 500)),
    "no noise": _with_noise(lambda r: 0.0 * ROWS),
    "random x": Kind(lambda r, y: _at(r.exponential(1, len(y)), y)),
    "holes": Kind(lambda r, y: _at(np.where(r.random(len(y)) < 0.005, 200, 1), y)),
    "ties of 10": Kind(lambda r, y: _at(10 * (ROWS % 10 == 0), y)),
    "steep ramp": Kind(lambda r, y: y + 100 * ROWS),
    "slow wave": Kind(lambda r, y: y + 5 * _wave(200)),
    "fast wave": Kind(lambda r, y: y + 10 * _wave(100), 8),
    "correlation 0.3": _with_noise(lambda r: _correlated(r, 0.3)),
    "correlation 0.8": _with_noise(lambda r: _correlated(r, 0.8)),
    "correlation 0.95": _with_noise(lambda r: _correlated(r, 0.95), 3),
    "white and wander": Kind(lambda r, y: y + _correlated(r, 0.95), 6),
    "random walk": _with_noise(lambda r: np.cumsum(r.standard_normal(len(ROWS))), 8),
    "10% outliers": Kind(lambda r, y: y + (r.random(len(y)) < 0.1) * r.normal(0, 10, len(y))),
    "Student, 3 degrees": _with_noise(lambda r: r.standard_t(3, len(ROWS)), 6),
    "Laplace": _with_noise(lambda r: r.laplace(0, 0.5**0.5, len(ROWS))),
    "exponential": _with_noise(lambda r: r.exponential(1, len(ROWS))),
    "noise triples": _with_noise(lambda r: r.normal(0, np.where(ROWS < 1000, 1 / 3, 1))),
    "noise falls to 1/30": _with_noise(lambda r: r.normal(0, np.where(ROWS < 1850, 30, 1))),
    "correlation sets in": Kind(
        lambda r, y: np.where(ROWS < 1000, y, _correlated(r, 0.8) + 5 * (ROWS >= JUMP))
    ),
    "kink of 2 a sample": Kind(lambda r, y: y + 2 * np.maximum(ROWS - 1000, 0)),
    "period 24, drifting": Kind(lambda r, y: y + 10 * _wave(24) + 5 * _wave(1200), period=24),
    "period 7, any shape": Kind(lambda r, y: y + np.resize(r.normal(0, 20, 7), len(y)), period=7),
    "period 200, square": Kind(lambda r, y: y + 10 * (ROWS % 200 < 80), period=200),
}


def score_kind(random: Generator, kind: Kind, draws: int) -> tuple[float, float, float]:
    """False alarms, the share found within 100 samples, and their mean delay."""
    others, delays = 0, []
    for _ in range(draws):
        made = kind.make(random, random.standard_normal(len(ROWS)) + kind.height * (ROWS >= JUMP))
        x, y = made if isinstance(made, tuple) else (None, made)
        raised = [alarm.raised for alarm in jumpfit.Stream(period=kind.period).push(y, x)]
        timely = [row - JUMP + 1 for row in raised if JUMP <= row < JUMP + 100][:1]
        others += len(raised) - len(timely)
        delays += timely
    return 1e4 * others / draws / len(ROWS), len(delays) / draws, np.mean(delays or [np.inf])


def main(part: str = "families", seed: str = "0", draws: str = "1000") -> None:
    count = int(draws)
    for number, name in enumerate(KINDS if part == "kinds" else FAMILIES):
        random = np.random.default_rng([int(seed), number])
        if part == "kinds":
            cells = ["{:.1f} | {:.0%} | {:.1f}".format(*score_kind(random, KINDS[name], count))]
        elif part == "rates":
            rates = (1e-3, 1e-4, 1e-5)
            cells = [f"{false_alarms(random, name, count, false_alarms=r):.2f}" for r in rates]
        else:
            cells = [f"{false_alarms(random, name, count):.2f}"]
            scores = (found_and_delay(random, name, height, count) for height in (2, 3, 5))
            cells += ["{:.1%}, {:.2f}".format(*score) for score in scores]
        print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
