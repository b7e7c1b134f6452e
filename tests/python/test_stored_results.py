"""Results that a release stored open whole, and new pickles do not depend on NumPy's version."""

import json
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from stored_results import HANDLES, answers, results

import jumpfit

STORED = Path(__file__).parent.parent / "results"


def each_stored(suffix):
    paths = sorted(STORED.glob(f"*/*{suffix}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


def assert_answers(result, expected):
    """A later version may answer more, but must give all that the earlier one gave."""
    given = answers(result)
    for name, values in expected.items():
        if values and isinstance(values[0], str):
            assert given[name] == values, name
        else:
            scale = np.nanmax(np.abs(np.array(values, float)), initial=0)
            assert_allclose(given[name], values, rtol=1e-9, atol=1e-9 * scale + 1e-14, err_msg=name)


def stored_answers(path):
    return json.loads(path.with_name("values.json").read_text())[path.stem]


@each_stored(".pickle")
def test_a_stored_pickle_answers_as_it_did(path):
    result = pickle.loads(path.read_bytes())
    assert_answers(result, stored_answers(path))
    assert_answers(pickle.loads(pickle.dumps(result)), stored_answers(path))


@each_stored(".f64")
def test_a_stored_export_answers_as_it_did(path):
    """The pickle supplies only the samples, which an export does not hold."""
    twin = pickle.loads(path.with_suffix(".pickle").read_bytes())
    handle = getattr(twin, HANDLES[type(twin)]).from_flat(np.fromfile(path, "<f8"))
    context = twin._axis if isinstance(twin, jumpfit.Expansion) else twin._samples
    assert_answers(type(twin)(handle, context), stored_answers(path))


@pytest.mark.parametrize("name", ["curve", "curve-linear", "curve-pandas", "curve-two-sided"])
def test_a_pickle_of_the_first_release_has_the_later_results(name):
    curve = pickle.loads((STORED / "1.0.0" / f"{name}.pickle").read_bytes())
    assert curve.jumps
    for jump in curve.jumps:
        assert (jump.lasting, jump.relative_size) == (jump.size, jump.size / abs(jump.left))
        assert not jump.width
    samples = curve.to_frame("samples").dropna()
    rows = [samples["x"].between(one.start, one.end).sum() for one in curve.segments[1:]]
    assert [one.rows for one in curve.segments] == [len(samples) - sum(rows), *rows]
    assert (len(curve.cycles), curve.effects) == (name == "curve-pandas", ())
    assert len(curve.to_frame("segments")) == len(curve.jumps) + 1
    assert str(curve).startswith(f"{len(curve.jumps)} jump")


def foreign_modules(result):
    """Protocol 2 spells out the module of each class and function."""
    codes = pickletools.genops(pickle.dumps(result, 2))
    modules = {argument.split()[0] for code, argument, _ in codes if code.name == "GLOBAL"}
    return {module for module in modules if module.startswith(("numpy", "pandas", "pytz"))}


def test_new_pickles_name_nothing_of_numpy_or_pandas():
    for name, result in results().items():
        assert foreign_modules(result) == set(), name
        assert_answers(pickle.loads(pickle.dumps(result)), answers(result))


DAYS = pd.date_range("2024-01-01", periods=300, name="day")
INDEXES = {
    "range": pd.RangeIndex(5, 605, 2),
    "integers": pd.Index(np.arange(300) ** 2, name=np.int64(7)),
    "text": pd.Index([f"r{k}" for k in range(300)]),
    "categories": pd.CategoricalIndex([*"abc"] * 100),
    "nullable": pd.Index([None, *range(299)], dtype="Int64"),
    "dates": DAYS,
    "zoned": DAYS.tz_localize("Europe/Berlin"),
    "durations": DAYS - DAYS[0],
    "periods": DAYS.to_period("D"),
    "several levels": pd.MultiIndex.from_arrays([DAYS, [*"ab"] * 150]),
}


@pytest.mark.parametrize("form", INDEXES)
def test_a_pickle_keeps_the_index(steps, form):
    series = pd.Series(steps[1], INDEXES[form], name=DAYS[0])
    curve = jumpfit.fit(steps[0], series)
    assert foreign_modules(curve) == set()
    again = pickle.loads(pickle.dumps(curve))
    pd.testing.assert_series_equal(again.fitted, curve.fitted, check_freq=form != "durations")
