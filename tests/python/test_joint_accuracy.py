"""The joint search stays near the figures in docs/joint.md, on fewer draws."""

import channels
import numpy as np
import pytest

LEAST_F1 = dict(zip(channels.FAMILIES, (0.80, 0.70, 0.83, 0.82)))


@pytest.fixture(scope="module")
def scores():
    return {name: channels.score(channels.jointly, name, 10, seed=1) for name in LEAST_F1}


@pytest.mark.parametrize("family", LEAST_F1)
def test_shared_jumps_are_found(scores, family):
    assert scores[family][:, 0].mean() >= LEAST_F1[family], scores[family]


def test_sets_without_a_jump_seldom_get_one(scores):
    assert np.mean([cells[:, 1] for cells in scores.values()]) <= 0.07, scores
