"""jumpfit --follow."""

import datetime as dt
import json
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from dataclasses import asdict
from threading import Timer

import numpy as np
import pytest

from jumpfit import Stream

COMMAND = [sys.executable, "-m", "jumpfit"]
ROWS = np.arange(300)
Y = np.random.default_rng(1).normal(5 * (ROWS >= 100) - 2 * (ROWS >= 200), 0.1).round(3).tolist()
LINES = [f"{value}\n" for value in Y]


def follow(text, options=""):
    words = [*COMMAND, "-", "--follow", *shlex.split(options)]
    done = subprocess.run(words, input=text.encode(), capture_output=True, timeout=60, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def alarms(text, options=""):
    status, printed, errors = follow(text, options + " --json")
    assert (status, errors) == (0, "")
    return [json.loads(line) for line in printed.splitlines()]


@contextmanager
def following(source):
    """The running command. It is killed after a minute, so that a missing line fails the test."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A job in a shell's background ignores Ctrl-C, and so would its children.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen([*COMMAND, str(source), "--follow"], text=True, **pipes)
    signal.signal(signal.SIGINT, previous)
    deadline = Timer(60, process.kill)
    deadline.start()
    with suppress(BrokenPipeError), process:
        try:
            yield process
        finally:
            deadline.cancel()
            process.kill()


def send(target, lines):
    target.writelines(lines)
    target.flush()


def test_it_prints_what_a_stream_finds():
    expected = [asdict(alarm) for alarm in Stream().push(Y)]
    assert len(expected) == 2
    assert alarms("".join(LINES)) == expected
    assert alarms("".join(LINES), "--direction down") == expected[1:]
    assert alarms("".join(LINES), "--false-alarms 1e-9")[0]["raised"] > expected[0]["raised"]


@pytest.mark.parametrize(
    ("heading", "row", "options"),
    [
        ("\ufefft,level\r\n", "{x},{y}\r\n", ""),
        ("# a comment\n\n", "  {x}   {y}\n", ""),
        ("", "{x}\t{y}\r", ""),
        ("logger 7\nt;level\n", "{x};{comma}\n", "--skip 1 --decimal ,"),
        ("level,name,t,w\n", '{y},"a, b",{x},2\n', "-x t -y level --weights 4"),
    ],
)
def test_layouts(heading, row, options):
    rows = (row.format(x=10 * k, y=y, comma=str(y).replace(".", ",")) for k, y in enumerate(Y))
    text = (heading + "".join(rows)).rstrip()
    assert [alarm["location"] for alarm in alarms(text, options)] == [995, 1995]


@pytest.mark.parametrize(
    ("form", "options", "zone"),
    [
        ("%Y-%m-%dT%H:%M:%SZ,", "", "+00:00"),
        ("%Y-%m-%d %H:%M ", "", ""),
        ("%d/%m/%Y %H:%M,", "--date-format '%d/%m/%Y %H:%M'", ""),
        (None, "--date-format unix", "+00:00"),
    ],
)
def test_dates_and_a_period(form, options, zone):
    start = dt.datetime(2024, 1, 1, tzinfo=dt.timezone.utc)
    dates = [start + dt.timedelta(hours=k) for k in range(len(Y))]
    stamps = [date.strftime(form) if form else f"{date.timestamp()}," for date in dates]
    text = "".join(f"{stamp}{y}\n" for stamp, y in zip(stamps, Y + 4 * (ROWS % 24 < 8)))
    found = [alarm["location"] for alarm in alarms(text, options + " --period 1D")]
    assert found == [f"2024-01-05T03:30:00{zone}", f"2024-01-09T07:30:00{zone}"]


def test_missing_values_count_as_rows():
    found = alarms("".join(["NA\n", "-999\n", *LINES]), "--missing=-999")
    assert [alarm["index"] for alarm in found] == [101, 201]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("150,oops", "'oops' is not a number"),
        ("150,inf", "y of row 150 is inf"),
        ("3,1", "x of row 150 goes back"),
        ("150", "there are 1 cells, but the first line has 2"),
    ],
)
def test_a_bad_line_is_named_after_the_alarms_before_it(line, cause):
    lines = [f"{k},{y}" for k, y in enumerate(Y)]
    lines[150] = line
    status, printed, errors = follow("\n".join(lines))
    assert (status, printed.count("\n")) == (1, 1)
    assert errors.startswith(f"jumpfit: line 151: {cause}")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--count 1", "--count does not apply to --follow"),
        ("--plot a.png", "--plot does not apply"),
        ("--all-y", "--all-y does not apply"),
        ("--joint", "--joint does not apply"),
        ("--covariate a", "--covariate does not apply"),
        ("--min-duration 3", "--min-duration does not apply"),
        ("--fail-on-jump", "--fail-on-jump does not apply"),
        ("-y a -y b", "-y is given more than once"),
        ("-y a,b", "'a,b' names several columns"),
        ("--period 7 --period 24", "--period is given more than once"),
        ("", "choose the values with -y"),
        ("-y c", "choose x with -x"),
        ("-y d", "no column 'd'; the columns are a, b, c"),
        ("--encoding klingon", "no encoding 'klingon'"),
    ],
)
def test_refusals(options, cause):
    status, _, errors = follow("a,b,c\n1,2,3\n", options)
    assert status == 1
    assert cause in errors


def test_an_alarm_comes_at_once_and_ctrl_c_ends_it():
    with following("-") as process:
        send(process.stdin, LINES[: Stream().push(Y)[0].raised + 1])
        assert process.stdout.readline().startswith("jump at 99.5: +5")
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, "")


def test_a_closed_pipe_ends_it():
    with following("-") as process:
        process.stdout.close()
        send(process.stdin, LINES)
        assert (process.wait(), process.stderr.read()) == (141, "")


def test_a_growing_file(tmp_path):
    path = tmp_path / "log"
    with path.open("w") as log, following(path) as process:
        send(log, [*LINES[:150], LINES[150][:2]])
        assert process.stdout.readline().startswith("jump at 99.5")
        send(log, [LINES[150][2:], *LINES[151:]])
        assert process.stdout.readline().startswith("jump at 199.5")
        log.truncate(0)
        assert process.wait() == 1
        assert "was cut short" in process.stderr.read()
