"""Places the thesis's kernels under the ceilings that the `peaks` driver measured.

Operations and bytes are counted from each design, not by hardware counters. The bytes are those
that a cell loads and stores in the first cache when it improves no profile. The tuned path has no
place here, since it screens in float32 and skips cells.
"""

from quadrat.tables.steps.rows import MEASURED, Row, measured, middle

COLUMNS = ("kernel", "intensity", "flops_per_second")

# Operations and bytes per cell. They follow Table 1 of the thesis; SCRIMP's distance has
# five more operations, and a block keeps its row in registers but its products in memory.
_COSTS = {
    "scrimp": (15, 80),
    "reduced": (10, 80),
    "blocked": (10, 64),
    "blocked-simd": (10, 80),
}
_CEILINGS = {
    "cache_bytes_per_second": "ceiling, first cache",
    "memory_bytes_per_second": "ceiling, memory",
}
_INTENSITIES = (0.06, 0.35, 2.0)


def apply(rows: list[Row]) -> list[Row]:
    for row in measured(rows):
        if row.get("design") in _COSTS:
            operations, size = _COSTS[row["design"]]
            row |= {
                "kernel": row["design"],
                "intensity": operations / size,
                "flops_per_second": operations * row["cells_per_second"],
            }
    peaks = [row for row in measured(rows) if "peak_flops" in row]
    ceilings = []
    for column, name in _CEILINGS.items() if peaks else ():
        flops, bandwidth = middle(peaks, "peak_flops"), middle(peaks, column)
        ridge = min(max(flops / bandwidth, _INTENSITIES[0]), _INTENSITIES[-1])
        ceilings += [
            {
                "origin": MEASURED,
                "status": "done",
                "kernel": name,
                "intensity": x,
                "flops_per_second": min(flops, x * bandwidth),
            }
            for x in sorted({*_INTENSITIES, ridge})
        ]
    return rows + ceilings
