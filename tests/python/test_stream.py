import copy
import datetime as dt
import pickle
import sys

import numpy as np
import pandas as pd
import pytest
import stream as bench

from jumpfit import Stream

ROWS = np.arange(900)


@pytest.fixture
def y():
    """Noise of 0.1 on a slope; jumps of +1 after row 299 and of -3 after row 599."""
    noise = np.random.default_rng(3).normal(0, 0.1, len(ROWS))
    return noise + ROWS / 500 + (ROWS >= 300) - 3 * (ROWS >= 600)


def indices(alarms):
    return [alarm.index for alarm in alarms]


def test_alarms_and_state(y):
    stream = Stream()
    assert np.isnan(stream.level)
    up, down = stream.push(y)
    assert (up.index, up.location, up.raised) == (299, 299.5, 301)
    assert (down.index, down.size) == (599, pytest.approx(-3, abs=0.25))
    assert stream.rows == 900
    assert stream.offset == pytest.approx(-2, abs=0.15)
    assert stream.level == pytest.approx(-0.2, abs=3 * stream.level_error)
    assert stream.level_error < 0.04
    assert stream.noise == pytest.approx(0.1, rel=0.15)
    assert "900 rows" in repr(stream)


def test_the_probability_rises_before_the_alarm_and_starts_afresh(y):
    stream = Stream(false_alarms=1e-12)
    probabilities, raised = [], []
    for value in y:
        raised += [alarm.raised for alarm in stream.push(value)]
        probabilities.append(stream.probability)
    assert np.median(probabilities) < 0.01
    assert min(probabilities[301 : raised[0] + 1]) > 0.9
    assert raised[0] > 301
    assert probabilities[raised[0] + 1] < 0.1


def test_the_split_into_pushes_changes_nothing(y):
    whole, parts = Stream(), Stream()
    cuts = np.sort(np.random.default_rng(0).integers(0, len(y), 400))
    assert [alarm for part in np.split(y, cuts) for alarm in parts.push(part)] == whole.push(y)
    assert pickle.dumps(parts) == pickle.dumps(whole)


def test_another_process_goes_on_bit_for_bit(run, tmp_path, y):
    x = np.datetime64("2024-01-01") + ROWS * np.timedelta64(1, "h")
    stream = Stream(period="1D", min_size=0.5)
    stream.push(y[:601], x[:601])
    (tmp_path / "saved").write_bytes(pickle.dumps((stream, y[601:], x[601:])))
    program = """import pickle
stream, y, x = pickle.load(open("saved", "rb"))
print(stream.push(y, x), stream.level, stream.offset)"""
    alarms = stream.push(y[601:], x[601:])
    assert indices(alarms) == [599]
    printed = run(sys.executable, "-c", program, cwd=tmp_path)
    assert printed == f"{alarms} {stream.level} {stream.offset}\n"


def test_a_copy_is_a_stream_of_its_own(y):
    stream = Stream()
    stream.push(y[:400])
    twin = copy.copy(stream)
    assert stream.push(y[400:]) == twin.push(y[400:]) != []


@pytest.mark.parametrize(
    ("y", "x", "weights", "cause"),
    [
        ([1, np.inf], [11, 12], None, "y of row 11 is inf"),
        ([1, 2], [11, 3], None, "x of row 11 goes back, from 11 to 3"),
        ([1, 2], [11, 12], [1, -1], "weight of row 11 is -1"),
        ([1, 2], [11], None, "x has 1 values, but y has 2"),
        ([[1, 2]], [11, 12], None, r"y has shape \(1, 2\)"),
        ("1", 11, None, "y must hold real numbers"),
        (1, None, None, "x is missing"),
        (1, dt.datetime(2024, 1, 1), None, "x must hold real numbers"),
    ],
)
def test_a_refused_push_takes_nothing(y, x, weights, cause):
    stream = Stream()
    stream.push(np.sin(np.arange(10)), np.arange(10))
    before = pickle.dumps(stream)
    with pytest.raises(ValueError, match=cause):
        stream.push(y, x, weights)
    assert pickle.dumps(stream) == before


def test_bad_settings_are_named():
    with pytest.raises(TypeError, match="no option 'count'"):
        Stream(count=1)
    for name, value in [("false_alarms", 2), ("false_alarms", "x"), ("period", -1), ("noise", 0)]:
        with pytest.raises(ValueError, match=name):
            Stream(**{name: value})
    with pytest.raises(ValueError, match="period is 24; x holds times"):
        Stream(period=24).push(1, dt.datetime(2024, 1, 1))


def test_dates_in_any_form(y):
    dates = pd.date_range("2024-03-01", periods=len(y), freq="60min", tz="Europe/Berlin")
    series = pd.Series(y + 5 * np.sin(ROWS * np.pi / 12), dates)
    alarms = Stream(period="1D").push(series)
    assert [alarm.location for alarm in alarms] == list(dates[[299, 599]] + pd.Timedelta("30min"))
    single = Stream(period=dt.timedelta(days=1))
    assert [a for date, value in series.items() for a in single.push(value, date)] == alarms


def test_missing_rows_count_even_before_the_first_date(y):
    stream = Stream(period="1D")
    stream.push(1, [None])
    x = [dt.datetime(2024, 1, 1) + dt.timedelta(hours=int(row)) for row in ROWS]
    stream.push(y[:100], x[:100])
    stream.push([None, 2], [None, None])
    assert indices(stream.push(y[100:], x[100:])) == [302, 602]


@pytest.mark.parametrize(
    ("settings", "expected", "offset"),
    [
        ({"direction": "up"}, [299], 1),
        ({"direction": "down"}, [599], -3),
        ({"min_size": 2}, [599], -3),
    ],
)
def test_unwanted_jumps_are_followed_in_silence(y, settings, expected, offset):
    stream = Stream(**settings)
    assert indices(stream.push(y)) == expected
    assert stream.offset == pytest.approx(offset, abs=0.15)
    assert stream.level == pytest.approx(-0.2, abs=0.1)


def test_a_size_near_the_least_waits_for_more_samples(y):
    first = Stream(min_size=0.85).push(y)[0]
    assert first.index == 299
    assert first.raised > 301


def test_a_known_noise_is_used_from_the_start(y):
    short = y[295:310]
    assert (indices(Stream(noise=0.1).push(short)), Stream().push(short)) == ([4], [])
    stream = Stream(noise=2)
    assert stream.push(y[:500]) == []
    assert stream.noise == pytest.approx(2)


def test_weights_tell_a_poor_stretch_from_a_jump():
    random = np.random.default_rng(5)
    deviations = np.where(ROWS % 100 > 95, 30, 1)
    y = random.normal(0, 1, len(ROWS)) + 25 * (deviations > 1) + 6 * (ROWS >= 650)
    stream = Stream()
    assert indices(stream.push(y, weights=4 / deviations**2)) == [649]
    assert stream.noise == pytest.approx(2, rel=0.15)
    assert len(Stream().push(y)) > 5


def test_a_machine_that_stops_jumps_twice_and_a_frozen_reading_never():
    y = np.random.default_rng(2).normal(20, 1, len(ROWS))
    y[200:400] = 22.5
    y[600:700] = 0
    assert indices(Stream().push(y)) == [599, 699]


def test_it_finds_the_data_again_after_losing_them():
    y = np.random.default_rng(2).normal(30 * np.maximum(ROWS - 300, 0) + 8 * (ROWS >= 700))
    assert indices(Stream().push(y))[-1:] == [699]


@pytest.mark.parametrize(("family", "drift"), [("flat", 0), ("flat", 5), ("correlated", 0)])
def test_the_errors_cover_the_truth(family, drift):
    random = np.random.default_rng(8)
    misses, level_misses = [], []
    for _ in range(300):
        noise, start = bench.draw(random, family, 0)
        rows = np.arange(len(noise))
        level = drift * np.sin(rows / 100 + random.uniform(0, 7)) + 8 * (rows >= start)
        stream = Stream()
        alarms = stream.push(level + noise)
        level_misses.append((stream.level - level[-1]) / stream.level_error)
        misses += [(a.size - 8) / a.size_error for a in alarms if a.index == start - 1]
    assert len(misses) > 285
    assert np.std(misses) == pytest.approx(1, abs=0.2)
    assert np.mean(np.abs(level_misses) < 2) > 0.88


@pytest.mark.parametrize(
    ("family", "found", "delay"),
    [
        ("flat", 0.99, 3.0),
        ("drift", 0.98, 3.9),
        ("correlated", 0.99, 5.6),
        ("outliers", 0.99, 3.4),
        ("all", 0.67, 5.6),
    ],
)
def test_the_families_keep_their_figures(family, found, delay):
    random = np.random.default_rng(1)
    assert bench.false_alarms(random, family, 1000) < 1.7
    share, mean_delay = bench.found_and_delay(random, family, 3, 1000)
    assert share >= found
    assert mean_delay <= delay


def test_the_rate_of_false_alarms_follows_its_setting():
    random = np.random.default_rng(1)
    assert 4 < bench.false_alarms(random, "flat", 300, false_alarms=1e-3) < 15
    assert bench.false_alarms(random, "flat", 300, false_alarms=1e-6) < 0.1


HEAVY_TAILS = ("Student, 3 degrees", "Laplace", "exponential")


@pytest.mark.parametrize("name", bench.KINDS)
def test_a_kind_of_feed(name):
    false, found, delay = bench.score_kind(np.random.default_rng(1), bench.KINDS[name], 40)
    assert false < (7 if name in (*HEAVY_TAILS, "kink of 2 a sample", "noise triples") else 3)
    assert found >= 0.85
    assert delay < {"jump of 1": 40, "held for 5": 10}.get(name, 5.5)
