"""The command's options for what users know and for what they mean by an event."""

import dataclasses
import io
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import jumpfit
from jumpfit._command import main

X = np.arange(300.0)
RANDOM = np.random.default_rng(3)
RAIN, WIND, NOISE = RANDOM.normal(size=(3, len(X)))
LEVEL = 50 + 0.01 * X + 4 * (X >= 100) - 3 * (X >= 200) + 0.2 * NOISE


@pytest.fixture
def save(tmp_path):
    def save(**columns):
        pd.DataFrame(columns).to_csv(tmp_path / "data.csv", index=False)
        return tmp_path / "data.csv"

    return save


def strict_json(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


def as_json(items):
    return json.loads(json.dumps([dataclasses.asdict(item) for item in items]))


def test_everything_known_at_once(command, save):
    y = LEVEL + 2 * RAIN - WIND + np.sin(2 * np.pi * X / 7) + 2 * np.sin(2 * np.pi * X / 30)
    path = save(rain=RAIN, x=X, wind=WIND, level=y)
    words = "--covariate rain,wind --at 100 --search --period 7 --period 30 --trend common-slope"
    result = strict_json(command(path, "--json", *words.split()))
    curve = jumpfit.fit(
        X,
        y,
        covariates={"rain": RAIN, "wind": WIND},
        at=[100],
        search=True,
        period=[7, 30],
        trend="common-slope",
    )
    assert [jump["given"] for jump in result["jumps"]] == [True, False]
    for name in ("jumps", "effects", "cycles", "segments"):
        assert result[name] == as_json(getattr(curve, name))
    assert command(path, *words.split()) == f"level against x\n{curve}\n"


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("--max-width 30", {"max_width": 30}),
        ("--min-run 1", {"min_run": 1}),
        ("--min-duration 20", {"min_duration": 20}),
        ("--min-relative-size 0.07", {"min_relative_size": 0.07}),
        ("--min-relative-size 7%", {"min_relative_size": 0.07}),
        ("--outliers keep", {"outliers": "keep"}),
    ],
)
def test_settings_of_events(command, save, words, settings):
    y = 50 + 5 * (X == 20) + 3 * (abs(X - 50) < 5) + 6 * np.clip((X - 140) / 20, 0, 1) + NOISE / 5
    jumps = strict_json(command(save(y=y), "--json", *words.split()))["jumps"]
    expected, plain = ([j.size for j in jumpfit.fit(y, **s).jumps] for s in (settings, {}))
    assert [jump["size"] for jump in jumps] == pytest.approx(expected)
    assert expected != plain


def test_dated_widths_and_slopes(command, save):
    y = 0.01 * X + 6 * np.clip((X - 140) / 20, 0, 1) + 0.1 * NOISE
    path = save(day=pd.date_range("2020-01-01", periods=len(X)), y=y)
    words = ["--max-width", "30D", "--min-duration", "2D", "--trend", "common-slope"]
    result = strict_json(command(path, "--json", *words))
    assert pd.Timedelta(result["jumps"][0]["width"]).days == pytest.approx(20, abs=6)
    assert result["segments"][0]["slope"] == pytest.approx(0.01 / 86400, rel=0.1)
    table = pd.read_csv(io.StringIO(command(path, "--csv", *words)))
    assert table["width"][0] == result["jumps"][0]["width"]
    printed = command(path, "--segments", *words).splitlines()
    assert "slope per day" in printed[-3]
    assert float(printed[-1].split()[-2]) == pytest.approx(0.01, rel=0.1)


def test_a_jump_from_zero_is_valid_json(command, save):
    path = save(y=5.0 * (X >= 100))
    (jump,) = strict_json(command(path, "--json", "--percent", "--segments"))["jumps"]
    assert (jump["size"], jump["relative_size"], jump["percent"]) == (5, None, None)
    assert "from 0" in command(path, "--percent")


def test_segments_of_one_series_and_of_many(command, save):
    path = save(x=X, **{"=a": LEVEL, "b": NOISE})
    expected = jumpfit.fit(X, LEVEL).to_frame("segments")
    lone = pd.read_csv(io.StringIO(command(path, "-y", "=a", "--segments", "--csv")))
    pd.testing.assert_frame_equal(lone, expected)
    many = pd.read_csv(io.StringIO(command(path, "--all-y", "--segments", "--csv")))
    assert list(many["series"]) == ["'=a"] * 3 + ["b"]
    printed = command(path, "--all-y", "--segments").splitlines()
    assert printed[-6] == "4 segments"
    assert printed[-1].split()[:4] == ["b", "0", "299", "300"]


def test_each_stacked_series_has_its_own_covariates(command, save, capsys):
    rain = np.r_[RAIN, WIND[:250], np.ones(50)]
    path = save(
        site=["north"] * 300 + ["south"] * 250 + ["dry"] * 50,
        x=np.r_[X, X[:250], X[:50]],
        y=np.r_[LEVEL + 2 * RAIN, LEVEL[:250] - WIND[:250], NOISE[:50]],
        rain=rain,
    )
    words = [str(path), "--by", "site", "--covariate", "rain"]
    assert main([*words, "--json"]) == 1
    north, south, dry = strict_json(capsys.readouterr().out)
    assert_allclose([one["effects"][0]["value"] for one in (north, south)], [2, -1], atol=0.05)
    assert "covariate 'rain' is constant" in dry["error"]
    assert main(words) == 1
    assert "site south: effect of rain: -" in capsys.readouterr().out


def test_a_covariate_is_no_series_and_explains_a_last_row(command, save):
    rain = np.r_[RAIN[:-1], 30]
    path = save(x=X, a=50 + rain + 0.2 * NOISE, b=9 + 0.2 * WIND, rain=rain)
    printed = command(path, "--all-y", "--covariate", "rain", "--fail-on-jump")
    assert "No jump in 2 series" in printed


def test_only_the_series_with_a_width_fill_its_column(command, save):
    path = save(x=X, sharp=LEVEL, wide=6 * np.clip((X - 140) / 20, 0, 1) + 0.1 * NOISE)
    heading, *lines = command(path, "--all-y", "--max-width", 30).splitlines()[2:]
    assert heading.endswith("width")
    assert [float(line.split()[-1]) > 0 for line in lines] == [False, False, True]


def test_a_last_row_must_be_far_off_by_the_relative_size(command, save):
    path = save(y=100 + 0.2 * NOISE + 10 * (X == 299))
    command(path, "--fail-on-jump", "--min-relative-size", "5%", status=4)
    command(path, "--fail-on-jump", "--min-relative-size", "15%")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--covariate snow", "no column with data is called 'snow'"),
        ("--covariate y -y y", "'y' is both the values and a covariate"),
        ("--covariate x -x x -y y", "covariate 'x' is collinear with x"),
        ("--period none --period 7", "takes no other --period"),
        ("--period 7 --period 1D", "--period is '1D', but x holds plain numbers"),
        ("--max-width 2h", "--max-width is '2h', but x holds plain numbers"),
        ("--method network --min-run 2", "only the scan"),
    ],
)
def test_refusals(command, save, words, cause):
    assert cause in command(save(x=X, y=LEVEL), *words.split(), status=1)


@pytest.mark.parametrize("words", ["--detrend", "--segments -o -", "--min-relative-size five"])
def test_bad_command_lines(nile_path, words):
    with pytest.raises(SystemExit, match="2"):
        main([str(nile_path), *words.split()])


@pytest.mark.parametrize("choice", ["--all-y", "-ya"])
def test_a_detrended_plot(command, save, tmp_path, choice):
    command(save(x=X, a=LEVEL, b=NOISE), choice, "--plot", tmp_path / "plot.svg", "--detrend")
    assert "a, detrended" in (tmp_path / "plot.svg").read_text()
