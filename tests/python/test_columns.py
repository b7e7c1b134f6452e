"""A file of several columns gives the right x and y, or a message with options that do."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

TIMES = pd.date_range("2022-03-11", periods=60, freq="360min")
RANDOM = np.random.default_rng(0)
LEVEL = RANDOM.normal(11, 1, 60).round(2)
UNIX = (TIMES - pd.Timestamp(0)) // pd.Timedelta("1s")
SERIAL = (TIMES - pd.Timestamp("1899-12-30")) / pd.Timedelta("1D")


def written(**formats):
    return {name: TIMES.strftime(form) for name, form in formats.items()}


# The columns that hold the time, and the options that they need.
DATINGS = {
    "ISO": (written(when="%Y-%m-%dT%H:%M:%S"), ""),
    "with a blank": (written(when="%Y-%m-%d %H:%M"), ""),
    "date and time": (written(Date="%Y-%m-%d", Time="%H:%M:%S"), ""),
    "time and date": (written(Uhrzeit="%H:%M", Datum="%d.%m.%Y"), ""),
    "twelve hours": (written(Date="%m/%d/%Y", Time="%I:%M %p"), ""),
    "midnight and time": (written(Date="%Y-%m-%dT00:00:00", Time="%H:%M"), ""),
    "two-digit years": (written(Date="%d/%m/%y", Time="%H:%M"), "--date-format %d/%m/%y"),
    "compact": (written(day="%Y%m%d", hhmm="%H%M"), "-x day,hhmm --date-format '%Y%m%d %H%M'"),
    "date and hour": (written(d="%Y-%m-%d", h="%H"), "-x d,h --date-format '%Y-%m-%d %H'"),
    "four fields": (written(year="%Y", month="%m", day="%d", h="%H"), "-x year,month,day,h"),
    "day of the year": (written(yr="%Y", j="%j", h="%H"), "-x yr,j,h --date-format '%Y %j %H'"),
    "day numbers": ({"date": SERIAL}, "--date-format excel"),
    "day numbers and time": (
        {"date": SERIAL.astype(int), **written(time="%H:%M")},
        "--date-format excel",
    ),
}
OTHERS = {
    "a reading": {"battery": RANDOM.normal(3.6, 0.1, 60).round(2)},
    "a falling reading": {"battery": np.linspace(3.7, 3.5, 60).round(4)},
    "coordinates": dict(zip("XYZ", RANDOM.normal(4e6, 0.01, (3, 60)).round(4))),
    "a counter and labels": {
        "record": range(60),
        "phase": ["warm"] * 25 + ["1", "b2"] * 17 + ["3"],
    },
}


def workbook(frame):
    book = openpyxl.Workbook()
    for row in (frame.columns, *frame.to_numpy(object)):
        book.active.append(list(row))
    return book


def with_units(frame):
    names, rows = frame.to_csv(index=False).split("\n", 1)
    return f"Station,7\n\n{names}\n{','.join('m' for _ in frame)}\n{rows}"


SAVINGS = {
    "CSV": lambda frame: frame.to_csv(index=False),
    "pandas": lambda frame: frame.to_csv(),
    "German": lambda frame: frame.to_csv(index=False, sep=";", decimal=","),
    "all quoted": lambda frame: frame.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "R": lambda frame: frame.rename(lambda k: str(k + 1)).to_csv(
        sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC
    ),
    "reversed": lambda frame: frame.iloc[:, ::-1].to_csv(index=False, sep="\t"),
    "units": with_units,
    "workbook": workbook,
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("others", OTHERS)
@pytest.mark.parametrize("dating", DATINGS)
def test_a_dated_file(read, dating, others, saving):
    times, options = DATINGS[dating]
    contents = SAVINGS[saving](pd.DataFrame({**OTHERS[others], **times, "level": LEVEL}))
    x, y, _ = read(contents, f"-y level {options}")
    assert list(x) == list(TIMES)
    assert_allclose(y, LEVEL)
    with pytest.raises(ValueError, match=r"with -[xy]"):
        read(contents)
    if options:
        with pytest.raises(ValueError, match=r"with -x|--date-format"):
            read(contents, "-y level")


@pytest.mark.parametrize("others", OTHERS)
@pytest.mark.parametrize(
    "times", [{"time": UNIX}, {"MJD": UNIX / 86400 + 40587}, {"year": 1900 + np.arange(60)}]
)
def test_a_time_in_numbers_comes_before_other_columns(read, times, others):
    x, _, _ = read(pd.DataFrame({**OTHERS[others], **times, "v": LEVEL}).to_csv(), "-y v")
    assert_allclose(x, *times.values())


@pytest.mark.parametrize("others", ["a reading", "coordinates"])
@pytest.mark.parametrize("form", ["FY%Y-%j-%H", "%a_%d_%b_%Hh"])
def test_unknown_dates_are_not_passed_over(read, form, others):
    frame = pd.DataFrame({**OTHERS[others], **written(when=form), "v": LEVEL})
    with pytest.raises(ValueError, match="choose x with -x"):
        read(frame.to_csv(index=False), "-y v")


@pytest.mark.parametrize("options", ["", "-x Date", "-x Time", "-x Date,Time"])
def test_either_part_brings_the_other(read, options):
    rows = "Date Time v\n2022-03-14 12:00 5\n2022-03-14 24:00 6\n2022-03-15 12:00 7\n"
    x, _, _ = read(rows, options)
    assert list(x) == list(pd.date_range("2022-03-14 12:00", periods=3, freq="720min"))


def test_one_name_for_a_date_and_its_time(read):
    x, y, _ = read('"t" "v"\n"1" 2022-03-14 06:00:00 5\n"2" 2022-03-15 07:00:00 6\n', "-y v")
    assert (x.name, list(x.hour), list(y)) == ("t", [6, 7], [5, 6])


def test_a_time_of_day_keeps_its_offset(read):
    x, _, _ = read("date,time,v\n2022-03-14,23:00+09:00,5\n2022-03-15,01:00+09:00,6\n")
    assert [time.isoformat() for time in x] == [
        "2022-03-14T23:00:00+09:00",
        "2022-03-15T01:00:00+09:00",
    ]


def test_a_time_of_day_may_be_a_reading(read):
    x, _, _ = read("date,sunrise,v\n2022-03-14,06:31,5\n2022-03-15,06:29,6\n")
    assert list(x) == list(pd.date_range("2022-03-14", periods=2))


def test_dates_need_not_share_their_precision(read):
    x, _, _ = read("t,v\n2022-03-14,1\n2022-03-14 00:00:00.5,2\n2022-03-14 00:00:01,3\n")
    assert list(x) == list(pd.date_range("2022-03-14", periods=3, freq="500ms"))


def stack(labels):
    return pd.concat(pd.DataFrame({"t": TIMES, "site": site, "v": LEVEL}) for site in labels)


STACKS = {
    "one after the other": stack("ab"),
    "row by row": stack("abc").sort_values("t"),
    "shuffled": stack("abc").sample(frac=1, random_state=0),
    "numbered": stack([1, 2]),
    "at other times": stack("ab").assign(t=TIMES.append(TIMES + pd.Timedelta("1h"))),
    "taking turns": stack("ab")
    .assign(t=TIMES.append(TIMES + pd.Timedelta("1h")), v=[*LEVEL, *LEVEL + 20])
    .sort_values("t"),
    "labelled once": stack("ab").assign(site=["a"] + [""] * 59 + ["b"] + [""] * 59),
}


@pytest.mark.parametrize("options", ["-y v", "-x t -y v"])
@pytest.mark.parametrize("form", STACKS)
def test_stacked_series_are_not_pooled_unasked(read, form, options):
    contents = STACKS[form].to_csv(index=False)
    with pytest.raises(ValueError, match=r"--by 'site'.*--pool"):
        read(contents, options)
    assert len(read(contents, f"{options} --pool")[0]) == len(STACKS[form])


@pytest.mark.parametrize("options", ["", "--by site"])
def test_series_with_two_labels(read, options):
    frame = pd.concat(stack("ab").assign(sensor=sensor) for sensor in ("up", "down"))
    with pytest.raises(ValueError, match="--by 'site,sensor'"):
        read(frame.to_csv(index=False), options)


@pytest.mark.parametrize(
    "rows", [range(60), [*range(30), *range(28, 60)], RANDOM.permutation(60), [*range(60)] * 2]
)
def test_a_flag_does_not_make_a_stack(read, rows):
    frame = pd.DataFrame({"t": TIMES, "flag": ["ok", "ok", "low"] * 20, "v": LEVEL})
    contents = frame.iloc[list(rows)].to_csv(index=False)
    assert len(read(contents, "-x t")[0]) == len(pd.read_csv(io.StringIO(contents)))


def test_seasons_do_not_make_a_stack(read):
    frame = pd.DataFrame({"t": TIMES, "shift": [*"abcd"] * 15, "v": LEVEL + TIMES.hour})
    assert list(read(frame.to_csv(index=False))[0]) == list(TIMES)
