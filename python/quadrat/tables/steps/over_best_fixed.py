"""Each point's time in the operators, over that of its device's best point without a strategy."""

from quadrat.tables.steps.rows import Row, grouped, measured, middle

COLUMNS = ("over_best_fixed",)


def apply(rows: list[Row]) -> list[Row]:
    for on_device in grouped(
        (row for row in measured(rows) if "kernel_seconds" in row), "device"
    ).values():
        fixed = grouped(
            (row for row in on_device if "strategy" not in row),
            "layout",
            "matrix",
            "reuse",
            "unroll",
        )
        if times := [middle(point, "kernel_seconds") for point in fixed.values()]:
            for row in on_device:
                row["over_best_fixed"] = row["kernel_seconds"] / min(times)
    return rows
