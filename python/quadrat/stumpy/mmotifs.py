"""The motifs of several dimensions, each in the dimensions that carry it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from quadrat.stumpy.arguments import Floats, Indices, as_floats, require_derived
from quadrat.stumpy.motifs import as_tables, exclude_matches, limit_of_motifs, match, usual_limit
from quadrat.stumpy.mstump import mdl


def mmotifs(
    T: Any,
    P: Any,
    I: Any,
    min_neighbors: int = 1,
    max_distance: float | None = None,
    cutoffs: Any = None,
    max_matches: int | None = 10,
    max_motifs: int = 1,
    atol: float = 1e-8,
    k: int | None = None,
    include: Any = None,
    normalize: bool = True,
    p: float = 2.0,
    T_subseq_isconstant: Any = None,
) -> tuple[Floats, Indices, list[Indices], list[Floats]]:
    """Returns the distances and indices of the matches, and each motif's dimensions and bits."""
    series, profile = as_floats(T, (2,)), np.array(P, np.float64)
    dimensions, m = len(series), series.shape[1] - profile.shape[1] + 1
    require_derived("T_subseq_isconstant", T_subseq_isconstant, series, m)
    limits = np.broadcast_to(
        list(map(usual_limit, profile)) if cutoffs is None else cutoffs, dimensions
    )
    found: list[NDArray[Any]] = []
    subspaces, all_bits = [], []
    while len(found) < max(max_motifs, 1):
        starts = profile.argmin(axis=1)
        neighbours = np.asarray(I)[np.arange(dimensions), starts]
        if np.isinf(profile.min()):
            break
        bits, spaces = mdl(series, m, starts, neighbours.clip(0), include, normalize=normalize, p=p)
        level = int(bits.argmin()) if k is None else min(k, dimensions - 1)
        start, own = int(starts[level]), series[spaces[level]]
        if profile[level, start] > limit_of_motifs(limits[level], max_distance):
            break
        matches = match(
            own[:, start : start + m],
            own,
            max_distance=max_distance,
            max_matches=max_matches,
            atol=atol,
            query_idx=start,
            normalize=normalize,
            p=p,
        )
        if len(matches) > min_neighbors:
            found.append(matches)
            subspaces.append(spaces[level])
            all_bits.append(bits)
        exclude_matches(profile, start, matches, m)
    return *as_tables(found), subspaces, all_bits
