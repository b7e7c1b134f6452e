"""--fail-on-jump: the exit status, and the reasons for it."""

from __future__ import annotations

from argparse import Namespace

import numpy as np

from .results import Result, Results, Shared

JUMP = 3
FAR_END = 4


def judge(results: Results, arguments: Namespace) -> tuple[int, list[str]]:
    if not arguments.fail_on_jump:
        return 0, []
    last = arguments.last
    place = "" if last is None else f" into the last {'row' if last == 1 else f'{last} rows'}"
    causes = [
        (JUMP, f"a jump{place}", [one for one in results.fitted if any(one.are_recent(last))]),
        (FAR_END, "a last row far off", [r for r in results.fitted if has_far_end(r, arguments)]),
    ]
    if results.shared is not None:
        causes[0] = JUMP, f"a shared jump{place}", _hit_channels(results, results.shared, last)
    reasons = {
        status: f"there is {cause}" + ("" if results.is_lone else f" in {_listing(culprits)}")
        for status, cause, culprits in causes
        if culprits
    }
    return next(iter(reasons), 0), list(reasons.values())


def _hit_channels(results: Results, shared: Shared, last: int | None) -> list[Result]:
    """A jump may be sure although no one channel is; then it is put down to all of them."""
    hits = shared.fit._hits[np.array(shared.are_recent(last), bool)][:, shared.fit._took_part]
    culprits = [result for result, is_hit in zip(results.fitted, hits.any(axis=0)) if is_hit]
    return culprits or (results.fitted if len(hits) else [])


def has_far_end(result: Result, arguments: Namespace) -> bool:
    """Whether the last row is far off in a way that the settings would report of a jump."""
    end = result.far_end
    if end is None or abs(end.size) < (arguments.min_size or 0):
        return False
    if abs(end.relative_size) < (arguments.min_relative_size or 0):
        return False
    return bool(arguments.direction != ("down" if end.size > 0 else "up"))


def _listing(results: list[Result]) -> str:
    return f"{len(results)} series: " + "; ".join(str(result.name) for result in results)
