"""The steps of a recurrence quantification."""

import math
from collections.abc import Mapping
from typing import Any

from experiments.analyses.protocol import Request
from experiments.errors import InputError
from experiments.steps import Step, shard_count
from experiments.study import Settings

SECOND_SERIES: str | None = None
TAKES_ALL_COLUMNS = False
EXECUTION_KEYS = frozenset({"device", "threads", "tile", "shards", "build-submatrix"})
PARAMETER_COLUMNS: tuple[str, ...] = (
    *("dimension", "delay", "metric", "radius", "precision", "theiler"),
    *("min-diagonal", "min-vertical", "min-white"),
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
)
EFFORT_COLUMNS: tuple[str, ...] = ()

_DELAYS = ("dimension", "delay")
_MATRIX = ("radius", "radius-fraction", "metric", "precision")
_DEVICE = ("device", "threads", "tile")
_LINES = ("theiler", "image")
_MINIMUM = ("min-diagonal", "min-vertical", "min-white")

_STORED_CELLS_PER_SHARD = 2**32


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    if ("radius" in settings) == ("radius-fraction" in settings):
        raise InputError("give either radius or radius-fraction")
    if timed and settings.keys() & {"shards", "build-submatrix"}:
        raise InputError("a timed point runs in one process; leave out shards and build-submatrix")


def pipeline(request: Request) -> Step:
    settings = request.settings
    vectors = _vectors(settings, request.rows)
    seconds = _seconds(settings, vectors)
    stored = settings.get("build-submatrix", False)
    for_memory = math.ceil(vectors**2 / _STORED_CELLS_PER_SHARD) if stored else 1
    count = int(settings.get("shards", max(shard_count(seconds), for_memory)))
    embedding = Step("embed", "rqa/vectors", request.pick(*_DELAYS), (request.series,))

    def shard(index: int) -> Step:
        source = embedding
        matrix = request.pick(*_MATRIX, *_DEVICE) | {"shard": f"{index}/{count}"}
        if stored:
            source = Step("build-submatrix", "rqa/matrices", matrix, (embedding,), seconds / count)
            matrix = request.pick(*_DEVICE)
        options = matrix | _image(request.drawn) | request.pick(*_LINES)
        return Step("detect-lines", "rqa/shards", options, (source,), seconds / count)

    return Step(
        "recombine", "rqa/results", request.pick(*_MINIMUM), tuple(map(shard, range(count)))
    )


def one_step(request: Request) -> Step:
    seconds = _seconds(request.settings, _vectors(request.settings, request.rows))
    return Step(
        "rqa", "rqa/results", _image(request.drawn) | request.settings, (request.series,), seconds
    )


def derived_columns(row: Mapping[str, Any]) -> dict[str, float]:
    return {"cells_per_second": row["vectors"] ** 2 / row["seconds"]}


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    return bool(first["digest"] == second["digest"])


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


def _seconds(settings: Settings, vectors: int) -> float:
    return vectors**2 * (1 + int(settings.get("dimension", 1))) * 6e-11
