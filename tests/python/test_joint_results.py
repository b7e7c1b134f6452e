"""The forms that channels come in, and joint results as text, tables, pickles and plots."""

import copy
import gc
import io
import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

from jumpfit import detect_joint, fit_joint

ROWS = np.arange(120)
DATES = pd.date_range("2024-01-01", periods=len(ROWS), tz="Europe/Oslo", name="day")
NAMES = ["east", "north", "up"]
Y = np.random.default_rng(0).normal(size=(3, len(ROWS))) + np.outer([8, 0, -9], ROWS > 59)
Y[1, 60:] = Y[1, 59::-1] + 1e-3  # mirrored, so that north has no step there even by chance
FRAME = pd.DataFrame(Y.T, DATES, NAMES)
SERIES = dict(FRAME.items())


@pytest.fixture(scope="module")
def fit():
    return fit_joint(FRAME.assign(dead=np.nan))


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ((ROWS, np.asfortranarray(Y)), [0, 1, 2]),
        ((Y.tolist(),), [0, 1, 2]),
        (([ROWS] * 3, list(Y)), [0, 1, 2]),
        ((dict(zip(NAMES, Y)),), NAMES),
        ((np.rec.fromarrays(Y, names=NAMES),), NAMES),
        ((ROWS, FRAME), NAMES),
        ((ROWS, FRAME.astype({"up": "Float64"})), NAMES),
        ((ROWS, list(SERIES.values())), NAMES),
    ],
)
def test_forms_of_the_channels(arguments, names):
    found = detect_joint(*arguments)
    assert (found.jumps, found.names) == (detect_joint(Y).jumps, names)


@pytest.mark.parametrize("rows", [FRAME, SERIES])
def test_dates(rows):
    (given, jump) = fit_joint(rows, at="2024-01-20", search=True, min_duration="5D").jumps
    assert (given.given, given.location) == (True, DATES[19])
    assert jump.location == DATES[59] + pd.Timedelta("12h")


def test_forms_of_the_weights():
    weights = np.random.default_rng(1).uniform(0.5, 2, Y.shape)
    weights[1] = 1
    table = pd.DataFrame(weights.T, DATES, NAMES)
    expected = fit_joint(FRAME, weights=weights).jumps
    assert expected != fit_joint(FRAME).jumps
    for form in (table[NAMES[::-1]], dict(table.items()), [weights[0], None, weights[2]]):
        assert fit_joint(FRAME, weights=form).jumps == expected
    assert fit_joint(Y, weights=weights[0]).jumps == fit_joint(Y, weights=weights[[0] * 3]).jumps


def test_masked_values_are_missing():
    hidden = Y > 9
    assert (
        fit_joint(np.ma.array(Y, mask=hidden)).jumps == fit_joint(np.where(hidden, np.nan, Y)).jumps
    )


@pytest.mark.parametrize(
    ("rows", "settings", "cause"),
    [
        ([], {}, "there are no channels"),
        (Y[0], {}, "rows holds single values"),
        (Y[:, :5], {}, "none of the 3 channels has 8 usable samples"),
        (np.empty((2, 0)), {}, "none of the 2 channels"),
        ({"a": Y[0], "b": Y[1, 1:]}, {}, "channel 'b' has 119 values, but channel 'a' has 120"),
        (SERIES | {"up": FRAME["up"].shift(freq="1D")}, {}, "channel 'up' has another index"),
        (FRAME.assign(up="high"), {}, "y of channel 'up' must hold real numbers"),
        (FRAME.assign(up=np.inf), {}, "channel 'up': y"),
        (FRAME, {"weights": [None, -np.ones(120), None]}, "channel 'north': "),
        (FRAME, {"weights": Y[:2]}, "weights is given for 2 series, but there are 3"),
        (FRAME, {"weights": FRAME["up"][::-1]}, "in another order"),
        (FRAME, {"covariates": {"load": np.ones(120)}}, "covariate 'load' is constant"),
        (FRAME, {"covariates": [FRAME] * 3}, "the channels share one"),
        (Y, {"method": "network"}, "method is 'network', but only the scan"),
        (Y, {"lambda_left": 1, "lambda_right": 1}, "lambda_left is given, but only the scan"),
        (Y, {"float32": True}, "float32 is given"),
        (Y, {"at": 500}, "position 500 needs samples on both sides"),
    ],
)
def test_refusals(rows, settings, cause):
    with pytest.raises(ValueError, match=cause):
        fit_joint(rows, **settings)


def test_channels_must_share_their_x():
    with pytest.raises(ValueError, match="channel 2 has another x than channel 0"):
        detect_joint([ROWS, ROWS, ROWS + 1], Y)
    with pytest.raises(ValueError, match="in another order"):
        detect_joint(ROWS, SERIES | {"up": FRAME["up"][::-1]})


def test_an_unknown_keyword():
    with pytest.raises(TypeError, match="no option 'smoothing'"):
        detect_joint(Y, smoothing=3)


def test_progress_rises_to_one_and_may_cancel():
    fractions = []
    fit_joint(Y, progress=lambda fraction, _: fractions.append(fraction))
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)
    with pytest.raises(ZeroDivisionError):
        fit_joint(Y, progress=lambda *_: 1 / 0)


def test_channels_by_number_and_by_name(fit):
    assert fit.curves["up"] is fit.curves[2] is fit.curves[-2]
    assert fit.curves["dead"] is fit.detections[3] is None
    assert fit.curves["up"].jumps[0].size == fit.jumps[0].sizes[2]
    assert fit.curves["up"].fitted.index.equals(DATES)
    assert [one.noise for one in fit.detections[:3]] == pytest.approx([1] * 3, abs=0.25)
    with pytest.raises(KeyError, match="no channel is called 'down'"):
        fit.curves["down"]


def test_names_that_are_numbers_or_repeat():
    curves = fit_joint(FRAME.set_axis([2, 7, 7], axis=1)).curves
    assert curves.named(2) is curves[0]
    with pytest.raises(IndexError, match="named 7"):
        curves[7]
    with pytest.raises(KeyError, match="several channels are called 7"):
        curves.named(7)


def test_a_curve_outlives_its_fit_and_the_input():
    y = Y.copy()
    curve = fit_joint(y).curves[0]
    y[:] = 0
    gc.collect()
    assert np.array_equal(curve.corrected, fit_joint(Y).curves[0].corrected)


@pytest.mark.parametrize("clone", [lambda one: pickle.loads(pickle.dumps(one)), copy.deepcopy])
def test_pickles(fit, clone):
    twin = clone(fit)
    assert (twin.jumps, twin.names, str(twin)) == (fit.jumps, fit.names, str(fit))
    assert twin.to_frame("samples").equals(fit.to_frame("samples"))
    assert clone(fit.curves)["up"].jumps == fit.curves["up"].jumps
    assert clone(detect_joint(Y)).jumps == detect_joint(Y).jumps


def test_a_pickle_names_no_module_of_numpy_or_pandas(fit):
    class Strict(pickle.Unpickler):
        def find_class(self, module, name):
            assert not module.startswith(("numpy", "pandas"))
            return super().find_class(module, name)

    assert Strict(io.BytesIO(pickle.dumps(fit))).load().jumps == fit.jumps


def test_text(fit):
    summary, _, jump, _, east, up = str(fit).splitlines()
    assert summary.startswith("1 jump in 3 channels of 120 samples; too few usable rows in dead")
    assert "2024-02-29 and 2024-03-01" in jump
    assert jump.endswith("east, up")
    assert (east.split()[3], float(up.split()[-2])) == ("east", pytest.approx(-9, abs=1))
    assert str(detect_joint(Y, at=[])).startswith("No jump in 3 channels of 120 samples; probab")
    assert "\x1b" not in str(fit_joint({"\x1b[2J": Y[0], "b": Y[2]}))


def test_tables(fit):
    assert fit.to_frame()[["index", "channels_hit"]].values.tolist() == [[59, 2]]
    cells = fit.to_frame("channels")
    assert cells["channel"].tolist() == fit.names
    assert np.array_equal(cells["size"], fit.jumps[0].sizes, equal_nan=True)
    assert set(cells["location"]) == {fit.jumps[0].location}
    assert fit.to_frame("segments")["channel"].tolist() == ["east", "east", "north", "up", "up"]
    assert len(fit.to_frame("samples")) == Y.size
    assert fit_joint(Y, at=[]).to_frame("channels").columns.equals(cells.columns)


def test_few_channels_are_panels(fit):
    assert [ax.get_ylabel() for ax in fit.plot().axes] == [*NAMES, "P(jump)"]
    assert [ax.get_ylabel() for ax in fit.plot(channels=["up", 0]).axes[:2]] == ["up", "east"]


@pytest.mark.parametrize("call", [detect_joint, fit_joint])
def test_many_channels_are_a_map(call):
    y = np.random.default_rng(1).normal(size=(25, len(ROWS)))
    y[7] += 9 * (ROWS > 59)
    y[9, :30] = np.nan
    found = call(y)
    image = found.plot().axes[0].collections[0].get_array().reshape(25, -1)
    assert np.argmax(image[:, 30:].mean(axis=1) - image[:, :30].mean(axis=1)) == 7
    assert set(np.ma.getmaskarray(image).nonzero()[0]) == {9}
    assert len(repr(found).splitlines()) < 10


@pytest.mark.parametrize("kind", ["panels", "map"])
def test_names_stay_text_in_a_plot(kind):
    figure = fit_joint({r"$\nope$": Y[0], "a\x07": Y[2], "flat": 0 * Y[0]}).plot("$_$", kind=kind)
    picture = io.StringIO()
    figure.savefig(picture, format="svg")
    assert r"$\nope$" in picture.getvalue()
    assert "\x07" not in picture.getvalue()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"kind": "pie"}, "kind is 'pie'"), ({"channels": ["dead"]}, "none that took part")],
)
def test_a_refused_plot_leaves_no_figure(fit, settings, cause):
    with pytest.raises(ValueError, match=cause):
        fit.plot(**settings)
    assert not pyplot.get_fignums()
