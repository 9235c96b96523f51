"""SCAMP and STUMPY, in float64 and with the index, and ATTIMO, which finds only the top motif."""

import math
import os
from functools import partial
from typing import Any

import numpy as np

from quadrat.base.errors import InputError
from quadrat.peers.timing import Point, Setting, values_in


def scamp(point: Point) -> Setting:
    import pyscamp

    series, window = values_in(point["input"][0])[:, 0], point["window"]
    on_cpu = {"threads": len(os.sched_getaffinity(0)), "gpus": []}
    options = {"precision": "double", **({"gpus": [0]} if point.get("device") == "gpu" else on_cpu)}
    return Setting(
        "double", lambda: _answer(pyscamp.selfjoin(series, window, **options)[0], window)
    )


def scamp_has_gpu() -> bool:
    import pyscamp

    return bool(pyscamp.gpu_supported())


def attimo(point: Point) -> Setting:
    # It hangs with one thread. Two that share a core count as one.
    os.environ["RAYON_NUM_THREADS"] = str(max(2, len(os.sched_getaffinity(0))))
    import pyattimo

    series, window = values_in(point["input"][0])[:, 0], point["window"]
    return Setting(
        "the top motif, with high probability",
        lambda: {"motif_distance": next(pyattimo.MotifsIterator(series, window, top_k=1)).distance},
    )


def stumpy(point: Point) -> Setting:
    import stumpy as peer

    rows, window, k = values_in(point["input"][0]), point["window"], point.get("neighbours", 1)
    normalize, series = not point.get("raw"), np.ascontiguousarray(rows.T)
    if len(series) == 1:
        join = partial(peer.stump, series[0], window, normalize=normalize, k=k)
        return Setting("stump" if normalize else "aamp", lambda: _answer(join()[:, :k], window))
    if k > 1:
        raise InputError("STUMPY finds only one neighbour in several columns")
    join = partial(peer.mstump, series, window, normalize=normalize)
    return Setting("mstump", lambda: _answer(join()[0].T, window))


def _answer(distances: Any, window: int) -> dict[str, Any]:
    side = len(distances) - math.ceil(window / 4)
    return {
        "windows": len(distances),
        "profile_sum": float(distances.astype(float).sum()),
        "cells": side * (side - 1) // 2,
    }
