import pickle

import numpy as np
import pandas as pd
import pytest

import jumpfit


def surface(points):
    return points[:, 0] * points[:, 1] + (np.hypot(*points.T) < 0.6)


@pytest.fixture(scope="module")
def points():
    return np.random.default_rng(0).uniform(-1, 1, (4000, 2))


@pytest.fixture(scope="module")
def regressor(points):
    return jumpfit.JumpRegressor(seed=1).fit(pd.DataFrame(points), surface(points))


@pytest.fixture(scope="module")
def box():
    """Moves one cell to the left in every step."""
    return np.array([np.roll(np.arange(12) < 4, -step) for step in range(30)], float)


def test_the_regressor_is_sharp_on_both_sides_of_a_circle(regressor):
    angles = np.linspace(0, 2 * np.pi, 50)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    fresh = np.vstack([0.58 * ring, 0.62 * ring])
    assert (regressor.input_count, regressor.gate_count) == (2, 1)
    assert regressor.predict(fresh) == pytest.approx(surface(fresh), abs=0.03)


def test_one_input_with_a_known_position_and_progress():
    x = np.linspace(-1, 1, 200)
    fractions = []
    model = jumpfit.JumpRegressor(steps=500).fit(
        x, x + 2 * (x >= 0.3), at=0.3, progress=lambda fraction, loss: fractions.append(fraction)
    )
    assert model.predict([0.2999, 0.3]) == pytest.approx([0.3, 2.3], abs=0.02)
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


def test_the_seed_decides_the_result(points):
    first, again, other = (
        jumpfit.JumpRegressor(seed=seed, steps=5).fit(points, surface(points)).to_bytes()
        for seed in (0, 0, 1)
    )
    assert first == again != other


def test_a_regressor_survives_saving_and_pickling(regressor, points, tmp_path):
    regressor.save(tmp_path / "model")
    unpickled = pickle.loads(pickle.dumps(regressor))
    assert repr(unpickled) == "JumpRegressor(seed=1)"
    for copy in unpickled, jumpfit.JumpRegressor.load(tmp_path / "model"):
        assert np.array_equal(copy.predict(points), regressor.predict(points))
    with pytest.raises(ValueError, match="regressor"):
        jumpfit.Forecaster.load(tmp_path / "model")


def test_a_forecaster_survives_saving_and_takes_other_states(box, tmp_path):
    jumpfit.Forecaster(window=2, steps=1000).fit(box[:20]).save(tmp_path / "model")
    forecaster = pickle.loads(pickle.dumps(jumpfit.Forecaster.load(tmp_path / "model")))
    assert forecaster.window == 2
    assert forecaster.forecast(10) == pytest.approx(box[20:], abs=1e-3)
    wide = np.tile(box, 3)
    assert forecaster.forecast(4, wide[:5]) == pytest.approx(wide[5:9], abs=1e-3)
    assert forecaster.forecast(0).shape == (0, 12)
    for steps in -1, 10**9, 1.5:
        with pytest.raises(ValueError, match=f"steps is {steps}"):
            forecaster.forecast(steps)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: jumpfit.JumpRegressor(width=0), "width is 0"),
        (lambda: jumpfit.JumpRegressor().predict([1]), "call fit first"),
        (lambda: jumpfit.JumpRegressor().fit(range(9), range(8)), "y has 8 values"),
        (lambda: jumpfit.JumpRegressor().fit(np.ones((9, 2, 2)), range(9)), "shape"),
        (lambda: jumpfit.JumpRegressor().fit([np.inf] * 9, range(9)), "inf in row 0"),
        (lambda: jumpfit.JumpRegressor().fit([], []), "no usable samples"),
        (lambda: jumpfit.Forecaster().fit(range(9)), "one row per time step"),
        (lambda: jumpfit.Forecaster(window=9).fit(np.ones((5, 8))), "window of 9"),
        (lambda: pickle.loads(pickle.dumps(jumpfit.Forecaster())).forecast(1), "call fit first"),
    ],
)
def test_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_frame_must_have_the_columns_of_training():
    frame = pd.DataFrame(np.random.default_rng(0).random((50, 2)), columns=["a", "b"])
    regressor = jumpfit.JumpRegressor(steps=5).fit(frame, frame["a"])
    assert regressor.predict(frame).tolist() == regressor.predict(frame.to_numpy()).tolist()
    with pytest.raises(ValueError, match="training had"):
        regressor.predict(frame[["b", "a"]])
