"""Kinds of series that users bring, on which the scan was tuned. trials.py scores them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy import signal
from trials import GROUPS, Array, Case, Kinds

KINDS = Kinds()
quiet, found, season, errors = map(KINDS.group, GROUPS)


def steps(n: int, rows: ArrayLike, sizes: ArrayLike) -> Array:
    moves = np.zeros(n)
    moves[np.asarray(rows, int) + 1] = sizes
    return moves.cumsum()


def middle(r: Generator, n: int) -> int:
    return int(r.integers(int(0.3 * n), int(0.7 * n)))


def wave(r: Generator, n: int, period: float) -> Array:
    return np.asarray(np.sin(2 * np.pi * (np.arange(n) / period + r.random())))


def flicker(r: Generator, n: int) -> Array:
    """1/f noise from unit innovations."""
    k = np.arange(1, n)
    response = np.cumprod(np.r_[1, (k - 0.5) / k])
    return np.asarray(signal.fftconvolve(r.normal(size=n), response))[:n]


def filtered(r: Generator, n: int, b: ArrayLike, a: ArrayLike = (1,)) -> Array:
    return np.asarray(signal.lfilter(b, a, r.normal(size=n + 500)))[500:]


def two_modes(r: Generator, n: int) -> Array:
    return r.uniform(8, 30) * (r.random(n) < r.uniform(0.15, 0.45)) + r.normal(size=n)


def rain(r: Generator, n: int) -> Array:
    return np.round((r.random(n) < r.uniform(0.25, 0.5)) * r.gamma(0.8, 8, n), 1)


def office(n: int) -> Array:
    hour = np.arange(n)
    return 10.0 * ((hour % 24 >= 8) & (hour % 24 < 17) & (hour // 24 % 7 < 5))


def hourly(n: int) -> Array:
    return np.datetime64("2024-03-04T00", "s") + np.arange(n) * np.timedelta64(1, "h")


@quiet
def short_white(r: Generator) -> Case:
    return Case(r.normal(size=r.integers(8, 17)))


@quiet
def short_coin_flips(r: Generator) -> Case:
    return Case(1.0 * (r.random(r.integers(10, 21)) < 0.5))


@quiet
def walk_at_random_times(r: Generator) -> Case:
    gaps = r.exponential(size=1000)
    return Case((np.sqrt(gaps) * r.normal(size=1000)).cumsum(), x=gaps.cumsum())


@quiet
def replicate_pairs(r: Generator) -> Case:
    x = np.repeat(np.arange(300.0), 2) + np.tile([0, 10 ** r.uniform(-4, -1.5)], 300)
    return Case(np.repeat(r.normal(size=300), 2) + 0.05 * r.normal(size=600), x=x)


@quiet
def long_flicker(r: Generator) -> Case:
    return Case(r.normal(size=30000) + r.uniform(0.5, 2) * flicker(r, 30000))


@quiet
def moving_sum_of_counts(r: Generator) -> Case:
    width = r.integers(50, 150)
    return Case(np.convolve(r.poisson(0.3, 5000 + width), np.ones(width), "valid"))


@quiet
def two_mode_timings(r: Generator) -> Case:
    return Case(100 + two_modes(r, r.integers(60, 600)))


@quiet
def rainfall(r: Generator) -> Case:
    return Case(rain(r, 1000))


@quiet
def multiplicative(r: Generator) -> Case:
    n = r.integers(60, 250)
    return Case(np.exp(2 * wave(r, n, n / r.uniform(2, 3.5)) + 0.3 * r.normal(size=n)))


@quiet
def differences_of_a_meter(r: Generator) -> Case:
    return Case(np.diff(1234.5 + 0.1 * r.poisson(r.uniform(0.3, 1), 1000).cumsum()))


@quiet
def rounded_then_detrended(r: Generator) -> Case:
    return Case(np.round(r.uniform(20, 21) + 0.3 * r.normal(size=1000)) - 2e-4 * np.arange(1000))


@quiet
def printed_with_three_digits(r: Generator) -> Case:
    return Case(
        np.array([float(f"{v:.3g}") for v in np.exp(np.linspace(0, r.uniform(3, 9), 1000))])
    )


@quiet
def each_reading_held(r: Generator) -> Case:
    return Case(np.repeat(3 * wave(r, 200, 150) + r.normal(size=200), r.integers(2, 7)))


@quiet
def filled_forward(r: Generator) -> Case:
    fresh = np.maximum.accumulate(np.arange(1000) * (r.random(1000) < r.uniform(0.3, 0.6)))
    return Case((3 * wave(r, 1000, 700) + r.normal(size=1000))[fresh])


@quiet
def clipped(r: Generator) -> Case:
    return Case(np.clip(10 * wave(r, 1000, r.uniform(80, 250)) + r.normal(size=1000), None, 6))


@quiet
def long_triangle_wave(r: Generator) -> Case:
    return Case(20 * np.arcsin(wave(r, 20000, r.uniform(20, 80))) + r.normal(size=20000))


def two_steps_then(r: Generator, tail: Callable[[float, int], Array]) -> Case:
    y = r.normal(size=500) + steps(500, [149, 349], [5, -5])
    return Case(np.r_[y, tail(y[-1], r.integers(400, 1500))], (149, 349))


@found
def stuck_afterwards(r: Generator) -> Case:
    return two_steps_then(r, lambda last, n: np.full(n, last))


@found
def interpolated_afterwards(r: Generator) -> Case:
    return two_steps_then(r, lambda last, n: np.linspace(last, 1, n + 1)[1:])


@found
def walking_afterwards(r: Generator) -> Case:
    return two_steps_then(r, lambda last, n: r.normal(size=n).cumsum())


@found
def outage_among_dropouts(r: Generator) -> Case:
    y = 100 + r.normal(size=3000)
    y[r.choice(np.r_[10:1190:5, 1460:2990:5], 150, replace=False)] = 0
    y[1200:1450] = 0
    return Case(y, (1199, 1449))


@found
def rain_then_a_step(r: Generator) -> Case:
    return Case(
        np.r_[rain(r, 400), 0.1 * r.normal(size=800)] + steps(1200, [799], 1.6),
        (799,),
        judged_from=410,
    )


@found
def long_square_wave(r: Generator) -> Case:
    high = np.arange(20000) // r.integers(8, 14) % 2
    edges = np.flatnonzero(np.diff(high))
    return Case((8 * high + r.normal(size=20000))[: edges[-1]], tuple(edges[:-1]))


@found
def textbook_step(r: Generator) -> Case:
    n = r.integers(100, 500)
    row = middle(r, n)
    size = 9.5 * np.sqrt(1 / row + 1 / (n - row))  # a two-sample t of 9.5
    return Case(r.normal(size=n) + steps(n, [row], size), (row,), n // 15)


@found
def change_of_rate(r: Generator) -> Case:
    row = middle(r, 150)
    return Case(1.0 * (r.random(150) < 0.2 + steps(150, [row], 0.6)), (row,), 12)


@found
def two_modes_shift(r: Generator) -> Case:
    row = middle(r, 240)
    return Case(100 + two_modes(r, 240) + steps(240, [row], 5), (row,), 3)


@found
def settling_after_a_hole(r: Generator) -> Case:
    x = np.r_[:300, 300 + r.integers(10, 40) : 700].astype(float)
    since = np.maximum(x - x[300], 0)
    y = (x >= x[300]) * r.uniform(40, 150) * (1.5 - 0.5 * np.exp(-since / r.uniform(5, 30)))
    return Case(y + r.normal(size=x.size), (299,), 0, x)


def edges(r: Generator, width: int) -> tuple[Array, tuple[int, ...]]:
    rows = np.cumsum(r.integers(20, 40, 8)) * width
    n = rows[-1] + 30 * width
    return steps(n, rows, (-1.0) ** np.arange(8)), tuple(rows)


@found
def edges_that_settle(r: Generator) -> Case:
    keep = np.exp(-1 / r.uniform(1, 3))
    level, rows = edges(r, 5)
    return Case(
        signal.lfilter([1 - keep], [1, -keep], 100 * level) + r.normal(size=level.size), rows, 4
    )


@found
def steps_behind_a_filter(r: Generator) -> Case:
    level, rows = edges(r, 8)
    b, a = signal.bessel(4, r.uniform(0.15, 0.3), norm="mag")
    return Case(signal.lfilter(b, a, 10 * level + r.normal(size=level.size)), rows, 6)


@found
def price_list(r: Generator) -> Case:
    rows = np.cumsum(r.integers(30, 300, 5))
    return Case(9.99 + steps(rows[-1] + 100, rows, 1), tuple(rows), 0)


@found
def slow_counter_reset(r: Generator) -> Case:
    total, row = r.poisson(r.uniform(0.1, 0.5), 2000).cumsum(), middle(r, 2000)
    return Case(total - steps(2000, [row], total[row]), (row,), 0)


def one_step_under(r: Generator, cycle: Array, size: float = 5, **more: Any) -> Case:
    row = middle(r, cycle.size)
    return Case(cycle + r.normal(size=cycle.size) + steps(cycle.size, [row], size), (row,), **more)


@season
def monthly(r: Generator) -> Case:
    n = r.integers(96, 400)
    return one_step_under(r, 10 * wave(r, n, 12) + 3 * wave(r, n, 6))


@season
def december_peak(r: Generator) -> Case:
    month = np.arange(r.integers(120, 400))
    return one_step_under(r, 0.1 * month + 1.5 * (month % 12) + 8 * (month % 12 == 11))


@season
def weekends(r: Generator) -> Case:
    day = np.arange(r.integers(100, 1000)) + r.integers(7)
    return one_step_under(r, 10.0 * (day % 7 < 5))


@season
def tides(r: Generator) -> Case:
    return one_step_under(
        r, 30 * wave(r, 1500, 12.42) + 12 * wave(r, 1500, 12) + 9 * wave(r, 1500, 23.93)
    )


@season
def growing_season(r: Generator) -> Case:
    n = r.integers(144, 400)
    return one_step_under(
        r, np.linspace(1, 2.5, n) * (20 + 8 * wave(r, n, 12) + 4 * wave(r, n, 4)), 6
    )


@season
def office_hours_with_dates(r: Generator) -> Case:
    return one_step_under(r, office(1680), x=hourly(1680))


@season
def office_hours_with_period(r: Generator) -> Case:
    return one_step_under(r, office(1680), settings={"period": 168})


@season
def solar_without_a_jump(r: Generator) -> Case:
    return Case(np.maximum(wave(r, 2000, 96), 0) * (100 + 3 * r.normal(size=2000)))


def given(
    y: Array,
    size: float,
    widest: float,
    x: Array | None = None,
    at: float | None = None,
    **settings: Any,
) -> Case:
    at = len(y) // 2 - 0.5 if at is None else at
    return Case(y, x=x, size=size, widest=widest, settings={"at": [at], **settings})


def offset(r: Generator, noise: Array, widest: float, **settings: Any) -> Case:
    n = noise.size
    return given(
        noise + r.normal() * 0.02 * np.arange(n) + steps(n, [n // 2 - 1], 5), 5, widest, **settings
    )


@errors
def in_flicker(r: Generator) -> Case:
    return offset(r, r.normal(size=3000) + 0.8 * flicker(r, 3000), 1.2)


@errors
def in_flicker_on_a_line(r: Generator) -> Case:
    return offset(r, r.normal(size=3000) + 0.8 * flicker(r, 3000), 1.2, trend="linear")


@errors
def in_slow_noise_on_a_line(r: Generator) -> Case:
    return offset(
        r, r.normal(size=2000) + 0.28 * filtered(r, 2000, [1], [1, -0.96]), 1.0, trend="linear"
    )


@errors
def in_low_pass_noise(r: Generator) -> Case:
    return offset(r, filtered(r, 1000, *signal.butter(2, r.uniform(0.15, 0.4))), 0.5)


@errors
def of_a_skewed_outcome(r: Generator) -> Case:
    x = r.uniform(-1, 1, 2000)
    return given(
        np.exp(0.5 * x + 0.3 * (x >= 0) + r.normal(size=2000)),
        np.exp(0.8) - np.exp(0.5),
        0.55,
        x,
        0,
    )


@errors
def of_a_yes_or_no_outcome(r: Generator) -> Case:
    x = np.repeat(np.linspace(-1, 1, 80), 100)
    share = 1 / (1 + np.exp(1.5 - 1.5 * x - 1.5 * (x >= 0)))
    return given(1.0 * (r.random(x.size) < share), 0.5 - 1 / (1 + np.exp(1.5)), 0.06, x, 0)


@errors
def on_a_bending_curve(r: Generator) -> Case:
    x = 2 * r.beta(2, 4, 1000) - 1  # design 1 of Calonico, Cattaneo and Titiunik (2014)
    left = np.polyval([7.33, 21.54, 20.21, 7.18, 1.27, 0.48], x)
    right = np.polyval([3.56, -9.01, 7.99, -3.00, 0.84, 0.52], x)
    return given(np.where(x < 0, left, right) + 0.1295 * r.normal(size=x.size), 0.04, 0.08, x, 0)
