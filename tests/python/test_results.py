import copy
import gc
import pickle
import re
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.interpolate import BSpline, PPoly

import jumpfit
from jumpfit import _curve, _options


def test_nile(nile):
    curve = jumpfit.fit(*nile)
    (jump,) = curve.jumps
    assert (jump.index, jump.location) == (27, 1898.5)
    assert jump.interval[0] <= 1898.5 <= jump.interval[1]
    assert -350 < jump.size < -200
    assert jump.size == pytest.approx(jump.right - jump.left)
    assert 100 < curve.noise < 150
    assert curve.gap_probability.argmax() == 27


def test_detection_agrees_with_the_fit(steps):
    found, curve = jumpfit.detect(*steps), jumpfit.fit(*steps)
    assert [jump.index for jump in found.jumps] == [99, 199]
    assert [jump.interval for jump in found.jumps] == [jump.interval for jump in curve.jumps]
    assert_allclose([jump.size for jump in curve.jumps], [3, -2], atol=0.2)
    assert found.any_probability > 0.99


def test_evaluation(steps):
    curve = jumpfit.fit(*steps)
    jump = curve.jumps[0]
    assert isinstance(curve(50), float)
    assert curve(50) == pytest.approx(np.sin(50 / 40), abs=0.1)
    assert curve(20, derivative=1) == pytest.approx(np.cos(0.5) / 40, abs=0.01)
    assert curve(jump.location, side="left") == pytest.approx(jump.left)
    assert curve(jump.location) == pytest.approx(jump.right)
    grid = steps[0].reshape(20, 15).T
    assert_array_equal(curve(grid), curve.fitted.reshape(20, 15).T)
    assert curve([]).shape == (0,)


def test_band_widens_with_its_level(steps):
    curve = jumpfit.fit(*steps)
    (low, high), (lower, higher) = curve.band(steps[0], level=0.5), curve.band(steps[0])
    assert np.all((lower < low) & (low < curve.fitted) & (curve.fitted < high) & (high < higher))


def test_corrected(steps):
    x, y = steps
    curve = jumpfit.fit(x, y)
    assert_allclose(curve.corrected, y - sum(j.size * (x > j.location) for j in curve.jumps))


def test_results_do_not_follow_later_changes_to_the_input(steps):
    x, y = steps
    expected = jumpfit.fit(x, y).corrected
    curve = jumpfit.fit(x, y)
    x[:] = y[:] = 0
    assert_array_equal(curve.corrected, expected)


@pytest.mark.parametrize(("kind", "cls"), [("bspline", BSpline), ("ppoly", PPoly)])
def test_scipy_export(steps, kind, cls):
    curve = jumpfit.fit(*steps)
    exported = curve.to_scipy(kind)
    x = np.linspace(0, 299, 1001)
    assert isinstance(exported, cls)
    assert_allclose(exported(x), curve(x), atol=1e-10)
    assert_allclose(exported(x, 1), curve(x, derivative=1), atol=1e-10)


@pytest.mark.parametrize("kind", ["bspline", "ppoly"])
@pytest.mark.parametrize("order", [1, 2, 3])
def test_scipy_export_of_a_derivative(steps, kind, order):
    curve = jumpfit.fit(*steps)
    x = np.linspace(0, 299, 1001)
    assert curve.jumps
    assert_allclose(curve.to_scipy(kind, derivative=order)(x), curve(x, order), atol=1e-10)
    assert_allclose(curve.to_scipy("ppoly").derivative(order)(x), curve(x, order), atol=1e-10)


def test_frames(steps):
    x, y = steps
    y[40] += 5
    curve = jumpfit.fit(x, y)
    assert curve.to_frame()["size"].tolist() == [jump.size for jump in curve.jumps]
    assert jumpfit.detect(x, y).to_frame()["location"].tolist() == [99.5, 199.5]
    samples = curve.to_frame("samples")
    assert samples["outlier"][40]
    assert_array_equal(samples["fitted"], curve(x))


def test_table(nile):
    summary, heading, row = repr(jumpfit.fit(*nile)).splitlines()
    assert summary.startswith("1 jump in 100 samples")
    assert "size" in heading
    assert "1898 and 1899" in row
    assert str(jumpfit.detect(np.ones(20))).startswith("No jump in 20 samples")


def test_table_tells_large_x_apart(steps):
    assert "1700000099 and 1700000100" in str(jumpfit.detect(steps[0] + 1.7e9, steps[1]))


def test_repr_is_short_and_str_is_whole():
    y = np.repeat(np.arange(31) % 2 * 50.0, 20) + np.random.default_rng(0).normal(size=620)
    found = jumpfit.detect(y)
    assert repr(found).endswith("and 10 more")
    assert len(str(found).splitlines()) == 32


@pytest.mark.parametrize("clone", [lambda r: pickle.loads(pickle.dumps(r)), copy.deepcopy])
def test_pickling(steps, clone):
    x, y = steps
    curve, found = jumpfit.fit(x, y, period=25), jumpfit.detect(y)
    again = clone(curve)
    assert (again.jumps, str(again)) == (curve.jumps, str(curve))
    assert_array_equal(again.band(x + 0.3), curve.band(x + 0.3))
    assert str(clone(found)) == str(found)
    assert_array_equal(clone(found).gap_probability, found.gap_probability)


def test_a_handle_is_freed_with_its_result(steps, monkeypatch):
    freed = []
    free = _curve.SplineHandle._free
    gc.collect()
    monkeypatch.setattr(_curve.SplineHandle, "_free", staticmethod(lambda h: freed.append(free(h))))
    curve = jumpfit.fit(*steps)
    probabilities = curve.gap_probability
    assert not freed
    del curve
    assert len(freed) == 1
    assert probabilities[99] > 0.9


@pytest.mark.parametrize(
    ("settings", "indices"),
    [
        ({"count": 1}, [99]),
        ({"max_count": 0}, []),
        ({"min_size": 2.5}, [99]),
        ({"direction": "down"}, [199]),
        ({"at": [49.5]}, [49]),
        ({"at": 49.5}, [49]),
        ({"at": []}, []),
        ({"noise": 0.1, "sensitivity": 0.1, "kernel": "portable", "min_distance": 5}, [99, 199]),
        ({"method": "filter"}, [99]),
        ({"method": "signature"}, [99]),
    ],
)
def test_settings_reach_the_library(steps, settings, indices):
    for analyse in (jumpfit.detect, jumpfit.fit):
        assert [jump.index for jump in analyse(*steps, **settings).jumps] == indices


def test_kinks():
    x = np.arange(200.0)
    y = np.abs(x - 120.3) + np.random.default_rng(0).normal(0, 0.5, 200)
    found = jumpfit.detect(x, y, kinks=True)
    assert [kink.location for kink in found.kinks] == [pytest.approx(120, abs=1)]
    assert "kink at" in str(found)


def test_smoothing_can_be_reused(steps):
    curve = jumpfit.fit(*steps)
    assert_allclose(jumpfit.fit(*steps, smoothing=curve.smoothing).fitted, curve.fitted, atol=0.02)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"method": "best"}, ValueError, "scan, network"),
        ({"count": 1.5}, ValueError, "count is 1.5"),
        ({"noise": "low"}, ValueError, "noise is 'low'"),
        ({"sensitivty": 0.5}, TypeError, "sensitivty"),
        ({"smoothing": 3}, TypeError, "smoothing"),
    ],
)
def test_bad_settings(steps, settings, error, message):
    with pytest.raises(error, match=message):
        jumpfit.detect(*steps, **settings)


def test_option_numbers_match_the_header(root):
    header = (root / "include/jumpfit/options.h").read_text()

    def enumeration(prefix):
        found = re.findall(rf"JUMPFIT_{prefix.upper()}_(\w+) =\s+(-?\d+)", header)
        return {name.lower(): int(number) for name, number in found}

    keys, enumerations = dict(_options.KEYS), dict(_options.CHOICES)
    # C has a flag where Python has two words.
    keys["keep_outliers"] = keys.pop("outliers")
    assert enumerations.pop("outliers") == {"ignore": 0, "keep": 1}
    assert enumeration("option") == keys
    for name, choices in enumerations.items():
        assert enumeration(name) == {word.replace("-", "_"): n for word, n in choices.items()}


def test_numpy_is_the_only_requirement(run):
    script = """
import sys
for name in ("pandas", "matplotlib", "scipy", "tqdm"):
    sys.modules[name] = None
import jumpfit
curve = jumpfit.fit([0, 0.1] * 10 + [5, 5.1] * 10)
print(curve)
for call in (curve.to_frame, curve.plot, curve.to_scipy):
    try:
        call()
    except ImportError as error:
        print(error)
"""
    printed = run(sys.executable, "-c", script)
    assert "19 and 20" in printed
    assert re.findall(r"needs (\w+)", printed) == ["pandas", "matplotlib", "scipy"]
