"""The distance of two series by the windows that they share."""

import math
from typing import Any

import numpy as np

from quadrat.stumpy.arguments import Floats, as_floats, metric_of, profile_of
from quadrat.stumpy.stump import require_usual_constants


def mpdist(
    T_A: Any,
    T_B: Any,
    m: int,
    percentage: float = 0.05,
    k: int | None = None,
    normalize: bool = True,
    p: float = 2.0,
    T_A_subseq_isconstant: Any = None,
    T_B_subseq_isconstant: Any = None,
) -> float:
    """Returns the k-th least distance of the two joins."""
    first, second = as_floats(T_A), as_floats(T_B)
    require_usual_constants(first, second, m, T_A_subseq_isconstant, T_B_subseq_isconstant)
    metric = metric_of(normalize, p)
    joins = [
        profile_of(own, m, other, **metric).distance
        for own, other in ((first, second), (second, first))
    ]
    return float(kth_distance(np.concatenate(joins), percentage, k, len(first) + len(second)))


def kth_distance(distances: Floats, share: float, k: int | None, samples: int) -> Floats:
    """Works along the first axis, and takes the greatest finite distance if there are too few."""
    rank = math.ceil(min(max(share, 0), 1) * samples) if k is None else int(k)
    last = np.maximum(np.isfinite(distances).sum(axis=0, keepdims=True) - 1, 0)
    return np.asarray(
        np.take_along_axis(np.sort(distances, axis=0), np.minimum(rank, last), axis=0)[0]
    )
