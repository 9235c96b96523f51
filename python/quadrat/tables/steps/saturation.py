"""How much faster each length runs than the one before it, and the speed that this tends to.

That comes from the MP thesis's model T = c1 + c2 k + c3 √k, for k mirrored cells.
"""

from itertools import pairwise

from quadrat.tables.steps.fitting import FIT_COLUMNS, least_squares
from quadrat.tables.steps.rows import Row, grouped, measured, middle

COLUMNS = ("implementation", "gain", "longest", "most_mirrored_cells_per_rank_second", *FIT_COLUMNS)


def apply(rows: list[Row]) -> list[Row]:
    for row in rows:
        row.setdefault("implementation", row.get("driver") or row.get("scheme"))
    fits = []
    for (name, window), curve in grouped(measured(rows), "implementation", "window").items():
        lengths = [group for _, group in sorted(grouped(curve, "length").items())]
        for shorter, longer in pairwise(lengths):
            gain = middle(longer, "cells_per_second") / middle(shorter, "cells_per_second")
            for row in longer:
                row |= {"gain": gain, "longest": longer is lengths[-1]}
        sizes = [2 * group[0]["cells"] for group in lengths]
        times = [middle(group, "seconds") for group in lengths]
        if fit := least_squares([[1, k, k**0.5] for k in sizes], times):
            most = 1 / (fit.coefficients[1] * curve[0].get("ranks", 1))
            labels = {"implementation": name, "window": window}
            fits.append(fit.row | labels | {"most_mirrored_cells_per_rank_second": most})
    return rows + fits
