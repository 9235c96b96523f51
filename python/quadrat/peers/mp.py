"""SCAMP and STUMPY on the CPU, in float64 and with the index."""

import math
import os
from typing import Any

from quadrat.peers.timing import Point, Setting, values_in


def scamp(point: Point) -> Setting:
    import pyscamp

    series, window = values_in(point["input"][0])[:, 0], point["window"]
    options = {"threads": len(os.sched_getaffinity(0)), "gpus": [], "precision": "double"}
    return Setting(
        "double", lambda: _answer(pyscamp.selfjoin(series, window, **options)[0], window)
    )


def stumpy(point: Point) -> Setting:
    import stumpy as peer

    series, window = values_in(point["input"][0])[:, 0], point["window"]
    return Setting("stump", lambda: _answer(peer.stump(series, window)[:, 0], window))


def _answer(distances: Any, window: int) -> dict[str, Any]:
    side = len(distances) - math.ceil(window / 4)
    return {
        "windows": len(distances),
        "profile_sum": float(distances.astype(float).sum()),
        "cells": side * (side - 1) // 2,
    }
