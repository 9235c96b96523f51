"""The steps of a matrix profile."""

import math
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from quadrat.base.errors import InputError
from quadrat.storage.results import open_file
from quadrat.study.analyses.protocol import Request, check_driver, every_column
from quadrat.study.definition import Settings
from quadrat.study.steps import DRIVER, Step

SECOND_SERIES: tuple[str, ...] = ("against",)
TAKES_ALL_COLUMNS = False
# The ranks change the question only through the length of the series.
EXECUTION_KEYS = {"shards", "ranks", "scheme", "parallel-output", "driver"}
PARAMETER_COLUMNS: tuple[str, ...] = ("window", "columns", "exclusion", "fraction", "design")
HEADLINE_COLUMNS: tuple[str, ...] = (
    "windows",
    "no_match",
    "motif_distance",
    "discord_distance",
    "profile_sum",
    "partial",
)
COLUMNS: tuple[str, ...] = (
    *HEADLINE_COLUMNS,
    "share_computed",
    *("cells", "cells_per_second", "mirrored_cells_per_rank_second", "bytes_per_second"),
)
EFFORT_COLUMNS: tuple[str, ...] = ()

# Each of two answers may be 1e-6 from the exact one.
_TOLERANCE = 2e-6
_LEAST_WINDOW = 3
# SCAMP returns float32.
_PEER_TOLERANCE = 1e-4


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    if settings.get("driver") == "ping-pong":
        check_driver(settings, timed, ("message-bytes", "ranks"), ())
    elif "driver" in settings:
        variants = ("raw", "neighbours") if settings["driver"] == "stumpy" else ()
        check_driver(settings, timed, ("window",), ("length", "ranks", *variants))
    if "driver" in settings and has_second:
        raise InputError("a driver takes no second series")
    if settings.keys() & {"scheme", "scaling", "parallel-output"} and "ranks" not in settings:
        raise InputError("scheme, scaling and parallel-output need ranks")
    if "shards" in settings and (timed or "ranks" in settings):
        raise InputError("a timed point or one with ranks is a single job; leave out shards")


def pipeline(request: Request) -> Step:
    if "ranks" in request.settings:
        return one_step(request)
    series, seconds, memory_bytes = _series(request)
    options = {**request.flags("compute"), **request.second}
    step = partial(Step, memory_bytes=memory_bytes)
    if "radius" in request.settings:
        options["occurrences"] = True
    whole = step("mp-tile", "mp/shards", options, (series,), seconds)
    return step("merge", "mp/results", request.flags("finish"), request.shards_of(whole))


def one_step(request: Request) -> Step:
    if request.settings.get("driver") == "ping-pong":
        return Step(DRIVER, "drivers", request.pick("driver", "message-bytes"))
    series, seconds, memory_bytes = _series(request)
    step = partial(Step, inputs=(series,), seconds=seconds, memory_bytes=memory_bytes)
    if "driver" in request.settings:
        if request.shape.columns > 1 and request.settings["driver"] != "stumpy":
            raise InputError("of the drivers, only stumpy takes several columns; choose one")
        keys = ("driver", "window", "raw", "neighbours", "ranks", "threads", "device")
        return step(DRIVER, "drivers", request.pick(*keys))
    options = {**request.flags(), **request.pick("scheme", "parallel-output"), **request.second}
    if "ranks" not in request.settings:
        return step("mp", "mp/results", options | every_column(request))
    ranks = int(request.settings["ranks"])
    return step("mp-mpi", "mp/results", options | {"ranks": ranks}, ranks=ranks)


def derived_columns(row: Mapping[str, Any]) -> dict[str, float]:
    if "cells" not in row:
        return {}
    rate = row["cells"] / row["seconds"]
    # This follows the thesis: each cell for itself and its mirror image.
    return {
        "cells_per_second": rate,
        "mirrored_cells_per_rank_second": 2 * rate / row.get("ranks", 1),
    }


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    if "profile_sum" not in first or "profile_sum" not in second:
        return True
    if "digest" not in first or "digest" not in second:
        return math.isclose(first["profile_sum"], second["profile_sum"], rel_tol=_PEER_TOLERANCE)
    # A grid may set out to show where the thesis's designs go wrong; a timing may not.
    if "repetition" not in first and {first["design"], second["design"]} != {"tuned"}:
        return True
    with open_file(Path(first["file"])) as one, open_file(Path(second["file"])) as other:
        relative = _TOLERANCE if first.get("raw") else 0
        return np.allclose(one["distance"], other["distance"], relative, _TOLERANCE - relative)


def _series(request: Request) -> tuple[Step, float, float]:
    """Returns the part of the series that the point takes, and its seconds and memory."""
    settings = request.settings
    window = _LEAST_WINDOW if settings.get("window", "auto") == "auto" else int(settings["window"])
    length = int(settings.get("length", request.rows))
    if settings.get("scaling") == "weak":
        idle = window + math.ceil(window / 4) - 1
        length = idle + round((length - idle) * math.sqrt(int(settings["ranks"])))
    if not window <= length <= request.rows:
        raise InputError(
            f"a window of {window} in the first {length} of {request.rows} values is impossible; "
            "change one of them"
        )
    cost = request.estimate(length)
    # Under the scheme of bands each rank has the whole series, and else two sides of its tile.
    ranks = int(settings.get("ranks", 1))
    copies = ranks if settings.get("scheme") == "bands" else min(ranks, 2 * math.sqrt(ranks))
    return request.start_of_series(length), cost["seconds"], cost["memory_bytes"] * copies
