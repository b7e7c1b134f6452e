import shlex

import numpy as np
import pytest

from jumpfit._command import main
from jumpfit._command.arguments import make_parser
from jumpfit._command.series import read_series


@pytest.fixture
def nile(nile_path):
    """(year, flow): one drop, after row 27."""
    return tuple(np.loadtxt(nile_path, delimiter=",", skiprows=1).T)


@pytest.fixture
def steps():
    """(x, y): a sine that jumps by +3 after row 99 and by -2 after row 199, with noise of 0.1."""
    x = np.arange(300.0)
    noise = np.random.default_rng(1).normal(0, 0.1, len(x))
    return x, np.sin(x / 40) + 3 * (x > 99) - 2 * (x > 199) + noise


@pytest.fixture
def command(capsys):
    """Runs the command, which must end with `status`; returns its output, or else its message."""

    def command(*words, status=0):
        assert main(list(map(str, words))) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


@pytest.fixture
def read(tmp_path):
    """(x, y, weights) as the command reads them from a file of these contents."""

    def read(contents, options=""):
        path = tmp_path / "data"
        if hasattr(contents, "save"):  # a workbook
            contents.save(path)
        else:
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        (series,) = read_series(
            make_parser().parse_args([str(path), *shlex.split(options)])
        ).values()
        return series.x, series.y, series.weights

    return read
