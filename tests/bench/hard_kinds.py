"""Twenty kinds of series that defeat a naive detector. Each gives x, y and the true gaps."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

Case = tuple[np.ndarray, np.ndarray, Sequence[int]]
KINDS: dict[str, Callable[[Generator], Case]] = {}


def kind(function: Callable[[Generator], Case]) -> Callable[[Generator], Case]:
    KINDS[function.__name__] = function
    return function


def with_steps(y: np.ndarray, gaps: Sequence[int], sizes: Sequence[float]) -> Case:
    index = np.arange(len(y), dtype=float)
    return index, y + sum(s * (index > g) for g, s in zip(gaps, sizes)), gaps


def staircase(random: Generator, steps: int, shortest: int, longest: int, noise: float) -> Case:
    ends = np.cumsum(random.integers(shortest, longest + 1, steps + 1))
    return with_steps(random.normal(0, noise, ends[-1]), list(ends[:-1] - 1), [8] * steps)


@kind
def staircase_30(random: Generator) -> Case:
    return staircase(random, 30, 6, 19, 1)


@kind
def staircase_104(random: Generator) -> Case:
    return staircase(random, 104, 3, 4, 0.5)


@kind
def phase_wrap_fast(random: Generator) -> Case:
    x = np.arange(400.0)
    phase = (random.uniform(1.2, 1.4) * x) % (2 * np.pi)
    gaps = np.flatnonzero(np.diff(phase) < 0)
    n = gaps[-2] + 4  # a lone last sample after a wrap could as well be an outlier
    return x[:n], phase[:n] + random.normal(0, 0.03, n), list(gaps[:-1])


@kind
def short_pulses(random: Generator) -> Case:
    return with_steps(random.normal(0, 1, 260), [49, 53, 119, 123, 199, 204], [10, -10] * 3)


@kind
def sentinel(random: Generator) -> Case:
    x, y, gaps = with_steps(random.normal(20, 0.1, 300), [149], [2])
    y[random.choice(np.r_[:145, 155:300], 4, replace=False)] = -999
    return x, y, gaps


@kind
def huge_and_tiny(random: Generator) -> Case:
    return with_steps(random.normal(0, 1, 240), [99, 119], [1e6, 10])


@kind
def poisson_low(random: Generator) -> Case:
    return np.arange(300.0), random.poisson(np.repeat([0.3, 15], [200, 100])), [199]


@kind
def decades(random: Generator) -> Case:
    y = np.repeat([1, 10, 1e3, 1e5], 80) * random.normal(1, 0.03, 320)
    return np.arange(320.0), y, [79, 159, 239]


@kind
def sensor_lag(random: Generator) -> Case:
    x = np.arange(240.0)
    return x, 30 - 10 * 0.5 ** np.maximum(x - 99, 0) + random.normal(0, 0.1, 240), [99]


@kind
def sod_shock(random: Generator) -> Case:
    """The density in Sod's shock tube at t = 0.2: a rarefaction fan, a contact and a shock."""
    n = random.integers(200, 600)
    x = (np.arange(n) + 0.5) / n
    fan = (5 / 6 - np.clip((x - 0.5) / 0.2, -1.1832, -0.0703) / (6 * 1.1832)) ** 5
    y = np.where(x > 0.8504, 0.125, np.where(x > 0.6855, 0.2656, fan))
    return x, y, list(np.searchsorted(x, [0.6855, 0.8504]) - 1)


@kind
def smooth_front(random: Generator) -> Case:
    x = np.linspace(-1, 1, 200)
    return x, np.tanh((x - random.uniform(-0.3, 0.3)) / random.uniform(0.04, 0.08)), []


@kind
def kink(random: Generator) -> Case:
    x = np.arange(200.0)
    return x, 2 * np.maximum(x - random.uniform(80, 120), 0) + random.normal(0, 0.1, 200), []


@kind
def long_gap(random: Generator) -> Case:
    x = np.r_[:150, 1_000_000:1_000_150].astype(float)
    _, y, gaps = with_steps(3 * np.sin(x / 15) + random.normal(0, 0.15, 300), [69, 229], [2, -2])
    return x, y, gaps


@kind
def log_x(random: Generator) -> Case:
    x = np.logspace(0, 6, 300)
    _, y, gaps = with_steps(-3 * np.log10(x) + random.normal(0, 0.1, 300), [79], [2])
    return x, y, gaps


@kind
def chirp(random: Generator) -> Case:
    phase = random.uniform(80, 120) * np.linspace(0, 1, 400) ** 3
    return with_steps(np.sin(phase) + random.normal(0, 0.03, 400), [99], [0.5])


@kind
def ringdown(random: Generator) -> Case:
    x = np.arange(400.0)
    wave = 10 * np.exp(-x / 30) * np.sin(random.uniform(0.4, 0.6) * x)
    return with_steps(wave + random.normal(0, 0.05, 400), [299], [0.5])


@kind
def quantised_ramp(random: Generator) -> Case:
    ramp = random.uniform(40, 41) + random.uniform(0.08, 0.16) * np.arange(400)
    return with_steps(np.round(ramp), [249], [30])


@kind
def ci_timings(random: Generator) -> Case:
    return with_steps(100 + random.lognormal(0, 1, 300), [99, 209], [12, -8])


@kind
def tank_refill(random: Generator) -> Case:
    y = np.concatenate(
        [95 - random.uniform(0.5, 0.9) * np.arange(n) for n in (60, 80, 50, 100, 70)]
    )
    return np.arange(360.0), y + random.normal(0, 0.7, 360), [59, 139, 189, 289]


@kind
def near_ends(random: Generator) -> Case:
    return with_steps(random.normal(0, 1, 200), [2, 196], [10, 10])


def is_right(found: Sequence[int], gaps: Sequence[int]) -> bool:
    """Every jump within one sample, and no other."""
    return len(found) == len(gaps) and all(abs(a - b) <= 1 for a, b in zip(found, gaps))
