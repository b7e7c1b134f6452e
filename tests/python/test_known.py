"""What users know: positions beside a search, periods, covariates and a common slope."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import jumpfit

X = np.arange(400.0)
DAYS = pd.date_range("2020-01-01", periods=len(X), name="day")
RANDOM = np.random.default_rng(7)
NOISE = RANDOM.normal(0, 0.2, len(X))
TABLE = pd.DataFrame({"rain": RANDOM.normal(5, 2, len(X)), "open": RANDOM.random(len(X)) < 0.3})
RAIN = TABLE["rain"]
MATRIX = TABLE.to_numpy(float)
STEPS = 3.0 * (X >= 100) - 2.0 * (X >= 250)
Y = 10 + 0.01 * X + STEPS + MATRIX @ [0.7, -1.5] + NOISE


def least_squares(y, *columns):
    """The coefficients and their standard errors."""
    design = np.column_stack(columns)
    values, (squares,), *_ = np.linalg.lstsq(design, y, rcond=None)
    variances = squares / (len(y) - len(values)) * np.diag(np.linalg.inv(design.T @ design))
    return values, np.sqrt(variances)


def assert_estimates(found, values, errors):
    """`found` holds pairs of a value and its error."""
    found = np.array(found)
    assert np.all(np.abs(found[:, 0] - values) < 0.15 * errors)
    assert_allclose(found[:, 1], errors, rtol=0.1)


@pytest.fixture(scope="module")
def curve():
    return jumpfit.fit(X, Y, at=[100], search=True, covariates=TABLE, trend="common-slope")


@pytest.fixture(scope="module")
def plain():
    """As least squares would have it: with every row."""
    return jumpfit.fit(X, Y, [100, 250], covariates=TABLE, trend="common-slope", outliers="keep")


def test_given_and_found_jumps_are_told_apart(curve):
    assert [(jump.location, jump.given) for jump in curve.jumps] == [(100, True), (249.5, False)]
    found = jumpfit.detect(X, STEPS + NOISE, at=[50, 250], search=True)
    assert [(jump.index, jump.given) for jump in found.jumps] == [(49, 1), (99, 0), (249, 1)]
    assert [line.split()[-1] for line in str(found).splitlines()[1:]] == [
        "given",
        "yes",
        "no",
        "yes",
    ]
    assert [jump.index for jump in jumpfit.detect(X, STEPS + NOISE, at=[250]).jumps] == [249]


def test_slope_sizes_and_effects_are_those_of_least_squares(plain):
    values, errors = least_squares(Y, X, X >= 100, X >= 250, MATRIX, np.ones(len(X)))
    found = [(jump.size, jump.size_error) for jump in plain.jumps]
    found += [(effect.value, effect.error) for effect in plain.effects]
    for segment in plain.segments:
        assert_estimates([(segment.slope, segment.slope_error), *found], values[:5], errors[:5])
    assert [effect.name for effect in plain.effects] == ["rain", "open"]
    assert_allclose([effect.mean for effect in plain.effects], MATRIX.mean(axis=0))


def test_fitted_has_each_rows_covariates_and_the_curve_their_means(plain):
    columns = [X, X >= 100, X >= 250, *MATRIX.T, np.ones(len(X))]
    values, _ = least_squares(Y, *columns)
    assert_allclose(plain.fitted, values @ columns, atol=0.01)
    assert_allclose(plain(X), values @ columns - (MATRIX - MATRIX.mean(0)) @ values[3:5], atol=0.01)
    table = plain.to_frame("samples")
    assert_allclose((table["lower"] + table["upper"]) / 2, plain.fitted)
    assert_allclose(plain.corrected, Y - STEPS, atol=0.2)


FORMS = {
    "matrix": (MATRIX, [0, 1]),
    "strided": (np.asfortranarray(MATRIX), [0, 1]),
    "rows": (MATRIX.tolist(), [0, 1]),
    "dictionary": ({"rain": list(MATRIX[:, 0]), 7: TABLE["open"]}, ["rain", 7]),
    "nullable": (TABLE.convert_dtypes(), ["rain", "open"]),
    "records": (TABLE.to_records(index=False), ["rain", "open"]),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_covariates(curve, form):
    table, names = FORMS[form]
    again = jumpfit.fit(X, Y, at=[100], search=True, covariates=table, trend="common-slope")
    assert [effect.name for effect in again.effects] == names
    assert_array_equal(again.fitted, curve.fitted)


@pytest.mark.parametrize(("package", "maker"), [("polars", "DataFrame"), ("pyarrow", "table")])
def test_tables_of_other_packages_keep_their_names(package, maker):
    table = getattr(pytest.importorskip(package), maker)(dict(zip(TABLE, MATRIX.T.copy())))
    assert (
        jumpfit.fit(X, Y, covariates=table).effects == jumpfit.fit(X, Y, covariates=TABLE).effects
    )


def test_one_covariate_or_none():
    named, bare = (jumpfit.fit(Y, covariates=c).effects for c in (TABLE["rain"], MATRIX[:, 0]))
    assert [(one.name, one.value) for one in named + bare] == [
        (n, bare[0].value) for n in ("rain", 0)
    ]
    assert jumpfit.fit(Y, covariates=TABLE[[]]).effects == jumpfit.fit(Y).effects == ()


def test_a_row_with_a_missing_covariate_is_skipped():
    holed, kept = MATRIX.copy(), ~np.isin(X, (0, 99, 300))
    holed[~kept, 1] = np.nan
    curve = jumpfit.fit(X, Y, covariates=holed)
    expected = jumpfit.fit(X[kept], Y[kept], covariates=MATRIX[kept])
    assert curve.skipped == 3
    assert_allclose(curve.fitted[kept], expected.fitted)
    assert_array_equal(np.isnan(curve.fitted), ~kept)
    assert "98 and 100" in str(curve)


def test_a_covariate_that_steps_explains_its_jump():
    duty = np.sin(X**2) + 4.0 * (X >= 200)
    assert jumpfit.detect(X, 2 * duty + NOISE).jumps
    assert not jumpfit.detect(X, 2 * duty + NOISE, covariates=duty).jumps


def test_a_pickle_keeps_covariates_and_prints_alike(curve):
    again = pickle.loads(pickle.dumps(curve))
    assert (again.effects, again.segments) == (curve.effects, curve.segments)
    assert_array_equal(again.fitted, curve.fitted)
    assert str(again) == str(curve)
    assert [line.split()[:3] for line in str(curve).splitlines()[-2:]] == [
        ["effect", "of", "rain:"],
        ["effect", "of", "open:"],
    ]


def test_a_name_cannot_steer_the_terminal():
    assert "\x1b" not in str(jumpfit.fit(Y, covariates={"a\x1b[2J": MATRIX[:, 0]}))


def test_several_periods():
    waves = [np.sin(2 * np.pi * X / 7), np.cos(2 * np.pi * X / 30)]
    y = 0.01 * X + STEPS + waves[0] + 2 * waves[1] + NOISE
    curve = jumpfit.fit(X, y, period=[7, 30], trend="common-slope")
    assert [cycle.period for cycle in curve.cycles] == [30, 7]
    assert [cycle.amplitude for cycle in curve.cycles] == pytest.approx([2, 1], abs=0.05)
    assert_allclose(curve.trend(X), 0.01 * X + STEPS, atol=0.1)
    assert_allclose(curve.trend(X, derivative=1), 0.01, atol=5e-4)
    assert curve.trend(99.5) - curve.trend(99.5, side="left") == pytest.approx(curve.jumps[0].size)
    for period in (["7D", pd.Timedelta(days=30)], np.array([7, 30], "m8[D]")):
        dated = jumpfit.fit(DAYS, y, period=period, trend="common-slope")
        assert [cycle.period.days for cycle in dated.cycles] == [30, 7]
        assert_allclose(dated.fitted, curve.fitted, atol=1e-3)
    assert "cycle of period 30 days, amplitude " in str(dated)


def test_a_cycle_that_was_found():
    (cycle,) = jumpfit.fit(X, 1.5 * np.sin(2 * np.pi * X / 23.4) + NOISE).cycles
    assert (cycle.period, cycle.amplitude) == pytest.approx((23.4, 1.5), abs=0.05)


@pytest.mark.parametrize("x", [DAYS, DAYS.values, DAYS.tz_localize("UTC").to_pydatetime()])
def test_a_velocity_per_year(x):
    curve = jumpfit.fit(x, 0.01 * X + NOISE, trend="common-slope")
    (segment,) = curve.segments
    values, errors = least_squares(0.01 * X + NOISE, X / 365.2425, np.ones(len(X)))
    assert_estimates([segment.slope_per("year")], values[0], errors[0])
    assert segment.slope_per("2h")[0] == pytest.approx(7200 * segment.slope)
    assert curve.trend(x[5], 1) == pytest.approx(segment.slope)
    _, slope, *unit = str(curve).splitlines()[-1].split()[:4]
    assert (float(slope), unit) == (pytest.approx(0.01, abs=5e-4), ["per", "day,"])
    with pytest.raises(ValueError, match="must be a duration"):
        segment.slope_per(365)


def test_a_slope_over_plain_numbers(curve):
    segment = curve.segments[0]
    assert segment.slope_per(10) == (10 * segment.slope, 10 * segment.slope_error)
    with pytest.raises(ValueError, match="x holds plain numbers"):
        segment.slope_per("year")


def test_batches_share_covariates_or_have_their_own(curve):
    settings = {"at": [100], "search": True, "trend": "common-slope"}
    for rows in (np.array([Y, -Y]), [Y, -Y]):
        first, second = jumpfit.fit_many(X, rows, covariates=TABLE, **settings)
        assert str(first) == str(curve)
        assert_allclose(second.fitted, -curve.fitted, atol=1e-3)
    fractions = []
    batch = jumpfit.fit_many(
        [Y, Y[:300], Y, Y, Y],
        covariates=[
            TABLE,
            {"rain": MATRIX[:300, 0]},
            {"one": np.ones(400)},
            TABLE[:9],
            RAIN * np.inf,
        ],
        progress=lambda fraction, _: fractions.append(fraction),
        **settings,
    )
    assert batch[0].effects == curve.effects
    assert (
        batch[1].effects == jumpfit.fit(Y[:300], covariates=TABLE["rain"][:300], **settings).effects
    )
    assert "covariate 'one' is constant" in str(batch[2])
    assert "covariate 'rain' has 9 values" in str(batch[3])
    assert "covariate 'rain' is inf" in str(batch[4])
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


REFUSED = [
    ({"covariates": MATRIX[1:]}, r"shape \(399, 2\), but y has 400"),
    ({"covariates": MATRIX.T}, "transpose"),
    ({"covariates": 3.0}, r"shape \(\)"),
    ({"covariates": {"rain": RAIN[1:]}}, "covariate 'rain' has 399 values, but y has 400"),
    ({"covariates": TABLE.assign(site="A")}, "covariate 'site' must hold real numbers"),
    ({"covariates": TABLE.assign(site=2)}, "covariate 'site' is constant"),
    ({"covariates": np.ones(400)}, "covariate 0 is constant"),
    ({"covariates": TABLE.assign(wet=2 * RAIN + 1)}, "covariate 'wet' is collinear with the cov"),
    ({"covariates": {"age": X / 3}}, "covariate 'age' is collinear with x"),
    ({"covariates": {"law": X >= 100}, "at": [100]}, "covariate 'law' changes only at given"),
    ({"covariates": {"rain": RAIN.where(X != 5, np.inf)}}, "covariate 'rain' is inf in row 5"),
    ({"covariates": RAIN * np.nan}, "every usable row lacks a covariate"),
    (
        {"covariates": {"a": RAIN, "b": RAIN[::-1]}},
        "'b' has the labels of covariate 'a' in another",
    ),
    ({"covariates": RAIN, "method": "network"}, "only the scan takes them"),
    ({"covariates": RAIN, "lambda_left": 1, "lambda_right": 1}, "two-sided estimator"),
    ({"period": [7, 7]}, "period 7 is given twice"),
    ({"period": [30, 30.1]}, "too close"),
    ({"period": [7, 300]}, "period is 300, too long"),
    ({"period": [7, "a week"]}, "period is 'a week'"),
    ({"period": list(range(3, 12))}, "9 periods are given; the limit is 8"),
    ({"trend": "common-slope", "kinks": True}, "a common slope does not break"),
    ({"trend": "common-slope", "smoothing": 5}, "not smoothed"),
    ({"at": [100], "search": True, "count": 2}, "count is 2, but positions are given"),
    ({"at": [100], "min_duration": 5}, "min_duration is 5, but .* unless search"),
    ({"count": 2, "min_duration": 5}, "count already fixes"),
    ({"min_run": 0}, "min_run is 0"),
    ({"max_width": -1}, "max_width is -1"),
    ({"outliers": "drop"}, "one of ignore, keep"),
    *(
        ({"method": method, name: 1}, f"{name} is 1, but only the scan")
        for method in ("network", "signature", "filter")
        for name in ("search", "max_width", "min_run", "min_duration", "min_relative_size")
    ),
]


@pytest.mark.parametrize(("settings", "cause"), REFUSED)
def test_refusals_name_the_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        jumpfit.fit(X, Y, **settings)


@pytest.mark.parametrize("table", [TABLE[::-1], RAIN[::-1], {"rain": RAIN[::-1]}])
def test_covariates_in_another_order_than_y_are_refused(table):
    with pytest.raises(ValueError, match="'rain' has the labels of y in another order"):
        jumpfit.detect(pd.Series(Y), covariates=table)


def test_refusals_with_dates():
    with pytest.raises(ValueError, match=r"too close .* x counts seconds"):
        jumpfit.fit(DAYS, Y, period=["30D", "721h"])
    for name in ("max_width", "min_duration"):
        with pytest.raises(ValueError, match=f"{name} is 5; .* must be a duration"):
            jumpfit.fit(DAYS, Y, **{name: 5})
