"""The accuracy of the weighted expansion, against independent computations.

python3 tests/bench/expansion.py
"""

import math
import os
from pathlib import Path

import numpy as np
from numpy.polynomial import hermite_e

import jumpfit


def flat_at_zero(x):
    return np.exp(-1 / x**2)


def no_taylor_series():
    print("exp(-1/x^2), degree 10, against the midpoint rule in extended precision")
    t = (np.arange(-30_000, 30_000, dtype=np.longdouble) + 0.5) / 1000
    weights = np.exp(-t * t / 2)
    basis = hermite_e.hermevander(t, 10) / np.sqrt([math.factorial(k) for k in range(11)])
    for sigma in 1, 2, 0.01:
        expected = (weights * flat_at_zero(sigma * t)) @ basis / weights.sum()
        found = jumpfit.expand(flat_at_zero, sigma=sigma, degree=10).orthogonal_coefficients
        error = float(abs(found - expected).max() / abs(expected).max())
        print(f"  sigma {sigma:<5} mean {found[0]:<12.6g} largest relative error {error:.0e}")


def taylor_limit():
    print("Distance from the Taylor coefficients at 0: up to degree 4, and that of x^8")
    factorials = np.array([math.factorial(k) for k in range(9)])
    derivatives = {np.exp: np.ones(9), np.sin: np.resize([0, 1, 0, -1], 9)}
    for sigma in 1, 0.1, 0.01, 0.001, 0.0001:
        line = f"  sigma {sigma:<7}"
        for f, exact in derivatives.items():
            low, high = (jumpfit.expand(f, 0, sigma, degree).coefficients for degree in (4, 8))
            taylor = exact / factorials
            line += f" {f.__name__} {abs(low - taylor[:5]).max():.0e}"
            line += f" {abs(high[8] - taylor[8]):.0e} "
        print(line)


def high_degree():
    print("Values of exp within 3 sigma, sigma 1, against its exact Hermite series")
    x = np.linspace(-3, 3, 601)
    for degree in 10, 20, 30:
        exact = hermite_e.hermeval(x, [math.e**0.5 / math.factorial(k) for k in range(degree + 1)])
        found = jumpfit.expand(np.exp, degree=degree)(x)
        print(
            f"  degree {degree}: error {abs(found - exact).max():.0e};"
            f" distance from exp {abs(found - np.exp(x)).max():.0e}"
        )


def elections():
    if "JUMPFIT_DATA" not in os.environ:
        print("rd_lee08: skipped, since JUMPFIT_DATA is not set")
        return
    print("rd_lee08, sigma 10, against numpy.polyfit on each side")
    path = Path(os.environ["JUMPFIT_DATA"]) / "rd_lee08.csv"
    x, y = np.loadtxt(path, delimiter=",", skiprows=1).T
    for degree in 1, 2, 4:
        left, right = (
            np.polyfit(x[used], y[used], degree, w=np.exp(-((x[used] / 10) ** 2) / 4))[::-1]
            for used in (x < 0, x >= 0)
        )
        expected = (right - left) * [math.factorial(k) for k in range(degree + 1)]
        sizes, errors = jumpfit.expand_jump(y, 0, 10, degree, x=x)
        print(
            f"  degree {degree}: jump {sizes[0]:.3f} +- {errors[0]:.3f};"
            f" largest relative error {abs(sizes / expected - 1).max():.0e}"
        )


if __name__ == "__main__":
    no_taylor_series()
    taylor_limit()
    high_degree()
    elections()
