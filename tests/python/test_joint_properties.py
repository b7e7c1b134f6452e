"""What must and must not change the jumps that channels share."""

import numpy as np
import pytest

import jumpfit
from jumpfit import detect_joint, fit_joint

X = np.arange(240.0)
SIZES = np.array([[6, -6, 0, 0, 5], [0, 5, 7, 0, 0]])  # after rows 79 and 159


def noise(channels, seed=0, rows=240):
    return np.random.default_rng(seed).normal(size=(channels, rows))


@pytest.fixture
def y():
    curves = 3 * np.sin(X / 60 + np.arange(5)[:, None])
    return curves + noise(5, seed=6) + SIZES.T @ [X > 79, X > 159]


def indices(found):
    return [jump.index for jump in found.jumps]


def table(found, field):
    return np.array([getattr(jump, field) for jump in found.jumps])


def assert_alike(found, expected, channels=slice(None), tolerance=1e-4):
    assert indices(found) == indices(expected)
    assert found.gap_probability == pytest.approx(expected.gap_probability, abs=tolerance)
    hits = table(found, "channel_probabilities")[:, channels]
    assert hits == pytest.approx(table(expected, "channel_probabilities"), abs=tolerance)


def test_each_jump_has_its_channels_and_sizes(y):
    fit = fit_joint(X, y)
    assert indices(fit) == [79, 159]
    assert np.array_equal(table(fit, "channel_probabilities") > 0.5, SIZES != 0)
    assert np.all(abs(table(fit, "sizes") - SIZES) < 4 * table(fit, "size_errors"))
    assert np.all(table(fit, "size_errors") < 1)
    assert [indices(curve) for curve in fit.curves] == [[79], [79, 159], [159], [], [79]]
    assert_alike(detect_joint(X, y), fit, tolerance=0)


def test_a_jump_too_weak_for_any_one_channel():
    y = noise(60) + 0.3 * (X > 119) * np.resize([1, -1], (60, 1))
    assert sum(len(one.jumps) for one in jumpfit.detect_many(y)) <= 6
    assert indices(detect_joint(y)) == [pytest.approx(119, abs=2)]


def test_common_noise_is_not_many_jumps():
    assert not detect_joint(noise(30) + 3 * noise(1, seed=1)).jumps


@pytest.mark.parametrize(
    "settings", [{}, {"trend": "linear"}, {"count": 1}, {"at": [30.5], "search": True}]
)
def test_one_channel_gives_the_answer_of_one_series(y, settings):
    series = np.where(X % 17 == 3, np.nan, y[1])
    alone, joint = jumpfit.fit(X, series, **settings), fit_joint(X, [series], **settings)
    for field in ("index", "location", "interval", "probability", "given"):
        assert np.array_equal(table(joint, field), table(alone, field))
    assert np.array_equal(joint.gap_probability, alone.gap_probability)
    assert joint.any_probability == alone.any_probability
    assert np.array_equal(table(joint, "sizes")[:, 0], table(alone, "size"))
    assert np.array_equal(joint.curves[0].fitted, alone.fitted)


def test_the_order_of_the_channels_does_not_matter(y):
    order = np.array([3, 0, 4, 2, 1])
    assert_alike(detect_joint(y[order]), detect_joint(y), np.argsort(order), tolerance=0)


def test_units_and_signs_do_not_matter(y):
    units = np.array([1e-9, -1, 1e12, -3.7, 0.01])
    fit, plain = fit_joint(1e6 + 60 * X, (y + 50) * units[:, None]), fit_joint(X, y)
    assert_alike(fit, plain)
    assert table(fit, "sizes") / units == pytest.approx(table(plain, "sizes"), abs=1e-3)


@pytest.mark.parametrize("kind", ["constant", "empty", "short", "copy", "converted"])
def test_a_channel_without_news_changes_nothing(y, kind):
    weak = y - 0.6 * SIZES.T @ [X > 79, X > 159]  # so that inflated odds would show
    extra = {
        "constant": np.full(len(X), 7.0),
        "empty": np.full(len(X), np.nan),
        "short": np.where(X < 5, y[0], np.nan),
        "copy": weak[0],
        "converted": 32 - 1.8 * weak[1],
    }[kind]
    fit = fit_joint([*weak, extra, extra])
    assert fit.jumps
    assert_alike(fit, fit_joint(weak), slice(5))
    assert (fit.curves[5] is None) == (kind in ("empty", "short"))


def test_threads_do_not_change_a_bit(y):
    rows = np.vstack([y, noise(30, seed=1)]) + noise(1, seed=2)
    first, second = (fit_joint(rows, threads=threads) for threads in (1, 3))
    assert first.jumps
    assert first.jumps == second.jumps
    assert all(np.array_equal(a.fitted, b.fitted) for a, b in zip(first.curves, second.curves))


def test_the_order_of_the_rows_does_not_matter(y):
    order = np.random.default_rng(1).permutation(len(X))
    found = detect_joint(X[order], y[:, order])
    assert order[indices(found)].tolist() == [79, 159]
    assert found.gap_probability == pytest.approx(detect_joint(y).gap_probability[order], abs=1e-4)


def test_each_channel_has_its_own_missing_rows(y):
    y[0, 100:] = y[1, 70:90] = y[2, ::2] = y[4, :90] = y[:, 200] = np.nan
    fit = fit_joint(y)
    assert (indices(fit), fit.skipped) == ([79, 159], 1)
    assert [curve.skipped for curve in fit.curves] == np.isnan(y).sum(axis=1).tolist()
    assert np.isnan(table(fit, "sizes")).nonzero()[1].tolist() == [4, 0]


def test_a_jump_never_parts_ties(y):
    assert table(detect_joint(X // 4, y), "location").tolist() == [19.5, 39.5]


def test_a_weight_of_zero_is_a_missing_value(y):
    weights = (noise(5, seed=1) > -1).astype(float)
    weighted = fit_joint(np.where(weights > 0, y, 99), weights=weights)
    assert weighted.jumps == fit_joint(np.where(weights > 0, y, np.nan)).jumps


def test_weights_narrow_the_errors(y):
    is_loud = X % 2 == 1
    y += 4 * is_loud * noise(5, seed=1)
    weighted, plain = (fit_joint(y, weights=w, at=79.5) for w in (1 / (1 + 16 * is_loud), None))
    assert np.median(table(weighted, "size_errors") / table(plain, "size_errors")) < 0.8


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"count": 1}, [79]),
        ({"count": 0}, []),
        ({"max_count": 1}, [79]),
        ({"min_size": 20}, []),
        ({"min_relative_size": 1000}, []),
        ({"min_distance": 100}, [79]),
        ({"direction": "down"}, [79]),
        ({"noise": 50}, []),
        ({"at": [40.5]}, [40]),
        ({"at": []}, []),
        ({"at": [40.5], "search": True}, [40, 79, 159]),
        ({"kernel": "portable", "period": False, "method": "scan"}, [79, 159]),
    ],
)
def test_settings_that_choose_the_jumps(y, settings, expected):
    assert indices(fit_joint(y, **settings)) == expected


def test_a_higher_sensitivity_reports_more():
    sets = [noise(4, seed) for seed in range(10)]
    counts = [sum(len(detect_joint(y, sensitivity=s).jumps) for y in sets) for s in (0.5, 0.99)]
    assert counts[0] < counts[1]


def test_min_duration_and_min_run():
    long, short = (noise(3) + 9 * ((X > 99) & (end >= X)) for end in (111, 101))
    assert indices(detect_joint(long)) == [99, 111]
    assert indices(detect_joint(long, min_duration=20)) == []
    assert indices(detect_joint(short)) == []
    assert indices(detect_joint(short, min_run=2)) == [99, 101]


def test_max_width():
    y = 0.2 * noise(3, seed=3) + 4 * np.tanh((X - 119.5) / 6)
    assert not detect_joint(y).jumps
    (jump,) = detect_joint(y, max_width=30).jumps
    assert (jump.location, jump.width) == (pytest.approx(119.5, abs=2), pytest.approx(12, rel=0.4))


def test_each_channel_has_its_own_effects_and_cycle(y):
    (load,), gains = noise(1, seed=1), np.arange(1.0, 6)
    y += np.outer(gains, 3 * load + np.sin(X * np.pi / 6))
    fit = fit_joint(y, covariates={"load": load}, period=12)
    assert indices(fit) == [79, 159]
    assert [curve.effects[0].value for curve in fit.curves] == pytest.approx(3 * gains, abs=0.3)
    assert [curve.cycles[0].amplitude for curve in fit.curves] == pytest.approx(gains, abs=0.6)


def test_settings_that_shape_the_curves(y):
    assert fit_joint(y, smoothing=9).curves[2].smoothing == pytest.approx(9)
    assert fit_joint(y, trend="flat").curves[0](X, derivative=1) == pytest.approx(0, abs=1e-9)
    y[3, 30] += 60
    ignored, kept = (fit_joint(y, outliers=way).curves[3](30) for way in ("ignore", "keep"))
    assert kept > ignored + 0.3


def test_kinks_belong_to_their_channels():
    y = 0.1 * noise(3) + 2 * (X > 59)
    y[1] += abs(X - 150) / 5
    found = detect_joint(y, kinks=True)
    assert indices(found) == [59]
    kinks = [[kink.location for kink in one.kinks] for one in found.detections]
    assert kinks == [[], [pytest.approx(150, abs=2)], []]


def test_a_jump_that_lags_by_a_row_in_some_channels_is_one():
    for seed in range(5):
        y = noise(4, seed) + [8 * (119 + k % 2 < X) for k in range(4)]
        assert indices(detect_joint(y)) in ([119], [120])


def test_a_correlation_too_weak_for_one_channel_gives_no_jumps():
    for seed in range(5):
        shocks = noise(100, seed, rows=241)
        assert not detect_joint(shocks[:, 1:] + 0.2 * shocks[:, :-1]).jumps


def test_ten_thousand_channels():
    y = noise(10_000, rows=24)
    y[::50, 12:] += 6
    (jump,) = detect_joint(y).jumps
    assert jump.index == 11
    assert np.mean((jump.channel_probabilities > 0.5) == (np.arange(len(y)) % 50 == 0)) > 0.995
