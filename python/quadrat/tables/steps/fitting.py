"""Fits a model that is linear in its coefficients, with the MP thesis's measures of error."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quadrat.tables.steps.rows import PREDICTED, Row

FIT_COLUMNS = ("c1", "c2", "c3", "c4", "RMSE", "adjusted_R2", "SMAPE")


@dataclass(frozen=True)
class Fit:
    coefficients: list[float]
    row: Row


def least_squares(terms: Sequence[Sequence[float]], values: Sequence[float]) -> Fit | None:
    """`terms` has those of each value. None if there are too few to tell the coefficients."""
    if not values or len(values) <= len(terms[0]):
        return None
    matrix, wanted = np.array(terms, dtype=float), np.array(values)
    # The terms differ by many orders of magnitude.
    scales = np.abs(matrix).max(axis=0).clip(min=np.finfo(float).tiny)
    scaled, _, rank, _ = np.linalg.lstsq(matrix / scales, wanted)
    count, free = matrix.shape
    if rank < free:
        return None
    coefficients = [float(value) for value in scaled / scales]
    errors = matrix @ coefficients - wanted
    row = {
        "case": "fit",
        "origin": PREDICTED,
        "status": "done",
        **{f"c{i}": value for i, value in enumerate(coefficients, 1)},
        "RMSE": float(np.sqrt(np.mean(errors**2))),
        "adjusted_R2": float(1 - np.sum(errors**2) / (count - free) / np.var(wanted, ddof=1)),
        "SMAPE": float(200 * np.mean(np.abs(errors) / (np.abs(wanted + errors) + wanted))),
    }
    return Fit(coefficients, row)
