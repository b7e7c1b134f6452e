"""The command on stacked and wide files, and as a check in continuous integration."""

import contextlib
import fcntl
import hashlib
import io
import json
import os
import struct
import subprocess
import sys
import termios

import numpy as np
import pandas as pd
import pytest

import jumpfit
from jumpfit._command import main

ROWS = np.arange(60)
COMMITS = [hashlib.sha1(bytes([row])).hexdigest()[:7] for row in ROWS]
DATES = pd.date_range("2024-01-01", periods=len(ROWS))


@pytest.fixture
def wide():
    """parse_time rises by 12% into the last 4 rows, emit falls by 8% early, and io is calm."""
    noise = np.random.default_rng(3).normal(100, 0.5, (3, len(ROWS))).round(2)
    values = {"parse_time": noise[0] + 12 * (ROWS >= 56), "emit": noise[1] - 8 * (ROWS >= 20)}
    return pd.DataFrame({"commit": COMMITS, **values, "io": noise[2]})


@pytest.fixture
def stacked(wide):
    return wide.melt("commit", var_name="benchmark", value_name="ms")


@pytest.fixture
def call(tmp_path, capsys):
    """The exit status, the output and the messages for a file with this table."""

    def call(table, options, **style):
        table.to_csv(tmp_path / "data.csv", index=False, **style)
        return main([str(tmp_path / "data.csv"), *options.split()]), *capsys.readouterr()

    return call


def jumps_by_series(printed):
    return {item["series"]: [j["index"] for j in item["jumps"]] for item in json.loads(printed)}


FORMS = {
    "every column": (lambda w, s: w, "--all-y --label commit"),
    "repeated -y": (lambda w, s: w, "-y parse_time -y emit -y io --no-x"),
    "commas": (lambda w, s: w, "-y parse_time,3,IO --label commit"),
    "dates": (lambda w, s: w.assign(day=DATES), "--all-y"),
    "first column": (lambda w, s: w.rename_axis("build").reset_index(), "--all-y"),
    "row numbers": (lambda w, s: w.reset_index().rename(columns={"index": ""}), "--all-y"),
    "stacked": (lambda w, s: s, "--by benchmark --label commit"),
    "taking turns": (
        lambda w, s: s.assign(day=np.tile(DATES, 3)).sort_values("day", kind="stable"),
        "--by benchmark -y ms",
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_file_gives_the_same_jumps(call, wide, stacked, form):
    make, options = FORMS[form]
    status, printed, _ = call(make(wide, stacked), f"{options} --json")
    assert status == 0
    assert jumps_by_series(printed) == {"parse_time": [55], "emit": [19], "io": []}


def test_stacked_and_wide_at_once(call, wide):
    wide = wide.drop(columns="commit").rename_axis("run").reset_index()
    table = pd.concat([wide.assign(host="a"), wide.assign(host="b", emit=wide["io"])])
    for options in "--all-y", "-y parse_time,emit,io":
        found = jumps_by_series(call(table, f"--by host {options} --json")[1])
        assert list(found)[2:4] == ["a, io", "b, parse_time"]
        assert (found["a, emit"], found["b, emit"]) == ([19], [])


def test_columns_of_one_name_stay_apart(call, wide):
    printed = call(wide.rename(columns={"io": "emit"}), "--all-y --label commit --json")[1]
    assert list(jumps_by_series(printed))[1:] == ["emit (column 3)", "emit (column 4)"]


def test_doubt_about_x_is_not_settled_in_silence(call, wide):
    readings = wide.drop(columns="commit")
    in_parts = pd.concat([pd.DataFrame({"year": ROWS // 12, "month": ROWS % 12}), readings], axis=1)
    for table, options in (readings, "--all-y"), (readings, "-y emit,io"), (in_parts, "--all-y"):
        assert "choose x with -x" in call(table, options)[2]


def test_repeated_labels_reveal_a_stack(call, stacked):
    assert "pass --by 'benchmark'" in call(stacked, "--label commit")[2]


def test_a_total_is_not_taken_for_the_last_row(call, wide):
    wide.loc[60] = ["Total", *wide.iloc[:, 1:].sum()]
    assert "line 62: 'Total'" in call(wide, "--all-y --label commit")[2]
    assert call(wide, "--all-y --label commit --skip-footer 1")[0] == 0


def test_kinks_are_named_by_their_series(call, wide):
    table = wide.assign(io=wide["io"] + 5 * abs(ROWS - 30))
    assert "\nio: kink at " in call(table, "--all-y --label commit --kinks")[1]


def test_the_csv_holds_the_batchs_table(call, wide):
    printed = call(wide, "--all-y --label commit --csv --percent")[1]
    table = pd.read_csv(io.StringIO(printed))
    expected = jumpfit.fit_many(wide.drop(columns="commit")).to_frame()
    pd.testing.assert_frame_equal(table[list(expected)], expected, check_dtype=False)
    assert table["percent"].tolist() == pytest.approx([12, -8], abs=0.7)
    assert table["label_after"].tolist() == [COMMITS[56], COMMITS[20]]
    calm = call(wide, "-y io --no-x --label commit --csv --percent")[1]
    assert calm == printed.splitlines(True)[0].removeprefix("series,")


def test_the_rows_of_all_series(call, wide, stacked):
    table = pd.read_csv(io.StringIO(call(wide, "--all-y --label commit -o -")[1]), dtype=object)
    assert table["series"].tolist() == stacked["benchmark"].tolist()
    assert table["commit"].tolist() == stacked["commit"].tolist()
    assert table["y"].astype(float).tolist() == stacked["ms"].tolist()


@pytest.mark.parametrize("order", [1, -1])
def test_labels_follow_x_also_where_it_is_tied(call, wide, order):
    table = wide.assign(day=DATES[ROWS // 2])[::order]
    printed = call(table, "-x day -y emit --label commit")[1]
    assert f"{COMMITS[19]} and {COMMITS[20]}   {COMMITS[19]} to {COMMITS[20]}" in printed


def test_labels_beside_a_given_position(call, wide):
    (jump,) = json.loads(call(wide, "-y emit --no-x --label commit --at 20 --json")[1])["jumps"]
    assert [jump[f"label_{end}"] for end in ("start", "before", "after", "end")] == [
        COMMITS[row] for row in (19, 19, 20, 20)
    ]


def test_names_and_labels_stay_text(call, wide, tmp_path):
    wide = wide.assign(commit="=" + wide["commit"] + "\x1b[2J").rename(columns={"emit": "@$^$\x1b"})
    options = "--all-y --label commit --fail-on-jump"
    for form in "", "--csv", "-o -", f"--plot {tmp_path}/plot.svg":
        _, printed, messages = call(wide, f"{options} {form}")
        assert "@$^$" in printed
        assert "\x1b" not in printed + messages
        assert not any(start in printed for start in (",=", "\n=", "\n@"))


@pytest.mark.parametrize("is_stacked", [False, True])
def test_a_bad_cell_spoils_only_its_series(call, wide, is_stacked):
    table, options = wide.astype(object), "--all-y"
    table.loc[7, "parse_time"] = "timeout"
    if is_stacked:
        table, options = table.melt("commit"), "--by variable"
    status, printed, message = call(table, f"{options} --label commit --json")
    failed, *others = json.loads(printed)
    assert status == 1
    assert "parse_time: line 9" in message
    assert "'timeout' is not a number" in failed["error"]
    assert [len(item["jumps"]) for item in others] == [1, 0]


def test_each_series_may_have_a_unit_of_its_own(call, stacked):
    units = np.where(stacked["benchmark"] == "emit", " MB", " ms")
    table = stacked.assign(ms=stacked["ms"].map("{:.2f}".format) + units)
    assert jumps_by_series(call(table, "--by benchmark --label commit --json")[1])["emit"] == [19]


def test_a_doubtful_decimal_mark_concerns_the_whole_file(call):
    values = [f"1.{100 + row}" for row in ROWS] + [str(900 + row) for row in ROWS]
    table = pd.DataFrame({"site": np.repeat(["a", "b"], len(ROWS)), "v": values})
    status, printed, message = call(table, "--by site")
    assert (status, printed) == (1, "")
    assert "--decimal" in message


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("-y io", 0),
        ("-y emit", 3),
        ("-y emit --direction up", 0),
        ("-y emit --last 39", 0),
        ("-y emit --last 40", 3),
        ("--all-y --last 3", 0),
        ("--all-y --last 4", 3),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_exit_status_tells_of_a_jump(call, wide, options, status, order):
    assert call(wide.assign(day=DATES)[::order], f"{options} --fail-on-jump")[0] == status


def test_the_verdict_names_the_series_and_outranks_a_failure(call, wide):
    table = wide.assign(new=[np.nan] * 59 + [1.0])
    status, printed, messages = call(table, "--all-y --label commit --fail-on-jump --last 5")
    assert status == 3
    assert messages.startswith("jumpfit: new: ")
    assert messages.endswith("a jump into the last 5 rows in 1 series: parse_time\n")
    rows = [line.split() for line in printed.splitlines()[3:]]
    assert [(row[0], round(float(row[-2][:-1])), row[-1]) for row in rows] == [
        ("parse_time", 12, "yes"),
        ("emit", -8, "no"),
    ]


def test_a_last_row_far_off(call, wide):
    wide.loc[59, "io"] = 120
    options = "-y io --no-x --label commit"
    assert "far off" not in call(wide, options)[1]
    status, printed, _ = call(wide, f"{options} --fail-on-jump --last 3")
    assert status == 4
    assert f"the last row, {COMMITS[59]}, is far off" in printed
    end = json.loads(call(wide, "--all-y --label commit --json")[1])[2]["last_row_far_off"]
    assert (end["index"], end["percent"]) == (59, pytest.approx(20, abs=0.3))
    for other in "--direction down", "--min-size 25":
        assert call(wide, f"{options} --fail-on-jump {other}")[0] == 0
    wide.loc[[58, 59], "io"] = 120, 100
    assert call(wide, f"{options} --fail-on-jump")[0] == 0


def test_no_percent_of_a_level_of_zero(call):
    table = pd.DataFrame({"failures": 5 * (ROWS >= 30)})
    (jump,) = json.loads(call(table, "--percent --json")[1], parse_constant=pytest.fail)["jumps"]
    assert jump["percent"] is None


@pytest.mark.parametrize("options", ["--last 3", "--fail-on-jump --last 0", "--json --csv"])
def test_options_that_cannot_be_meant(call, wide, options):
    with pytest.raises(SystemExit, match="2"):
        call(wide, f"--all-y {options}")


def test_a_progress_bar_on_a_terminal_only(call, wide, tmp_path):
    assert call(wide, "--all-y --label commit")[2] == ""
    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    words = [sys.executable, "-m", "jumpfit", tmp_path / "data.csv", "--all-y", "--no-x"]
    subprocess.run(words, stderr=terminal, stdout=subprocess.DEVNULL, check=True)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # how a terminal says that it is closed
        while part := os.read(screen, 4096):
            shown += part
    os.close(screen)
    assert b"100%" in shown
