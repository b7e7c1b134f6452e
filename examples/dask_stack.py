"""Finds the largest jump in each series of a stack that is spread over a Dask cluster.

This starts a local cluster. On a real one, pass the scheduler's address to Client, and read the
stack with dask.array.from_zarr or the like, so that no machine holds all of it.
"""

import dask.array as da
import numpy as np
from dask.distributed import Client, LocalCluster

import jumpfit


def largest_jumps(block):
    """For each row of a block: the location and size of its largest jump, or NaN."""
    table = np.full((len(block), 2), np.nan)
    # Dask already runs one task on each core.
    for row, curve in zip(table, jumpfit.fit_many(block, threads=1)):
        if not isinstance(curve, Exception) and curve.jumps:
            jump = max(curve.jumps, key=lambda jump: abs(jump.size))
            row[:] = jump.location, jump.size
    return table


def make_stack(count=400, length=200):
    """Noisy slopes, whole series to a chunk; series k drops by 8 after sample 50 + k % 100."""
    time = np.arange(length)
    drops = 50 + da.arange(count, chunks=100)[:, None] % 100
    noise = da.random.RandomState(0).standard_normal((count, length), chunks=(100, length))
    return 0.02 * time - 8 * (time > drops) + noise, drops[:, 0] + 0.5


if __name__ == "__main__":
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with LocalCluster(dashboard_address=None, **local) as cluster, Client(cluster):
        stack, true_locations = make_stack()
        results = stack.map_blocks(
            largest_jumps, chunks=(stack.chunks[0], 2), meta=np.empty((0, 0))
        )
        table, true_locations = da.compute(results, true_locations)
    print(f"{np.sum(table[:, 0] == true_locations)} of {len(table)} jumps found in the exact gap")
    print(f"median size {np.nanmedian(table[:, 1]):.2f}")
