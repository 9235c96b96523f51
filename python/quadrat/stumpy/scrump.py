"""A matrix profile that improves with each update, from diagonals in a random order."""

import math
from functools import partial
from typing import Any

import numpy as np

from quadrat.api.engine import watched
from quadrat.stumpy.arguments import (
    DistanceMatrix,
    Floats,
    Indices,
    as_floats,
    exclusion_zone,
    metric_of,
    second_series,
)
from quadrat.stumpy.mparray import by_rank
from quadrat.stumpy.stump import require_usual_constants

# Longer series draw their diagonals in groups, which keeps the speed of the vector kernels.
_MIN_GROUPS = 4096


class _Nearest:
    """Holds the k nearest neighbours that are known of each window."""

    def __init__(self, windows: int, k: int) -> None:
        self.distances, self.indices = np.full((windows, k), np.inf), np.full((windows, k), -1)

    def offer(self, windows: Indices, distances: Floats, indices: Any) -> None:
        """Takes one neighbour for each of some windows."""
        indices = np.broadcast_to(indices, windows.shape)
        is_new = (self.indices[windows] != indices[:, None]).all(axis=1)
        wanted = is_new & (distances < self.distances[windows, -1])
        rows = windows[wanted]
        self.distances[rows, -1], self.indices[rows, -1] = distances[wanted], indices[wanted]
        order = np.argsort(self.distances[rows], axis=1, kind="stable")
        for values in (self.distances, self.indices):
            values[rows] = np.take_along_axis(values[rows], order, axis=1)

    def merge(self, found: dict[str, Any]) -> None:
        windows = np.arange(len(self.indices))
        for rank in range(self.indices.shape[1]):
            self.offer(windows, found["distance"][:, 0, rank], found["index"][:, 0, rank])


class scrump:
    """Each update visits `percentage` of the cells. NumPy's global seed sets their order."""

    def __init__(
        self,
        T_A: Any,
        m: int,
        T_B: Any = None,
        ignore_trivial: bool = True,
        percentage: float = 0.01,
        pre_scrump: bool = False,
        s: int | None = None,
        normalize: bool = True,
        p: float = 2.0,
        k: int = 1,
        T_A_subseq_isconstant: Any = None,
        T_B_subseq_isconstant: Any = None,
    ) -> None:
        series = as_floats(T_A)
        against = second_series(series, T_B, ignore_trivial or T_B is None)
        require_usual_constants(series, against, m, T_A_subseq_isconstant, T_B_subseq_isconstant)
        self._matrix = DistanceMatrix(series, m, against, metric_of(normalize, p), k)
        self._exclusion = exclusion_zone(m) if against is None else None
        rows, columns = self._matrix.shape
        self._nearest, self._left, self._right = (_Nearest(rows, ranks) for ranks in (k, 1, 1))
        first = 1 - rows if self._exclusion is None else self._exclusion + 1
        if first >= columns:
            raise ValueError(f"A window size of `m = {m}` is too long for a self-join.")
        if pre_scrump:
            self._sample_rows(s or exclusion_zone(m))
        self._chunks = _chunks_of(np.arange(first, columns), rows, columns, percentage)

    def update(self) -> None:
        if not self._chunks:
            return
        compute = partial(self._matrix.native.diagonals, np.sort(self._chunks[0]))
        of_rows, of_columns = watched(compute, "scrump")
        del self._chunks[0]
        self._nearest.merge(of_rows)
        if self._exclusion is not None:
            self._nearest.merge(of_columns)
            self._left.merge(of_columns)
            self._right.merge(of_rows)

    @property
    def P_(self) -> Floats:
        return by_rank(self._nearest.distances.copy())

    @property
    def I_(self) -> Indices:
        return by_rank(self._nearest.indices.copy())

    @property
    def left_I_(self) -> Indices:
        return by_rank(self._left.indices.copy())

    @property
    def right_I_(self) -> Indices:
        return by_rank(self._right.indices.copy())

    def _sample_rows(self, step: int) -> None:
        """Follows the diagonal of every so many windows' neighbour, as PreSCRIMP does."""
        rows, columns = self._matrix.shape
        for row in np.random.permutation(range(0, rows, step)):
            distances = self._matrix.row(row)
            if self._exclusion is not None:
                distances[max(0, row - self._exclusion) : row + self._exclusion + 1] = np.inf
                self._nearest.offer(np.arange(rows), distances, row)
            if np.isinf(distances[column := int(distances.argmin())]):
                continue
            shifts = np.arange(-min(step - 1, row, column), min(step, rows - row, columns - column))
            along = self._matrix.at(row + shifts, column + shifts)
            self._nearest.offer(row + shifts, along, column + shifts)
            if self._exclusion is not None:
                self._nearest.offer(column + shifts, along, row + shifts)


def _chunks_of(diagonals: Indices, rows: int, columns: int, share: float) -> list[Indices]:
    """Shuffles the diagonals, and cuts them into chunks that each have that share of the cells."""
    width = max(1, len(diagonals) // _MIN_GROUPS)
    groups = np.random.permutation(math.ceil(len(diagonals) / width))
    places = (groups[:, None] * width + np.arange(width)).ravel()
    shuffled = diagonals[places[places < len(diagonals)]]
    gathered = np.cumsum(np.minimum(rows, columns - shuffled) - np.maximum(0, -shuffled))
    count = math.ceil(1 / min(max(share, 1e-5), 1))
    return np.split(
        shuffled, 1 + np.searchsorted(gathered / gathered[-1], np.arange(1, count) / count)
    )
