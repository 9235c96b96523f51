"""Fits the MP thesis's two models of the cost p T (its equations 6.3 and 6.4) by least squares.

p is the number of ranks, and k the cells relative to the smallest problem. Each model is fitted
to the published times and to those of this run, by their medians.
"""

from collections.abc import Callable

import numpy as np

from quadrat.tables.steps.fitting import FIT_COLUMNS, least_squares
from quadrat.tables.steps.rows import (
    MEASURED,
    PREDICTED,
    PUBLISHED,
    Row,
    grouped,
    measured,
    middle,
)

COLUMNS = ("k", "model", "fitted_to", *FIT_COLUMNS, "curve")

_TERMS: dict[str, Callable[[float, float], list[float]]] = {
    "theoretical": lambda p, k: [1, k, np.log2(p) * np.sqrt(p * k), np.sqrt(p * k)],
    "empirical": lambda p, k: [1, p**2, k],
}
# The thesis's two large runs, as (p, k).
_LARGE_RUNS = ((7056, 62.781), (7056, 15607))


def apply(rows: list[Row]) -> list[Row]:
    own = measured(rows)
    for row in own:
        row["k"] = row["cells"] / min(other["cells"] for other in own)
    published = [
        row for row in rows if row["origin"] == PUBLISHED and row.get("case") == "Table 22"
    ]
    added = []
    for source, data in ((PUBLISHED, published), (MEASURED, own)):
        points = {
            point: middle(group, "total_seconds")
            for point, group in grouped(data, "ranks", "k").items()
        }
        for row in data:
            row |= {"fitted_to": source, "curve": source}
        for model in _TERMS:
            added += _fit(model, source, points)
    return rows + added


def _fit(model: str, source: str, seconds: dict[tuple[float, ...], float]) -> list[Row]:
    terms = _TERMS[model]
    common = {"origin": PREDICTED, "status": "done", "model": model, "fitted_to": source}
    fit = least_squares(
        [terms(p, k) for p, k in seconds], [p * time for (p, _), time in seconds.items()]
    )
    if fit is None:
        return [common | {"case": "fit", "status": f"too few rank counts for the {model} model"}]
    cases = {"model": list(seconds), "Table 11": _LARGE_RUNS if source == PUBLISHED else ()}
    return [common | fit.row] + [
        common
        | {
            "case": case,
            "curve": f"predicted, {model}",
            "ranks": p,
            "k": k,
            "total_seconds": float(np.dot(terms(p, k), fit.coefficients) / p),
        }
        for case, points in cases.items()
        for p, k in points
    ]
