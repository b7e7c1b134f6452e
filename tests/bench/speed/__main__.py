"""Times every public job beside its fastest peer, and prints Markdown tables."""

import argparse
import re
import sys
import time
from pathlib import Path

from .sections import SECTIONS

PAGE = Path(__file__).resolve().parents[3] / "docs" / "performance.md"


def run(name: str) -> str:
    """Prints the section's table as it is measured, under the mark that it has on the page."""
    lines = []
    print(f"<!-- bench: {name} -->")
    for cells in SECTIONS[name]():
        line = f"| {' | '.join(cells)} |\n" + ("" if lines else "|---" * len(cells) + "|\n")
        print(line, end="", flush=True)
        lines.append(line)
    return "".join(lines)


def update_page(name: str, table: str) -> None:
    marked = re.compile(rf"(<!-- bench: {name} -->\n)(\|.*\n)*")
    page, count = marked.subn(lambda match: match[1] + table, PAGE.read_text("utf-8"))
    if count != 1:
        sys.exit(f"{PAGE} has {count} marks for the table {name}; it needs one")
    PAGE.write_text(page, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("./dev bench", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; by default all")
    parser.add_argument("--update", action="store_true", help=f"also put them into {PAGE.name}")
    arguments = parser.parse_args()
    for name in set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section {name}; choose from {', '.join(SECTIONS)}")
    for name in arguments.sections or SECTIONS:
        start = time.monotonic()
        table = run(name)
        print(f"\n({time.monotonic() - start:.0f} s)\n", file=sys.stderr)
        if arguments.update:
            update_page(name, table)


main()
