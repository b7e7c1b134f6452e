"""Draws a result with matplotlib."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from ._arrays import Floats
from ._axis import TimeAxis
from ._curve import Curve
from ._detection import Detection
from ._report import format_size, printable

# From Okabe and Ito's palette, which stays distinct under colour blindness.
_CURVE = "#0072B2"
_JUMP = "#D55E00"
_KINK = "#009E73"
_SAMPLE = "#555555"

FIGURE = {"figsize": (7.2, 4.4), "dpi": 150, "layout": "constrained"}

_CURVE_POINTS = 3000  # more than the panel has pixels across
_MOST_LABELS = 12
_MOST_VECTOR_SAMPLES = 5000
_SHORTEST_DATED_SPAN = 1e-3  # in seconds; matplotlib's dates resolve about a microsecond
_TEXT_SIZE = 8

# Turns C's numbers into matplotlib's x.
_Place = Callable[[Floats], Floats]


def plot(found: Detection, ax: Axes | None, title: str | None) -> Figure:
    if ax is None:
        from matplotlib import pyplot

        return draw_figure(found, pyplot.figure(**FIGURE), title)
    _draw_series(found, ax, title)
    _label(ax.set_xlabel, _x_label(found))
    return ax.figure


def draw_figure(found: Detection, figure: Figure, title: str | None) -> Figure:
    upper, lower = figure.subplots(2, sharex=True, height_ratios=(4, 1))
    place = _draw_series(found, upper, title)
    _draw_probabilities(found, lower, place)
    _label(lower.set_xlabel, _x_label(found))
    figure.align_ylabels()
    return figure


def _label(setter: Callable[..., object], text: object, **style: Any) -> None:
    """The user's words stay text: a $ starts no formula."""
    if text is not None:
        setter(
            "\n".join(map(printable, str(text).split("\n"))),
            parse_math=False,
            usetex=False,
            **style,
        )


def _shows_dates(found: Detection) -> bool:
    axis, x = found._samples.axis, found._samples.x_numbers()
    is_dated = isinstance(axis, TimeAxis) and axis.has_dates
    return is_dated and bool(np.nanmax(x) - np.nanmin(x) > _SHORTEST_DATED_SPAN)


def _x_label(found: Detection) -> object:
    axis, name = found._samples.axis, found._samples.x_name
    if not isinstance(axis, TimeAxis) or _shows_dates(found):
        return name
    start = f" after {axis.items(np.zeros(1))[0]}" if axis.has_dates else ""
    return f"{name or 'time'} (s{start})"


def _frame(ax: Axes) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_xmargin(0.015)


def _prepare(found: Detection, ax: Axes) -> _Place:
    _frame(ax)
    axis = found._samples.axis
    if not (isinstance(axis, TimeAxis) and _shows_dates(found)):
        return lambda numbers: numbers
    ax.xaxis_date(axis.zone)
    locator = dates.AutoDateLocator(axis.zone, minticks=4, maxticks=9)
    ax.xaxis.set_major_locator(locator)
    ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, axis.zone))
    origin = float(dates.date2num(axis.origin))
    return lambda seconds: origin + seconds / 86400


def _draw_series(found: Detection, ax: Axes, title: str | None) -> _Place:
    place = _prepare(found, ax)
    jumps = found._jump_columns()
    _draw_samples(found, ax, place)
    if isinstance(found, Curve):
        _draw_curve(found, jumps, ax, place)
    ruled = jumps["location"]
    if "size" in jumps:
        labelled = _write_sizes(jumps, ax, place)
        if len(ruled) > _MOST_LABELS:  # so many lines would hide the data
            ruled = ruled[labelled]
    if len(ruled):
        _draw_rules(ax, place(ruled), color=_JUMP, ls=(0, (4, 2)), zorder=1.5, label="jump")
    _draw_jumps(jumps, ax, place)
    if found.kinks:
        _draw_rules(ax, place(found._kink_numbers()), color=_KINK, ls=":", label="kink")
    _label(ax.set_ylabel, found._samples.y_name)
    _label(ax.set_title, title, loc="left", pad=20)
    _draw_legend(ax)
    return place


def _draw_legend(ax: Axes) -> None:
    """In one row above the panel, where it hides nothing."""
    spacing = {"borderaxespad": 0, "handlelength": 1.4, "columnspacing": 1.2, "handletextpad": 0.5}
    legend = ax.legend(loc=(0, 1.01), ncols=7, fontsize=_TEXT_SIZE, frameon=False, **spacing)
    for key in legend.get_lines():
        key.set(markersize=3.5, alpha=1)  # dense samples are drawn too faint for a key


def _draw_samples(found: Detection, ax: Axes, place: _Place) -> None:
    x, y = place(found._samples.x_numbers()), found._samples.y
    outliers = found.outliers
    kept = found._samples.usable()
    kept[outliers] = False
    count = int(kept.sum())
    ax.plot(
        x[kept],
        y[kept],
        "o",
        color=_SAMPLE,
        markersize=np.clip(9 * count**-0.2, 1.2, 3.8),
        markeredgewidth=0,
        alpha=np.clip(3 * count**-0.25, 0.25, 0.8),
        rasterized=count > _MOST_VECTOR_SAMPLES,
        zorder=2,
        label="samples",
    )
    if len(outliers):
        style = {"color": "black", "markersize": 3.5, "markeredgewidth": 0.7, "label": "outliers"}
        ax.plot(*_keep_in_view(ax, x[outliers], y[outliers], y[kept]), "x", **style)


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


def _draw_curve(curve: Curve, jumps: dict[str, Any], ax: Axes, place: _Place) -> None:
    x = curve._samples.x_numbers()[curve._samples.usable()]
    locations = jumps["location"]
    # Even points, the samples' own for where they crowd, and both sides of each jump.
    even = np.linspace(x.min(), x.max(), _CURVE_POINTS)
    points = [even, x[:: 1 + len(x) // _CURVE_POINTS], np.nextafter(locations, -np.inf), locations]
    grid = np.unique(np.concatenate(points))
    grid = np.insert(grid, np.searchsorted(grid, locations), np.nan)  # NaN lifts the pen
    ax.plot(place(grid), curve._values(grid), color=_CURVE, linewidth=1.4, zorder=4, label="fit")
    # The band may flare where there are no samples, so it must not set the limits.
    limits = ax.get_ylim()
    style = {"color": _CURVE, "alpha": 0.2, "linewidth": 0, "zorder": 3, "label": "95% band"}
    ax.fill_between(place(grid), *curve._band(grid), **style)
    ax.set_ylim(limits)


def _draw_rules(ax: Axes, x: Floats, **style: Any) -> None:
    """Vertical lines over the whole height, as one artist."""
    heights = np.tile([0, 1, np.nan], len(x))
    ax.plot(np.repeat(x, 3), heights, transform=ax.get_xaxis_transform(), lw=0.8, **style)


def _draw_jumps(jumps: dict[str, Any], ax: Axes, place: _Place) -> None:
    ends = zip(place(jumps["interval_start"]), place(jumps["interval_end"]))
    boxes = [[(start, 0), (end, 0), (end, 1), (start, 1)] for start, end in ends]
    if np.any(jumps["interval_end"] > jumps["interval_start"]):
        style = {"color": _JUMP, "alpha": 0.15, "linewidth": 0, "label": "95% interval"}
        spans = PolyCollection(boxes, transform=ax.get_xaxis_transform(), zorder=1, **style)
        ax.add_collection(spans, autolim=False)
    if "size" in jumps:
        x = place(jumps["location"])
        width = np.clip(50 / max(len(x), 1), 0.1, 1.4)
        ax.vlines(x, jumps["left"], jumps["right"], color=_JUMP, linewidth=width, zorder=5)


def _write_sizes(jumps: dict[str, Any], ax: Axes, place: _Place) -> list[int]:
    """Labels the largest jumps in rows above the data, and returns those that found room."""
    labelled = []
    start, end = ax.get_xlim()
    letter = 0.62 * _TEXT_SIZE / 72 / (ax.get_position().width * ax.figure.get_figwidth())
    rows: list[list[tuple[float, float]]] = [[], [], []]  # the spans taken, as shares of the width
    row_height = 0.065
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
                    color=_JUMP,
                    fontsize=_TEXT_SIZE,
                    bbox=backing,
                    zorder=6,
                )
                break
    low, high = ax.get_ylim()
    ax.set_ylim(low, low + (high - low) / (1 - row_height * sum(map(bool, rows))))
    return labelled


def _draw_probabilities(found: Detection, ax: Axes, place: _Place) -> None:
    usable = found._samples.usable()
    x, probability = found._samples.x_numbers()[usable], found.gap_probability[usable]
    distinct = np.unique(x)
    visible = probability > 0.01
    left = x[visible]
    right = distinct[np.minimum(np.searchsorted(distinct, left) + 1, len(distinct) - 1)]
    ends = zip(place(left), place(right), probability[visible])
    bars = [[(a, 0), (b, 0), (b, p), (a, p)] for a, b, p in ends]
    # The edge keeps a gap that is narrower than a pixel in sight.
    ax.add_collection(PolyCollection(bars, color=_JUMP, linewidth=0.7), autolim=False)
    _frame(ax)
    ax.set(ylim=(0, 1.05), yticks=(0, 1), ylabel="P(jump)")
