"""Draws the fitted curve with its band, its trend and its cycles."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes

from .._arrays import Floats
from .._curve import Curve
from .axes import CURVE, TREND, Place
from .view import View

_POINTS = 3000  # more than the panel has pixels across
_MOST_JUMPS_IN_BOLD = 100


def draw_curve(view: View, curve: Curve, ax: Axes, place: Place) -> None:
    grid = _grid(view)
    x = place(grid)
    is_busy = len(view.jumps["location"]) > _MOST_JUMPS_IN_BOLD
    line = {"color": CURVE, "linewidth": 0.8 if is_busy else 1.4, "zorder": 4}
    shade = {"color": CURVE, "alpha": 0.2, "linewidth": 0, "zorder": 3}
    if view.detrend:
        steps = np.where(np.isnan(grid), np.nan, view.staircase(curve, grid))
        ax.plot(x, steps, label="jumps alone", **line)
        return
    if view.fast_period:
        trend = curve._trend(grid)
        lowest, mean, highest = view.fast_cycles(curve, grid)
        ax.plot(x, trend + mean, label="fit, less fast cycles", **line)
        ax.fill_between(x, trend + lowest, trend + highest, label="their range", **shade)
        return
    if curve.cycles:
        ax.plot(x, curve._values(grid), label="fit", **line | {"linewidth": 0.9})
        ax.plot(x, curve._trend(grid), label="trend", **line | {"color": TREND, "linewidth": 1.2})
    else:
        ax.plot(x, curve._values(grid), label="fit", **line)
    # The band may flare where there are no samples, so it must not set the limits.
    limits = ax.get_ylim()
    ax.fill_between(x, *curve._band(grid), label="95% band", **shade)
    ax.set_ylim(limits)


def _grid(view: View) -> Floats:
    """Even points, the samples' own for where they crowd, and both sides of each jump."""
    x, locations = view.x[view.usable], view.jumps["location"]
    even = np.linspace(x.min(), x.max(), _POINTS)
    points = [even, x[:: 1 + len(x) // _POINTS], np.nextafter(locations, -np.inf), locations]
    grid = np.unique(np.concatenate(points))
    return np.insert(grid, np.searchsorted(grid, locations), np.nan)  # NaN lifts the pen
