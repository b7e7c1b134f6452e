import io

import numpy as np
import pandas as pd
import pytest
from matplotlib import dates, pyplot

import jumpfit


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def artists(ax):
    handles, labels = ax.get_legend_handles_labels()
    return dict(zip(labels, handles))


def test_the_picture_shows_the_result(steps):
    x, y = steps
    y[40] += 3
    curve = jumpfit.fit(x, y)
    upper, lower = curve.plot().axes
    drawn = artists(upper)
    assert {"samples", "outliers", "fit", "95% band", "jump"} <= set(drawn)
    assert 40 in drawn["outliers"].get_xdata()
    line = drawn["fit"].get_xydata()
    breaks = np.flatnonzero(np.isnan(line[:, 1]))
    assert line[breaks - 1, 1] == pytest.approx([jump.left for jump in curve.jumps])
    assert line[breaks + 1, 1] == pytest.approx([jump.right for jump in curve.jumps])
    assert [text.get_text()[0] for text in upper.texts] == ["+", "\N{MINUS SIGN}"]
    assert max(bar.vertices[:, 1].max() for bar in lower.collections[0].get_paths()) > 0.9


def test_a_far_outlier_does_not_flatten_the_picture(steps):
    steps[1][40] = -999
    assert jumpfit.fit(*steps).plot().axes[0].get_ylim()[0] > -5


def test_dates_and_names_that_look_like_formulas(steps):
    days = pd.date_range("2020-01-01", periods=300, tz="Asia/Tokyo", name=r"$\oops{$")
    curve = jumpfit.fit(pd.Series(steps[1], days, name="from $5 to $^"))
    figure = curve.plot(title=r"$\nonsense$")
    figure.savefig(io.BytesIO(), format="png")
    drawn = artists(figure.axes[0])["jump"].get_xdata()[0]
    assert drawn == pytest.approx(dates.date2num(curve.jumps[0].location), abs=1e-6)


@pytest.mark.parametrize("analyse", [jumpfit.detect, jumpfit.fit])
def test_constant_data_on_given_axes(analyse):
    figure, ax = pyplot.subplots()
    assert analyse(np.ones(20)).plot(ax) is figure
    assert "jump" not in artists(ax)


def test_nanoseconds_are_spread_out(steps):
    times = pd.date_range("2024-01-01", periods=300, freq="1ns")
    upper, lower = jumpfit.fit(times, steps[1]).plot().axes
    assert upper.get_xlim() == pytest.approx((0, 300e-9), abs=10e-9)
    assert lower.get_xlabel() == "time (s after 2024-01-01 00:00:00)"
