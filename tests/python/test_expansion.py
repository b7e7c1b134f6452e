import math
import os
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.polynomial import hermite_e
from scipy.integrate import quad

import jumpfit


def flat_at_zero(x):
    return np.exp(-1 / x**2)


@pytest.mark.parametrize("sigma", [1, 2, 0.01])
def test_matches_scipy_on_the_function_without_a_taylor_series(sigma):
    def moment(k):
        def integrand(t):
            return flat_at_zero(sigma * t) * hermite_e.HermiteE.basis(k)(t) * np.exp(-t * t / 2)

        half = quad(integrand, 0, 20, points=[1, 12], epsabs=0, epsrel=1e-11)[0]
        return 2 * half / math.sqrt(2 * math.pi) / math.factorial(k)

    series = [0 if k % 2 else moment(k) for k in range(11)]
    expansion = jumpfit.expand(flat_at_zero, sigma=sigma, degree=10)
    found = expansion.coefficients * float(sigma) ** np.arange(11)
    expected = hermite_e.herme2poly(series)
    assert found == pytest.approx(expected, rel=0, abs=1e-9 * abs(expected).max())


@pytest.mark.parametrize("f", [np.exp, math.exp, lambda x: math.e**x if x < 9 else 0])
def test_takes_functions_of_arrays_and_of_numbers(f):
    expansion = jumpfit.expand(f, sigma=0.01)
    assert expansion.coefficients == pytest.approx([1, 1, 1 / 2, 1 / 6, 1 / 24], rel=1e-4)
    assert expansion(0.01) == pytest.approx(math.exp(0.01))
    assert expansion(np.zeros((2, 3)), derivative=2) == pytest.approx(np.ones((2, 3)))


def test_a_constant_function_and_pickling():
    expansion = pickle.loads(pickle.dumps(jumpfit.expand(lambda x: 7, center=2, degree=1)))
    assert (expansion.center, expansion.sigma, expansion.degree) == (2, 1, 1)
    assert expansion([0, 5]).tolist() == [7, 7]
    assert "coefficient" in repr(expansion)


@pytest.mark.parametrize("error", [ZeroDivisionError, ValueError, KeyboardInterrupt])
def test_the_functions_own_exception_comes_through(error):
    def broken(x):
        raise error("mine")

    with pytest.raises(error, match="mine"):
        jumpfit.expand(broken)


@pytest.mark.parametrize(
    ("f", "settings", "cause"),
    [
        (np.sin, {"sigma": -1}, "sigma is -1"),
        (np.sin, {"degree": 2.5}, "degree is 2.5"),
        (np.sin, {"degree": 2**32 + 1}, "degree is 4294967297"),
        (np.sin, {"center": [0, 1]}, "single value"),
        (np.sin, {"side": "left"}, "not to a function"),
        (lambda x: 1j * x, {}, "real numbers"),
        (lambda x: [1, 2], {}, "shape"),
        ([1, 2, 3], {}, "3 samples"),
        ([1, 2, 3], {"side": "up"}, "side is 'up'"),
    ],
)
def test_names_the_cause(f, settings, cause):
    with pytest.raises(ValueError, match=cause):
        jumpfit.expand(f, **settings)


def test_jumps_of_value_slope_and_curvature_with_dates():
    days = np.arange(-50, 50)
    dates = pd.Timestamp("2020-06-01") + pd.to_timedelta(days, "D")
    y = pd.Series(np.where(days < 0, days, 4 - days + 0.25 * days**2), dates)
    sizes, errors = jumpfit.expand_jump(y, "2020-06-01", "10D")
    assert sizes * 86400.0 ** np.arange(3) == pytest.approx([4, -2, 0.5])
    assert errors[0] < 1e-9
    left = jumpfit.expand(y, "2020-06-01", "10D", 1, side="left")
    assert left(dates[40]) == pytest.approx(-10)


@pytest.mark.skipif("JUMPFIT_DATA" not in os.environ, reason="JUMPFIT_DATA is not set")
@pytest.mark.parametrize("degree", [1, 2, 4])
def test_matches_weighted_least_squares_on_elections(degree):
    path = Path(os.environ["JUMPFIT_DATA"]) / "rd_lee08.csv"
    x, y = np.loadtxt(path, delimiter=",", skiprows=1).T
    for side, used in ("left", x < 0), ("right", x >= 0):
        expected = np.polyfit(x[used], y[used], degree, w=np.exp(-((x[used] / 10) ** 2) / 4))
        found = jumpfit.expand(y, 0, 10, degree, x=x, side=side)
        assert found.coefficients == pytest.approx(expected[::-1], rel=1e-9)


def test_a_function_of_one_number_never_gets_an_array_of_one():
    """NumPy would convert that array, with a warning."""

    def exp(x):
        assert np.shape(x) != (1,)
        return math.exp(x)

    assert jumpfit.expand(exp, 0, 0.01, 2).coefficients == pytest.approx([1, 1, 0.5], abs=1e-3)
