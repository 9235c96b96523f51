"""The distance profile, and the helpers that STUMPY's tutorials call."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from quadrat.stumpy.arguments import (
    DistanceMatrix,
    Floats,
    Metric,
    as_floats,
    metric_of,
    require_derived,
)


def mass(
    Q: Any,
    T: Any,
    M_T: Any = None,
    Σ_T: Any = None,
    normalize: bool = True,
    p: float = 2.0,
    T_subseq_isfinite: Any = None,
    T_subseq_isconstant: Any = None,
    Q_subseq_isconstant: Any = None,
    query_idx: int | None = None,
) -> Floats:
    """Returns the distance of Q from each window of T."""
    query, series = (
        as_floats(np.asarray(x)[:, 0] if np.shape(x)[1:] == (1,) else x) for x in (Q, T)
    )
    facts = {
        "M_T": M_T,
        "Σ_T": Σ_T,
        "T_subseq_isfinite": T_subseq_isfinite,
        "T_subseq_isconstant": T_subseq_isconstant,
    }
    return distance_profile(
        query, series, metric_of(normalize, p), query_idx, Q_subseq_isconstant, facts
    )


def distance_profile(
    Q: Floats,
    T: Floats,
    metric: Metric,
    query_idx: int | None,
    Q_subseq_isconstant: Any = None,
    facts: dict[str, Any] | None = None,
) -> Floats:
    """With several dimensions, it has a row for each."""
    m = Q.shape[-1]
    if m > T.shape[-1]:
        raise ValueError(
            f"The length of `Q` ({m}) must be less than or equal to "
            f"the length of `T` ({T.shape[-1]})."
        )
    require_derived("Q_subseq_isconstant", Q_subseq_isconstant, Q, m)
    for name, given in (facts or {}).items():
        require_derived(name, given, T, m)
    if not np.isfinite(Q).any() or not np.isfinite(T).any():
        return np.full((*T.shape[:-1], T.shape[-1] - m + 1), np.inf)
    distances = DistanceMatrix(Q, m, T, metric).row(0)
    if query_idx is not None:
        distances[..., query_idx] = np.where(np.isfinite(distances[..., query_idx]), 0, np.inf)
    return distances


def rolling_window(a: Any, window: int) -> NDArray[Any]:
    return sliding_window_view(np.asarray(a), window, axis=-1)


def z_norm(a: Any, axis: int = 0) -> Floats:
    """A constant stretch becomes zeros."""
    values = np.asarray(a, np.float64)
    deviation = np.where(
        np.ptp(values, axis, keepdims=True) == 0, np.inf, values.std(axis, keepdims=True)
    )
    return np.asarray((values - values.mean(axis, keepdims=True)) / deviation)


def apply_exclusion_zone(a: NDArray[Any], idx: int, excl_zone: int, val: Any) -> None:
    a[..., max(0, idx - excl_zone) : idx + excl_zone + 1] = val
