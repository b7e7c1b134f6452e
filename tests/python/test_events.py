"""Events as users mean them, their repair, and the segments between them."""

import dataclasses

import numpy as np
import pandas as pd
import pytest
from known_and_repaired import counts, judge_repairs, judge_station
from numpy.testing import assert_allclose, assert_array_equal

import jumpfit

X = np.arange(600.0)
HOURS = pd.date_range("2024-01-01", periods=len(X), freq="60min")
NOISE = np.random.default_rng(11).normal(0, 0.1, len(X))


def indices(found):
    return [jump.index for jump in found.jumps]


def pulse(start, length):
    return 1.0 * ((start <= X) & (start + length > X))


def test_a_wide_edge_is_a_jump_within_max_width():
    y = 4 * np.clip((X - 290) / 20, 0, 1) + NOISE
    assert not jumpfit.detect(y).jumps
    curve = jumpfit.fit(y, max_width=30)
    (jump,) = curve.jumps
    assert (jump.location, jump.width) == pytest.approx((300, 20), abs=5)
    assert jump.size == pytest.approx(4, abs=0.15)
    assert np.abs(curve.corrected).max() < 0.5
    assert "width" in str(curve)
    dated = jumpfit.detect(HOURS, y, max_width="30h")
    assert dated.jumps[0].width / pd.Timedelta("1h") == pytest.approx(jump.width, rel=1e-3)
    assert dated.to_frame()["width"][0] == dated.jumps[0].width
    assert str(dated).endswith(" hours")


@pytest.mark.parametrize("length", [1, 2, 3])
def test_a_short_run_is_a_level_from_min_run_on(length):
    y = 3 * pulse(200, length) + NOISE
    found = jumpfit.detect(y, min_run=length + 1)
    run = set(range(200, 200 + length))
    assert (indices(found), run & set(found.outliers)) == ([], run)
    found = jumpfit.detect(y, min_run=length)
    assert (indices(found), run & set(found.outliers)) == ([199, 199 + length], set())


def test_fast_switching_between_levels():
    states = np.cumsum(np.random.default_rng(2).random(len(X)) < 0.3) % 2
    found = jumpfit.detect(states + 1.5 * NOISE, trend="flat", min_run=1)
    assert len(set(indices(found)) ^ set(np.flatnonzero(np.diff(states)))) <= 4


def test_min_duration_leaves_out_what_comes_back_sooner():
    y = 3 * pulse(100, 10) + 3 * pulse(250, 60) + 2 * (X >= 450) + NOISE
    assert indices(jumpfit.detect(y)) == [99, 109, 249, 309, 449]
    assert indices(jumpfit.detect(y, min_duration=30)) == [249, 309, 449]
    assert indices(jumpfit.detect(HOURS, y, min_duration="3D")) == [449]


@pytest.mark.parametrize("sign", [1, -1])
def test_relative_sizes(sign):
    y = sign * (10 + 2.0 * (X >= 100) + 88.0 * (X >= 250) + 2.0 * (X >= 400) + NOISE)
    sizes = [jump.relative_size for jump in jumpfit.fit(y).jumps]
    assert sizes == pytest.approx(sign * np.array([2 / 10, 88 / 12, 2 / 100]), rel=0.03)
    for analyse in (jumpfit.detect, jumpfit.fit):
        assert indices(analyse(y, min_relative_size=0.05)) == [99, 249]


def test_kept_outliers_count_in_the_mean():
    y = NOISE + 30 * pulse(100, 1)
    ignoring, keeping = (jumpfit.fit(y, trend="flat", outliers=way) for way in ("ignore", "keep"))
    assert (list(ignoring.outliers), list(keeping.outliers)) == ([100], [])
    assert ignoring.segments[0].level == pytest.approx(np.delete(y, 100).mean(), abs=0.002)
    assert keeping.segments[0].level == pytest.approx(y.mean(), abs=0.002)


def test_what_lasts_of_a_dip_an_outage_and_an_offset():
    clean = 20 + NOISE
    y = clean - 5 * (X >= 100) * np.exp(-np.abs(X - 100) / 10) + 2 * (X >= 500)
    y[300:340] = 0
    curve = jumpfit.fit(y)
    assert indices(curve) == [99, 299, 339, 499]
    assert [jump.lasting for jump in curve.jumps] == pytest.approx([0, 0, 0, 2], abs=0.1)
    assert_allclose(curve.corrected, clean, atol=0.5)
    assert str(curve).splitlines()[1].endswith("lasting")


@pytest.mark.parametrize("wrap", [2 * np.pi, 13])
def test_a_wrapped_phase_or_counter_continues(wrap):
    clean = 0.05 * X + NOISE / 10
    assert_allclose(jumpfit.fit(0.05 * X % wrap + NOISE / 10).corrected, clean, atol=0.05)


@pytest.mark.parametrize("dead", [X < 40, X >= 560])
def test_a_log_that_starts_or_ends_at_zero_is_repaired(dead):
    clean = 20 + 2 * np.sin(X * np.pi / 12)
    curve = jumpfit.fit(np.where(dead, 0, clean + NOISE))
    assert np.abs(curve.corrected - clean).max() < 0.5
    assert [jump.lasting for jump in curve.jumps] == [0]


@pytest.mark.parametrize("other", [np.sin(X * np.pi / 12), 4 * pulse(250, 100)])
def test_a_wide_edge_is_found_under_a_cycle_and_between_steps(other):
    jumps = jumpfit.fit(other + 6 * np.clip((X - 290) / 20, 0, 1) + NOISE, max_width=30).jumps
    (wide,) = (jump for jump in jumps if jump.width > 10)
    assert (wide.location, wide.width, wide.size) == pytest.approx((300, 20, 6), rel=0.1)


def test_a_sine_is_one_cycle():
    for seed in range(5):
        y = 3 * np.sin(X * np.pi / 12) + np.random.default_rng(seed).normal(0, 0.3, len(X))
        assert [cycle.period for cycle in jumpfit.fit(y).cycles] == [pytest.approx(24, abs=0.02)]


def test_flat_segments_have_no_slope():
    segments = jumpfit.fit(9 * pulse(150, 270) + NOISE, trend="flat").segments
    assert [(one.slope, one.slope_error) for one in segments] == [(0, 0)] * 3


def test_rows_without_news_are_listed():
    y = np.sin(X / 50) + NOISE
    y[200:230] = y[199]
    order = np.random.default_rng(0).permutation(len(X))
    found = jumpfit.detect(X[order], y[order])
    assert sorted(order[found.idle_rows]) == list(range(200, 230))
    assert_array_equal(np.flatnonzero(found.to_frame("samples")["idle"]), found.idle_rows)


@pytest.mark.parametrize("trend", ["flat", "linear"])
def test_segments_are_those_of_least_squares(trend):
    pieces = np.searchsorted([150, 420], X, "right")
    slopes = np.array([0.02, -0.01, 0.03]) * (trend == "linear")
    y = np.array([0, 9, -20])[pieces] + slopes[pieces] * X + NOISE
    y[[0, 200, 201]] = np.nan
    curve = jumpfit.fit(X, y, trend=trend)
    assert [(one.start, one.end, one.rows) for one in curve.segments] == [
        (1, 149, 149),
        (150, 419, 268),
        (420, 599, 180),
    ]
    for k, segment in enumerate(curve.segments):
        rows = (pieces == k) & ~np.isnan(y)
        offsets = X[rows] - (segment.start + segment.end) / 2
        design = np.vander(offsets, 1 + (trend == "linear"), increasing=True)
        values = np.linalg.lstsq(design, y[rows], rcond=None)[0]
        errors = NOISE.std() * np.sqrt(np.diag(np.linalg.inv(design.T @ design)))
        found = np.array(
            [[segment.level, segment.level_error], [segment.slope, segment.slope_error]]
        )
        assert np.all(np.abs(found[: len(values), 0] - values) < 0.15 * errors)
        assert_allclose(found[: len(values), 1], errors, rtol=0.1)
        assert_allclose(found[len(values) :], 0, atol=1e-12)


def test_tables_of_segments():
    logs = pd.DataFrame({"still": NOISE, "moved": 3 * (X >= 200) + NOISE}, HOURS)
    batch = jumpfit.fit_many(logs)
    table = batch.to_frame("segments")
    assert list(table["series"]) == ["still", "moved", "moved"]
    assert list(table["start"]) == list(HOURS[[0, 0, 200]])
    expected = [dataclasses.asdict(segment) for curve in batch for segment in curve.segments]
    assert table.drop(columns="series").to_dict("records") == expected
    assert list(table.index) == [0, 1, 2]
    with pytest.raises(ValueError, match="rows is 'segments'; it must be one of jumps, samples"):
        jumpfit.detect(NOISE).to_frame("segments")


def test_released_columns_and_fields_keep_their_places(steps):
    curve, found = jumpfit.fit(*steps), jumpfit.detect(*steps)
    place = ["index", "location", "interval_start", "interval_end", "probability"]
    sizes = ["size", "size_error", "left", "right"]
    assert list(found.to_frame()) == [*place, "width", "given"]
    assert list(curve.to_frame()) == [*place, *sizes, "width", "given", "relative_size", "lasting"]
    assert list(curve.to_frame("samples"))[-3:] == ["outlier", "gap_probability", "idle"]
    jump = curve.jumps[0]
    assert dataclasses.astuple(jump)[4:8] == (jump.size, jump.size_error, jump.left, jump.right)
    assert len(str(curve).splitlines()) == 4
    assert str(curve).splitlines()[1].endswith("std. error")


def test_a_stations_offsets_velocity_and_effect():
    """A sample of tests/bench/known_and_repaired.py, with limits that allow for its size."""
    right = counts(judge_station, 20)
    assert right["both offsets reported"] >= 19
    assert min(right.values()) >= 16, right


def test_logs_end_on_the_data():
    right = counts(judge_repairs, 20)
    assert right["back on the data after stretches"] >= 19
    assert right["back on the data after dips"] >= 19
