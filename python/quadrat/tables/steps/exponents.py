"""Fits time = c x^exponent to each tool's rows of a case, where x is the length or else RR."""

import math

from quadrat.tables.steps.fitting import least_squares
from quadrat.tables.steps.rows import Row, grouped, measured, peer_name

COLUMNS = ("implementation", "exponent")


def apply(rows: list[Row]) -> list[Row]:
    for row in rows:
        row["implementation"] = peer_name(row) or "Quadrat"
    for curve in grouped(measured(rows), "case", "driver", "device").values():
        varied = (key for key in ("length", "vectors", "RR") if len(grouped(curve, key)) > 1)
        if (size := next(varied, None)) is None:
            continue
        points = [row for row in curve if row[size] > 0]
        if fit := least_squares(
            [(1, math.log(row[size])) for row in points],
            [math.log(row["seconds"]) for row in points],
        ):
            for row in curve:
                row["exponent"] = fit.coefficients[1]
    return rows
