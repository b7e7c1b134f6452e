"""The default settings stay near the figures in docs/accuracy.md, on fewer draws."""

import accuracy
import kinds
import numpy as np
import pytest
import synthetic
import trials


@pytest.fixture(scope="module")
def families():
    return [accuracy.score_family(name, 480, seed=1, given=False) for name in synthetic.FAMILIES]


@pytest.fixture(scope="module")
def score():
    return kinds.KINDS.score(draws=20, seed=1)


def mean(families, measure):
    return np.mean([family[measure] for family in families])


def test_the_jumps_of_synthetic_curves_are_found(families):
    assert mean(families, "F1") >= 0.95


def test_synthetic_curves_seldom_get_a_false_jump(families):
    assert mean(families, "false alarms") <= 0.025


def test_synthetic_curves_are_fitted_closely(families):
    assert mean(families, "RMSE") <= 0.29


@pytest.mark.parametrize(
    ("group", "least"), [("quiet", 0.93), ("found", 0.88), ("season", 0.88), ("errors", 0.86)]
)
def test_the_kinds_that_users_bring_come_out_right(score, group, least):
    assert score.mean(group) >= least, score.shares[group]


def test_confident_jumps_are_real(score):
    assert np.mean(score.confident) >= 0.97


def test_short_white_noise_gets_no_sure_jump():
    shares = [trials.share_of_sure_alarms(samples, 300, seed=1) for samples in range(8, 21)]
    assert np.mean(shares) <= 0.002
