"""Rows that bring no news are counted, and change nothing."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import jumpfit

SPOILED = slice(130, 160)


def spoil(y, kind):
    y = y.copy()
    before, after = y[SPOILED.start - 1], y[SPOILED.stop]
    between = np.linspace(before, after, 32)[1:-1]
    y[SPOILED] = {"stuck": before, "interpolated": between, "code": -999}[kind]
    return y


@pytest.mark.parametrize("kind", ["stuck", "interpolated", "code"])
def test_they_are_counted_and_act_as_missing_rows(steps, kind):
    x, y = steps
    curve = jumpfit.fit(x, spoil(y, kind))
    assert (curve.idle_count, curve.skipped) == (30, 0)
    assert pickle.loads(pickle.dumps(curve)).idle_count == 30
    assert jumpfit.detect(x, spoil(y, kind)).idle_count == 30
    assert "30 rows without news" in str(curve)
    assert "missing code" in str(curve)
    y[SPOILED] = np.nan
    expected = jumpfit.fit(x, y)
    assert [jump.index for jump in curve.jumps] == [99, 199]
    assert_allclose(curve(x), expected(x), atol=0.1 * expected.noise)


def test_plain_data_have_none(steps):
    found = jumpfit.detect(*steps)
    assert found.idle_count == 0
    assert "news" not in str(found)


@pytest.mark.parametrize(("period", "count"), [(12, 1000), (30, 300), (37.3, 390), (256, 3000)])
def test_a_noise_free_sawtooth_keeps_its_jumps(period, count):
    y = np.arange(count) % period
    found = jumpfit.detect(y)
    assert found.idle_count == 0
    assert [jump.index for jump in found.jumps] == list(np.flatnonzero(np.diff(y) < 0))


def test_copies_of_such_rows_count_too(steps):
    x, y = steps
    assert jumpfit.detect(np.repeat(x, 2), np.repeat(spoil(y, "code"), 2)).idle_count == 60


def test_a_jump_among_missing_codes_lies_in_its_own_gap(steps):
    x, y = steps
    y[95:105] = -999
    jump = jumpfit.detect(x, y).jumps[0]
    assert x[jump.index] < jump.location < x[jump.index + 1]
    assert jump.interval == (94, 105)
