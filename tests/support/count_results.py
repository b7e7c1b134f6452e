"""Adds up the tests' logs. Usage: count_results.py testlog.json junit.xml testthat.csv"""

import csv
import json
import re
import sys
from collections import Counter
from xml.etree import ElementTree

CHECK_TOTALS = re.compile(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)")


def count_meson(path):
    """A Check program counts as its cases, and any other program as one test."""
    counts = Counter()
    with open(path) as log:
        for test in map(json.loads, log):
            totals = CHECK_TOTALS.search(test.get("stdout") or "")
            cases, failures, errors = map(int, totals.groups()) if totals else (1, 0, 0)
            if test["result"] == "SKIP":
                counts["skipped"] += 1
                continue
            failed = failures + errors or int(test["result"] != "OK")
            counts.update(passed=cases - failed, failed=failed)
    return counts


def count_pytest(path):
    counts = Counter()
    for case in ElementTree.parse(path).iter("testcase"):
        tags = {child.tag for child in case}
        failed = tags & {"failure", "error"}
        counts["failed" if failed else "skipped" if "skipped" in tags else "passed"] += 1
    return counts


def count_testthat(path):
    with open(path, newline="") as log:
        return Counter(test["outcome"] for test in csv.DictReader(log))


if __name__ == "__main__":
    total = count_meson(sys.argv[1]) + count_pytest(sys.argv[2]) + count_testthat(sys.argv[3])
    if total["skipped"]:
        print(f"{total['skipped']} skipped")
    print(f"{total['passed']} passed, {total['failed']} failed")
    sys.exit(total["failed"] > 0)
