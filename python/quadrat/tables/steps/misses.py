"""The matches that each search misses or invents, against the tuned one at the same threshold."""

import math

from quadrat.study.analyses.dtw import matches_of
from quadrat.tables.steps.rows import Row, grouped, measured

COLUMNS = ("true_matches", "missed", "invented", "wrong_share", "largest_error")


def apply(rows: list[Row]) -> list[Row]:
    for question in grouped(measured(rows), "band-samples", "threshold").values():
        exact = next((matches_of(row) for row in question if row["design"] == "tuned"), None)
        if exact is None:
            continue
        for row in question:
            found = matches_of(row)
            errors = (abs(found[start] - exact[start]) for start in found.keys() & exact.keys())
            row |= {
                "true_matches": len(exact),
                "missed": len(exact.keys() - found.keys()),
                "invented": len(found.keys() - exact.keys()),
                "wrong_share": len(exact.keys() ^ found.keys()) / max(len(exact), 1),
                "largest_error": max(errors, default=math.nan),
            }
    return rows
