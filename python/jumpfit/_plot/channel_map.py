"""Draws many channels as the rows of an image, each in its own standard deviations."""

from __future__ import annotations

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from numpy.typing import NDArray

from .._arrays import Floats
from .._detection import Detection
from .axes import TEXT_SIZE, Place
from .jumps import draw_rules
from .view import View

_COLUMNS = 60  # means over wide bins show jumps that the noise hides in single samples
_SATURATED = 0.02  # the share of the cells past the ends of the colours
_MOST_VISIBLE_ROWS = 300
_MISSING = "#BBBBBB"


def draw_map(
    shared: Detection, views: list[View], hits: NDArray[np.bool_], ax: Axes, place: Place
) -> None:
    """`hits` has a row for each jump and a column for each view."""
    edges = _edges(shared, views[0].bins)
    image = np.array([_binned(view, edges) for view in views])
    reach = float(np.nanquantile(np.abs(image), 1 - _SATURATED)) or 1
    colours = colormaps["RdBu_r"].with_extremes(bad=_MISSING)
    rows = np.arange(len(views) + 1) - 0.5
    style = {"cmap": colours, "vmin": -reach, "vmax": reach, "rasterized": True}
    mesh = ax.pcolormesh(place(edges), rows, image, **style)
    ax.set_ylim(rows[-1], rows[0])
    bar = ax.figure.colorbar(mesh, ax=ax, extend="both", aspect=35, pad=0.015)
    unit = "detrended, in deviations of the noise" if views[0].detrend else "standard deviations"
    bar.set_label(unit, fontsize=TEXT_SIZE)
    bar.ax.tick_params(labelsize=TEXT_SIZE)
    locations = place(shared._locations())
    if len(locations):
        draw_rules(ax, locations, color="black", ls=":", label="jump")
    jumps, channels = np.nonzero(hits)
    if len(jumps):
        heights = (channels[:, None] + [-0.5, 0.5, np.nan]).ravel()
        bold = {"color": "black", "linewidth": 3, "solid_capstyle": "butt"}
        if len(views) > _MOST_VISIBLE_ROWS:  # a mark must outgrow its row to be seen
            bold |= {"linewidth": 1.5, "solid_capstyle": "projecting"}
        ax.plot(np.repeat(locations[jumps], 3), heights, label="channels that it hits", **bold)


def _edges(shared: Detection, bins: int | None) -> Floats:
    """Of equal shares of the different x. No bin reaches across a jump, and none is a sliver."""
    x, locations = (
        np.unique(shared._samples.x_numbers()[shared._samples.usable()]),
        shared._locations(),
    )
    count = min(_COLUMNS if bins is None else bins or len(x), len(x))
    bounds = [0, *np.searchsorted(x, locations), len(x)]
    starts = np.concatenate(
        [
            np.linspace(a, b, max(1, round((b - a) * count / len(x))), endpoint=False).astype(int)
            for a, b in zip(bounds, bounds[1:])
        ]
    )[1:]
    inner = np.where(np.isin(starts, bounds), np.nan, x[starts - 1] / 2 + x[starts] / 2)
    edges: Floats = np.concatenate([x[[0, -1]], inner[~np.isnan(inner)], locations])
    return np.unique(edges)


def _binned(view: View, edges: Floats) -> Floats:
    """Means about the channel's own, without its outliers; NaN where it has no sample."""
    kept = view.usable.copy()
    kept[view.found.outliers] = False
    y = view.y[kept] - view.y[kept].mean()
    spread = (view.found.noise if view.detrend else 0) or y.std() or 1
    members = np.searchsorted(edges[1:-1], view.x[kept], "right")
    counts = np.bincount(members, minlength=len(edges) - 1)
    sums = np.bincount(members, y / spread, len(edges) - 1)
    means: Floats = sums / np.where(counts > 0, counts, np.nan)
    return means
