"""jumpfit --joint."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import jumpfit
from jumpfit._command import main

ROWS = np.arange(60)
NAMES = ["parse", "=emit", "io"]
WIDE = "--joint --all-y --label commit"
STACKED = "--joint --by name -y ms"


@pytest.fixture
def wide():
    """parse rises by 12% and =emit falls by 8% into the last 10 rows; io is constant."""
    y = np.random.default_rng(3).normal(100, 0.5, (3, 60)) + np.outer([12, -8, 0], ROWS >= 50)
    y[2] = 100
    return pd.DataFrame({"commit": [f"c{row}" for row in ROWS], **dict(zip(NAMES, y.round(2)))})


@pytest.fixture
def call(tmp_path, capsys):
    """The exit status, the output and the messages for a file with this table."""

    def call(table, options):
        table.to_csv(tmp_path / "data.csv", index=False)
        return main([str(tmp_path / "data.csv"), *options.split()]), *capsys.readouterr()

    return call


def stacked(wide, key="commit"):
    return wide.melt(key, NAMES, var_name="name", value_name="ms")


def test_the_table(call, wide):
    status, printed, _ = call(wide, WIDE + " --percent --segments")
    _, summary, _, jump, _, parse, emit, segments, *_ = printed.splitlines()
    assert (status, summary, segments) == (0, "1 jump in 3 channels of 60 samples", "5 segments")
    assert jump.split() == ["c49", "and", "c50", "c49", "to", "c50", "1.000", "parse,", "=emit"]
    percents = [float(line.split()[-1].rstrip("%")) for line in (parse, emit)]
    assert percents == pytest.approx([12, -8], abs=0.6)


def test_json_has_what_python_finds(call, wide):
    found = json.loads(call(wide, WIDE + " --json --percent --trend flat")[1])
    (jump,), (expected,) = found["jumps"], jumpfit.fit_joint(wide[NAMES], trend="flat").jumps
    assert found["names"] == [channel["series"] for channel in found["channels"]] == NAMES
    assert (jump["index"], jump["label_after"]) == (49, "c50")
    assert jump["sizes"] == pytest.approx(expected.sizes)
    assert jump["percents"] == [pytest.approx(12, abs=0.6), pytest.approx(-8, abs=0.6), None]


def test_csv_has_a_line_for_each_jump_and_channel(call, wide):
    table = pd.read_csv(io.StringIO(call(wide, WIDE + " --csv --percent")[1]))
    assert table["channel"].tolist() == ["parse", "'=emit", "io"]
    assert (table["channel_probability"] > 0.5).tolist() == [True, True, False]
    assert set(table["label_before"]) == {"c49"}
    assert call(wide, WIDE + " --csv --percent --max-count 0")[1].split() == [
        ",".join(table.columns)
    ]


def test_the_curves_and_the_plot(call, wide, tmp_path):
    assert call(wide, f"{WIDE} -o {tmp_path}/fit.csv --plot {tmp_path}/fit.svg --detrend")[0] == 0
    corrected = pd.read_csv(tmp_path / "fit.csv").groupby("series")["corrected"]
    assert corrected.size().tolist() == [60] * 3
    assert corrected.std().max() < 0.7
    assert "=emit" in (tmp_path / "fit.svg").read_text()


def test_fail_on_jump(call, wide):
    status, _, errors = call(wide, WIDE + " --fail-on-jump --last 10")
    assert status == 3
    assert (
        errors
        == "jumpfit: there is a shared jump into the last 10 rows in 2 series: parse; =emit\n"
    )
    assert call(wide, WIDE + " --fail-on-jump --last 9")[0] == 0
    wide.loc[59, "parse"] = 150
    assert call(wide, WIDE + " --fail-on-jump --last 9")[0] == 4


def test_a_bad_or_short_channel_is_named_and_spoils_no_other(call, wide):
    wide.insert(1, "new", np.where(ROWS > 55, 5.0 + ROWS, np.nan))
    wide["io"] = wide["io"].astype(object).where(ROWS != 30, "crashed")
    options = "--joint -y new,parse,io,=emit --label commit --json --fail-on-jump"
    status, printed, errors = call(wide, options)
    found = json.loads(printed)
    assert [size is None for size in found["jumps"][0]["sizes"]] == [True, False, True, False]
    assert "'crashed'" in found["channels"][2]["error"]
    assert "new: it has too few usable rows" in errors
    assert (status, errors.endswith("2 series: parse; =emit\n")) == (3, True)


@pytest.mark.parametrize(
    ("key", "values", "option"),
    [
        ("commit", [f"c{row}" for row in ROWS], "--label"),
        ("t", ROWS // 2, "-x"),
        ("day", pd.date_range("2024-01-01", periods=60, tz="UTC"), "-x"),
    ],
)
def test_stacked_series_are_paired_by_x_or_label(call, wide, key, values, option):
    wide = wide[NAMES].assign(**{key: values})
    wide.loc[:5, "parse"] = wide.loc[20:23, "io"] = np.nan
    from_wide = call(wide, f"--joint --all-y {option} {key} --csv")
    assert from_wide[1].count("\n") == 4
    assert call(stacked(wide, key).dropna(), f"{STACKED} {option} {key} --csv") == from_wide


def test_refusals(call, wide):
    long = stacked(wide).assign(load=lambda table: np.sin(table.index))
    for table, options, cause in [
        (wide, "--joint -y io --no-x", "--joint needs several series"),
        (wide, WIDE + " --method network", "method is 'network', but only the scan"),
        (long, STACKED + ",load --label commit", "either from the labels of --by or"),
        (long, STACKED + " --label commit --covariate load", "--covariate does not go with"),
        (long[1:], STACKED + " --no-x", "needs -x or --label"),
        (pd.concat([long[:60][::-1], long[60:]]), STACKED + " --label commit --no-x", "disagree"),
    ]:
        status, _, errors = call(table, options)
        assert (status, cause in errors) == (1, True), errors
