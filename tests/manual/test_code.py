"""The manual's code runs, and prints what the manual shows.

A `text` block is the output of the C and Python blocks before it in the same section.
"""

import re
import shlex
import sys

import pytest

TASK_SLOT = "/* a task goes here */"
BLOCK_END = "--- end of block ---\n"
NUMBER = r"([-+]?\d+(?:\.\d+)?)"
NILE_YEARS = range(1871, 1971)


def examples(page, language):
    """(code, its shown output or None) for each block of the language."""
    found = []
    for section in re.split(r"^## ", page.read_text(), flags=re.MULTILINE):
        blocks = re.findall(r"^```(\w+)\n(.*?)^```", section, re.DOTALL | re.MULTILINE)
        for k, (kind, code) in enumerate(blocks):
            if kind == language:
                found.append((code, next((t for kind, t in blocks[k:] if kind == "text"), None)))
    assert found, f"{page} has no {language} code"
    return found


def agrees(printed, shown):
    """Words and years must be the same; estimates may be off by a tenth or in the last digit."""
    printed, shown = (re.split(NUMBER, " ".join(text.split())) for text in (printed, shown))
    if printed[::2] != shown[::2]:
        return False
    for got, number in zip(printed[1::2], shown[1::2]):
        value, decimals = float(number), len(number.partition(".")[2])
        last_digit = 1.5 * 10.0**-decimals if decimals else 0
        slack = 0 if int(value) in NILE_YEARS else max(abs(value) / 10, last_digit)
        if abs(float(got) - value) > slack:
            return False
    return True


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("1 jump at 1898.5:  -280, 0.91", True),
        ("2 jump at 1898.5: -284, 0.89", False),
        ("1 jump at 1897.5: -284, 0.89", False),
        ("1 jump at 1898.5: +284, 0.89", False),
        ("1 jump at 1898.5: -284, 0.70", False),
        ("1 kink at 1898.5: -284, 0.89", False),
        ("", False),
    ],
)
def test_the_comparison_allows_only_small_changes(printed, expected):
    assert agrees(printed, "1 jump at 1898.5: -284, 0.89") == expected


@pytest.fixture
def checkout(root, tmp_path):
    """A folder to write in, with the examples where a checkout has them."""
    (tmp_path / "examples").symlink_to(root / "examples")
    return tmp_path


@pytest.fixture
def run_c(outside, tmp_path):
    """Builds a program against the installed library, and returns what it prints."""

    def run_c(source):
        (tmp_path / "program.c").write_text(source)
        flags = "-std=c99 -Wall -Wextra -Werror $(pkg-config --cflags --libs jumpfit)"
        return outside(f"cd .. && cc program.c {flags} -o program && ./program")

    return run_c


def test_the_c_program_in_the_readme(root, run_c):
    ((program, shown),) = examples(root / "README.md", "c")
    assert len(program.splitlines()) <= 20
    printed = run_c(program)
    assert agrees(printed, shown), printed


def test_the_c_tasks_in_the_tutorial(root, run_c):
    (frame, _), *tasks = examples(root / "docs/tutorial.md", "c")
    assert tasks
    for task, shown in tasks:
        printed = run_c(frame.replace(TASK_SLOT, task))
        assert agrees(printed, shown), f"{task}\n{printed}"


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/tutorial.md",
        "docs/guide.md",
        "docs/python.md",
        "docs/fit.md",
        "docs/joint.md",
        "docs/stream.md",
        "docs/expansion.md",
        "docs/jump-regression.md",
        "docs/forecasting.md",
    ],
)
def test_python(run, root, checkout, page):
    blocks = examples(root / page, "python")
    program = "".join(f"{code}print(end={BLOCK_END!r})\n" for code, _ in blocks)
    outputs = run(sys.executable, "-c", program, cwd=checkout).split(BLOCK_END)
    assert len(outputs) == len(blocks) + 1
    for (code, shown), printed in zip(blocks, outputs):
        assert shown is None or agrees(printed, shown), f"{code}\n{printed}"


def test_the_session_of_the_command(run, root, checkout):
    for session, _ in examples(root / "docs/command.md", "console"):
        command, shown = session.removeprefix("$ ").split("\n", 1)
        printed = run(sys.executable, "-m", *shlex.split(command), cwd=checkout)
        assert agrees(printed, shown), printed
