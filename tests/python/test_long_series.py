"""Long series in white noise, which are searched on merged samples."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import jumpfit

COUNT = 5003
STARTS = [700, 2222, 2240, 4100]
KINDS = ["even", "uneven", "weighted", "outliers", "holes", "flat", "tied"]


def draw(kind):
    """x, y, the settings and the true curve."""
    random = np.random.default_rng(KINDS.index(kind))
    gaps = random.integers(1, 20, COUNT) if kind == "uneven" else np.ones(COUNT)
    gaps[[1500, 3300]] += 90 * (kind == "holes")
    if kind == "tied":
        gaps[1::3] = gaps[2::6] = 0
        gaps[STARTS] = 1
    x = np.cumsum(gaps).astype(float)
    weights = random.uniform(0.3, 3, COUNT) if kind == "weighted" else np.ones(COUNT)
    truth = 4 * np.sin(5 * x / x[-1]) * (kind != "flat")
    for start, size in zip(STARTS, [7, -8, 9, -7]):
        truth[start:] += size
    y = truth + random.standard_normal(COUNT) / np.sqrt(weights)
    if kind == "outliers":
        y[50::211] += random.choice([-12, 12], len(y[50::211]))
    return x, y, {"weights": weights, **({"trend": "flat"} if kind == "flat" else {})}, truth


@pytest.mark.parametrize("kind", KINDS)
def test_jumps_curve_and_noise_are_those_drawn(kind):
    x, y, settings, truth = draw(kind)
    curve = jumpfit.fit(x, y, **settings)
    assert [jump.index + 1 for jump in curve.jumps] == STARTS
    for jump in curve.jumps:
        size = truth[jump.index + 1] - truth[jump.index]
        assert abs(jump.size - size) < 3.5 * jump.size_error < 1.5
        assert jump.interval[0] < jump.location < jump.interval[1]
    assert np.sqrt(np.mean((curve.fitted - truth) ** 2)) < 0.09
    assert curve.noise == pytest.approx(1, abs=0.04)
    assert set(range(50, COUNT, 211)) <= set(curve.outliers) or kind != "outliers"
    assert np.sum(curve.gap_probability) == pytest.approx(len(STARTS), abs=0.5)


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_the_mirror_image_in_other_units_gets_the_same_answer(kind):
    """Ties are shuffled along x, so theirs is only nearly the same."""
    x, y, settings, _ = draw(kind)
    curve = jumpfit.fit(x, y, **settings)
    other = jumpfit.fit(1e6 - 1e-3 * x, 50 - 1e4 * y, **settings)
    # The last pass runs along x, and its first curvature has a prior.
    assert_allclose((50 - other.fitted) / 1e4, curve.fitted, atol=0.03)
    probabilities = [jump.probability for jump in other.jumps[::-1]]
    assert_allclose(probabilities, [jump.probability for jump in curve.jumps], atol=1e-3)
    assert list(other.outliers) == list(curve.outliers)


def test_a_smoothing_shorter_than_the_cells_is_honoured():
    x, y, _, truth = draw("even")
    curve = jumpfit.fit(x, y, smoothing=2.0)
    # A spline of this length keeps 0.265 / 2 of white noise's variance.
    assert np.var(curve.fitted - truth) == pytest.approx(0.265 / 2, rel=0.15)


def test_a_given_position_gets_the_size_of_a_found_one():
    x, y, _, _ = draw("even")
    found = jumpfit.fit(x, y).jumps
    given = jumpfit.fit(x, y, at=[jump.location for jump in found]).jumps
    for one, other in zip(found, given):
        assert abs(one.size - other.size) < 2 * other.size_error


def test_a_faint_step_is_placed_within_a_cell():
    """Its best place is the least-squares one, which no cell's border need be."""
    close = 0
    for seed in range(20):
        y = np.random.default_rng(seed).standard_normal(COUNT) + 1.0 * (np.arange(COUNT) > 3210)
        left = np.arange(1, COUNT)
        excess = np.cumsum(y - y.mean())[:-1]
        best = np.argmax(excess**2 / (left * (COUNT - left)))
        jumps = jumpfit.detect(np.arange(COUNT), y, trend="flat").jumps
        close += [jump.index for jump in jumps] == [best]
    assert close >= 17


@pytest.mark.parametrize("width", [8, 16])
def test_a_gentle_rise_on_a_long_flat_series_is_curve(width):
    x = np.arange(3000)
    noises = np.random.default_rng(width).standard_normal((20, len(x)))
    rise = 3 * np.tanh((x - 1400) / width)
    assert sum(bool(jumpfit.detect(x, rise + noise).jumps) for noise in noises) <= 4


def test_a_level_is_as_long_as_its_samples_and_not_its_cells():
    y = np.random.default_rng(0).standard_normal(COUNT)
    y[1000:1200] += 8
    assert [jump.index for jump in jumpfit.detect(y, min_run=100).jumps] == [999, 1199]
    assert not jumpfit.detect(y, min_run=300).jumps


@pytest.mark.parametrize("count", [300, 3000])
def test_a_slope_before_level_ground_is_kept_from_either_end(count):
    x = np.arange(count)
    truth = np.where(x < count / 2, -20 * x / count, 5)
    for noise in np.random.default_rng(count).standard_normal((20, count)):
        assert np.max(np.abs(jumpfit.fit(x, truth + noise).fitted - truth)) < 1.5


@pytest.mark.parametrize("count", [200, 2000])
@pytest.mark.parametrize("offset", [-3, -2, 1, 2])
@pytest.mark.parametrize("spike", [-60, 60])
def test_a_spike_near_a_jump_does_not_move_it(count, offset, spike):
    y = np.random.default_rng(count).standard_normal(count) + 15 * (np.arange(count) >= 100)
    y[100 + offset] += spike
    found = jumpfit.detect(y)
    assert [jump.index for jump in found.jumps] == [99]
    assert [row for row in found.outliers if 90 < row < 110] == [100 + offset]


def test_dropped_rows_keep_their_numbers():
    x, y, _, _ = draw("even")
    y[300:320] = -9999
    y[1200:1230] = y[1199]
    y[3000] += 20
    curve = jumpfit.fit(x, y)
    assert [jump.index + 1 for jump in curve.jumps] == STARTS
    assert list(curve.idle_rows) == [*range(300, 320), *range(1200, 1230)]
    assert {*range(300, 320), 3000} <= set(curve.outliers) and len(curve.outliers) < 24


@pytest.mark.parametrize("period", [500, 800])
def test_a_slow_cycle_is_found_without_chance_harmonics(period):
    x, y, _, _ = draw("flat")
    curve = jumpfit.fit(x, y + 10 * np.sin(2 * np.pi * x / period))
    assert [jump.index + 1 for jump in curve.jumps] == STARTS
    assert (curve.cycles[0].period, curve.cycles[0].amplitude) == pytest.approx((period, 10), 0.01)
