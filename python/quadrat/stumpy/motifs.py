"""Every match of a query, and the motifs that have enough matches."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quadrat.stumpy.arguments import (
    Floats,
    Indices,
    as_floats,
    exclusion_zone,
    metric_of,
    require_derived,
)
from quadrat.stumpy.core import apply_exclusion_zone, distance_profile


def match(
    Q: Any,
    T: Any,
    M_T: Any = None,
    Σ_T: Any = None,
    max_distance: Any = None,
    max_matches: int | None = None,
    atol: float = 1e-8,
    query_idx: int | None = None,
    normalize: bool = True,
    p: float = 2.0,
    T_subseq_isfinite: Any = None,
    T_subseq_isconstant: Any = None,
    Q_subseq_isconstant: Any = None,
) -> NDArray[Any]:
    """Returns the distance and the index of each match, nearest first."""
    query, series = (np.atleast_2d(as_floats(values, (1, 2))) for values in (Q, T))
    if not np.isfinite(query).all():
        raise ValueError("Q contains illegal values (NaN or inf)")
    facts = {
        "M_T": M_T,
        "Σ_T": Σ_T,
        "T_subseq_isfinite": T_subseq_isfinite,
        "T_subseq_isconstant": T_subseq_isconstant,
    }
    metric, zone = metric_of(normalize, p), exclusion_zone(query.shape[1])
    distances = distance_profile(query, series, metric, query_idx, Q_subseq_isconstant, facts).mean(
        axis=0
    )
    rule = usual_limit if max_distance is None else max_distance
    limit = (rule(distances.copy()) if callable(rule) else rule) + atol
    near = np.flatnonzero(np.isfinite(distances) & (distances <= limit))
    is_free = np.ones(len(distances), bool)
    matches: list[tuple[float, int]] = []
    for start in near[np.lexsort((near != query_idx, distances[near]))].tolist():
        if max_matches is not None and len(matches) >= max_matches:
            break
        if is_free[start]:
            matches.append((distances[start], start))
            apply_exclusion_zone(is_free, start, zone, False)
    return np.array(matches, object)


def motifs(
    T: Any,
    P: Any,
    min_neighbors: int = 1,
    max_distance: Any = None,
    cutoff: float | None = None,
    max_matches: int | None = 10,
    max_motifs: int = 1,
    atol: float = 1e-8,
    normalize: bool = True,
    p: float = 2.0,
    T_subseq_isconstant: Any = None,
) -> tuple[Floats, Indices]:
    """Returns the distances and the indices of the matches, with a row for each motif."""
    series, profile = as_floats(T), np.array(P, np.float64)
    if profile.ndim != 1:
        raise ValueError(f"P is {profile.ndim}-dimensional and must be 1-dimensional.")
    m = len(series) - len(profile) + 1
    metric_of(normalize, p)
    require_derived("T_subseq_isconstant", T_subseq_isconstant, series, m)
    limit = limit_of_motifs(usual_limit(profile) if cutoff is None else cutoff, max_distance)
    found: list[NDArray[Any]] = []
    while len(found) < max(max_motifs, 1) and profile[start := int(profile.argmin())] <= limit:
        matches = match(
            series[start : start + m],
            series,
            max_distance=max_distance,
            max_matches=max_matches and max(max_matches, min_neighbors + 1),
            atol=atol,
            query_idx=start,
            normalize=normalize,
            p=p,
        )
        if len(matches) > min_neighbors:
            found.append(matches[:max_matches])
        exclude_matches(profile, start, matches, m)
    if not found:
        warnings.warn(
            "No motifs were found. Try a larger `cutoff` or `max_distance`.", stacklevel=2
        )
    return as_tables(found)


def usual_limit(distances: Floats) -> float:
    """Returns two deviations below the mean, or else the least distance."""
    finite = distances[np.isfinite(distances)]
    return float(max(finite.mean() - 2 * finite.std(), finite.min())) if len(finite) else -np.inf


def limit_of_motifs(cutoff: float, max_distance: Any) -> float:
    """A window with a further neighbour than this is no motif, and nor is one without any."""
    by_matches = np.inf if max_distance is None or callable(max_distance) else max_distance
    return float(min(cutoff, by_matches, np.finfo(np.float64).max))


def exclude_matches(profile: Floats, start: int, matches: NDArray[Any], m: int) -> None:
    for window in [start, *(index for _, index in matches)]:
        apply_exclusion_zone(profile, window, exclusion_zone(m), np.inf)


def as_tables(found: list[NDArray[Any]]) -> tuple[Floats, Indices]:
    shape = max(len(found), 1), max(map(len, found), default=0)
    distances, indices = np.full(shape, np.nan), np.full(shape, -1)
    for row, matches in enumerate(found):
        distances[row, : len(matches)], indices[row, : len(matches)] = matches.T
    return distances, indices
