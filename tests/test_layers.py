"""Includes point one way, and the public headers know nothing of the inside."""

import re
from graphlib import TopologicalSorter

import pytest

INCLUDE = re.compile(r'^\s*#\s*include\s+"(.+)"', re.MULTILINE)

# What each folder of lib/ may include, beside itself and core.
BELOW = {
    "core": [],
    "nn": [],
    "expand": [],
    "model": ["spline/"],
    "scan": ["model/"],
    "joint": ["scan/"],
    "stream": ["model/"],
    "spline": [],
    "network": ["nn/", "spline/basis.h"],
    "analysis": ["joint/", "network/", "scan/", "spline/"],
    "regress": ["nn/", "scan/"],
    "forecast": ["nn/"],
}


def includes(folder):
    """(file, header) for each include in quotation marks."""
    sources = sorted(folder.rglob("*.[ch]"))
    assert sources
    return [(path.name, header) for path in sources for header in INCLUDE.findall(path.read_text())]


def test_every_folder_has_a_place(root):
    assert {path.name for path in (root / "lib").iterdir() if path.is_dir()} == set(BELOW)


@pytest.mark.parametrize("folder", BELOW)
def test_a_folder_includes_only_those_below_it(root, folder):
    allowed = ("core/", f"{folder}/", *BELOW[folder])
    found = includes(root / "lib" / folder)
    assert [pair for pair in found if not pair[1].startswith(allowed)] == []


def test_no_files_include_each_other_in_a_circle(root):
    """A source and its header count as one, since a call between sources goes through headers."""
    needs = {}
    for path in (root / "lib").rglob("*.[ch]"):
        module = path.relative_to(root / "lib").with_suffix("").as_posix()
        headers = {header[: -len(".h")] for header in INCLUDE.findall(path.read_text())}
        needs.setdefault(module, set()).update(headers - {module})
    assert set(TopologicalSorter(needs).static_order()) >= set(needs)  # or a CycleError names it


def test_public_headers_include_nothing_private(root):
    assert includes(root / "include") == []
