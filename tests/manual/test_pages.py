"""The manual's links lead somewhere, and its C reference keeps up with the library."""

import ctypes
import os
import re

import pytest

PUBLIC_NAME = r"\b(?:jumpfit|JUMPFIT)_\w+"


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """The relative targets of links and images."""
    return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_links_and_images_resolve(root):
    pages = [root / "README.md", root / "CHANGELOG.md", *root.glob("docs/*.md")]
    found = [(page, link) for page in pages for link in links(page)]
    assert found
    assert [f"{page.name}: {link}" for page, link in found if not resolves(page, link)] == []


def test_the_readme_lists_every_page(root):
    pages = {f"docs/{page.name}" for page in root.glob("docs/*.md")}
    assert pages - set(links(root / "README.md")) == set()


@pytest.fixture(scope="module")
def reference(root):
    return (root / "docs/c-reference.md").read_text()


@pytest.fixture(scope="module")
def headers(root):
    return "".join(header.read_text() for header in root.glob("include/jumpfit/*.h"))


def test_the_reference_has_every_exported_function(run, reference):
    symbols = run("nm", "-D", "--defined-only", os.environ["JUMPFIT_LIBRARY"])
    exported = set(re.findall(r"\bjumpfit_\w+", symbols))
    assert "jumpfit_fit" in exported
    assert exported - set(re.findall(PUBLIC_NAME, reference)) == set()


def test_the_reference_has_every_key_status_and_limit(reference, headers):
    constants = set(re.findall(r"\b(JUMPFIT_\w+) (?:= )?-?\d", headers))
    assert {"JUMPFIT_OPTION_COUNT", "JUMPFIT_CANCELLED", "JUMPFIT_MAX_DEGREE"} <= constants
    assert constants - set(re.findall(PUBLIC_NAME, reference)) == set()


def test_the_reference_has_no_name_that_the_headers_lack(reference, headers):
    assert set(re.findall(PUBLIC_NAME, reference)) - set(re.findall(PUBLIC_NAME, headers)) == set()


def test_the_reference_gives_the_ranges_of_the_options(reference, headers):
    option_range = ctypes.CDLL(os.environ["JUMPFIT_LIBRARY"]).jumpfit_option_range
    lowest, highest = ctypes.c_double(), ctypes.c_double()
    for name, key in re.findall(r"(JUMPFIT_OPTION_\w+) =\s+(\d+)", headers):
        values = re.search(rf"^\|[^|]*`{name}`[^|]*\| (.*?) \|", reference, re.MULTILINE)[1]
        if not values.startswith("`jumpfit_"):  # an enumeration is listed by name
            assert option_range(int(key), ctypes.byref(lowest), ctypes.byref(highest)) == 0
            shown = [float(end) for end in values.split(" to ")]
            assert shown == pytest.approx([lowest.value, highest.value], rel=1e-12, abs=0), name
