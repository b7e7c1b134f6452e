"""The curve and its band, between the samples as well as at them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import jumpfit

X = np.arange(600.0)


def noise(kind="white", seed=0):
    random = np.random.default_rng(seed)
    white = random.normal(size=len(X))
    if kind == "correlated":
        return np.convolve(white, 0.7 ** np.arange(20))[: len(X)]
    return white + (kind == "wandering") * np.cumsum(random.normal(size=len(X)))


def between(x):
    return np.concatenate([x[:-1] + share * np.diff(x) for share in (0.2, 0.5, 0.8)])


@pytest.mark.parametrize("kind", ["white", "correlated", "wandering"])
@pytest.mark.parametrize("length", [3, 12])
def test_a_given_smoothing_is_a_length_in_x(kind, length):
    """A wave sin(x / b) keeps half its height. It is too faint here to change the model."""
    x, y, wave = 5 * X, noise(kind), 1e-4 * np.sin(X / length)
    plain, waved = (jumpfit.fit(x, z, at=[], smoothing=5 * length)(x) for z in (y, y + wave))
    inner = slice(100, 500)
    kept = (waved - plain)[inner] @ wave[inner] / (wave[inner] @ wave[inner])
    assert kept == pytest.approx(0.5, abs=0.05)


def test_the_smoothing_allows_for_noise_that_is_drawn_as_curve():
    y = noise("wandering")
    curve = jumpfit.fit(X, y, at=[])
    assert curve.smoothing < 3
    assert np.std(y - curve.fitted) < 1
    printed = float(f"{curve.smoothing:.4g}")
    assert_allclose(jumpfit.fit(X, y, at=[], smoothing=printed).fitted, curve.fitted)


@pytest.mark.parametrize("kind", ["white", "wandering"])
@pytest.mark.parametrize("hole", [30, 1e3, 1e5])
@pytest.mark.parametrize("jumps", [False, True])
def test_the_curve_does_not_swing_across_a_hole(kind, hole, jumps):
    x, y = X + hole * (X >= 300), noise(kind) + 10 * np.sin(X / 30)
    curve = jumpfit.fit(x, y, at=[300 + hole / 3] * jumps)
    values = curve(between(x))
    assert np.ptp(np.r_[values, y]) < 1.2 * np.ptp(y)
    assert np.ptp(curve.band(between(x)), axis=0).max() < 10 * np.ptp(y)


def test_a_steep_rise_does_not_ring_into_a_calm_curve():
    truth = 30 * np.tanh((X - 500) / 2)
    curve = jumpfit.fit(X, truth + noise(), at=[])
    assert np.abs(curve.fitted - truth)[:480].max() < 1


@pytest.mark.parametrize("trend", ["smooth", "linear"])
@pytest.mark.parametrize("position", [299.001, 320, 340])
def test_a_jump_between_two_lines_is_sized_at_its_position(trend, position):
    x = X + 40 * (X >= 300)
    truth = np.where(x < position, 0.5 * x, 400 - 0.5 * x)
    curve = jumpfit.fit(x, truth + noise(), at=[position], trend=trend)
    (jump,) = curve.jumps
    assert jump.size == pytest.approx(400 - position, abs=4 * jump.size_error)
    assert jump.size_error < 0.5
    assert jump.size == pytest.approx(curve(position, side="right") - curve(position, side="left"))
    assert_allclose(curve(x, 1), np.where(x < position, 0.5, -0.5), atol=0.02)


@pytest.mark.parametrize("seed", range(20))
def test_given_jumps_stay_however_the_curve_bends(seed):
    x = X[:150]
    y = 40 * np.exp(-(((x - 40) / 3) ** 2)) + np.abs(x - 70) + noise(seed=seed)[:150]
    at = [37.5 + seed, 38.5 + seed, 149]
    assert [jump.location for jump in jumpfit.fit(x, y, at=at).jumps] == at


def test_the_band_of_a_sharp_cycle_is_sane_between_samples():
    y = 10 * (X % 24 < 8) + noise()
    curve = jumpfit.fit(X, y, period=24)
    at_samples, inside = (np.ptp(curve.band(x), axis=0) for x in (X, between(X)))
    assert np.median(inside) < 3 * np.median(at_samples) < 3


def test_found_cycles_are_in_the_exported_spline():
    truth = 4 * np.sin(X / 1.7) + X / 100
    curve = jumpfit.fit(X, truth + noise())
    assert np.std(curve.fitted - truth) < 0.3
    assert_allclose(curve.to_scipy()(between(X)), curve(between(X)), atol=0.05)


def test_the_band_allows_for_the_doubt_in_the_share_of_a_second_mode():
    y = noise() + 10 * (np.random.default_rng(1).random(len(X)) < 0.3)
    lower, upper = jumpfit.fit(X, y).band(300.0)
    assert (lower + upper) / 2 == pytest.approx(y.mean(), abs=0.1)
    assert upper - lower == pytest.approx(2 * 1.96 * y.std() / np.sqrt(len(X)), rel=0.1)


@pytest.mark.parametrize("seed", range(6))
def test_a_step_that_is_not_among_the_given_jumps_does_not_ring(seed):
    x = np.cumsum(np.random.default_rng(seed).integers(0, 3, len(X)))
    truth = 16 * (x > 200)
    curve = jumpfit.fit(x, truth + noise(seed=seed), at=[])
    assert np.abs(curve.fitted - truth)[np.abs(x - 200) > 20].max() < 2
