"""What the scan must find, and must not, with default settings."""

import hard_kinds
import numpy as np
import pytest
from hard_kinds import with_steps

import jumpfit

SEEDS = range(10)
U = np.linspace(0, 1, 300)
X = np.arange(300.0)


def found(x, y, **settings):
    return [jump.index for jump in jumpfit.detect(x, y, **settings).jumps]


def share_right(make, **settings):
    cases = [make(np.random.default_rng(seed)) for seed in SEEDS]
    return np.mean([hard_kinds.is_right(found(x, y, **settings), gaps) for x, y, gaps in cases])


def with_values(y, rows, values):
    y[rows] = values
    return y


def autoregression(random, coefficient):
    y = random.normal(size=300)
    for i in range(1, 300):
        y[i] += coefficient * y[i - 1]
    return y


def test_the_nile_has_exactly_one_jump(nile):
    detection = jumpfit.detect(*nile)
    assert [jump.location for jump in detection.jumps] == [1898.5]
    assert detection.jumps[0].probability > 0.8
    assert detection.noise == pytest.approx(128, rel=0.1)


def test_hard_kinds():
    shares = {name: share_right(make) for name, make in hard_kinds.KINDS.items()}
    assert min(shares.values()) >= 0.5, shares
    assert sum(shares.values()) >= 18, shares


WITHOUT_JUMPS = {
    "burst": lambda r: r.normal(size=300) + 20 * ((X >= 100) & (X < 103)),
    "skewed noise": lambda r: r.exponential(size=300),
    "rare events": lambda r: r.random(300) < 0.1,
    "rainfall": lambda r: r.exponential(3, 300) * (r.random(300) < 0.3),
    "rounded sine": lambda r: np.round(r.uniform(5, 30) * np.sin(5 * U)),
    "long memory": lambda r: autoregression(r, 0.9),
    "random walk": lambda r: autoregression(r, 1),
    "steep rise": lambda r: 40 * np.tanh((X - 150) / 4) + r.normal(size=300),
    "faint rise": lambda r: 4 * np.tanh((X - 150) / 8) + r.normal(size=300),
    "narrow peak": lambda r: 20 * np.exp(-(((X - 150) / 4) ** 2)) + r.normal(size=300),
    "ramp": lambda r: np.clip(2 * (X - 140), 0, 20) + r.normal(0, 0.5, 300),
    "louder noise": lambda r: r.normal(size=300) * np.where(X < 150, 1, 10),
    "rounding dust": lambda r: (0.1 * X + r.uniform(0.2, 0.4)) - 0.1 * X,
    "square root": lambda r: np.sqrt(U + r.uniform(0, 0.01)),
    "exponential": lambda r: np.exp(r.uniform(3, 12) * U),
}


@pytest.mark.parametrize("name", WITHOUT_JUMPS)
def test_no_jump_is_reported(name):
    assert share_right(lambda random: (X, WITHOUT_JUMPS[name](random), [])) >= 0.8


WITH_JUMPS = {
    "noiseless step": lambda r: with_steps(np.zeros(100), [r.integers(3, 90)], [1]),
    "eight samples": lambda r: with_steps(np.zeros(8), [3], [r.normal()]),
    "noiseless sine": lambda r: with_steps(np.sin(r.uniform(2, 20) * U), [120], [0.2]),
    "square wave": lambda r: with_steps(np.zeros(200), range(19, 199, 20), [1, -1] * 4 + [1]),
    "half-way sample": lambda r: (X, 10 * np.sign(X - 150) + r.normal(size=300), [149.5]),
    "noiseless half-way": lambda r: (X, r.normal() * np.sign(X - 150), [149.5]),
    "Cauchy noise": lambda r: with_steps(r.standard_cauchy(300), [150], [30]),
    "faint pulse": lambda r: with_steps(r.normal(size=300), [150, 160], [4, -4]),
    "drifting clock": lambda r: with_steps(1e6 * X + r.normal(size=300), [200], [10]),
    "fill values": lambda r: with_steps(
        with_values(r.normal(size=300), [0, 50, 51, 299], 9.97e36), [100], [8]
    ),
    "many sentinels": lambda r: (
        X,
        np.where(
            (r.random(300) < 0.25) & (abs(X - 150) > 2), -999, 6 * (X > 149) + r.normal(size=300)
        ),
        [149],
    ),
    "slow settling": lambda r: with_steps(
        r.normal(size=300) + 20 * np.log1p(np.maximum(X - 150, 0) / 5), [149], [30]
    ),
    "ties": lambda r: (X // 5, np.sin(X / 50) + 3 * (X > 149) + r.normal(0, 0.5, 300), [149]),
}


@pytest.mark.parametrize("name", WITH_JUMPS)
def test_the_jumps_are_found(name):
    assert share_right(WITH_JUMPS[name]) >= 0.8


@pytest.mark.parametrize("n", [300, 4000, 30000])
def test_a_noiseless_curve_at_random_x(n):
    for seed in range(3):
        x = np.sort(np.random.default_rng(seed).random(n))
        assert found(x, np.sin(2 * np.pi * x) + 0.5 * (x > 0.6)) == [np.sum(x <= 0.6) - 1]


@pytest.mark.parametrize("repeats", [5, 50, 500])
def test_a_half_way_tie_is_one_jump(repeats):
    x = np.repeat(np.arange(50.0), repeats)
    y = np.sin(x / 10) + 5 * np.sign(x - 20) + np.random.default_rng(0).normal(size=len(x))
    (jump,) = jumpfit.fit(x, y).jumps
    assert abs(jump.location - 20) == 0.5
    assert jump.size == pytest.approx(10, abs=1)


def test_saturated_ends_do_not_pin_the_curve():
    truth = np.clip((X - 100) / 100, 0, 1)
    y = truth + np.random.default_rng(0).normal(0, 0.05, 300) * (truth > 0) * (truth < 1)
    curve = jumpfit.fit(X[::4], y[::4], at=[150])
    assert curve.jumps[0].size == pytest.approx(0, abs=0.15)
    assert np.abs(curve(X) - truth).max() < 0.1


def test_moves_near_the_last_digit_give_a_finite_result():
    assert np.isfinite(jumpfit.detect(1e15 + np.sin(X / 5) + 3.0 * (X > 50)).noise)


def test_a_thousand_jumps():
    random = np.random.default_rng(0)
    gaps = list(range(49, 49950, 50))
    levels = np.cumsum(random.choice([-1, 1], 1000) * random.uniform(8, 12, 1000))
    y = np.repeat(levels, 50) + random.normal(size=50000)
    assert len(set(found(np.arange(50000), y)) ^ set(gaps)) <= 10


def test_a_narrow_peak_stays_in_the_curve():
    y = 20 * np.exp(-(((X - 150) / 3) ** 2)) + np.random.default_rng(0).normal(size=300)
    assert jumpfit.fit(X, y)(150.0) == pytest.approx(20, abs=2.5)


def test_outliers_and_noise_are_reported():
    y = with_values(np.random.default_rng(2).normal(0, 0.5, 300), [7, 100, 101], [9, -20, -20])
    detection = jumpfit.detect(X, y)
    assert list(detection.outliers) == [7, 100, 101]
    assert detection.noise == pytest.approx(0.5, rel=0.1)
    assert detection.any_probability < 0.3


def test_probabilities_are_calibrated():
    """Among jumps reported with moderate confidence, a matching share is real."""
    random = np.random.default_rng(3)
    claimed, real = [], []
    for _ in range(1500):
        gap, size = random.integers(10, 90), random.choice([0, random.normal(0, 3)])
        x, y, _ = with_steps(random.normal(size=100), [gap], [size])
        for jump in jumpfit.detect(x, y).jumps:
            if jump.probability < 0.9:
                claimed.append(jump.probability)
                real.append(size != 0 and jump.interval[0] <= gap + 0.5 <= jump.interval[1])
    assert len(real) > 30
    # The odds allow for curves and colours that these series lack, so they err on the low side.
    assert -0.1 < np.mean(real) - np.mean(claimed) < 0.3


@pytest.mark.parametrize("seed", range(3))
def test_large_ties_of_yes_or_no_that_are_all_no_on_one_side(seed):
    x = np.repeat(np.arange(-40, 40) + 0.5, 300)
    rate = np.where(x < 0, 0.25 * np.exp(x / 3), 0.9 - 0.3 * np.exp(-x / 10))
    y = np.random.default_rng(seed).random(len(x)) < rate
    curve = jumpfit.fit(x, y.astype(float), at=[0])
    assert curve.jumps[0].size == pytest.approx(0.35, abs=0.12)
    assert curve.jumps[0].size_error < 0.05
    assert curve.noise < 0.5


def test_large_ties_of_a_skewed_outcome():
    x = np.repeat(np.arange(100.0), 1000)
    y = np.exp(1.3 * np.random.default_rng(0).normal(size=len(x))) + (x >= 50)
    assert [jump.location for jump in jumpfit.detect(x, y).jumps] == [49.5]


def test_flat_pieces_keep_a_step_before_a_drift():
    x = np.arange(360)
    drift = 10 - 11 * np.exp((100 - x) / 110)
    levels = np.select([x <= 20, x <= 70, x <= 100], [0, -11, 4], drift)
    right = 0
    for seed in SEEDS:
        y = levels + np.random.default_rng(seed).normal(size=len(x))
        signs = [(j.index, np.sign(j.size)) for j in jumpfit.fit(x, y, trend="flat").jumps]
        right += signs == [(20, -1), (70, 1), (100, -1)]
    assert right >= 8


def test_a_jump_in_a_wide_hole():
    def make(random):
        return X + 100 * (X >= 150), random.normal(size=300) + 10 * (X >= 150), [149]

    assert share_right(make) == 1


def test_a_few_long_levels_of_one_length_are_not_held_readings():
    y = np.repeat(np.random.default_rng(0).permutation(13) * 10.0, 50)
    assert found(np.arange(650.0), y) == list(range(49, 649, 50))


def test_a_small_noiseless_step_beside_a_huge_one():
    assert found(X, (X >= 150) + 1e9 * (X >= 70)) == [69, 149]


def test_flat_pieces_average_over_the_jumps_left_out():
    y = (
        np.random.default_rng(0).normal(size=300)
        + 10 * (X >= 70)
        + 30 * (X >= 150)
        - 20 * (X >= 220)
    )
    curve = jumpfit.fit(X, y, trend="flat", max_count=1)
    assert curve([0, 299]) == pytest.approx([y[:150].mean(), y[150:].mean()], abs=0.5)
