"""Each setting of the scan changes the result as it says."""

import numpy as np
import pytest

import jumpfit

X = np.arange(400.0)
NOISE = np.random.default_rng(4).normal(size=400)
Y = NOISE + 30 * (X > 99) - 8 * (X > 119) + 12 * (X > 299)


def found(y=Y, x=X, **settings):
    return [jump.index for jump in jumpfit.detect(x, y, **settings).jumps]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [99, 119, 299]),
        ({"count": 0}, []),
        ({"count": 1}, [99]),
        ({"count": 2}, [99, 299]),
        ({"max_count": 2}, [99, 299]),
        ({"max_count": 9}, [99, 119, 299]),
        ({"min_size": 10}, [99, 299]),
        ({"min_distance": 50}, [99, 299]),
        ({"direction": "down"}, [119]),
        ({"direction": "down", "count": 1}, [119]),
        ({"direction": "up"}, [99, 299]),
        ({"noise": 1}, [99, 119, 299]),
        ({"noise": 300}, []),
        ({"trend": "flat"}, [99, 119, 299]),
        ({"trend": "linear"}, [99, 119, 299]),
    ],
)
def test_settings_choose_the_jumps(settings, expected):
    assert found(**settings) == expected


def test_direction_follows_x():
    assert found(x=-X, direction="up") == [120]


@pytest.mark.parametrize("count", [4, 40, 399])
def test_an_exact_count_is_met(count):
    indices = found(count=count)
    assert len(indices) == count
    assert {99, 119, 299} <= set(indices)


@pytest.mark.parametrize("count", [39, 40, 399])
def test_an_exact_count_is_met_among_held_rows(count):
    assert len(found(np.repeat(Y[::10], 10), count=count)) == count


def test_an_exact_count_keeps_the_other_settings():
    indices = found(count=5, min_distance=40)
    assert len(indices) == 5
    assert min(np.diff(indices)) >= 40
    with pytest.raises(ValueError, match="count is 5, but only"):
        found(count=5, min_distance=150)


def test_sensitivity_sets_the_probability_needed():
    y = NOISE + 0.75 * (X > 199)
    counts = [len(found(y, sensitivity=value)) for value in (1e-9, 0.5, 0.99)]
    assert counts == sorted(counts)
    assert counts[0] == 0 < counts[-1]


def test_a_near_miss_shows_in_the_gap_probabilities():
    detection = jumpfit.detect(X, NOISE + 1.2 * (X > 199), sensitivity=1e-9)
    assert not detection.jumps
    assert abs(np.argmax(detection.gap_probability) - 199) <= 5


def test_weights_discount_loud_samples():
    deviation = np.random.default_rng(5).lognormal(0, 1.5, 400)
    y = NOISE * deviation + 2 * (X > 199)
    detection = jumpfit.detect(X, y, weights=deviation**-2)
    assert [jump.index for jump in detection.jumps] == [pytest.approx(199, abs=3)]
    assert detection.noise == pytest.approx(1, rel=0.15)


@pytest.mark.parametrize("period", [7, 12, 52.18])
def test_a_period_uncovers_a_jump(period):
    phase = 2 * np.pi * X / period
    y = 20 * np.sin(phase) + 8 * np.cos(3 * phase) + 5 * (X > 249) + NOISE
    detection = jumpfit.detect(X, y, period=period)
    assert [jump.index for jump in detection.jumps] == [249]
    assert detection.noise == pytest.approx(1, rel=0.15)


def test_a_season_may_have_sharp_edges():
    assert found(10 * (X % 24 > 11) + 5 * (X > 104) + NOISE, period=24) == [104]


def test_kinks_are_reported_on_request():
    y = abs(X - 240.3) + 0.05 * NOISE
    assert not jumpfit.detect(X, y).kinks
    detection = jumpfit.detect(X, y, kinks=True)
    assert not detection.jumps
    assert [kink.location for kink in detection.kinks] == [pytest.approx(240.3, abs=0.05)]
    assert detection.kinks[0].probability > 0.99


def test_given_positions_are_weighed():
    draws = np.random.default_rng(6).normal(size=(20, 400)) + 5 * (X > 99)
    jumps = [jumpfit.detect(X, y, at=[99.5, 300.5]).jumps for y in draws]
    assert min(real.probability for real, _ in jumps) > 0.99
    assert np.mean([idle.probability for _, idle in jumps]) < 0.2


def test_a_refusal_names_outliers_as_python_does(steps):
    with pytest.raises(ValueError, match=r"^outliers is 'keep', but"):
        jumpfit.fit(*steps, lambda_left=1, lambda_right=1, outliers="keep")
