"""The joint search stays near the figures in docs/joint.md, on fewer draws."""

import channels
import numpy as np
import pytest

LEAST_F1 = dict(zip(channels.FAMILIES, (0.80, 0.75, 0.88, 0.85)))
LEAST_RIGHT = {"weak shared walk": 0.45, "weak own lines": 0.75, "the same, with a jump": 0.2}


@pytest.fixture(scope="module")
def scores():
    return {name: channels.score(channels.jointly, name, 10, seed=1) for name in LEAST_F1}


@pytest.mark.parametrize("family", LEAST_F1)
def test_shared_jumps_are_found(scores, family):
    assert scores[family][:, 0].mean() >= LEAST_F1[family], scores[family]


def test_sets_without_a_jump_seldom_get_one(scores):
    assert np.mean([cells[:, 1] for cells in scores.values()]) <= 0.05, scores


@pytest.mark.parametrize("kind", channels.KINDS)
def test_other_kinds_of_set(kind):
    """The share of right draws is within chance of that in docs/joint.md."""
    assert channels.share_right(kind, 20) >= LEAST_RIGHT.get(kind, 0.8)
