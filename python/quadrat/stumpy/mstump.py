"""The matrix profile of several dimensions, and the dimensions that carry a motif."""

from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quadrat.stumpy.arguments import (
    Floats,
    Indices,
    Metric,
    as_floats,
    metric_of,
    profile_of,
    require_derived,
)
from quadrat.stumpy.core import z_norm

Discretiser = Callable[[Floats], NDArray[Any]]


def mstump(
    T: Any,
    m: int,
    include: Any = None,
    discords: bool = False,
    normalize: bool = True,
    p: float = 2.0,
    T_subseq_isconstant: Any = None,
) -> tuple[Floats, Indices]:
    """Returns the distances and the indices, with a row for each number of dimensions."""
    series = as_floats(T, (2,))
    require_derived("T_subseq_isconstant", T_subseq_isconstant, series, m)
    keywords = metric_of(normalize, p)
    if len(series) > 1:
        keywords |= {"include": _included(include, len(series)) or None, "largest_first": discords}
    result, shape = profile_of(series, m, **keywords), (-1, len(series))
    return result.distance.reshape(shape).T.copy(), result.index.reshape(shape).T.copy()


def subspace(
    T: Any,
    m: int,
    subseq_idx: int,
    nn_idx: int,
    k: int,
    include: Any = None,
    discords: bool = False,
    discretize_func: Discretiser | None = None,
    n_bit: int = 8,
    normalize: bool = True,
    p: float = 2.0,
    T_subseq_isconstant: Any = None,
) -> Indices:
    """Returns the k + 1 dimensions in which two windows are nearest."""
    series = as_floats(T, (2,))
    require_derived("T_subseq_isconstant", T_subseq_isconstant, series, m)
    discretise = _discretiser(series, discretize_func, n_bit, metric_of(normalize, p))
    return _ranked(
        _differences(series, m, subseq_idx, nn_idx, discretise),
        include,
        discords,
        2 if normalize else p,
    )[: k + 1]


def mdl(
    T: Any,
    m: int,
    subseq_idx: Any,
    nn_idx: Any,
    include: Any = None,
    discords: bool = False,
    discretize_func: Discretiser | None = None,
    n_bit: int = 8,
    normalize: bool = True,
    p: float = 2.0,
    T_subseq_isconstant: Any = None,
) -> tuple[Floats, list[Indices]]:
    """Returns the bits that a pair takes for each number of dimensions, and those dimensions."""
    series = as_floats(T, (2,))
    require_derived("T_subseq_isconstant", T_subseq_isconstant, series, m)
    discretise = _discretiser(series, discretize_func, n_bit, metric_of(normalize, p))
    bits, subspaces = [], []
    for count in range(1, len(series) + 1):
        differences = _differences(series, m, subseq_idx[count - 1], nn_idx[count - 1], discretise)
        subspaces.append(_ranked(differences, include, discords, 2 if normalize else p)[:count])
        distinct = len(np.unique(differences[subspaces[-1]]))
        plain = m * (2 * len(series) - count) + distinct
        bits.append(n_bit * plain + count * m * np.log2(distinct))
    return np.array(bits), subspaces


def _included(include: Any, dimensions: int) -> list[int]:
    return (
        []
        if include is None
        else list(dict.fromkeys(np.arange(dimensions)[np.asarray(include, int)].tolist()))
    )


def _discretiser(T: Floats, given: Discretiser | None, n_bit: int, metric: Metric) -> Discretiser:
    """Normalised values go into equally likely bins, and raw ones into equally wide bins."""
    bins = 2**n_bit
    if metric:
        least, spread = T[np.isfinite(T)].min(), np.ptp(T[np.isfinite(T)])
        return given or (lambda values: np.floor((values - least) / spread * (bins - 1)))
    edges = [NormalDist().inv_cdf(edge / bins) for edge in range(1, bins)]
    to_bins = given or (lambda scores: np.searchsorted(edges, scores))
    return lambda values: to_bins(z_norm(values, axis=1))


def _differences(T: Floats, m: int, first: int, second: int, discretise: Discretiser) -> Floats:
    one, other = (discretise(T[:, start : start + m]) for start in (first, second))
    return np.asarray(one - other, np.float64)


def _ranked(differences: Floats, include: Any, discords: bool, p: float) -> Indices:
    distances = np.linalg.norm(differences, p, axis=1)
    # For discords STUMPY reverses the dimensions rather than their ranking, and so must this.
    order = np.argsort(distances[::-1] if discords else distances, kind="stable")
    is_optional = ~np.isin(order, _included(include, len(order)))
    return np.asarray(order[np.argsort(is_optional, kind="stable")], np.int64)
