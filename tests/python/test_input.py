import datetime as dt
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import jumpfit

FORMS = {
    "list": lambda y: y.tolist(),
    "int16": lambda y: y.astype(np.int16),
    "float32": lambda y: y.astype(np.float32),
    "big-endian": lambda y: y.astype(">f8"),
    "strided": lambda y: np.repeat(y, 3)[::3],
    "reversed stride": lambda y: y[::-1].copy()[::-1],
    "decimals": lambda y: [Decimal(value) for value in y],
    "series": pd.Series,
    "nullable": lambda y: pd.Series(y).astype("Int64"),
}

WITH_GAPS = {
    "masked": lambda y, gaps: np.ma.masked_array(np.where(gaps, 1e9, y).astype(int), gaps),
    "None": lambda y, gaps: [None if gap else value for value, gap in zip(y, gaps)],
    "NA": lambda y, gaps: pd.Series(y).astype("Int64").mask(gaps),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_numbers(nile, form):
    x, y = map(FORMS[form], nile)
    assert jumpfit.fit(x, y).jumps == jumpfit.fit(*nile).jumps


@pytest.mark.parametrize("form", WITH_GAPS)
def test_missing_values(nile, form):
    x, y = nile
    gaps = x % 10 == 3
    curve = jumpfit.fit(x, WITH_GAPS[form](y, gaps))
    assert curve.skipped == 10
    assert curve.jumps == jumpfit.fit(x, np.where(gaps, np.nan, y)).jumps


def test_a_series_gives_its_index(nile):
    series = pd.Series(nile[1], nile[0], name="flow")
    curve = jumpfit.fit(series)
    assert curve.jumps[0].location == 1898.5
    assert curve.corrected.index.equals(series.index)
    assert curve.corrected.name == "flow"
    assert jumpfit.fit(nile[1]).jumps[0].location == 27.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((range(9), range(10)), "x has 9 values, but y has 10"),
        ((np.ones((10, 2)),), r"shape \(10, 2\)"),
        ((5.0,), "one-dimensional"),
        ((["1"] * 10,), "not text"),
        ((pd.Series([1, "n/a"] * 5),), "not 'n/a'"),
        ((np.ones(10, complex),), "not complex"),
        (([1, np.inf] * 5,), "y 1 is inf"),
        (([],), "no usable samples"),
        (([1, 2, 3],), "8"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        jumpfit.fit(*arguments)


def test_bad_weights(nile):
    with pytest.raises(ValueError, match="weight 0 is -2"):
        jumpfit.detect(*nile, weights=np.full(100, -2))


HOURS = pd.date_range("2024-03-28", periods=300, freq="60min")
BERLIN = HOURS.tz_localize("UTC").tz_convert("Europe/Berlin")  # clocks change at row 73
TIMES = {
    "datetime64": HOURS.to_numpy().astype("M8[h]"),
    "days": np.datetime64("1871-01-01") + np.arange(300).astype("m8[D]"),
    "index": HOURS,
    "zoned index": BERLIN,
    "zoned series": pd.Series(BERLIN),
    "timestamps": list(BERLIN),
    "datetimes": list(HOURS.to_pydatetime()),
    "zoned datetimes": list(BERLIN.to_pydatetime()),
    "durations": HOURS - HOURS[0],
    "timedelta64": np.arange(300).astype("m8[m]"),
}


@pytest.mark.parametrize("form", TIMES)
def test_times_come_back_as_they_went_in(steps, form):
    x = TIMES[form]
    curve = pickle.loads(pickle.dumps(jumpfit.fit(x, steps[1])))
    location = curve.jumps[0].location
    assert type(location) is type(x[99])
    assert location - x[99] == x[100] - location
    assert str(getattr(location, "tzinfo", None)) == str(getattr(x[99], "tzinfo", None))
    assert_allclose(curve(x), jumpfit.fit(*steps).fitted, atol=1e-6)
    assert curve(location) == pytest.approx(curve.jumps[0].right)
    assert len(curve.to_frame()) == 2
    assert str(curve).startswith("2 jumps")
    assert_allclose(
        jumpfit.fit(x, steps[1], smoothing=curve.smoothing).fitted, curve.fitted, atol=0.02
    )


def test_dates_that_nanoseconds_cannot_hold(steps):
    years = np.datetime64("0622") + np.arange(300).astype("m8[Y]")
    assert "0721-01-01 and 0722-01-01" in str(jumpfit.detect(years, steps[1]))


def test_nanoseconds_survive(steps):
    x = np.datetime64("2024-01-01T00:00:00.000000001") + np.arange(0, 600, 2).astype("m8[ns]")
    assert jumpfit.detect(x, steps[1]).jumps[0].location == x[99] + np.timedelta64(1, "ns")


def test_dates_periods_and_missing_dates(steps):
    days = [dt.date(2020, 1, 1) + dt.timedelta(k) for k in range(300)]
    by_period = pd.Series(steps[1], pd.period_range(days[0], periods=300, freq="D"))
    days[5] = None
    for found in (jumpfit.detect(days, steps[1]), jumpfit.detect(by_period)):
        assert found.jumps[0].location == dt.datetime(2020, 4, 9, 12)
        assert "2020-04-09 and 2020-04-10 " in str(found)


@pytest.mark.parametrize(
    "day", ["1D", dt.timedelta(1), np.timedelta64(24, "h"), pd.Timedelta("1D")]
)
def test_period_as_a_duration(steps, day):
    x, y = steps
    y += np.sin(2 * np.pi * x / 24)
    expected = jumpfit.fit(x, y, period=24).fitted
    assert_allclose(jumpfit.fit(BERLIN, y, period=day).fitted, expected, atol=1e-4)


@pytest.mark.parametrize(
    "at",
    [
        "2024-04-01 06:00",
        "2024-04-01T04:00+00:00",
        BERLIN[100],
        "2024-04-01T04:00:00Z",
        "2024-04-01T04:00:00.0Z",
        "20240401T040000Z",
        "2024-04-01T09:30+0530",
        "2024-04-01 05:00+01",
    ],
)
def test_positions_as_dates(steps, at):
    (jump,) = jumpfit.fit(BERLIN, steps[1], at=[at]).jumps
    assert (jump.index, jump.location) == (99, BERLIN[100])


def test_scipy_export_counts_seconds_from_the_origin(steps):
    curve = jumpfit.fit(BERLIN, steps[1])
    assert_allclose(curve.to_scipy()((BERLIN - curve.origin).total_seconds()), curve.fitted)


@pytest.mark.parametrize(
    ("x", "settings", "message"),
    [
        (HOURS, {"period": 24}, "must be a duration"),
        (HOURS, {"period": "24"}, "must be a duration"),
        (HOURS, {"period": "1Ms"}, "must be a duration"),
        (HOURS, {"period": "P"}, "must be a duration"),
        (HOURS, {"at": [5]}, "must hold dates"),
        (HOURS, {"at": ["01/04/2024"]}, "such as '2011-03-11'"),
        (HOURS, {"at": [BERLIN[9]]}, "has a time zone"),
        (BERLIN, {"at": [HOURS[9]]}, "lacks a time zone"),
        ([HOURS[0], *BERLIN[1:]], {}, "some have none"),
        (range(300), {"period": dt.timedelta(1)}, "plain numbers"),
        (range(300), {"at": HOURS[:1]}, "not dates"),
    ],
)
def test_times_and_numbers_do_not_mix(steps, x, settings, message):
    with pytest.raises(ValueError, match=message):
        jumpfit.fit(x, steps[1], **settings)


def test_integers_that_floats_would_merge_are_refused(steps):
    x, y = steps
    ticks = x.astype(np.int64)
    with pytest.raises(ValueError, match=r"x holds integers near 17.*too close"):
        jumpfit.detect(17 * 10**17 + 10 * ticks, y)
    found = jumpfit.detect(17 * 10**17 + 10**6 * ticks, y)
    assert [jump.index for jump in found.jumps] == [99, 199]


def test_series_in_different_orders_are_refused(steps):
    x, y = map(pd.Series, steps)
    with pytest.raises(ValueError, match="x has the labels of y in another order"):
        jumpfit.detect(x, y.sort_values())
    assert len(jumpfit.detect(x, y.set_axis(y.index + 1000)).jumps) == 2


MONTH = 365.2425 / 12
DURATIONS = {
    "6M": 6 * MONTH,
    "1Y": 12 * MONTH,
    "2 years": 24 * MONTH,
    "1Q": 3 * MONTH,
    "1MS": MONTH,
    "2ME": 2 * MONTH,
    "P1M": MONTH,
    "P1Y2M3D": 14 * MONTH + 3,
    "1 week": 7,
    "P2W": 14,
    "2 weeks, 1 day": 15,
    "1 month 12h": MONTH + 0.5,
    "36h": 1.5,
    "PT2160M": 1.5,
    "P1DT12H": 1.5,
    "2160m": 1.5,
    "129600000ms": 1.5,
    "1 days 12:00:00": 1.5,
    "36:00:00": 1.5,
    "1.5D": 1.5,
}


@pytest.mark.parametrize(("text", "days"), DURATIONS.items())
def test_durations_as_text(steps, text, days):
    curve = jumpfit.fit(pd.date_range("2000-01-01", periods=300), steps[1], smoothing=text)
    assert curve.smoothing / pd.Timedelta("1D") == pytest.approx(days)


@pytest.mark.parametrize("step", ["1ns", "7ms", "100ms", "1001us"])
def test_a_dated_location_is_exactly_at_the_jump(steps, step):
    times = pd.date_range("2024-01-01 00:00:00.3", periods=300, freq=step, tz="Europe/Berlin")
    curve = jumpfit.fit(times, steps[1])
    assert len(curve.jumps) == 2
    for jump in curve.jumps:
        assert times[jump.index] < jump.location <= times[jump.index + 1]
        assert curve(jump.location) - curve(jump.location, side="left") == pytest.approx(jump.size)
    assert curve.smoothing > pd.Timedelta(0)


def test_messages_explain_their_seconds(steps):
    with pytest.raises(ValueError, match="x counts seconds from 2000-01-01"):
        jumpfit.fit(pd.date_range("2000-01-01", periods=300), steps[1], at="2010-01-01")


@pytest.mark.parametrize("method", ["scan", "network"])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("copied", [range(300), range(80, 160)], ids=["all", "overlap"])
def test_copied_rows_count_once(steps, method, weighted, copied):
    x, y = steps
    y[[20, 120]] = 9
    weights = 1 + weighted * (x % 3)
    rows = np.r_[range(300), copied, copied]
    once = jumpfit.fit(x, y, weights=weights, method=method)
    thrice = jumpfit.fit(x[rows], y[rows], weights=weights[rows], method=method)
    assert_allclose(thrice.band(x), once.band(x), atol=1e-6)
    assert (thrice.noise, thrice.skipped) == (pytest.approx(once.noise), 0)
    assert thrice.outliers.tolist() == np.flatnonzero(np.isin(rows, once.outliers)).tolist()
    last_rows = [np.flatnonzero(rows == jump.index)[-1] for jump in once.jumps]
    assert [jump.index for jump in thrice.jumps] == last_rows


def test_ties_that_agree_by_chance_all_count():
    x = np.repeat(np.arange(1000.0), 2)
    y = np.random.default_rng(0).random(len(x)) < 0.04
    assert jumpfit.fit(x, y, at=[], trend="flat")(500) == pytest.approx(y.mean(), rel=0.2)
