"""The pan matrix profile: one profile for each length of window."""

from typing import Any

import numpy as np

from quadrat.stumpy import config
from quadrat.stumpy.arguments import (
    Floats,
    Indices,
    as_floats,
    metric_of,
    profile_of,
    refuse_constant_rule,
)
from quadrat.stumpy.scrump import scrump


class stimp:
    """Each update adds a length, in an order that halves the gaps between those that are done."""

    def __init__(
        self,
        T: Any,
        min_m: int = 3,
        max_m: int | None = None,
        step: int = 1,
        percentage: float = 0.01,
        pre_scrump: bool = True,
        normalize: bool = True,
        p: float = 2.0,
        T_subseq_isconstant_func: Any = None,
    ) -> None:
        self._T, self._metric = as_floats(T), metric_of(normalize, p)
        refuse_constant_rule(T_subseq_isconstant_func)
        self._power = self._metric.get("power", 2)
        self._percentage, self._pre_scrump = percentage, pre_scrump
        # No longer window has a neighbour outside its exclusion zone.
        size, denominator = len(self._T), config.STUMPY_EXCL_ZONE_DENOM
        longest = int(size - (size + denominator - 1) // (denominator + 1) - 1)
        least, most = sorted([min_m, longest if max_m is None else max_m])
        lengths = np.arange(max(3, least), min(longest, most) + 1, step)
        self._bfs_indices = _breadth_first(len(lengths))
        self._M = lengths[self._bfs_indices]
        self._PAN = np.full((len(lengths), size), np.inf)
        self._n_processed = 0

    def update(self) -> None:
        if self._n_processed == len(self._M):
            return
        m = int(self._M[self._n_processed])
        if self._percentage < 1:
            partial = scrump(
                self._T,
                m,
                percentage=self._percentage,
                pre_scrump=self._pre_scrump,
                normalize=not self._metric,
                p=self._power,
            )
            partial.update()
            distances = partial.P_
        else:
            distances = profile_of(self._T, m, **self._metric).distance
        self._PAN[self._bfs_indices[self._n_processed], : len(distances)] = distances
        self._n_processed += 1

    def pan(
        self,
        threshold: float = 0.2,
        normalize: bool = True,
        contrast: bool = True,
        binary: bool = True,
        clip: bool = True,
    ) -> Floats:
        """Returns a row for each length. One that is not done yet repeats the next that is."""
        done = self._bfs_indices[: self._n_processed]
        rows = np.where(np.isinf(self._PAN[done]), np.nan, self._PAN[done])
        if normalize:
            spread = np.ptp(self._T[np.isfinite(self._T)]) if self._metric else 2
            rows = np.minimum(
                1, rows * (1 / (spread * self._M[: len(done), None] ** (1 / self._power)))
            )
        if contrast:
            ranks = np.argsort(np.argsort(rows, axis=None, kind="stable")).reshape(rows.shape)
            rows = 1 / (1 + np.exp(-10 * (ranks / max(1, rows.size - 1) - threshold)))
        if binary:
            rows = np.where(np.isnan(rows), np.nan, rows > threshold)
        if clip:
            rows = rows.clip(0, 1)
        image = np.full(self._PAN.shape, np.nan)
        filled = np.repeat(
            rows[np.argsort(done)], np.diff(np.sort(done), prepend=-1).astype(int), axis=0
        )
        image[: len(filled)] = filled
        return np.where(np.isnan(image), np.fmax.reduce(image, axis=None), image)

    @property
    def PAN_(self) -> Floats:
        return self.pan()

    @property
    def M_(self) -> Indices:
        return np.array(self._M, np.int64)

    @property
    def P_(self) -> list[Floats]:
        places = zip(self._bfs_indices, self._M, strict=True)
        return [self._PAN[place, : len(self._T) - m + 1] for place, m in places]


def _breadth_first(count: int) -> Indices:
    order, spans = [], [(0, count)]
    for begin, end in spans:
        if begin < end:
            order.append(middle := (begin + end) // 2)
            spans += [(begin, middle), (middle + 1, end)]
    return np.array(order, np.int64)
