"""What NumPy drops when it converts another library's array: zones, masks and exact integers."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

import jumpfit

TOKYO = pd.date_range("2024-03-28", periods=300, freq="60min", tz="Asia/Tokyo")


def polars(values):
    return pytest.importorskip("polars").Series(values)


def arrow(values):
    return pytest.importorskip("pyarrow").array(values)


def chunked(values):
    return pytest.importorskip("pyarrow").chunked_array([values[:50], values[50:]])


def dask(values):
    return pytest.importorskip("dask.array").from_array(values, 70, asarray=False)


ZONED = {
    "polars": lambda times: polars(list(times.to_pydatetime())),
    "polars in nanoseconds": lambda times: polars(pd.Series(times)).dt.cast_time_unit("ns"),
    "Arrow": lambda times: arrow(pd.Series(times)),
    "Arrow with an offset": lambda times: arrow(times.tz_convert("+09:00").to_series()),
    "chunked Arrow": lambda times: chunked(arrow(pd.Series(times))),
    "Arrow in pandas": lambda times: pd.Series(pd.arrays.ArrowExtensionArray(arrow(times))),
    "pandas' array": lambda times: times.array,
    "categories": lambda times: pd.Series(times).astype("category"),
}


@pytest.mark.parametrize("form", ZONED)
def test_a_time_zone_is_kept(steps, form):
    x = ZONED[form](TOKYO)
    curve = jumpfit.fit(x, steps[1], at=["2024-04-01 04:00"])
    (jump,) = curve.jumps
    assert (jump.index, jump.location) == (99, TOKYO[100])
    assert jump.location.utcoffset() == dt.timedelta(hours=9)
    assert curve(x) == pytest.approx(curve.fitted)


def test_a_dask_mask_is_kept(steps):
    gaps = (steps[0] > 30) & (steps[0] <= 50)
    times = np.ma.masked_array(TOKYO.values, np.roll(gaps, 100))
    found = jumpfit.detect(dask(times), dask(np.ma.masked_array(steps[1] + 1e9 * gaps, gaps)))
    assert (found.skipped, [jump.index for jump in found.jumps]) == (40, [99, 199])


def test_masks_are_kept_inside_lists_and_wrappers(steps):
    masked = np.ma.masked_greater(steps[1], 3)

    class Variable:  # as netCDF4 has them
        def __array__(self, dtype=None, copy=None):
            return masked

    assert jumpfit.detect(Variable()).skipped == masked.mask.sum() > 0
    line = jumpfit.fit(*steps)([masked, masked])
    assert np.isnan(line).tolist() == [masked.mask.tolist()] * 2


WITH_A_GAP = {
    "None": lambda items: items,
    "NaN": lambda items: [item or np.nan for item in items],
    "nullable": lambda items: pd.Series(items, dtype="Int64"),
    "masked": lambda items: np.ma.masked_equal([item or 0 for item in items], 0),
    "polars": polars,
    "Arrow": arrow,
}


@pytest.mark.parametrize("form", WITH_A_GAP)
def test_close_integers_are_refused_although_one_is_missing(steps, form):
    def stamps(step):
        return WITH_A_GAP[form]([None, *(17 * 10**17 + step * k for k in range(1, 300))])

    with pytest.raises(ValueError, match=r"x holds integers near 17.*too close"):
        jumpfit.detect(stamps(10), steps[1])
    assert [jump.index for jump in jumpfit.detect(stamps(10**6), steps[1]).jumps] == [99, 199]
