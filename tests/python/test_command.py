import io
import json
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import jumpfit
from jumpfit._command import main


def test_standard_input(run, nile_path):
    printed = run(sys.executable, "-m", "jumpfit", "-", input=nile_path.read_text())
    assert printed.startswith("flow against year\n1 jump in 100 samples")
    assert "1898 and 1899" in printed


def test_json_and_settings(command, nile, nile_path):
    result = json.loads(command(nile_path, "--json", "--trend", "flat", "--at", "1920"))
    (jump,) = jumpfit.fit(*nile, trend="flat", at=[1920]).jumps
    assert [(j["location"], j["size"]) for j in result["jumps"]] == [(1920, jump.size)]


def test_dated_settings(command, steps, tmp_path):
    path = tmp_path / "dated.csv"
    pd.Series(steps[1], pd.date_range("2020-01-01", periods=300)).to_csv(path, header=["level"])
    result = json.loads(command(path, "--json", "--period", "7D", "--at", "2020-04-10"))
    assert result["jumps"][0]["location"] == "2020-04-10T00:00:00"
    assert result["jumps"][0]["size"] == pytest.approx(3, abs=0.3)
    assert "must be a duration" in command(path, "--period", "7", status=1)


def test_csv_and_plot(command, nile, nile_path, tmp_path):
    command(nile_path, "-o", tmp_path / "fit.csv", "--plot", tmp_path / "fit.png")
    written, curve = pd.read_csv(tmp_path / "fit.csv"), jumpfit.fit(*nile)
    assert_allclose(written[["year", "flow"]].T, nile)
    assert_allclose(written[["fitted", "corrected"]].T, [curve.fitted, curve.corrected])
    assert (tmp_path / "fit.png").read_bytes().startswith(b"\x89PNG")


def test_names_stay_text(command, nile, tmp_path):
    path = tmp_path / "names.csv"
    pd.DataFrame({"@year": nile[0], "=SUM(A:A)\x1b[2J $^$": nile[1]}).to_csv(path, index=False)
    assert command(path, "-o", "-").startswith("'@year,'=SUM(A:A)")
    assert "\x1b" not in command(path)


@pytest.mark.parametrize("option", ["--output", "--plot"])
def test_the_input_is_never_overwritten(command, nile_path, tmp_path, option, monkeypatch):
    path, link = tmp_path / "data.svg", tmp_path / "link.svg"
    path.write_text(nile_path.read_text())
    link.symlink_to(path)
    assert "would be overwritten" in command(path, option, link, status=1)
    with open(path) as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert "would be overwritten" in command("-", option, path, status=1)
    assert path.read_text() == nile_path.read_text()


def test_failures_are_one_line(command, nile_path, tmp_path, monkeypatch):
    assert "No such file" in command(tmp_path / "absent.csv", status=1)
    assert "count is -1" in command(nile_path, "--count", "-1", status=1)
    assert "plain numbers" in command(nile_path, "--period", "7D", status=1)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    message = command(nile_path, "--plot", tmp_path / "a.png", status=1)
    assert message == "jumpfit: --plot needs matplotlib: pip install matplotlib\n"


def test_skipped_rows_are_reported(command, nile_path, tmp_path):
    path = tmp_path / "gaps.csv"
    path.write_text(nile_path.read_text().replace("1872,1160", "1872,"))
    assert "1 row skipped" in command(path)
    written = pd.read_csv(io.StringIO(command(path, "-o", "-")))
    assert np.isnan(written["corrected"][1])
    assert np.isfinite(written["fitted"][1])


def test_outputs_of_other_types_are_refused(command, nile_path, tmp_path):
    assert "writes CSV" in command(nile_path, "-o", tmp_path / "fit.xlsx", status=1)
    assert "must end in" in command(nile_path, "--plot", tmp_path / "fit.pgf", status=1)


def test_control_characters_leave_the_svg_valid(command, nile_path, tmp_path):
    data, plot = tmp_path / "data.csv", tmp_path / "plot.svg"
    data.write_text(nile_path.read_text().replace("flow", "fl\x1bow"))
    command(data, "--plot", plot)
    assert ElementTree.parse(plot).getroot().tag.endswith("svg")


@pytest.mark.parametrize("option", ["-x", "--label", "--weights", "--smoothing"])
def test_a_second_value_does_not_replace_the_first(nile_path, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        main([str(nile_path), option, "1", option, "2"])
    assert f"{option} is given twice" in capsys.readouterr().err


@pytest.mark.parametrize("scale", [1, 1000])
def test_unix_times_are_printed_in_full(command, steps, tmp_path, scale):
    times = (1647216000 + 86400 * np.arange(300)) * scale
    pd.DataFrame({"time": times, "v": steps[1]}).to_csv(tmp_path / "unix.csv", index=False)
    assert f"{times[99]} and {times[100]}" in command(tmp_path / "unix.csv")


def test_each_series_of_a_stack(command, steps, tmp_path):
    x, y = steps
    path, plot = tmp_path / "stack.csv", tmp_path / "stack.svg"
    parts = {"NA": y, "=b": -y[::-1] * (x > 150) + y * (x <= 150)}
    stack = pd.concat(pd.DataFrame({"site": k, "t": x, "v": v}) for k, v in parts.items())
    stack.to_csv(path, index=False)
    curves = [jumpfit.fit(x, v) for v in parts.values()]
    assert "--by 'site'" in command(path, status=1)
    printed = command(path, "--by", "site", "--plot", plot)
    heading, _, _, *lines = printed.splitlines()
    assert heading == "v against t, for each site"
    assert [line.split() for line in lines] == [
        [label, *line.split()]
        for label, curve in zip(parts, curves)
        for line in str(curve).splitlines()[2:]
    ]
    assert "site =b" in plot.read_text()
    results = json.loads(command(path, "--by", "site", "--json"))
    assert [(r["by"], len(r["jumps"])) for r in results] == [
        (label, len(curve.jumps)) for label, curve in zip(parts, curves)
    ]
    written = pd.read_csv(io.StringIO(command(path, "--by", "site", "-o", "-")), na_filter=False)
    assert written["site"].unique().tolist() == ["NA", "'=b"]
    assert_allclose(written["fitted"], np.concatenate([curve.fitted for curve in curves]))
    assert json.loads(command(path, "--pool", "--json"))["rows"] == 600


def test_a_short_series_does_not_hide_the_others(nile_path, tmp_path, capsys):
    rows = nile_path.read_text().split()[1:]
    path = tmp_path / "stack.csv"
    path.write_text("river,year,flow\nTiny,1900,5\n" + "".join(f"Nile,{row}\n" for row in rows))
    assert main([str(path), "--by", "river"]) == 1
    printed = capsys.readouterr()
    assert "1898 and 1899" in printed.out
    assert printed.err.startswith("jumpfit: river Tiny: ")


def test_rows_without_news_are_reported(command, nile_path, tmp_path):
    path = tmp_path / "coded.csv"
    path.write_text(nile_path.read_text().replace("1872,1160", "1872,-9999"))
    assert "1 row without news" in command(path)
    assert json.loads(command(path, "--json"))["idle_count"] == 1
    assert "idle_count" not in json.loads(command(nile_path, "--json"))


@pytest.mark.parametrize("dated", [False, True])
def test_period_none_looks_for_no_cycle(command, tmp_path, dated):
    rows = np.arange(400)
    y = np.sin(rows * 2.1) + np.random.default_rng(0).normal(size=400)
    x = pd.date_range("2020-01-01", periods=400) if dated else rows
    path = tmp_path / "cycle.csv"
    pd.DataFrame({"x": x, "y": y}).to_csv(path, index=False)
    noise = json.loads(command(path, "--json", "--period", "none"))["noise"]
    assert noise == pytest.approx(jumpfit.fit(x, y, period=False).noise)
    assert noise > 1.1 * json.loads(command(path, "--json"))["noise"]


@pytest.mark.parametrize("x", [np.arange(12_000) / 7, np.arange(12_000).astype("M8[m]")])
def test_a_long_curve_is_written_as_pandas_would(command, tmp_path, x):
    y = np.random.default_rng(0).normal(size=len(x))
    table = pd.DataFrame({"x": x, "y": y})
    table.loc[5, "x"] = table.loc[11_000, "y"] = None
    table.to_csv(tmp_path / "long.csv", index=False)
    expected = jumpfit.fit(table["x"], table["y"]).to_frame("samples").to_csv(index=False)
    assert command(tmp_path / "long.csv", "--output", "-").split("\n") == expected.split("\n")
