"""Files as people save them give the right values, or a message with the option that helps."""

import datetime as dt
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import jumpfit

X, Y = [1, 2, 3, 4], [1120.5, -0.25, 963, 7]
PLAIN = "t,v\n1,1120.5\n2,-0.25\n3,963\n4,7\n"
BODY = PLAIN[4:]


SAME_TABLE = {
    "plain": PLAIN,
    "byte-order mark and CRLF": "\ufeff" + BODY.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "tabs": PLAIN.replace(",", "\t"),
    "blanks": "  " + PLAIN.replace(",", "   "),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "decimal commas, no heading": BODY.replace(",", ";").replace(".", ","),
    "titles": "Report 2024\nExported,2024-01-02\nby the station, at noon\n\n" + PLAIN,
    "dashes for units": "t,v\n,-\n" + BODY,
    "comments": "# from the logger\n" + PLAIN.replace("3,", "# restart\n3,"),
    "empty rows and columns": "," + PLAIN.replace("\n", ",\n,,,\n\n,"),
    "quotes and thousands": PLAIN.replace("1120.5", '"1,120.5"'),
    "R's write.csv": '"","t","v"\n"1",1,1120.5\n"2",2,-0.25\n"3",3,963\n"4",4,7\n',
    "a quoted heading with a comma": '"t","v, in m"\n' + BODY,
    "German thousands": "t;v\n1;1.120,5\n2;-0,25\n3;963\n4;7\n",
    "typography": PLAIN.replace("-", "\u2212").replace("1120", "1\u00a0120").replace(",", " , "),
    "x last, and remarks": "v,note,t\n1120.5,,1\n-0.25,checked,2\n963,,3\n7,,4\n",
    "rows of units": '"TOA5","site","1"\nt,v\nTS,m\n,Avg\n' + BODY,
    "settings above the heading": "Points,4\nInterval,1\n" + PLAIN,
    "a unit in each cell": PLAIN.replace("\n", " m/s\n").replace("v m/s", "v"),
    "per cent": "t,v\n" + BODY.replace("\n", "%\n"),
    "currency": 't,v\n1,"$1,120.50"\n2,-$0.25\n3,$963\n4,$7\n',
    "R's write.table": '"t" "v"\n"1" 1 1120.5\n"2" 2 -0.25\n"3" 3 963\n"4" 4 7\n',
    "row numbers from pandas": ",t,v\n0,1,1120.5\n1,2,-0.25\n2,3,963\n3,4,7\n",
    "named y first": "y,note,x\n1120.5,a,1\n-0.25,b,2\n963,,3\n7,d,4\n",
}

# The file, the message's words, and the options that give the table above.
DOUBTFUL = {
    "cp1252": (PLAIN.replace("v", "°C").encode("cp1252"), "--encoding", "--encoding cp1252"),
    "UTF-16": (PLAIN.encode("utf-16"), "--encoding", "--encoding utf-16"),
    "footer": (PLAIN + "Total,2090.25\n", "line 6.*--skip-footer", "--skip-footer 1"),
    "number as a name": ("t,2020\n" + BODY, "line 1.*--header", "--header"),
    "bad first row": ("t,v\n0,oops\n" + BODY, "line 2.*--skip 2", "--skip 2"),
    "a unit in one cell": (PLAIN.replace("1120.5", "1.1205k"), "--unit k=FACTOR", "--unit k=1000"),
    "three columns": ("t,v,w\n" + BODY.replace("\n", ",1\n"), "-y.*2 'v'", "-y v"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_same_table(read, form):
    assert_array_equal(read(SAME_TABLE[form])[:2], [X, Y])


@pytest.mark.parametrize("form", DOUBTFUL)
def test_the_message_names_the_option_that_settles_it(read, form):
    contents, message, options = DOUBTFUL[form]
    with pytest.raises(ValueError, match=message):
        read(contents)
    assert_allclose(read(contents, options)[:2], [X, Y], rtol=1e-15)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "no data"),
        ("v\n-\n5\n6\n7\n", "line 2 may be a row of units"),
        ("v,t\n5,1\n3,2\n4,7\n", "either may be x"),
        ("v\nabout 5\n6\n7\n8\n", "line 2.*both words and values"),
        ("t,v\n", "no column holds numbers"),
        (PLAIN.replace("963", "96x"), "line 4, v: '96x'"),
        ("t,v\n1,1.125\n2,inf\n3,1.250\n4,1.375\n", "line 3, v: 'inf' is not a number"),
        ("v\ninf\n6\n7\n", "line 2, v: 'inf' is not a number"),
        ("v\nlow\nlow\n6\n7\n8\n9\n", "line 3"),
        ("date,v\n220314,1\n220315,2\n", "may be a date; pass --date-format"),
        ("date,v,battery\n" + "2022-03-14,<5,3.5\n" * 9, "choose the values with -y"),
        (PLAIN.replace("963", "9_63"), "line 4, v: '9_63'"),
        (PLAIN.replace("1120", "1,120") + "5,6\n" * 20, "line 2 has more cells"),
        (PLAIN.replace("963", '"963'), "quotation mark"),
        ("t v\n1 5\n2\n3 7\n4 8\n", "line 3 has 1"),
        ("v\n" + "1,5\n" * 20, "--delimiter"),
        ("t,v\n1,5\n2\n3,5\n4\n", "two columns or one number"),
        ("1,5\n2,5\n0,5\n", "two columns or one number"),
        ("t;v\n1;1.120\n2;963\n3;1.210\n", "thousands mark; pass --decimal"),
        ("t,v\n01/02/2024,1\n01/03/2024,2\n01/04/2024,3\n", "day or the month first"),
        ("t,v\n13/02/24,1\n14/02/24,2\n15/02/24,3\n", "four-digit year"),
        ("t,v\n2024-02-28,1\n2024-02-30,2\n2024-03-01,3\n", "line 3.*as a date"),
        ("t,v\n2024-01-01 10:00Z,1\n2024-01-01 11:00,2\n", "no time zone"),
        (b"PK\x03\x04 damaged", "no readable xlsx"),
    ],
)
def test_refusals(read, contents, message):
    with pytest.raises(ValueError, match=message):
        read(contents)


def test_thousands_or_decimals(read):
    contents = "t;v\n1;1.120\n2;963\n3;1.210\n"
    assert list(read(contents, "--decimal ,")[1]) == [1120, 963, 1210]
    assert list(read(contents, "--decimal .")[1]) == [1.12, 963, 1.21]


def test_missing_values_keep_their_rows(read):
    x, y, _ = read("t,v\n1,\n2,NA\n3,5\n,6\n5,-999.0\n6,7\n", "--missing -999")
    assert_array_equal([x, y], [[1, 2, 3, np.nan, 5, 6], [np.nan, np.nan, 5, 6, np.nan, 7]])


def test_one_column(read):
    x, y, _ = read("Annual flow\n5.5\nNA\n7\n")
    assert (x, y.name) == (None, "Annual flow")
    assert_array_equal(y, [5.5, np.nan, 7])
    with pytest.raises(ValueError, match=r"line 2 is empty.*--empty-rows"):
        read("5\n\n6\n7\n")
    assert list(read("5\n\n6\n7\n", "--empty-rows missing")[0]) == [0, 2, 3]
    assert read("5\n\n6\n7\n", "--empty-rows ignore")[0] is None


@pytest.mark.parametrize(
    "style",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%Y-%m-%dT%H:%M:%S", "%d.%m.%Y", "%m/%d/%Y"),
        *("%d/%m/%Y %H:%M", "%d %b %Y", '"%B %d, %Y"'),
    ],
)
def test_dates(read, style):
    days = pd.date_range("2024-01-05", periods=40)
    x, _, _ = read("day,v\n" + "".join(f"{day:{style}},{k}\n" for k, day in enumerate(days)))
    assert list(x) == list(days)


def test_date_format_and_offsets(read):
    x, _, _ = read("01/02/24,1\n01/03/24,2\n01/04/24,3\n", "--date-format %d/%m/%y")
    assert list(x.month) == [2, 3, 4]
    x, _, _ = read("t,v\n2024-03-31T01:00+01:00,1\n2024-03-31T03:00+02:00,2\n")
    assert list(x) == list(pd.date_range("2024-03-31", periods=2, freq="60min", tz="UTC"))


def test_numbers_that_may_be_dates(read):
    contents = "date,v\n45296,1\n45296.5,2\n"
    with pytest.raises(ValueError, match="--date-format excel"):
        read(contents)
    assert read(contents, "--date-format excel")[0][1] == pd.Timestamp("2024-01-05 12:00")
    assert read(contents, "--date-format none")[0][1] == 45296.5
    with pytest.raises(ValueError, match="may be a month"):
        read("".join(f"{2020 + k // 12}{1 + k % 12:02},{k}\n" for k in range(24)))


def test_an_empty_column_is_not_replaced_by_x(read):
    assert np.isnan(read("t,v\n1,\n2,\n3,\n")[1]).all()


def test_weights_by_name(read):
    x, y, weights = read("w,t,v\n1,5,7\n2,6,3\n", "--weights W")
    assert_array_equal([x, y, weights], [[5, 6], [7, 3], [1, 2]])


def test_workbook(read):
    book = openpyxl.Workbook()
    days = [dt.datetime(2024, 1, day) for day in (2, 3, 4)]
    for row in (["A title"], [], ["day", "v"], *zip(days, [1.234, 5, None])):
        book.active.append(row)
    x, y, _ = read(book)
    assert list(x) == days
    assert_array_equal(y, [1.234, 5, np.nan])
    book.create_sheet("Notes").append(["text"])
    assert list(read(book)[0]) == days
    book["Notes"].append([5])
    with pytest.raises(ValueError, match="'Notes'; choose one with --sheet"):
        read(book)
    assert list(read(book, "--sheet 1")[0]) == days


def test_one_offset_is_kept_and_several_leave_at_in_doubt(read):
    x, _, _ = read("t,v\n2024-03-31T01:00+09:00,1\n2024-03-31T03:00+09:00,2\n")
    assert (list(x.hour), str(x.tz)) == ([1, 3], "UTC+09:00")
    mixed = "t,v\n2024-03-31T01:00+01:00,1\n2024-03-31T03:00+02:00,2\n"
    with pytest.raises(ValueError, match="--at needs one"):
        read(mixed, "--at 2024-03-31T01:30")
    assert len(read(mixed, "--at 2024-03-31T01:30+01:00")[0]) == 2


def test_a_repeating_column_is_not_guessed_to_be_x(read):
    contents = "year,month,v\n" + "".join(f"{2000 + k // 12},{k % 12 + 1},{k}\n" for k in range(24))
    with pytest.raises(ValueError, match=r"choose x with -x"):
        read(contents, "-y v")
    assert read(contents, "-y v -x year")[0].nunique() == 2


def test_quotations_over_several_lines(read):
    with pytest.raises(ValueError, match="line 2 opens a quotation"):
        read('t,v,note\n1,5,"\n2,6,\n3,7,"\n4,8,\n', "-y v")
    with pytest.raises(ValueError, match="line 5, v: 'x'"):
        read('t,v,note\n1,5,"two\nlines"\n2,6,\n3,x,\n4,8,\n5,9,\n', "-y v")


def test_time_stamps_too_close_for_floats(read):
    with pytest.raises(ValueError, match=r"t holds integers .* too close"):
        read("t,v\n" + "".join(f"{17 * 10**17 + k},{k}\n" for k in range(9)))


@pytest.mark.parametrize("options", ["", "-x TIMESTAMP -y stage", "-y 2"])
@pytest.mark.parametrize("units", ["TS,m\n,Avg\n", "[UTC],(m above datum)\n", "UTC,m\n\n"])
def test_the_names_are_those_above_the_units(read, units, options):
    rows = "".join(f"2022-03-{day},{day}\n" for day in range(10, 30))
    x, y, _ = read(f"A title\nTIMESTAMP,Stage\n{units}{rows}", options)
    assert (x.name, y.name) == ("TIMESTAMP", "Stage")
    assert list(x.day) == list(y) == list(range(10, 30))


def test_names_that_look_like_values(read):
    contents = "date,5cm,10,20,30\n2022-03-14,1,2,3,4\n2022-03-15,5,6,7,8\n"
    assert list(read(contents, "-y 5cm")[1]) == [1, 5]
    with pytest.raises(ValueError, match="--header"):
        read(contents, "-y 3")
    assert list(read(contents, "-y 10 --header")[1]) == [2, 6]


@pytest.mark.parametrize("heading", ["t,a,b,c,v\n", ""])
def test_unused_columns_are_not_judged(read, heading):
    rows = (f"{k},{'warm,up,now' if k < 9 else '1,2,3'},{k * k}\n" for k in range(30))
    x, y, _ = read(heading + "".join(rows), "-x 1 -y 5")
    assert_array_equal([x, y], [np.arange(30), np.arange(30) ** 2])


@pytest.mark.parametrize(
    ("cells", "name", "values"),
    [
        (["837 ms", "1.14 s", "", "2 min", "500 µs"], "v (ms)", [837, 1140, np.nan, 120e3, 0.5]),
        (["1.5 GiB", "512 MiB"], "v (GiB)", [1.5, 0.5]),
        (["2 m", "30 cm", "5 mm"], "v (m)", [2, 0.3, 0.005]),
        (["-2.5°C", "1e1 °C"], "v", [-2.5, 10]),
    ],
)
def test_units_are_converted_to_the_first(read, cells, name, values):
    y = read("t,v\n" + "".join(f"{k},{cell}\n" for k, cell in enumerate(cells)))[1]
    assert y.name == name
    assert_allclose(y, values)


@pytest.mark.parametrize(
    "cells", [("5 °C", "41 °F"), ("5 m2", "1 km2"), ("5 m", "1 min"), ("5 mph", "8 kph")]
)
def test_other_mixtures_of_units_are_refused(read, cells):
    with pytest.raises(ValueError, match=f"line 3, v: '{cells[1]}'.*--unit"):
        read("t,v\n1,{}\n2,{}\n".format(*cells))


@pytest.mark.parametrize("scale", [1, 10**3, 10**6, 10**9])
def test_unix_times(read, scale):
    contents = f"time,v\n{1647216000 * scale},1\n{1647216090 * scale},2\n"
    expected = pd.date_range("2022-03-14", periods=2, freq="90s", tz="UTC")
    assert list(read(contents, "--date-format unix")[0]) == list(expected)


OLD_WORKBOOK = Path(__file__).with_name("old_excel.xls")


def test_an_old_workbook(read):
    pytest.importorskip("xlrd", "2.0.1")
    x, y, _ = read(OLD_WORKBOOK.read_bytes())
    assert jumpfit.detect(x, y).jumps[0].index == 19


def test_an_old_workbook_without_its_reader(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "xlrd", None)
    with pytest.raises(ImportError, match=r"Excel workbook.*pip install.*xlrd.*as xlsx"):
        read(OLD_WORKBOOK.read_bytes())


@pytest.mark.parametrize("delimiter", ["\t", " ", ","])
def test_row_names_without_quotes(read, delimiter):
    contents = ("t,v\n" + "".join(f"r{k},{k},{-k}\n" for k in range(20))).replace(",", delimiter)
    with pytest.raises(ValueError, match="--row-names"):
        read(contents, "-y v")
    assert_array_equal(read(contents, "-y v --row-names")[:2], [range(20), range(0, -20, -1)])


def test_quarters(read):
    assert list(read("t,v\n2020Q1,5\n2020Q2,6\n2020Q3,7\n")[0].month) == [1, 4, 7]


@pytest.mark.parametrize(("delimiter", "decimal"), [(",", "."), (";", ","), ("  ", ".")])
def test_a_long_file_keeps_every_digit_and_its_line_numbers(read, delimiter, decimal):
    random = np.random.default_rng(0)
    y = random.normal(size=30_000) * 10.0 ** random.integers(-20, 20, 30_000)
    y[random.random(len(y)) < 0.1] = np.nan
    cells = [repr(value).replace(".", decimal) for value in y.tolist()]
    rows = [f'"t"{delimiter}"v"', *(f"{k}{delimiter}{cell}" for k, cell in enumerate(cells))]
    assert_array_equal(read("\n".join(rows))[:2], [np.arange(len(y)), y])
    rows[25_000] += "-"
    with pytest.raises(ValueError, match="line 25001, v: "):
        read("\n".join(rows))


def test_short_rows_and_one_very_long_cell(read):
    rows = [f"{k},{k}" if k % 3 else str(k) for k in range(3000)]
    rows[2000] += "." + "0" * 300_000
    y = read("t,v\n" + "\n".join(rows), "--delimiter ,")[1]
    assert_array_equal(y, [k if k % 3 else np.nan for k in range(3000)])


def test_a_heading_that_wraps(read):
    rows = "".join(f"{k},ok,{-k}\n" for k in range(20))
    assert_array_equal(read('t,"a\nnote",v\n' + rows)[:2], [range(20), range(0, -20, -1)])
    with pytest.raises(ValueError, match="quotation mark"):  # and no column is dropped
        read('t,"a\nnote",v,w\n' + rows)
