"""A row for each OpenCL call and kernel of the paper's design, with its share of their time.

As in the paper's profile, a kernel's time is counted beside that of the call that waits for it.
"""

from quadrat.study.analyses.dtw import CALLS
from quadrat.tables.steps.rows import Row

COLUMNS = ("call", "percent", "kernel_percent")

_KERNELS = ("LowerBound", "Distance", "DTW")


def apply(rows: list[Row]) -> list[Row]:
    added = []
    for row in rows:
        seconds = {call: row.get(f"seconds_in_{call}", 0) for call in CALLS}
        if total := sum(seconds.values()):
            row["kernel_percent"] = 100 * sum(seconds[kernel] for kernel in _KERNELS) / total
            kept = {key: row.get(key) for key in ("case", "repetition", "status", "origin", "file")}
            added += [
                kept | {"call": call, "percent": 100 * seconds[call] / total} for call in CALLS
            ]
    return rows + added
