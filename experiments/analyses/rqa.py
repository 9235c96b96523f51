"""The steps of a recurrence quantification."""

import math
from collections.abc import Mapping
from typing import Any

from experiments.analyses.protocol import Request
from experiments.errors import InputError
from experiments.steps import Step, shard_count
from experiments.study import Settings

SECOND_SERIES: tuple[str, ...] = ("cross", "joint")
TAKES_ALL_COLUMNS = False
EXECUTION_KEYS = frozenset({"device", "threads", "tile", "shards", "build-submatrix"})
PARAMETER_COLUMNS: tuple[str, ...] = (
    *("dimension", "delay", "metric", "radius", "precision", "theiler"),
    *("min-diagonal", "min-vertical", "min-white", "cross-vectors"),
)
HEADLINE_COLUMNS: tuple[str, ...] = (
    *(
        "vectors",
        "RR",
        "DET",
        "L",
        "Lmax",
        "ENTR",
        "LAM",
        "TT",
        "Vmax",
        "VENTR",
        "W",
        "Wmax",
        "WENTR",
    ),
)
COLUMNS: tuple[str, ...] = (
    *HEADLINE_COLUMNS,
    *("DIV", "WDIV", "Wmode", "DET_RR", "LAM_DET", "recurrence_points"),
    *("diagonal_lines", "vertical_lines", "white_lines", "cells_per_second"),
    *("MRT", "RTE", "NMPRT", "TREND", "window_count"),
)
EFFORT_COLUMNS: tuple[str, ...] = ()

_DELAYS = ("dimension", "delay")
_SHARES = ("rate", "neighbours")
_RADII = ("radius", "radius-fraction", "inner-radius", "joint-radius")
_DISTANCE = ("metric", "precision", "compare", "convention")
_DEVICE = ("device", "threads", "tile")
_LINES = (
    *(
        "convention",
        "compare",
        "theiler",
        "theiler-lines",
        "rr",
        "border",
        "recurrence-times",
        "trend",
    ),
    *("image", "window", "step"),
)
_MINIMUM = ("min-diagonal", "min-vertical", "min-white")

_STORED_CELLS_PER_SHARD = 2**32


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    if len(settings.keys() & {"radius", "radius-fraction", *_SHARES}) != 1:
        raise InputError("give either radius or radius-fraction, or else rate or neighbours")
    if timed and settings.keys() & {"shards", "build-submatrix"}:
        raise InputError("a timed point runs in one process; leave out shards and build-submatrix")


def pipeline(request: Request) -> Step:
    settings = request.settings
    vectors = _vectors(settings, request.rows)
    seconds = _seconds(request)
    stored = settings.get("build-submatrix", False)
    for_memory = math.ceil(vectors**2 / _STORED_CELLS_PER_SHARD) if stored else 1
    count = int(settings.get("shards", max(shard_count(seconds), for_memory)))
    options = request.pick(*_DELAYS, "missing", "normalise") | _inputs(request)
    # The radii for these are found once, for all the shards.
    shares = request.pick(*_SHARES)
    if shares:
        options |= shares | request.pick(*_DISTANCE, "threads")
    embedding = Step("embed", "rqa/vectors", options, (request.series,), seconds if shares else 0)
    # A window's lines are measured where they are found.
    early, late = (_MINIMUM, ()) if "window" in settings else ((), _MINIMUM)

    def shard(index: int) -> Step:
        source = embedding
        matrix = request.pick(*_RADII, *_DISTANCE, *_DEVICE) | {"shard": f"{index}/{count}"}
        if stored:
            source = Step("build-submatrix", "rqa/matrices", matrix, (embedding,), seconds / count)
            matrix = request.pick(*_DEVICE)
        options = matrix | _image(request.drawn) | request.pick(*_LINES, *early)
        return Step("detect-lines", "rqa/shards", options, (source,), seconds / count)

    return Step("recombine", "rqa/results", request.pick(*late), tuple(map(shard, range(count))))


def one_step(request: Request) -> Step:
    options = _image(request.drawn) | request.settings | _inputs(request)
    return Step("rqa", "rqa/results", options, (request.series,), _seconds(request))


def derived_columns(row: Mapping[str, Any]) -> dict[str, float]:
    if "window_count" in row:
        cells = row["window_count"] * row["vectors"] ** 2
    else:
        cells = row["vectors"] * row.get("cross-vectors", row["vectors"])
    return {"cells_per_second": cells / row["seconds"]}


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    return bool(first["digest"] == second["digest"])


def _inputs(request: Request) -> dict[str, Any]:
    """The series files have only the columns that the study chose."""
    return {"all-columns": True, **request.second}


def _image(drawn: bool) -> Settings:
    """For a small point the recurrence plot costs more than the analysis."""
    return {} if drawn else {"image": 0}


def _vectors(settings: Settings, rows: int) -> int:
    dimension, delay = (int(settings.get(key, 1)) for key in _DELAYS)
    reach = (dimension - 1) * delay
    if rows <= reach:
        raise InputError(
            f"the series has {rows} values, but a vector of dimension {dimension} with delay "
            f"{delay} needs {reach + 1}; lower one of them"
        )
    return rows - reach


def _seconds(request: Request) -> float:
    settings = request.settings
    vectors = _vectors(settings, request.rows)
    window = int(settings.get("window", vectors))
    cells = window**2 * vectors / int(settings.get("step", window))
    return cells * (1 + int(settings.get("dimension", 1))) * 6e-11 * (2 if request.second else 1)
