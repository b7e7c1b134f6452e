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


def noise(count, deviation=0.1):
    return np.random.default_rng(4).normal(0, deviation, count)


def test_a_cycle_is_drawn_with_its_trend_or_if_fast_as_a_range():
    x = np.arange(3000.0)
    y = 2 * np.sin(2 * np.pi * x / 24) + 3 * (x > 300) + noise(len(x))
    drawn = artists(jumpfit.fit(y[:600]).plot().axes[0])
    assert np.nanmax(drawn["fit"].get_ydata()) == pytest.approx(5, abs=0.1)
    assert np.nanmax(drawn["trend"].get_ydata()) == pytest.approx(3, abs=0.1)
    drawn = artists(jumpfit.fit(y).plot().axes[0])
    assert np.nanmax(drawn["fit, less fast cycles"].get_ydata()) == pytest.approx(3, abs=0.1)
    heights = drawn["their range"].get_paths()[-1].vertices[:, 1]
    assert (heights.min(), heights.max()) == pytest.approx((1, 5), abs=0.1)


def test_detrending_leaves_the_events_and_the_noise():
    x = np.arange(600.0)
    events = 3 * (x > 99) - 4 * (x >= 250) * np.exp(-abs(x - 250) / 10)
    load = np.cos(x**2)
    y = 50 + x / 100 + np.sin(2 * np.pi * x / 24) + load + events + noise(len(x))
    curve = jumpfit.fit(y, covariates=load)
    drawn = artists(curve.plot(detrend=True).axes[0])
    rows, values = drawn["samples"].get_data()
    assert values == pytest.approx(events[rows.astype(int)], abs=0.8)
    with pytest.raises(ValueError, match="use fit"):
        jumpfit.detect(y).plot(detrend=True)


def test_a_wide_edge_has_a_bar_and_keeps_its_shape():
    x = np.arange(600.0)
    edge = 4 * np.clip((x - 440) / 20, 0, 1)
    curve = jumpfit.fit(50 + x / 100 + edge + noise(len(x)), max_width=30)
    drawn = artists(curve.plot(detrend=True).axes[0])
    assert drawn["width"].get_xdata()[:2] == pytest.approx([440, 460], abs=5)
    rows, values = drawn["samples"].get_data()
    assert values == pytest.approx(edge[rows.astype(int)], abs=0.5)


def test_covariates_rows_without_news_and_given_jumps(steps):
    x, y = steps
    load = np.cos(x**2)
    ax = jumpfit.fit(x, y + load, covariates=load, at=[100], search=True).plot().axes[0]
    drawn = artists(ax)
    assert drawn["samples"].get_ydata() == pytest.approx(y + load.mean(), abs=0.05)
    assert "covariates' means" in ax.get_ylabel()
    assert (drawn["given jump"].get_xdata()[0], drawn["jump"].get_xdata()[0]) == (100, 199.5)
    y[130:160] = y[129]
    drawn = artists(jumpfit.fit(x, y).plot().axes[0])
    assert list(drawn["no news"].get_xdata()) == list(range(130, 160))
    assert 140 not in drawn["samples"].get_xdata()


def test_ties_are_drawn_as_their_weighted_means():
    x, weights = np.repeat(np.arange(30.0), 20), 1 + np.arange(600) % 3
    y = 2 * (x > 14) + noise(600, 1) / np.sqrt(weights)
    found = jumpfit.detect(x, y, weights=weights, outliers="keep")
    means = np.average(y.reshape(30, 20), axis=1, weights=weights.reshape(30, 20))
    assert artists(found.plot().axes[0])["binned means"].get_ydata() == pytest.approx(means)
    assert len(artists(found.plot(bins=0).axes[0])["samples"].get_xdata()) == 600
    with pytest.raises(ValueError, match="bins is -1"):
        found.plot(bins=-1)


def test_very_many_samples_are_binned_and_no_bin_crosses_a_jump():
    y = 5 * (np.arange(30_000) > 12_345) + noise(30_000, 0.5)
    means = artists(jumpfit.fit(y).plot().axes[0])["binned means"].get_ydata()
    assert 100 < len(means) < 1000
    assert np.minimum(abs(means), abs(means - 5)).max() < 0.8


def test_outcomes_of_0_and_1_are_binned():
    y = np.random.default_rng(0).random(1000) < np.repeat([0.2, 0.7], 500)
    assert "binned means" in artists(jumpfit.fit(y).plot().axes[0])
