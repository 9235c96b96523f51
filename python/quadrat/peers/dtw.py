"""dtaidistance and tslearn, for the best match.

Neither normalises windows, so NumPy does that for them, and its time counts.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from quadrat.peers.timing import Point, Series, Setting, fastest, values_in

CHUNK = 1024

# From a query, a band, some windows and the best distance so far to their distances. Those that are
# no better may be infinite.
Measure = Callable[[Series, int, Series, float], Any]


def dtaidistance(point: Point) -> Setting:
    from dtaidistance import dtw, dtw_ndim

    has_channels = values_in(point["query"]).shape[1] > 1
    peer = dtw_ndim if has_channels else dtw

    def in_c(query: Series, band: int, windows: Series, best: float) -> Any:
        return peer.distance_matrix_fast(
            np.concatenate([query[None], windows]),
            block=((0, 1), (1, len(windows) + 1)),
            window=band + 1,
            max_dist=best if math.isfinite(best) else None,
            parallel=False,
            compact=True,
        )

    def bounded(query: Series, band: int, windows: Series, best: float) -> Any:
        return _each_within_bound(
            windows,
            best,
            # It has no lower bound for several channels.
            lambda window: (
                0 if has_channels else dtw.lb_keogh(window, query, window=band + 1, use_c=True)
            ),
            lambda window, limit: peer.distance_fast(
                query, window, window=band + 1, max_dist=limit, use_pruning=False
            ),
        )

    by_window = "a window at a time, abandoning early" if has_channels else "LB_Keogh"
    return _fastest_of(point, {"a block at a time, abandoning early": in_c, by_window: bounded})


def tslearn(point: Point) -> Setting:
    """Without its bound it would fill a whole matrix for each window."""
    from tslearn import metrics

    def bounded(query: Series, band: int, windows: Series, best: float) -> Any:
        envelope = metrics.lb_envelope(query, radius=band)
        return _each_within_bound(
            windows,
            best,
            lambda window: metrics.lb_keogh(window, envelope_candidate=envelope),
            lambda window, _: metrics.dtw(
                query, window, global_constraint="sakoe_chiba", sakoe_chiba_radius=band
            ),
        )

    return _fastest_of(point, {"LB_Keogh": bounded})


def _each_within_bound(
    windows: Series,
    best: float,
    bound: Callable[[Series], float],
    distance: Callable[[Series, float], float],
) -> Series:
    distances = np.full(len(windows), np.inf)
    for i, window in enumerate(windows):
        if bound(window) < best:
            distances[i] = distance(window, best)
            best = min(best, distances[i])
    return distances


def _fastest_of(point: Point, measures: dict[str, Measure]) -> Setting:
    series, query = (values_in(path).squeeze() for path in (point["input"][0], point["query"]))
    band = point.get("band-samples", math.floor(point.get("band", 0) * len(query) + 1e-9))
    search = partial(_search, series, query, band, np.array if point.get("raw") else _normalised)
    return fastest(Setting(name, partial(search, measure)) for name, measure in measures.items())


def _search(
    series: Series, query: Series, band: int, prepare: Callable[[Series], Series], measure: Measure
) -> dict[str, Any]:
    windows = np.moveaxis(np.lib.stride_tricks.sliding_window_view(series, len(query), 0), -1, 1)
    pattern = prepare(query[None])[0]
    best = (math.inf, -1)
    for first in range(0, len(windows), CHUNK):
        block = np.ascontiguousarray(prepare(windows[first : first + CHUNK]))
        distances = measure(pattern, band, block, best[0])
        best = min(best, (float(np.min(distances)), first + int(np.argmin(distances))))
    return {"windows": len(windows), "best_distance": best[0], "best_start": best[1]}


def _normalised(windows: Series) -> Series:
    centred = windows - windows.mean(axis=1, keepdims=True)
    return np.asarray(centred / centred.std(axis=1, keepdims=True))
