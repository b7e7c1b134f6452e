"""Relatives of the kinds in kinds.py, written apart from the scan. trials.py scores them.

They show how far the results carry over, so a generator is never changed to make it pass.
"""

import numpy as np
from kinds import filtered, given, hourly, middle, offset, one_step_under, steps, wave
from numpy.random import Generator
from scipy import signal
from trials import GROUPS, Array, Case, Kinds

KINDS = Kinds()
quiet, found, season, errors = map(KINDS.group, GROUPS)


def resonance(r: Generator, n: int) -> Array:
    """Noise of unit deviation that rings, as a structure shaken at random does."""
    radius, angle = r.uniform(0.9, 0.97), 2 * np.pi / r.uniform(8, 30)
    noise = filtered(r, n, [1], [1, -2 * radius * np.cos(angle), radius**2])
    return np.asarray(noise / noise.std())


def relaxing(r: Generator, x: Array, reach: float) -> Array:
    """Noise of unit deviation, whose correlation falls by e over a distance of `reach`."""
    noise = r.normal(size=x.size)
    for i, keep in enumerate(np.exp(-np.diff(x) / reach), 1):
        noise[i] = keep * noise[i - 1] + np.sqrt(1 - keep**2) * noise[i]
    return noise


def daily(n: int) -> Array:
    return np.datetime64("2019-01-07") + np.arange(n)


@quiet
def vibration(r: Generator) -> Case:
    return Case(resonance(r, 2000) + 0.05 * r.normal(size=2000))


@quiet
def smoothed_twice(r: Generator) -> Case:
    keep = r.uniform(0.6, 0.9)
    return Case(filtered(r, 1500, [1], [1, -2 * keep, keep**2]))


@quiet
def visits_in_campaigns(r: Generator) -> Case:
    x = np.sort(np.repeat(r.uniform(0, 1000, 25), 20) + r.uniform(0, 3, 500))
    return Case(relaxing(r, x, 10) + 0.2 * r.normal(size=500), x=x)


@quiet
def latencies(r: Generator) -> Case:
    return Case(20 + r.lognormal(1, r.uniform(0.7, 1.3), int(r.integers(200, 1500))))


@quiet
def cases_of_an_epidemic(r: Generator) -> Case:
    mean = 0.5 + r.uniform(50, 400) * np.exp(-(((np.arange(300) - middle(r, 300)) / 40) ** 2))
    return Case(1.0 * r.negative_binomial(10, 10 / (10 + mean)))


@quiet
def whole_degrees_in_fahrenheit(r: Generator) -> Case:
    celsius = np.round(15 + 4 * wave(r, 1000, r.uniform(500, 1500)) + 0.2 * r.normal(size=1000))
    return Case(np.round(1.8 * celsius + 32, 1))


@quiet
def logged_with_a_dead_band(r: Generator) -> Case:
    y = 5 * wave(r, 1500, 900) + r.normal(size=1500)
    for i in range(1, y.size):
        if abs(y[i] - y[i - 1]) < 1.2:
            y[i] = y[i - 1]
    return Case(y)


@quiet
def below_the_detection_limit(r: Generator) -> Case:
    return Case(np.maximum(5 + 4 * wave(r, 600, r.uniform(150, 400)) + r.normal(size=600), 3))


@found
def frozen_in_the_middle(r: Generator) -> Case:
    y = 3 * wave(r, 1200, 1500) + r.normal(size=1200) + steps(1200, [199, 999], [6, 6])
    start = int(r.integers(350, 500))
    y[start : start + r.integers(50, 300)] = y[start]
    return Case(y, (199, 999))


@found
def runs_of_a_missing_code(r: Generator) -> Case:
    y = 12 + r.normal(size=1000) + steps(1000, [499], 5)
    code = r.choice([-9999, -999.9, 99999, -32768])
    for start in (100, 300, 600, 800):
        y[start : start + r.integers(2, 120)] = code
    return Case(y, (499,))


@found
def machine_switched_off(r: Generator) -> Case:
    stops = np.cumsum(r.integers(40, 200, 6))
    n = int(stops[-1]) + 100
    running = 1 + steps(n, stops, [-1, 1] * 3)
    return Case(running * (50 + 3 * wave(r, n, 600) + r.normal(size=n)), tuple(stops), 0)


@found
def error_counts_triple(r: Generator) -> Case:
    row = middle(r, 300)
    return Case(1.0 * r.poisson(r.uniform(1.5, 3) * (1 + steps(300, [row], 2))), (row,), 6)


@found
def slower_release(r: Generator) -> Case:
    row = middle(r, 400)
    return Case(r.lognormal(4, 0.3, 400) * (1 + steps(400, [row], 1)), (row,), 5)


@found
def steps_in_a_moving_average(r: Generator) -> Case:
    width, rows = int(r.integers(4, 10)), np.cumsum(r.integers(150, 300, 4))
    n = int(rows[-1]) + 200
    raw = steps(n, rows, r.choice([-10, 10], 4)) + r.normal(size=n)
    return Case(np.convolve(raw, np.ones(width) / width, "valid"), tuple(rows - width // 2), width)


@found
def set_point_with_overshoot(r: Generator) -> Case:
    rows = np.cumsum(r.integers(100, 200, 4))
    n = int(rows[-1]) + 150
    level = steps(n, rows, [40, -40, 40, -40])
    y = signal.lfilter(*signal.butter(2, r.uniform(0.25, 0.4)), level) + r.normal(size=n)
    return Case(y, tuple(rows), 4)


@found
def bin_emptied_at_random_times(r: Generator) -> Case:
    lengths = r.integers(30, 120, 8)
    level = np.concatenate([r.uniform(0.4, 0.8) * np.arange(length) for length in lengths])
    return Case(level + r.normal(size=level.size), tuple(np.cumsum(lengths)[:-1] - 1), 1)


@season
def quarterly(r: Generator) -> Case:
    quarter = np.arange(r.integers(60, 160))
    return one_step_under(r, 0.3 * quarter + r.permutation([-9, -2, 3, 8])[quarter % 4], 6)


@season
def mains_hum(r: Generator) -> Case:
    period = 1000 / r.uniform(49.8, 50.2)
    return one_step_under(r, 15 * wave(r, 2000, period) + 5 * wave(r, 2000, period / 3))


@season
def shop_by_week_and_year(r: Generator) -> Case:
    week = np.array([0, -2, -1, 1, 6, 14, -12])[np.arange(1200) % 7]
    return one_step_under(r, 100 + week + 10 * wave(r, 1200, 365.25), x=daily(1200))


@season
def nightly_backup(r: Generator) -> Case:
    n = 24 * int(r.integers(20, 60))
    return one_step_under(r, 4 * wave(r, n, 24) + 25 * (np.arange(n) % 24 == 2), x=hourly(n))


@season
def days_with_lost_rows(r: Generator) -> Case:
    kept = np.flatnonzero(r.random(1500) < 0.7)
    cycle = 12 * wave(r, 1500, 24) + 4 * wave(r, 1500, 12)
    return one_step_under(r, cycle[kept], x=kept)


@season
def heartbeat_without_a_jump(r: Generator) -> Case:
    phase = (np.arange(3000) / r.uniform(60, 110) + r.random()) % 1
    beat = 30 * np.exp(-(((phase - 0.3) / 0.025) ** 2)) + 8 * np.exp(-(((phase - 0.6) / 0.08) ** 2))
    return Case(beat + r.normal(size=3000))


# Each `widest` is about twice the error of least squares with the true covariance and trend.


@errors
def in_a_random_walk(r: Generator) -> Case:
    return offset(r, r.normal(size=1000) + 0.2 * r.normal(size=1000).cumsum(), 1.3)


@errors
def in_vibration(r: Generator) -> Case:
    return offset(r, resonance(r, 1000) + 0.3 * r.normal(size=1000), 0.35)


@errors
def at_random_times(r: Generator) -> Case:
    x = np.sort(r.uniform(-300, 300, 600))
    return given(relaxing(r, x, 5) + 0.3 * r.normal(size=600) + 5 * (x > 0), 5, 0.9, x, 0)


@errors
def of_counts(r: Generator) -> Case:
    x = np.linspace(-1, 1, 600)
    return given(1.0 * r.poisson(2 + 0.5 * x + 1.5 * (x > 0)), 1.5, 0.55, x, 0)


@errors
def of_spending_that_is_mostly_zero(r: Generator) -> Case:
    x = r.uniform(-1, 1, 3000)
    spent = (r.random(3000) < 0.25 + 0.05 * x + 0.1 * (x > 0)) * r.gamma(2, 10, 3000)
    return given(spent, 2, 1.8, x, 0)


@errors
def under_a_monthly_season(r: Generator) -> Case:
    return offset(r, 8 * wave(r, 240, 12) + 3 * wave(r, 240, 4) + r.normal(size=240), 0.55)
