"""The one statistic that every timing uses. driver.c and time_call.R follow the same rule."""

import time
from collections.abc import Callable
from typing import Any


def least_time(
    call: Callable[[], Any], clock: Callable[[], float] = time.thread_time, seconds: float = 0.2
) -> float:
    """The least time of a call that is repeated this long, and three times if that fits in 2 s."""
    times: list[float] = []
    total = 0.0
    while total < (2 if len(times) < 3 else seconds):
        start = clock()
        call()
        times.append(clock() - start)
        total += times[-1]
    return min(times)
