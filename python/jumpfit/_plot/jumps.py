"""Draws the jumps with their intervals, widths and sizes, the kinks, and the probabilities."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from .._arrays import Floats
from .._curve import Curve
from .._detection import Detection
from .._formats import format_size
from .axes import JUMP, KINK, TEXT_SIZE, Place, frame
from .view import View

ROW_HEIGHT = 0.065  # of the sizes' labels, as a share of the panel

_MOST_LABELS = 12
_MOST_INTERVALS = 100  # more would tint the whole panel
_NARROWEST_SHOWN = 0.004  # of a width, as a share of the panel


def draw_jumps(view: View, ax: Axes, place: Place, row_height: float) -> None:
    jumps = view.jumps
    is_ruled = np.ones(len(jumps["location"]), bool)
    if "size" in jumps:
        labelled = _write_sizes(jumps, ax, place, row_height)
        if len(is_ruled) > _MOST_LABELS:  # so many lines would hide the data
            is_ruled = np.isin(np.arange(len(is_ruled)), labelled)
    is_known = jumps["given"] & ~jumps["given"].all()
    rules = (is_ruled & ~is_known, "jump", (0, (4, 2))), (is_known, "given jump", "-")
    for chosen, name, dashes in rules:
        if chosen.any():
            x = place(jumps["location"][chosen])
            draw_rules(ax, x, color=JUMP, ls=dashes, zorder=1.5, label=name)
    _draw_intervals(jumps, ax, place)
    if view.curve is not None:
        _draw_edges(view, view.curve, ax, place)
    _draw_widths(view, ax, place)
    if view.found.kinks:
        draw_rules(ax, place(view.found._kink_numbers()), color=KINK, ls=":", label="kink")


def draw_rules(ax: Axes, x: Floats, **style: Any) -> None:
    """Vertical lines over the whole height, as one artist."""
    heights = np.tile([0, 1, np.nan], len(x))
    ax.plot(np.repeat(x, 3), heights, transform=ax.get_xaxis_transform(), lw=0.8, **style)


def _draw_intervals(jumps: dict[str, Any], ax: Axes, place: Place) -> None:
    ends = zip(place(jumps["interval_start"]), place(jumps["interval_end"]))
    boxes = [[(start, 0), (end, 0), (end, 1), (start, 1)] for start, end in ends]
    if np.any(jumps["interval_end"] > jumps["interval_start"]) and len(boxes) <= _MOST_INTERVALS:
        style = {"color": JUMP, "alpha": 0.15, "linewidth": 0, "label": "95% interval"}
        spans = PolyCollection(boxes, transform=ax.get_xaxis_transform(), zorder=1, **style)
        ax.add_collection(spans, autolim=False)


def _draw_edges(view: View, curve: Curve, ax: Axes, place: Place) -> None:
    """Joins the two ends of the line that is drawn."""
    locations = view.jumps["location"]
    left, right = view.jumps["left"], view.jumps["right"]
    if view.detrend:
        left = view.staircase(curve, np.nextafter(locations, -np.inf))
        right = view.staircase(curve, locations)
    elif view.fast_period:
        right = curve._trend(locations) + view.fast_cycles(curve, locations)[1]
        left = right - view.jumps["size"]
    width = np.clip(50 / max(len(locations), 1), 0.1, 1.4)
    ax.vlines(place(locations), left, right, color=JUMP, linewidth=width, zorder=5)


def _draw_widths(view: View, ax: Axes, place: Place) -> None:
    """As bars along the foot of the panel, in one artist."""
    is_wide = view.jumps["width"] > _NARROWEST_SHOWN * np.ptp(view.x[view.usable])
    if not is_wide.any():
        return
    middles, widths = view.jumps["location"][is_wide], view.jumps["width"][is_wide]
    x = place((middles[:, None] + widths[:, None] * [-0.5, 0.5, np.nan]).ravel())
    style = {"color": JUMP, "linewidth": 4, "solid_capstyle": "butt", "zorder": 5, "label": "width"}
    ax.plot(x, np.full(len(x), 0.018), transform=ax.get_xaxis_transform(), **style)


def _write_sizes(jumps: dict[str, Any], ax: Axes, place: Place, row_height: float) -> list[int]:
    """Labels the largest jumps in rows above the data, and returns those that found room."""
    labelled = []
    start, end = ax.get_xlim()
    letter = 0.62 * TEXT_SIZE / 72 / (ax.get_position().width * ax.figure.get_figwidth())
    rows: list[list[tuple[float, float]]] = [[], [], []]  # the spans taken, as shares of the width
    is_crowded = len(jumps["size"]) > 2  # then other jumps' lines may cross a label
    backing = {"facecolor": "white", "linewidth": 0, "alpha": 0.8 * is_crowded, "pad": 0.8}
    for k in np.argsort(-np.abs(jumps["size"]), kind="stable")[:_MOST_LABELS]:
        text = " ± ".join(format_size(jumps["size"][k], jumps["size_error"][k]))
        x = place(jumps["location"][k])
        width = letter * (len(text) + 1)
        share = (x - start) / (end - start)
        rightwards = share + width < 1
        span = (share, share + width) if rightwards else (share - width, share)
        for number, taken in enumerate(rows):
            if all(span[1] < other[0] or other[1] < span[0] for other in taken):
                taken.append(span)
                labelled.append(k)
                ax.annotate(
                    ticker.Formatter.fix_minus(text),
                    (x, 1 - row_height * (number + 0.6)),
                    xycoords=ax.get_xaxis_transform(),
                    xytext=(3 if rightwards else -3, 0),
                    textcoords="offset points",
                    ha="left" if rightwards else "right",
                    va="center",
                    color=JUMP,
                    fontsize=TEXT_SIZE,
                    bbox=backing,
                    zorder=6,
                )
                break
    low, high = ax.get_ylim()
    ax.set_ylim(low, low + (high - low) / (1 - row_height * sum(map(bool, rows))))
    return labelled


def draw_probabilities(found: Detection, ax: Axes, place: Place) -> None:
    usable = found._samples.usable()
    x, probability = found._samples.x_numbers()[usable], found.gap_probability[usable]
    distinct = np.unique(x)
    visible = probability > 0.01
    left = x[visible]
    right = distinct[np.minimum(np.searchsorted(distinct, left) + 1, len(distinct) - 1)]
    ends = zip(place(left), place(right), probability[visible])
    bars = [[(a, 0), (b, 0), (b, p), (a, p)] for a, b, p in ends]
    # The edge keeps a gap that is narrower than a pixel in sight.
    ax.add_collection(PolyCollection(bars, color=JUMP, linewidth=0.7), autolim=False)
    frame(ax)
    ax.set(ylim=(0, 1.05), yticks=(0, 1), ylabel="P(jump)")
