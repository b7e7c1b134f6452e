"""Draws the samples or their binned means, the outliers, and the rows without news."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from .._arrays import Floats
from .axes import IDLE, SAMPLE, Place
from .view import View

_MOST_VECTOR_SAMPLES = 5000
_MOST_SAMPLES = 20_000  # beyond this, dots are a solid block
_FEWEST_BINNED = 300
_HEAVY_TIES = 8  # samples for each x
_MOST_BINS = 600  # about two pixels each
_FEWEST_IN_A_BIN = 30


def draw_samples(view: View, ax: Axes, place: Place) -> None:
    outliers = view.found.outliers
    idle = np.setdiff1d(view.found.idle_rows, outliers)  # missing codes are both
    kept = view.usable.copy()
    kept[outliers] = kept[idle] = False
    if not kept.any():  # constant data bring no news at all
        kept[idle], idle = True, idle[:0]
    x, y = view.x[kept], view.y[kept]
    bins = _bin_count(x, y) if view.bins is None else view.bins
    if bins:
        x, y = _binned_means(view, kept, bins)
    _draw_dots(ax, place(x), y, color=SAMPLE, label="binned means" if bins else "samples")
    if len(idle) > (_FEWEST_IN_A_BIN if bins else 0):
        shown = _binned_means(view, idle, bins) if bins else (view.x[idle], view.y[idle])
        _draw_dots(ax, place(shown[0]), shown[1], len(x), color=IDLE, label="no news")
    if len(outliers) and not bins:  # single rows would set the scale for the means
        size = np.clip(9 * len(outliers) ** -0.3, 2, 3.5)
        style = {"color": "black", "markersize": size, "markeredgewidth": size / 5}
        near = _keep_in_view(ax, place(view.x[outliers]), view.y[outliers], y)
        ax.plot(*near, "x", label="outliers", **style)


def _draw_dots(ax: Axes, x: Floats, y: Floats, others: int = 0, **style: str) -> None:
    count = len(x)
    ax.plot(
        x,
        y,
        "o",
        markersize=np.clip(9 * max(count, others / 10) ** -0.2, 1.2, 3.8),
        markeredgewidth=0,
        alpha=np.clip(3 * count**-0.25, 0.25, 0.8),
        rasterized=count > _MOST_VECTOR_SAMPLES,
        zorder=2,
        **style,
    )


def _bin_count(x: Floats, y: Floats) -> int:
    """0 where single samples can be read. Many equal y, as of 0/1 data, can only in runs."""
    if len(x) < _FEWEST_BINNED:
        return 0
    places = len(np.unique(x))
    if places * _HEAVY_TIES <= len(x):
        return min(places, _MOST_BINS)
    values, counts = np.unique(y, return_counts=True)
    is_commonest = y[np.argsort(x)] == values[counts.argmax()]
    is_tied = is_commonest.mean() > 1 / 3 and np.diff(is_commonest).mean() > 1 / 10
    return min(len(x) // _FEWEST_IN_A_BIN, _MOST_BINS) if is_tied or len(x) > _MOST_SAMPLES else 0


def _binned_means(view: View, kept: NDArray[Any], bins: int) -> tuple[Floats, Floats]:
    """Over equal shares of the different x. No bin reaches across a jump."""
    x, y = view.x[kept], view.y[kept]
    given = view.found._samples.weights
    weights = np.ones(len(x)) if given is None else given[kept] / given[kept].max()
    places = np.unique(x)
    bins = min(bins, len(places))
    edges = np.union1d(places[np.arange(bins) * len(places) // bins], view.jumps["location"])
    members = np.searchsorted(edges, x, "right")
    totals = np.bincount(members, weights)
    filled = totals > 0

    def means(values: Floats) -> Floats:
        result: Floats = np.bincount(members, weights * values)[filled] / totals[filled]
        return result

    middles = means(x)
    if view.curve is None or not view.fast_period:
        return middles, means(y)
    # A bin holds no whole number of turns, so a fast cycle would beat against the bins.
    cycles = view.curve._values(x) - view.curve._trend(x)
    return middles, means(y - cycles) + view.fast_cycles(view.curve, middles)[1]


def _keep_in_view(ax: Axes, x: Floats, y: Floats, others: Floats) -> tuple[Floats, Floats]:
    """The outliers near the other samples. Far ones would flatten the picture: arrows show them."""
    low, high = others.min(), others.max()
    reach = high - low or np.inf
    above, below = y > high + reach, y < low - reach
    for far, marker, edge in ((above, "^", 0.985), (below, "v", 0.015)):
        if far.any():
            edges = np.full(far.sum(), edge)
            ax.plot(x[far], edges, "k" + marker, markersize=3, transform=ax.get_xaxis_transform())
    near = ~(above | below)
    return x[near], y[near]
