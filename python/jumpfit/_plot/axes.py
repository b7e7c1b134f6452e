"""The panels' colours, frames, labels and legend."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes

from .._arrays import Floats
from .._axis import TimeAxis
from .._detection import Detection
from .._formats import printable

# From Okabe and Ito's palette, which stays distinct under colour blindness.
CURVE = "#0072B2"
JUMP = "#D55E00"
KINK = "#009E73"
SAMPLE = "#555555"
IDLE = "#CC79A7"
TREND = "#003050"

TEXT_SIZE = 8
_MOST_KEYS_IN_A_ROW = 7
_SHORTEST_DATED_SPAN = 1e-3  # in seconds; matplotlib's dates resolve about a microsecond

# Turns C's numbers into matplotlib's x.
Place = Callable[[Floats], Floats]


def label(setter: Callable[..., object], text: object, **style: Any) -> None:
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


def x_label(found: Detection) -> object:
    axis, name = found._samples.axis, found._samples.x_name
    if not isinstance(axis, TimeAxis) or _shows_dates(found):
        return name
    start = f" after {axis.items(np.zeros(1))[0]}" if axis.has_dates else ""
    return f"{name or 'time'} (s{start})"


def frame(ax: Axes) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_xmargin(0.015)


def prepare(found: Detection, ax: Axes) -> Place:
    frame(ax)
    axis = found._samples.axis
    if not (isinstance(axis, TimeAxis) and _shows_dates(found)):
        return lambda numbers: numbers
    ax.xaxis_date(axis.zone)
    locator = dates.AutoDateLocator(axis.zone, minticks=4, maxticks=9)
    ax.xaxis.set_major_locator(locator)
    ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, axis.zone))
    origin = float(dates.date2num(axis.origin))
    return lambda seconds: origin + seconds / 86400


def draw_legend(ax: Axes, panels: list[Axes]) -> int:
    """Of all `panels`, above `ax`, where it hides nothing. Returns the number of its rows."""
    keys = {name: key for one in panels for key, name in zip(*one.get_legend_handles_labels())}
    count = len(keys)
    if not count:
        return 0
    rows = 1 + (count - 1) // _MOST_KEYS_IN_A_ROW
    spacing = {"borderaxespad": 0, "handlelength": 1.4, "columnspacing": 1.2, "handletextpad": 0.5}
    columns = -(-count // rows)
    legend = ax.legend(
        keys.values(),
        keys,
        loc=(0, 1.01),
        ncols=columns,
        fontsize=TEXT_SIZE,
        frameon=False,
        **spacing,
    )
    for key in legend.get_lines():
        key.set(markersize=3.5, alpha=1)  # dense samples are drawn too faint for a key
    return rows
