"""The steps of a matrix profile."""

import math
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from experiments.analyses.protocol import Request, check_driver
from experiments.errors import InputError
from experiments.results import open_file
from experiments.steps import DRIVER, Step
from experiments.study import Settings

_KERNEL = ("design", "block-length", "device", "threads", "tile")
_PROBLEM = ("window", "exclusion", "fraction", "seed")

SECOND_SERIES: tuple[str, ...] = ("against",)
TAKES_ALL_COLUMNS = False
# The ranks change the question only through the length of the series.
EXECUTION_KEYS = frozenset({*_KERNEL, "shards", "ranks", "scheme", "driver"})
PARAMETER_COLUMNS: tuple[str, ...] = ("window", "exclusion", "fraction", "design")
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
    *("cells", "cells_per_second", "mirrored_cells_per_rank_second", "bytes_per_second"),
)
EFFORT_COLUMNS: tuple[str, ...] = ()

# Each of two answers may be 1e-6 from the exact one.
_TOLERANCE = 2e-6
# SCAMP returns float32.
_PEER_TOLERANCE = 1e-4


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    if settings.get("driver") == "ping-pong":
        check_driver(settings, timed, ("message-bytes", "ranks"), ())
    elif "driver" in settings:
        check_driver(settings, timed, ("window",), ("length", "ranks"))
    elif "window" not in settings:
        raise InputError("the grid needs window")
    if "driver" in settings and has_second:
        raise InputError("a driver takes no second series")
    if settings.keys() & {"scheme", "scaling"} and "ranks" not in settings:
        raise InputError("scheme and scaling need ranks")
    if "shards" in settings and (timed or "ranks" in settings):
        raise InputError("a timed point or one with ranks is a single job; leave out shards")


def pipeline(request: Request) -> Step:
    if "ranks" in request.settings:
        return one_step(request)
    series, seconds = _series(request)
    options = {**request.pick(*_PROBLEM, *_KERNEL), **request.second}
    step = partial(Step, memory_bytes=_memory_bytes(request))
    whole = step("mp-tile", "mp/shards", options, (series,), seconds)
    return step("merge", "mp/results", request.pick("top"), request.shards_of(whole))


def one_step(request: Request) -> Step:
    if request.settings.get("driver") == "ping-pong":
        return Step(DRIVER, "drivers", request.pick("driver", "message-bytes"))
    series, seconds = _series(request)
    step = partial(Step, inputs=(series,), seconds=seconds, memory_bytes=_memory_bytes(request))
    if "driver" in request.settings:
        return step(DRIVER, "drivers", request.pick("driver", "window", "ranks", "threads"))
    options = {**request.pick(*_PROBLEM, *_KERNEL, "top", "scheme"), **request.second}
    if "ranks" not in request.settings:
        return step("mp", "mp/results", options)
    return step("mp-mpi", "mp/results", options, ranks=int(request.settings["ranks"]))


def derived_columns(row: Mapping[str, Any]) -> dict[str, float]:
    if "cells" not in row:
        return {}
    rate = row["cells"] / row["seconds"]
    # As the thesis counts: each cell for itself and its mirror image.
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
        return np.allclose(one["distance"], other["distance"], rtol=0, atol=_TOLERANCE)


def _series(request: Request) -> tuple[Step, float]:
    """The part of the series that the point takes, and an estimate of its work."""
    settings = request.settings
    window = int(settings["window"])
    length = int(settings.get("length", request.rows))
    if settings.get("scaling") == "weak":
        idle = window + math.ceil(window / 4) - 1
        length = idle + round((length - idle) * math.sqrt(int(settings["ranks"])))
    if not window <= length <= request.rows:
        raise InputError(
            f"a window of {window} in the first {length} of {request.rows} values is impossible; "
            "change one of them"
        )
    cells = length * request.second_rows if request.second else length**2 / 2
    per_cell = 4e-10 if settings.get("design", "tuned") == "tuned" else 2e-9
    per_cell = window * 1e-9 if request.is_on_reference else per_cell
    return request.start_of_series(length), cells * per_cell * float(settings.get("fraction", 1))


def _memory_bytes(request: Request) -> float:
    # Under the scheme of bands each rank has the whole series.
    copies = (
        int(request.settings.get("ranks", 1)) if request.settings.get("scheme") == "bands" else 1
    )
    return 120.0 * (request.rows + request.second_rows) * copies
