"""The matrix profile of a series that grows."""

from collections import deque
from typing import Any

import numpy as np

from quadrat.api.stream import Stream
from quadrat.stumpy.arguments import (
    Floats,
    Indices,
    as_floats,
    metric_of,
    profile_of,
    refuse_constant_rule,
)


class stumpi:
    """With `egress`, each new point drops the oldest. Indices count from the first point ever."""

    def __init__(
        self,
        T: Any,
        m: int,
        egress: bool = True,
        normalize: bool = True,
        p: float = 2.0,
        k: int = 1,
        mp: Any = None,
        T_subseq_isconstant_func: Any = None,
    ) -> None:
        series = as_floats(T)
        refuse_constant_rule(T_subseq_isconstant_func)
        result = profile_of(series, m, neighbours=k, **metric_of(normalize, p))
        if mp is not None and np.shape(mp) != (result.windows, 2 * k + 2):
            raise ValueError(f"The shape of `mp` must match ({result.windows}, {2 * k + 2})")
        distances = result.distance.reshape(-1, k)
        if mp is not None and not np.allclose(np.array(mp[:, :k], float), distances, atol=1e-4):
            raise NotImplementedError("quadrat.stumpy takes only the exact profile of T as mp")
        limit = len(series) if egress else None
        self._stream = Stream(result, limit=limit)
        self._T = deque(series.tolist(), limit)

    def update(self, t: float) -> None:
        self._stream.append(t)
        self._T.append(t)

    @property
    def P_(self) -> Floats:
        return self._stream.distance

    @property
    def I_(self) -> Indices:
        return self._stream.index

    @property
    def left_P_(self) -> Floats:
        return self._stream.left_distance.reshape(len(self._stream), -1)[:, 0]

    @property
    def left_I_(self) -> Indices:
        return self._stream.left_index.reshape(len(self._stream), -1)[:, 0]

    @property
    def T_(self) -> Floats:
        return np.array(self._T, np.float64)
