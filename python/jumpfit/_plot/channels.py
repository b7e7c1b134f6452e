"""Draws a joint result: a panel for each channel, or a map of many."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._formats import printable
from .._joint_results import JointDetection, JointFit
from .._options import choose
from . import FIGURE, draw_panel
from .axes import JUMP, TEXT_SIZE, Place, draw_legend, label, prepare, x_label
from .channel_map import draw_map
from .jumps import draw_probabilities, draw_rules
from .view import View

_MOST_PANELS_BY_DEFAULT = 8
_MOST_PANELS = 100  # more would not fit into an image
_PANEL_HEIGHT = 1.5  # inches
_MAP_HEIGHT = 4.4
_FOOT_HEIGHT = 0.55  # of the probabilities
_MARGINS = 0.9
_MOST_NAMES = 25  # beside a map


class ChannelsView:
    """Which channels a picture shows, and how. It refuses before any figure is opened."""

    def __init__(
        self,
        found: JointDetection,
        numbers: list[int],
        kind: str | None = None,
        detrend: bool = False,
        bins: int | None = None,
    ) -> None:
        if not numbers:
            raise ValueError("channels names none that took part")
        self.is_map = len(numbers) > _MOST_PANELS_BY_DEFAULT
        if kind is not None:
            self.is_map = bool(choose("kind", kind, {"panels": 0, "map": 1}))
        if not self.is_map and len(numbers) > _MOST_PANELS:
            raise ValueError(f"at most {_MOST_PANELS} channels fit as panels, not {len(numbers)}")
        detrend = detrend or (self.is_map and isinstance(found, JointFit))
        self.found, self.numbers = found, numbers
        self.views = [View(found._results[k], detrend, bins) for k in numbers]
        self.labels = [found._channels.label(k) for k in numbers]
        self.heights = [_MAP_HEIGHT] if self.is_map else [_PANEL_HEIGHT] * len(numbers)

    @property
    def figure_settings(self) -> dict[str, Any]:
        return FIGURE | {"figsize": (7.2, sum(self.heights) + _FOOT_HEIGHT + _MARGINS)}


def draw_channels(view: ChannelsView, figure: Figure, title: str | None) -> Figure:
    shared, heights = view.found._shared, [*view.heights, _FOOT_HEIGHT]
    *panels, foot = figure.subplots(len(heights), sharex=True, height_ratios=heights)
    place = prepare(shared, foot)
    if view.is_map:
        draw_map(shared, view.views, view.found._hits[:, view.numbers], panels[0], place)
        _name_rows(view, panels[0])
    else:
        _draw_panels(view, panels, place)
    legend_rows = draw_legend(panels[0], panels)
    label(panels[0].set_title, title, loc="left", pad=8 + 12 * legend_rows)
    draw_probabilities(shared, foot, place)
    label(foot.set_xlabel, x_label(shared))
    figure.align_ylabels([*panels, foot])
    return figure


def _draw_panels(view: ChannelsView, panels: list[Axes], place: Place) -> None:
    shared = view.found._shared
    x = shared._samples.x_numbers()[shared._samples.usable()]
    # The labels of sizes need the final limits, which no one channel may span.
    panels[0].set_xlim(place(np.array([x.min(), x.max()]) + np.ptp(x) * np.array([-0.015, 0.015])))
    for k, own, name, ax in zip(view.numbers, view.views, view.labels, panels):
        draw_panel(own, ax, prepare(shared, ax), row_height=0.13)
        elsewhere = shared._locations()[~view.found._hits[:, k]]
        if len(elsewhere):
            style = {"color": JUMP, "alpha": 0.35, "ls": ":", "zorder": 1.4}
            draw_rules(ax, place(elsewhere), label="jump elsewhere", **style)
        label(ax.set_ylabel, f"{name}\ndetrended" if own.detrend else name)


def _name_rows(view: ChannelsView, ax: Axes) -> None:
    """As many as can be read."""

    count = len(view.numbers)
    rows = range(0, count, -(-count // _MOST_NAMES))
    names = [view.found._channels.names[view.numbers[row]] for row in rows]
    ax.set_yticks(list(rows))
    ax.tick_params("y", labelsize=TEXT_SIZE)
    ax.set_yticklabels([printable(str(name)) for name in names], parse_math=False, usetex=False)
    ax.set_ylabel("channel")
