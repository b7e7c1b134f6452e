"""What must hold for every method on any data: units, order, mirrors, missing rows and threads."""

from typing import NamedTuple

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import jumpfit

METHODS = ["scan", "network", "signature", "filter"]
KINDS = ["even", "uneven", "tied", "weighted", "outliers", "correlated", "quantised", "no jump"]


class Samples(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray

    def rows(self, chosen):
        return Samples(*(column[chosen] for column in self))

    def fit(self, method, **settings):
        return jumpfit.fit(self.x, self.y, weights=self.weights, method=method, **settings)


def draw(kind, seed=0):
    """A wave with two clear jumps. x holds whole numbers, so that it can be shifted exactly."""
    random = np.random.default_rng([KINDS.index(kind), seed])
    count = random.integers(70, 130)
    gaps = {"uneven": (1, 20), "tied": (0, 3)}.get(kind, (1, 2))
    x = np.cumsum(random.integers(*gaps, count)).astype(float)
    t = x / x[-1]
    weights = random.uniform(0.3, 3, count) if kind == "weighted" else np.ones(count)
    noise = random.normal(0, 0.1, count) / np.sqrt(weights)
    if kind == "correlated":
        noise = np.convolve(noise, 0.6 ** np.arange(9), "same")
    y = np.sin(random.uniform(2, 7) * t) + noise
    if kind != "no jump":
        y += 3 * (t > random.uniform(0.2, 0.4)) - 1.5 * (t > random.uniform(0.6, 0.8))
    if kind == "outliers":
        y[[7, count // 2]] += [1.2, -1.6]
    return Samples(x, np.round(y, 1) if kind == "quantised" else y, weights)


def column(curve, name):
    return np.array([getattr(jump, name) for jump in curve.jumps], dtype=float)


def assert_same_curve(curve, expected, y_scale=1.0, y_shift=0.0, rows=slice(None), tolerance=1e-3):
    """The searches stop at a finite precision, so the tolerance is a share of the noise."""
    close = {"rtol": 0, "atol": tolerance * expected.noise}
    assert_allclose((curve.fitted[rows] - y_shift) / y_scale, expected.fitted, **close)
    assert_allclose(curve.noise / abs(y_scale), expected.noise, **close)
    assert curve.any_probability == pytest.approx(expected.any_probability, abs=tolerance)


def assert_same_jumps(curve, expected, y_scale=1.0, tolerance=1e-3):
    close = {"rtol": 0, "atol": tolerance * expected.noise}
    assert_allclose(column(curve, "size") / y_scale, column(expected, "size"), **close)
    errors = column(curve, "size_error") / abs(y_scale)
    assert_allclose(errors, column(expected, "size_error"), **close)
    assert_allclose(column(curve, "probability"), column(expected, "probability"), atol=tolerance)


UNITS = {
    "shifted": (1, -4096, 1, 1000),
    "scaled": (0.37, 0, 41.3, 0),
    "upside down": (1, 0, -2.5, 3),
    "nanoseconds": (1024e6, 1.7e18, 1, 0),
    "tiny y": (1e150, 0, 1e-150, 0),
    "huge y": (1e-150, 0, -1e150, 0),
}


@pytest.fixture(params=METHODS)
def method(request):
    return request.param


@pytest.fixture(params=KINDS)
def samples(request):
    return draw(request.param)


def test_results_follow_the_units(method, samples):
    expected = samples.fit(method)
    for x_scale, x_shift, y_scale, y_shift in UNITS.values():
        x, y = samples.x * x_scale + x_shift, samples.y * y_scale + y_shift
        curve = Samples(x, y, samples.weights).fit(method)
        assert_array_equal(column(curve, "index"), column(expected, "index"))
        assert_array_equal(curve.outliers, expected.outliers)
        for name in ("location", "interval"):
            assert_allclose((column(curve, name) - x_shift) / x_scale, column(expected, name))
        assert_same_curve(curve, expected, y_scale, y_shift)
        assert_same_jumps(curve, expected, y_scale)


def test_only_the_ratios_of_weights_matter(method):
    samples = draw("weighted")
    expected = samples.fit(method)
    curve = samples._replace(weights=samples.weights * 1e20).fit(method)
    assert_allclose(curve.fitted, expected.fitted, atol=1e-3 * expected.noise)
    assert curve.noise == pytest.approx(expected.noise * 1e10, rel=1e-3)


def test_the_order_of_rows_changes_nothing(method, samples):
    order = np.random.default_rng(5).permutation(len(samples.x))
    expected, curve = samples.fit(method), samples.rows(order).fit(method)
    assert_same_curve(curve, expected, rows=np.argsort(order), tolerance=0)
    assert_same_jumps(curve, expected, tolerance=0)
    assert_array_equal(column(curve, "location"), column(expected, "location"))
    assert sorted(order[curve.outliers]) == list(expected.outliers)


def test_missing_rows_equal_removed_rows(method, samples):
    x, y, weights = (values.copy() for values in samples)
    x[[0, 20]], y[[21, 22, -1]], weights[40] = np.nan, np.nan, 0
    kept = np.flatnonzero(~np.isnan(x + y) & (weights > 0))
    expected, curve = samples.rows(kept).fit(method), Samples(x, y, weights).fit(method)
    assert curve.skipped == 6
    assert_same_curve(curve, expected, rows=kept, tolerance=0)
    assert_same_jumps(curve, expected, tolerance=0)
    assert [jump.index for jump in curve.jumps] == [kept[jump.index] for jump in expected.jumps]
    assert_array_equal(curve.gap_probability[kept], expected.gap_probability)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_the_scan_mirrors(kind, seed):
    samples = draw(kind, seed)
    expected, curve = samples.fit("scan"), samples._replace(x=-samples.x).fit("scan")
    assert_array_equal(-column(curve, "location")[::-1], column(expected, "location"))
    assert_array_equal(np.sort(-column(curve, "interval"))[::-1], column(expected, "interval"))
    assert_array_equal(curve.outliers, expected.outliers)
    assert_allclose(column(curve, "probability")[::-1], column(expected, "probability"), atol=0.01)
    assert_same_curve(curve, expected, tolerance=0.3)


def test_one_thread_equals_many(method):
    x, y, weights = zip(*map(draw, KINDS))
    one, many = (jumpfit.fit_many(x, y, weights=weights, method=method, threads=n) for n in (1, 5))
    for curve, expected in zip(many, one):
        assert curve.jumps == expected.jumps
        assert_array_equal(curve.fitted, expected.fitted)
        assert_array_equal(curve.gap_probability, expected.gap_probability)


def informed_fit(samples, covariates, x_scale=1.0):
    return samples.fit(
        "scan",
        covariates=covariates,
        at=[x_scale * (np.nanmax(samples.x / x_scale) // 2 + 0.5)],
        search=True,
        max_width=3 * x_scale,
        min_run=3,
        min_duration=2.5 * x_scale,
    )


def with_covariates(samples):
    covariates = np.random.default_rng(9).normal(size=(len(samples.x), 2))
    return samples._replace(y=samples.y + covariates @ [0.5, -1]), covariates


def parts(items, *names):
    return np.array([[getattr(item, name) for name in names] for item in items])


def test_effects_and_segments_follow_the_units(samples):
    samples, covariates = with_covariates(samples)
    expected = informed_fit(samples, covariates)
    units = np.array([1e-80, -1e60])
    scaled = Samples(samples.x * 1024, samples.y * 41.3 + 1000, samples.weights)
    curve = informed_fit(scaled, (covariates + 7) * units, x_scale=1024)
    assert_same_curve(curve, expected, 41.3, 1000)
    assert_same_jumps(curve, expected, 41.3)
    close = {"rtol": 0.01, "atol": 1e-3 * expected.noise}
    assert_allclose(column(curve, "lasting") / 41.3, column(expected, "lasting"), **close)
    assert_allclose(column(curve, "width") / 1024, column(expected, "width"), **close)
    effects = parts(curve.effects, "value", "error") * np.c_[units, abs(units)] / 41.3
    assert_allclose(effects, parts(expected.effects, "value", "error"), **close)
    names = ("rows", "level", "level_error", "slope", "slope_error")
    segments = parts(curve.segments, *names) - [0, 1000, 0, 0, 0]
    scales = np.array([1, 41.3, 41.3, 41.3 / 1024, 41.3 / 1024])
    assert_allclose(segments / scales, parts(expected.segments, *names), **close)


def test_covariates_go_with_their_rows(samples):
    samples, covariates = with_covariates(samples)
    covariates[[3, 30], [0, 1]] = np.nan
    order = np.random.default_rng(5).permutation(len(samples.x))
    expected = informed_fit(samples, covariates)
    curve = informed_fit(samples.rows(order), covariates[order])
    assert_same_curve(curve, expected, rows=np.argsort(order))
    assert_same_jumps(curve, expected)
    assert sum(segment.rows for segment in curve.segments) == len(order) - 2


def wild_values(random, count):
    """Any magnitudes that the input rules allow, often repeated."""
    values = random.choice([-1, 0, 1], count) * 10 ** random.uniform(-320, 300, count)
    return random.choice(values, count) if random.random() < 0.5 else values


def test_every_output_is_finite_or_the_call_fails(method):
    random = np.random.default_rng(METHODS.index(method))
    answers = 0
    for _ in range(60):
        samples = draw("weighted", random.integers(1000)).rows(slice(random.integers(8, 24)))
        for values in samples:
            spoilt = random.random(len(values)) < random.choice([0, 0, 0.1, 1])
            values[spoilt] = wild_values(random, len(values))[spoilt]
        try:
            curve = samples._replace(weights=abs(samples.weights)).fit(method)
            outputs = [curve.fitted, *curve.band(samples.x), curve.gap_probability, curve.noise]
        except (ValueError, ArithmeticError):
            continue
        outputs += [column(curve, name) for name in ("location", "interval", "size", "size_error")]
        assert all(np.isfinite(output).all() for output in outputs)
        answers += 1
    assert answers > 20
