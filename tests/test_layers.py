"""Includes point one way, and the public headers know nothing of the inside."""

import re

import pytest

# What each folder of lib/ may include, beside itself and core.
BELOW = {
    "core": [],
    "nn": [],
    "expand": [],
    "scan": [],
    "spline": [],
    "network": ["nn/"],
    "analysis": ["network/", "scan/", "spline/"],
    "regress": ["nn/", "scan/"],
    "forecast": ["nn/"],
}


def includes(folder):
    """(file, header) for each include in quotation marks."""
    sources = sorted(folder.rglob("*.[ch]"))
    assert sources
    pattern = re.compile(r'^\s*#\s*include\s+"(.+)"', re.MULTILINE)
    return [(path.name, header) for path in sources for header in pattern.findall(path.read_text())]


def test_every_folder_has_a_place(root):
    assert {path.name for path in (root / "lib").iterdir() if path.is_dir()} == set(BELOW)


@pytest.mark.parametrize("folder", BELOW)
def test_a_folder_includes_only_those_below_it(root, folder):
    allowed = ("core/", f"{folder}/", *BELOW[folder])
    found = includes(root / "lib" / folder)
    assert [pair for pair in found if not pair[1].startswith(allowed)] == []


def test_the_scans_model_does_not_know_its_search(root):
    found = includes(root / "lib" / "scan" / "model")
    assert [pair for pair in found if pair[1].startswith("scan/search/")] == []


def test_public_headers_include_nothing_private(root):
    assert includes(root / "include") == []
