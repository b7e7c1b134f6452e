"""Draws a result with matplotlib."""

from __future__ import annotations

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .axes import Place, draw_legend, label, prepare, x_label
from .curve import draw_curve
from .jumps import ROW_HEIGHT, draw_jumps, draw_probabilities
from .samples import draw_samples
from .view import View

__all__ = ["FIGURE", "View", "draw_figure", "draw_panel", "plot"]

FIGURE = {"figsize": (7.2, 4.4), "dpi": 150, "layout": "constrained"}


def plot(view: View, ax: Axes | None, title: str | None) -> Figure:
    if ax is None:
        from matplotlib import pyplot

        return draw_figure(view, pyplot.figure(**FIGURE), title)
    _draw_series(view, ax, title)
    label(ax.set_xlabel, x_label(view.found))
    return ax.figure


def draw_figure(view: View, figure: Figure, title: str | None) -> Figure:
    upper, lower = figure.subplots(2, sharex=True, height_ratios=(4, 1))
    place = _draw_series(view, upper, title)
    draw_probabilities(view.found, lower, place)
    label(lower.set_xlabel, x_label(view.found))
    figure.align_ylabels()
    return figure


def draw_panel(view: View, ax: Axes, place: Place, row_height: float = ROW_HEIGHT) -> None:
    draw_samples(view, ax, place)
    if view.curve is not None:
        draw_curve(view, view.curve, ax, place)
    draw_jumps(view, ax, place, row_height)


def _draw_series(view: View, ax: Axes, title: str | None) -> Place:
    place = prepare(view.found, ax)
    draw_panel(view, ax, place)
    label(ax.set_ylabel, view.y_label)
    legend_rows = draw_legend(ax, [ax])
    label(ax.set_title, title, loc="left", pad=8 + 12 * legend_rows)
    return place
