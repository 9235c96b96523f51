"""Fits the models of the MP thesis's Table 8, to the published times and to those of this run.

With p ranks, `strong` is the cost p T = c1 + c2 p + c3 p log2 p, and `weak` the time
T = c1 + c2 p^1.5 + c3 p^1.5 log2 p, in which c1 has the thesis's two constant terms.
"""

from math import log2

from quadrat.tables.steps.fitting import FIT_COLUMNS, least_squares
from quadrat.tables.steps.rows import Row, grouped, middle

COLUMNS = ("model", "fitted_to", *FIT_COLUMNS)


def apply(rows: list[Row]) -> list[Row]:
    timed = [row for row in rows if "total_seconds" in row]
    fits = []
    for (origin, scaling), curve in grouped(timed, "origin", "scaling").items():
        terms, values = [], []
        for (ranks,), repetitions in grouped(curve, "ranks").items():
            growth, factor = (ranks**1.5, 1) if scaling == "weak" else (ranks, ranks)
            terms.append([1, growth, growth * log2(ranks)])
            values.append(factor * middle(repetitions, "total_seconds"))
        if fit := least_squares(terms, values):
            fits.append(fit.row | {"model": scaling, "fitted_to": origin})
    return rows + fits
