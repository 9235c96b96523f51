"""Speed-up and its losses, against the same point on one rank.

Times are per cell, so that strong and weak scaling read alike.
"""

from statistics import median

from quadrat.tables.steps.rows import Row, grouped, measured, middle

COLUMNS = (
    *("speedup", "efficiency", "compute_efficiency", "serial_fraction", "most_ranks"),
    *("io_share", "io_and_communication_share"),
)
_CURVE = ("case", "scheme", "scaling", "length", "window", "design")


def apply(rows: list[Row]) -> list[Row]:
    jobs = (row for row in measured(rows) if {"ranks", "window"} <= row.keys())
    for curve in grouped(jobs, *_CURVE).values():
        if single := [row for row in curve if row["ranks"] == 1]:
            most = max(row["ranks"] for row in curve)
            for row in curve:
                row.update(_losses(row, single), most_ranks=row["ranks"] == most > 1)
    return rows


def _output_seconds(row: Row) -> float:
    """After a parallel output, the first rank's HDF5 file is no part of the thesis's job."""
    if "file_write_seconds" in row:
        return float(row["file_open_seconds"] + row["file_write_seconds"])
    return float(row["write_seconds"])


def _job_seconds(row: Row) -> float:
    outputs = ("write_seconds", "file_open_seconds", "file_write_seconds")
    return float(row["total_seconds"] - sum(row.get(key, 0) for key in outputs)) + _output_seconds(
        row
    )


def _losses(row: Row, single: list[Row]) -> Row:
    ranks = row["ranks"]
    work = row["cells"] / single[0]["cells"]
    speedup = work * median(map(_job_seconds, single)) / _job_seconds(row)
    ideal = work * middle(single, "compute_seconds") / ranks
    io = row["read_seconds"] + _output_seconds(row)
    overhead = (
        io
        + row["communicate_seconds"]
        + row["wait_seconds"]
        + max(0, row["compute_seconds"] - ideal)
    )
    losses = {
        "speedup": speedup,
        "efficiency": speedup / ranks,
        "compute_efficiency": ideal / row["compute_seconds"],
        "io_share": io / overhead,
        "io_and_communication_share": (io + row["communicate_seconds"]) / overhead,
    }
    # Karp and Flatt's measure.
    return losses | ({"serial_fraction": (ranks / speedup - 1) / (ranks - 1)} if ranks > 1 else {})
