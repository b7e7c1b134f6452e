import runpy
from types import SimpleNamespace

import numpy as np
import pytest


@pytest.fixture(scope="module")
def burgers(root):
    return SimpleNamespace(**runpy.run_path(str(root / "examples" / "burgers.py")))


def test_van_der_corput(burgers):
    assert burgers.van_der_corput(6) == [1 / 2, 1 / 4, 3 / 4, 1 / 8, 5 / 8, 3 / 8]


@pytest.mark.parametrize(
    ("left", "right"), [(1, 0), (0.2, -1), (1, -1), (0, 1), (-1, -0.2), (-0.5, 1)]
)
def test_glimm_matches_the_exact_riemann_solution(burgers, left, right):
    cells, steps, time = 400, 400, 0.2
    x = (np.arange(cells) + 0.5) / cells - 0.5
    samples = burgers.van_der_corput(steps)
    u = burgers.glimm(np.where(x < 0, left, right), samples, time / steps)[-1]
    inside = abs(x) < 0.25  # out of reach of the waves from the periodic seam
    if left > right:
        exact = np.where(x < time * (left + right) / 2, left, right)
        assert set(u[inside]) == {left, right}
        assert (u != exact)[inside].sum() <= 2
    else:
        exact = np.interp(x, [time * left, time * right], [left, right])
        assert u[inside] == pytest.approx(exact[inside], abs=4 / (cells * time))


def test_glimm_refuses_a_step_that_is_too_long(burgers):
    with pytest.raises(ValueError, match="half a cell"):
        burgers.glimm(np.full(100, 3.0), [0.5])


def test_the_forecast_keeps_the_shock_sharp_and_in_place(burgers, capsys):
    burgers.main()
    rows = [line.rsplit(None, 3) for line in capsys.readouterr().out.splitlines()[1:]]
    scheme, repeated, jump, plain = ([float(value) for value in row[1:]] for row in rows)
    assert jump[0] < min(repeated[0] / 5, plain[0])
    assert abs(jump[1] - scheme[1]) <= 1
    assert jump[2] == scheme[2] == 1 < plain[2]
