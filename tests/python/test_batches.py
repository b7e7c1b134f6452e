import gc
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import jumpfit


@pytest.fixture
def matrix(steps):
    return np.array([steps[1] * scale for scale in (1, -2, 3, 0.5)])


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, list, iter])
def test_a_batch_equals_single_calls(steps, matrix, form):
    x, weights = steps[0] * 2, 1 + steps[0] % 3
    curves = jumpfit.fit_many(x, form(matrix), threads=2, weights=weights)
    assert len(curves) == 4
    for curve, y in zip(curves, matrix):
        single = jumpfit.fit(x, y, weights=weights)
        assert curve.jumps == single.jumps
        assert_array_equal(curve.corrected, single.corrected)


def test_series_of_different_lengths(steps, nile):
    found = jumpfit.detect_many([nile[0], None], [nile[1], steps[1]])
    assert [[jump.location for jump in one.jumps] for one in found] == [[1898.5], [99.5, 199.5]]


def test_a_bad_series_spoils_no_other(steps):
    y = steps[1]
    curves = jumpfit.fit_many([y, [1, np.inf] * 9, ["text"] * 9, [], y])
    assert {k: type(error) for k, error in curves.errors.items()} == dict.fromkeys(
        (1, 2, 3), ValueError
    )
    assert "y 1 is inf" in str(curves[1])
    assert "not text" in str(curves[2])
    assert curves[0].jumps == curves[-1].jumps == jumpfit.fit(y).jumps


def test_columns_of_a_frame_with_dates(matrix):
    days = pd.date_range("2020-01-01", periods=300)
    curves = jumpfit.fit_many(pd.DataFrame(matrix.T, days), at=[days[100]])
    assert [curve.jumps[0].index for curve in curves] == [99] * 4


def test_one_position_for_series_that_start_at_different_dates(steps):
    series = pd.Series(steps[1], pd.date_range("2020-01-01", periods=300))
    curves = jumpfit.fit_many([series[50:], series], at=[series.index[100]])
    assert [curve.jumps[0].index for curve in curves] == [49, 99]


def test_results_outlive_their_batch_and_pickle(matrix):
    matrix[2] = np.nan
    batch = jumpfit.fit_many(matrix)
    again = pickle.loads(pickle.dumps(batch))
    first, second = batch[:2]
    del batch
    gc.collect()
    assert (first.jumps, second.jumps) == (again[0].jumps, again[1].jumps)
    assert list(again.errors) == [2]


def test_empty_and_misshapen_batches(matrix):
    assert list(jumpfit.fit_many([])) == []
    with pytest.raises(ValueError, match="single values"):
        jumpfit.fit_many(matrix[0])
    with pytest.raises(ValueError, match="x is given for 2 series, but there are 4"):
        jumpfit.fit_many(matrix[:2], matrix)


def test_x_and_weights_as_frames(steps):
    x, y = (pd.DataFrame(np.c_[values, values]) for values in steps)
    curves = jumpfit.fit_many(x * [1, 2], y, weights=x * 0 + [1, 4])
    assert [curve.jumps[0].location for curve in curves] == [99.5, 199]
    assert curves[1].noise == pytest.approx(2 * curves[0].noise)


@pytest.mark.parametrize("form", ["matrix", "list", "mixed"])
def test_dated_series_have_a_day_as_in_single_calls(form):
    """A square wave is a cycle if it repeats each day, and otherwise nothing but jumps."""
    hours = np.arange(24 * 14)
    y = 10 * (hours % 24 < 9) + np.random.default_rng(0).normal(size=len(hours))
    dates = np.datetime64("2024-01-01T00") + hours.astype("m8[h]")
    axes = [3600.0 * hours if form == "mixed" else dates, dates]
    batch = jumpfit.fit_many(*((dates, np.array([y, y])) if form == "matrix" else (axes, [y, y])))
    for x, curve in zip(axes, batch):
        assert curve.jumps == jumpfit.fit(x, y).jumps
        assert (len(curve.jumps) == 0) == (x is dates)


def test_a_batch_keeps_its_names_and_gives_one_table(steps):
    x, y = steps
    frame = pd.DataFrame({"up": y, "empty": np.nan, "flat": y - y + x % 2, ("a", 1): -y})
    frame.index = pd.date_range("2020-01-01", periods=len(y), tz="Europe/Berlin")
    batch = pickle.loads(pickle.dumps(jumpfit.fit_many(frame)))
    assert batch.names == list(frame)
    table = batch.to_frame()
    assert table["series"].tolist() == ["up", "up", ("a", 1), ("a", 1)]
    pd.testing.assert_frame_equal(table.iloc[:2, 1:], jumpfit.fit(frame["up"]).to_frame())
    samples = batch.to_frame("samples")
    assert_array_equal(samples["y"][samples["series"] == "up"], y)
    assert samples.index[-1] == frame.index[-1]


def test_dictionaries_pair_by_name(steps, nile):
    rows = {"steps": steps[1], "nile": nile[1]}
    table = jumpfit.detect_many({"nile": nile[0], "steps": steps[0]}, rows).to_frame()
    assert table[["series", "location"]].to_numpy().tolist() == [
        ["steps", 99.5],
        ["steps", 199.5],
        ["nile", 1898.5],
    ]
    with pytest.raises(ValueError, match="x is a dictionary"):
        jumpfit.detect_many({"nile": nile[0]}, rows)


def test_the_table_of_unnamed_or_failed_series(nile):
    assert jumpfit.fit_many([[1.0], nile[1]]).to_frame()["series"].tolist() == [1]
    assert jumpfit.fit_many([[1.0]]).to_frame().empty
