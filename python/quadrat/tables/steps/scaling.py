"""Speed-up and its losses, against the same point on one rank.

Times are per cell, so that strong and weak scaling read alike. For the rank counts that could not
be run, the speed-up is predicted by Amdahl's law from the serial fraction at the most that could.
"""

from quadrat.tables.steps.rows import MEASURED, PREDICTED, Row, grouped, measured, middle

COLUMNS = (
    *("speedup", "efficiency", "compute_efficiency", "serial_fraction", "most_ranks"),
    *("io_share", "io_and_communication_share"),
)
_CURVE = ("case", "scheme", "scaling", "length", "window", "design")


def apply(rows: list[Row]) -> list[Row]:
    predicted = []
    for row in rows:
        if row["origin"] == MEASURED:
            row.setdefault("design", "tuned")  # a row that was not run has no defaults filled in
    jobs = (row for row in rows if row["origin"] == MEASURED and {"ranks", "window"} <= row.keys())
    for key, curve in grouped(jobs, *_CURVE).items():
        done = measured(curve)
        single = [row for row in done if row["ranks"] == 1]
        if not single:
            continue
        most = max(row["ranks"] for row in done)
        for row in done:
            row.update(_losses(row, single), most_ranks=row["ranks"] == most > 1)
        if most > 1:
            serial = max(0, middle((row for row in done if row["most_ranks"]), "serial_fraction"))
            labels = {
                name: value for name, value in zip(_CURVE, key, strict=True) if value is not None
            }
            for ranks in sorted({row["ranks"] for row in curve if row["ranks"] > most}):
                speedup = 1 / (serial + (1 - serial) / ranks)
                predicted.append(
                    labels
                    | {
                        "origin": PREDICTED,
                        "status": "done",
                        "ranks": ranks,
                        "speedup": speedup,
                        "efficiency": speedup / ranks,
                    }
                )
    return rows + predicted


def _losses(row: Row, single: list[Row]) -> Row:
    ranks = row["ranks"]
    work = row["cells"] / single[0]["cells"]
    speedup = work * middle(single, "total_seconds") / row["total_seconds"]
    ideal = work * middle(single, "compute_seconds") / ranks
    io = row["read_seconds"] + row["write_seconds"]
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
