"""The stretches that represent a series best."""

import math
from typing import Any

import numpy as np

from quadrat.stumpy.arguments import (
    DistanceMatrix,
    Floats,
    Indices,
    as_floats,
    metric_of,
    require_derived,
)
from quadrat.stumpy.core import rolling_window
from quadrat.stumpy.mpdist import kth_distance


def snippets(
    T: Any,
    m: int,
    k: int,
    percentage: float = 1.0,
    s: int | None = None,
    mpdist_percentage: float = 0.05,
    mpdist_k: int | None = None,
    normalize: bool = True,
    p: float = 2.0,
    mpdist_T_subseq_isconstant: Any = None,
) -> tuple[Floats, Indices, Floats, Floats, Floats, Indices]:
    """Returns the k snippets, their indices, profiles, fractions, areas and regimes."""
    series = as_floats(T)
    if m > len(series) // 2:
        raise ValueError(
            f"m={m} is too large for a series of length {len(series)}. Try m<={len(series) // 2}."
        )
    window = min(m, math.ceil(min(max(percentage, 0), 1) * m) if s is None else int(s))
    require_derived("mpdist_T_subseq_isconstant", mpdist_T_subseq_isconstant, series, window)
    matrix = DistanceMatrix(series, window, None, metric_of(normalize, p))
    all_starts = np.arange(0, len(series) - m + 1, m)
    candidates = np.array(
        [
            kth_distance(
                _joins_along(matrix, start, m - window + 1), mpdist_percentage, mpdist_k, 2 * m
            )
            for start in all_starts.tolist()
        ]
    )

    chosen, areas, nearest = [], [], np.full(candidates.shape[1], np.inf)
    for _ in range(k):
        sums = np.minimum(candidates, nearest).sum(axis=1)
        chosen.append(best := sums.argmin())
        areas.append(sums[best])
        nearest = np.minimum(nearest, candidates[best])
    starts, profiles = all_starts[chosen], candidates[chosen]
    owners = profiles.argmin(axis=0)
    regimes = [
        (number, *ends)
        for number in range(k)
        for ends in np.flatnonzero(np.diff(owners == number, prepend=0, append=0)).reshape(-1, 2)
    ]
    fractions = np.bincount(owners, minlength=k) / len(owners)
    return (
        rolling_window(series, m)[starts],
        starts,
        profiles,
        fractions,
        np.array(areas),
        np.array(regimes, np.int64),
    )


def _joins_along(matrix: DistanceMatrix, start: int, windows: int) -> Floats:
    """Returns both joins of a stretch with every stretch of the series, in a column for each."""
    distances = matrix.row(np.arange(start, start + windows)[:, None])
    of_others = rolling_window(distances.min(axis=0), windows).T
    # Each round doubles the run of columns whose least distance a column holds.
    covered = 1
    while covered < windows:
        step = min(covered, windows - covered)
        distances, covered = np.minimum(distances[:, :-step], distances[:, step:]), covered + step
    return np.concatenate([distances, of_others])
