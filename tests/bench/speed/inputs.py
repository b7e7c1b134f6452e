"""The series that are timed: the accuracy benchmark's curves, with one complication at a time."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import synthetic
from kinds import rain

KINDS = (
    *("plain", "no jumps", "a jump per 100 samples", "uneven x", "unsorted x", "tied x", "weights"),
    *("10% missing", "2% outliers", "correlated noise", "growing noise", "rounded y", "a period"),
    *("no noise", "a random walk", "Cauchy noise", "a jump per 20 samples", "rainfall"),
    "a given jump per 10 samples",
)
FAMILIES = {"2% outliers": "outliers", "correlated noise": "correlated", "growing noise": "growing"}
SAMPLES_PER_PERIOD = 24
SAMPLES_PER_STAIR = 250


class Input(NamedTuple):
    columns: np.ndarray  # [x, y and perhaps weights; series; sample]
    positions: np.ndarray  # of the jumps, which all the series share
    settings: dict[str, Any]

    @property
    def series(self) -> int:
        return self.columns.shape[1]

    @property
    def samples(self) -> int:
        return self.columns.shape[2]

    def save(self, folder: str) -> list[str]:
        """Writes the raw doubles, and gives the arguments that tell a program how to read them."""
        path = Path(folder, "input")
        self.columns.tofile(path)
        return [str(path), str(self.series), str(self.samples), str(len(self.columns))]


def make(samples: int, kind: str = "plain", jumps: int = 0, series: int = 0) -> Input:
    """Time depends on the data, so short inputs hold several series, on each kind of curve."""
    random = np.random.default_rng(samples)
    series = series or _series_count(samples)
    counts = {f"a jump per {gap} samples": samples // gap for gap in (20, 100)}
    counts |= {"no jumps": 0, "rainfall": 0, "a given jump per 10 samples": samples // 10}
    jumps = jumps or counts.get(kind, 1 if samples < 100 else 3)
    positions = (np.arange(jumps) + random.uniform(0.25, 0.75, jumps)) / max(jumps, 1)
    rows = [_draw(np.random.default_rng(k), samples, kind, k, positions) for k in range(series)]
    settings: dict[str, dict[str, Any]] = {
        "a period": {"period": SAMPLES_PER_PERIOD / (samples - 1)},
        "a given jump per 10 samples": {"at": positions},
    }
    return Input(np.stack(rows, axis=1), positions, settings.get(kind, {}))


def staircase(samples: int, series: int = 0) -> Input:
    """Flat, with a jump of 3 to 8 deviations every 250 samples."""
    random = np.random.default_rng([samples, SAMPLES_PER_STAIR])
    stairs = series or _series_count(samples), samples // SAMPLES_PER_STAIR
    levels = np.cumsum(random.uniform(3, 8, stairs) * random.choice([-1, 1], stairs), axis=1)
    y = np.repeat(levels, SAMPLES_PER_STAIR, axis=1)
    y += random.standard_normal(y.shape)
    x = np.broadcast_to(np.arange(samples), y.shape)
    return Input(np.array([x, y]), np.arange(SAMPLES_PER_STAIR, samples, SAMPLES_PER_STAIR), {})


def _series_count(samples: int) -> int:
    return 8 if samples <= 1000 else 4 if samples <= 10_000 else 1


def _draw(
    random: np.random.Generator, samples: int, kind: str, number: int, positions: np.ndarray
) -> np.ndarray:
    x = np.linspace(0, 1, samples)
    if kind == "rainfall":
        return np.array([x, rain(random, samples)])
    if kind in ("uneven x", "unsorted x"):
        x = np.sort(np.random.default_rng([number, 1]).random(samples))
    elif kind == "tied x":
        x = np.repeat(x[::4], 4)[:samples]
    y = synthetic.smooth_curve(random, x, number % 4)
    sizes = random.uniform(3, 8, len(positions)) * random.choice([-1, 1], len(positions))
    y += np.append(0, np.cumsum(sizes))[np.searchsorted(positions, x)]
    errors = _noise(random, x, kind)
    if kind == "weights":
        weights = random.uniform(0.25, 4, samples)
        return np.array([x, y + errors / np.sqrt(weights), weights])
    y += errors
    if kind == "10% missing":
        y[random.random(samples) < 0.1] = np.nan
    elif kind == "rounded y":
        y = 2 * np.round(y / 2)
    elif kind == "a period":
        y += 3 * np.sin(2 * np.pi * np.arange(samples) / SAMPLES_PER_PERIOD)
    columns = np.array([x, y])
    return random.permutation(columns, axis=1) if kind == "unsorted x" else columns


def _noise(random: np.random.Generator, x: np.ndarray, kind: str) -> np.ndarray:
    if kind == "no noise":
        return np.zeros(len(x))
    if kind == "a random walk":
        return np.cumsum(random.standard_normal(len(x)))
    if kind == "Cauchy noise":
        return random.standard_cauchy(len(x))
    return synthetic.noise(random, x, FAMILIES.get(kind, "even"))


def moving_front(states: int = 400, cells: int = 100) -> Input:
    """A sawtooth that travels round a ring; each series is one state."""
    x = np.tile(np.arange(cells) / cells, (states, 1))
    return Input(np.array([x, (x - np.arange(states)[:, None] / 700) % 1]), np.empty(0), {})
