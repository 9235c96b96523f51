"""Segmentation by the arcs from each window to its neighbour, at once or on a stream."""

from collections import deque
from typing import Any

import numpy as np

from quadrat.api.results import MpResult
from quadrat.api.stream import Stream
from quadrat.stumpy.arguments import (
    DistanceMatrix,
    Floats,
    Indices,
    as_floats,
    exclusion_zone,
    metric_of,
    profile_of,
    refuse_constant_rule,
)

_DEFAULT_DRAWS = 1000


def fluss(
    I: Any, L: int, n_regimes: int, excl_factor: int = 5, custom_iac: Any = None
) -> tuple[Floats, Indices]:
    """Returns the corrected arc curve, and its deepest valleys."""
    curve = _cac(I, L, True, excl_factor, custom_iac)
    return curve, _rea(curve, n_regimes, L, excl_factor)


class floss:
    """Keeps the corrected arc curve of the right neighbours. Each new point drops the oldest."""

    def __init__(
        self,
        mp: Any,
        T: Any,
        m: int,
        L: int,
        excl_factor: int = 5,
        n_iter: int = _DEFAULT_DRAWS,
        n_samples: int = _DEFAULT_DRAWS,
        custom_iac: Any = None,
        normalize: bool = True,
        p: float = 2.0,
        T_subseq_isconstant_func: Any = None,
    ) -> None:
        series, metric = as_floats(T), metric_of(normalize, p)
        refuse_constant_rule(T_subseq_isconstant_func)
        if n_iter != _DEFAULT_DRAWS or n_samples != _DEFAULT_DRAWS:
            raise NotImplementedError(
                "quadrat.stumpy computes the ideal arc curve, and takes no n_iter or n_samples"
            )
        right = np.array(mp[:, 3], np.int64)
        distances = DistanceMatrix(series, m, None, metric).at(np.arange(len(right)), right.clip(0))
        given = {"right_index": right, "right_distance": np.where(right < 0, np.inf, distances)}
        # STUMPY's exclusion zone is one shorter for the new points.
        stored = profile_of(series, m, exclusion=max(0, exclusion_zone(m) - 1), **metric)._stored
        self._stream = Stream(
            MpResult(stored | {"arrays": stored["arrays"] | given}), limit=len(series)
        )
        self._T = deque(series.tolist(), len(series))
        self._L, self._excl_factor, self._custom_iac = L, excl_factor, custom_iac

    def update(self, t: float) -> None:
        self._stream.append(t)
        self._T.append(t)

    @property
    def cac_1d_(self) -> Floats:
        indices = self.I_ - self._stream.windows.start
        return _cac(indices, self._L, False, self._excl_factor, self._custom_iac)

    @property
    def P_(self) -> Floats:
        return self._stream.right_distance

    @property
    def I_(self) -> Indices:
        return self._stream.right_index

    @property
    def T_(self) -> Floats:
        return np.array(self._T, np.float64)


# STUMPY's tutorial imports the functions below by these names.
def _nnmark(I: Any) -> Indices:
    """Counts the arcs that pass over each window."""
    own = np.arange(len(I))
    other = np.where(np.asarray(I, np.int64) < 0, own, np.asarray(I, np.int64))
    begun, ended = (
        np.bincount(end(own, other), minlength=len(I)) for end in (np.minimum, np.maximum)
    )
    return np.asarray(np.cumsum(begun - ended[: len(I)]))


def _iac(width: int, bidirectional: bool = True) -> Floats:
    """Returns the expected number of arcs, if each ends at a random window."""
    passed = np.arange(1, width + 1)
    if bidirectional:
        return np.asarray(2 * passed * (width - passed) / width)
    return np.asarray((width - passed) * np.cumsum(1 / np.maximum(width - passed, 1)))


def _cac(
    I: Any, L: int, bidirectional: bool = True, excl_factor: int = 5, custom_iac: Any = None
) -> Floats:
    ideal = _iac(len(I), bidirectional) if custom_iac is None else np.asarray(custom_iac)
    curve = np.minimum(_nnmark(I) / np.maximum(ideal, 1e-10), 1)
    if (margin := L * excl_factor) > 0:
        curve[:margin] = curve[-margin:] = 1
    return np.asarray(curve)


def _rea(cac: Floats, n_regimes: int, L: int, excl_factor: int = 5) -> Indices:
    left, margin, changes = cac.copy(), L * excl_factor, []
    for _ in range(n_regimes - 1):
        changes.append(change := int(left.argmin()))
        left[max(0, change - margin) : change + margin] = 1
    return np.array(changes, np.int64)
