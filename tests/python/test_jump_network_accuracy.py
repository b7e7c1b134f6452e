"""Fields on which a forecast can diverge, and samples among which gates can be invented."""

import numpy as np
import pytest
from many_inputs import PROBLEMS, compare
from moving_box import SPEEDS, run

import jumpfit


@pytest.mark.parametrize("speed", SPEEDS)
def test_the_forecast_follows_a_box_of_cell_averages(speed):
    errors, outside = np.transpose([run(speed, seed) for seed in range(5)])
    assert max(errors) < 1  # half a cell off
    assert max(outside) < 1e-9


def test_the_forecast_of_a_noisy_box_stays_bounded():
    assert max(run(0.5, seed, noise=0.01)[1] for seed in range(3)) < 1


def test_a_rising_field_leaves_its_range_also_after_saving_and_with_missing_values():
    states = np.arange(120)[:, None] / 100 + np.sin(np.linspace(0, 2 * np.pi, 20, endpoint=False))
    known = states[:100].copy()
    known[np.arange(99), np.arange(99) % 20] = np.nan
    fractions = []
    trained = jumpfit.Forecaster().fit(known, progress=lambda done, _: fractions.append(done))
    forecast = jumpfit.Forecaster.from_bytes(trained.to_bytes()).forecast(20)
    assert forecast == pytest.approx(states[100:], abs=0.01)
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


@pytest.mark.parametrize("inputs", [8, 10])
@pytest.mark.parametrize("name", PROBLEMS)
def test_among_many_noisy_inputs_no_gate_is_invented_or_does_harm(name, inputs):
    gates, absolute_ratio, _ = compare(name, inputs, seed=0)
    assert gates <= PROBLEMS[name][1]
    assert absolute_ratio <= (0.6 if name == "ball" else 1)
