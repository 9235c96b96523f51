"""Each search's speed-up over the baseline at the same band, and its mean over the bands."""

from statistics import fmean

from quadrat.tables.steps.rows import Row, grouped, measured, middle

COLUMNS = ("speedup", "mean_speedup")


def apply(rows: list[Row]) -> list[Row]:
    for same_band in grouped(measured(rows), "band-samples").values():
        if baseline := [row for row in same_band if row["design"] == "baseline"]:
            for row in same_band:
                row["speedup"] = middle(baseline, "seconds") / row["seconds"]
    for case in grouped((row for row in measured(rows) if "speedup" in row), "case").values():
        mean = fmean(middle(band, "speedup") for band in grouped(case, "band-samples").values())
        for row in case:
            row["mean_speedup"] = mean
    return rows
