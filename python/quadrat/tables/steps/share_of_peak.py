"""Each tuned kernel's arithmetic as a share of what the `peaks` driver measured on its device.

Operations are counted from the design, not by hardware counters, and a multiply-add is one. The
time is that of the whole analysis, so all its other work lowers the share.
"""

from dataclasses import dataclass

from quadrat.tables.steps.rows import Row, grouped, measured, middle

COLUMNS = ("work", "counted_operations", "peak_operations", "share_of_peak", "relative_cost")

CLASSES_OF_FIVE = 8782


@dataclass(frozen=True)
class Count:
    # Cells, windows or sets.
    work: float
    operations_each: float
    bits: int


def apply(rows: list[Row]) -> list[Row]:
    for on_device in grouped(measured(rows), "device").values():
        peaks = [row for row in on_device if row.get("driver") == "peaks"]
        runs = [row for row in on_device if "driver" not in row]
        for row in runs:
            count = _count(row)
            row["work"] = count.work
            row["counted_operations"] = count.work * count.operations_each
            if peaks:
                flops = middle(peaks, "peak_flops" if count.bits == 64 else "peak_flops_float32")
                row["peak_operations"] = flops / 2
                row["share_of_peak"] = row["counted_operations"] / row["seconds"] / (flops / 2)
        sizes = sorted(grouped(runs, "work").items())
        for row in runs:
            (least,), smallest = sizes[0]
            row["relative_cost"] = (
                row["seconds"] / middle(smallest, "seconds") * least / row["work"]
            )
    return rows


def _count(row: Row) -> Count:
    if "RR" in row:
        # One for each component, and two to decide.
        return Count(row["vectors"] ** 2 / 2, row["dimension"] + 2, 32)
    if "profile_sum" in row:
        return Count(row["cells"], 3, 32)
    if "best_start" in row:
        # Every window needs this: its scores at two corners, and 18 cells there. The rest depends
        # on the data.
        return Count(row["windows"], 6 + 18 * 4, 32)
    # A product and a sum for each class, as if none were skipped.
    return Count(row["sets_of_5"] * row.get("repeat", 1), 2 * CLASSES_OF_FIVE, 64)
