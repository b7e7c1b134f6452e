"""Joint results as readable text."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ._axis import TimeAxis
from ._formats import counted, format_size, printable
from ._report import Table, align, jump_table, sorted_x, telling_columns

if TYPE_CHECKING:
    from ._joint_results import JointDetection

_MOST_NAMES = 4


def describe(found: JointDetection, limit: int | None = None) -> str:
    """A summary line, the jumps, and for a fit their sizes; of each table the first `limit`."""
    jumps = shared_table(found)
    tables = [jumps]
    if "size" in found._cells:
        tables.append(size_table(found, jumps))
    lines = [summary(found)]
    for table in tables:
        count = len(table["probability"])
        lines += align({name: cells[:limit] for name, cells in table.items()}) if count else []
        if limit is not None and count > limit:
            lines.append(f"  ... and {count - limit} more")
    return "\n".join(lines)


def summary(found: JointDetection) -> str:
    count, samples = len(found.jumps), found._shared._samples
    facts = [] if count else [f"probability of any {found.any_probability:.3f}"]
    if not found._took_part.all():
        facts.append(f"too few usable rows in {_listing(found, ~found._took_part)}")
    if found.skipped:
        facts.append(f"{counted(found.skipped, 'row')} skipped in every channel")
    if isinstance(samples.axis, TimeAxis) and samples.axis.zone is not None:
        facts.append(f"times in {samples.axis.zone}")
    jumps = counted(count, "jump") if count else "No jump"
    channels = counted(int(found._took_part.sum()), "channel")
    rows = counted(len(samples.y) - found.skipped, "sample")
    return "; ".join([f"{jumps} in {channels} of {rows}", *facts])


def shared_table(found: JointDetection) -> Table:
    shared = found._shared
    columns = shared._jump_columns()
    table = jump_table(shared, columns, sorted_x(shared), telling_columns(columns))
    return table | {"hits": [_listing(found, hits) for hits in found._hits]}


def size_cells(found: JointDetection) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The jumps and channels whose sizes are shown: the probable hits, and all of a given jump."""
    given = found._shared._jump_columns()["given"]
    jumps, channels = np.nonzero((found._hits | given[:, None]) & ~np.isnan(found._cells["size"]))
    return jumps, channels


def size_table(found: JointDetection, jumps: Table) -> Table:
    chosen, cells = size_cells(found), found._cells
    sizes = list(map(format_size, cells["size"][chosen], cells["size_error"][chosen]))
    return {
        "jump between": [jumps["jump between"][k] for k in chosen[0]],
        "channel": [printable(str(found._channels.names[k])) for k in chosen[1]],
        "probability": [f"{p:.3f}" for p in cells["channel_probability"][chosen]],
        "size": [size for size, _ in sizes],
        "std. error": [error for _, error in sizes],
    }


def _listing(found: JointDetection, chosen: NDArray[np.bool_]) -> str:
    numbers = np.flatnonzero(chosen)
    if not len(numbers):
        return "no channel clearly"
    if len(numbers) > _MOST_NAMES:
        return counted(len(numbers), "channel")
    names = ", ".join(printable(str(found._channels.names[k])) for k in numbers)
    return names if found._channels.has_names else f"channel{'s' * (len(numbers) > 1)} {names}"
