"""The steps of a recurrence quantification."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from experiments.analyses.protocol import Request, check_driver
from experiments.errors import InputError
from experiments.steps import DRIVER, Step, shard_count
from experiments.study import Settings

SECOND_SERIES: tuple[str, ...] = ("cross", "joint")
TAKES_ALL_COLUMNS = False
_DESIGN = (
    "design",
    "layout",
    "matrix",
    "reuse",
    "unroll",
    "optimiser",
    "strategy",
    "strategy-seed",
)
EXECUTION_KEYS = frozenset(
    {"device", "devices", "threads", "tile", "shards", "build-submatrix", *_DESIGN}
)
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
EFFORT_COLUMNS: tuple[str, ...] = tuple(
    f"seconds_in_{name}" for name in ("create", "vertical", "diagonal")
)
COLUMNS: tuple[str, ...] = (
    *HEADLINE_COLUMNS,
    *EFFORT_COLUMNS,
    *("kernel_seconds", "create_and_vertical_seconds", "approximate"),
    *("counted_elements", "counted_input_bytes", "counted_matrix_bytes"),
    *("DIV", "WDIV", "Wmode", "DET_RR", "LAM_DET", "recurrence_points"),
    *("diagonal_lines", "vertical_lines", "white_lines", "cells_per_second"),
    *("MRT", "RTE", "NMPRT", "TREND", "window_count"),
)

_DELAYS = ("dimension", "delay")
_SHARES = ("rate", "neighbours")
_RADII = ("radius", "radius-fraction", "inner-radius", "joint-radius")
_DISTANCE = ("metric", "precision", "compare", "convention")
# These choose the data.
_DATA = ("generator", "seed", "vectors")
_DEVICE = ("device", "devices", "threads", "tile")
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
    if "driver" in settings:
        check_driver(settings, timed, (*_DELAYS, "radius"), _DATA)
        if has_second or "suggested" in settings.values():
            raise InputError("a driver takes one series, and numbers for the dimension and delay")
        return
    if len(settings.keys() & {"radius", "radius-fraction", *_SHARES}) != 1:
        raise InputError("give either radius or radius-fraction, or else rate or neighbours")
    if "vectors" in settings and "suggested" in settings.values():
        raise InputError("vectors needs a dimension and a delay that are numbers; give those")
    if (timed or _is_published(settings)) and settings.keys() & {"shards", "build-submatrix"}:
        raise InputError(
            "a timed point or a published design runs in one process; leave out shards and "
            "build-submatrix"
        )


def pipeline(request: Request) -> Step:
    request = _with_delays_of_convention(request)
    settings = request.settings
    if _is_published(settings):
        return one_step(request)
    vectors = _vectors(settings, request.rows)
    seconds = _seconds(request)
    stored = settings.get("build-submatrix", False)
    for_memory = math.ceil(vectors**2 / _STORED_CELLS_PER_SHARD) if stored else 1
    count = int(settings.get("shards", max(shard_count(seconds), for_memory)))
    options = request.pick(*_DELAYS, "missing", "normalise", "convention") | _inputs(request)
    # The radii for these are found once for all the shards, unless each window has its own.
    own_shares = _SHARES if "window" in settings else ()
    shares = {} if own_shares else request.pick(*_SHARES)
    if shares:
        options |= shares | request.pick(*_DISTANCE, "threads")
    # A stored shard is held as words, as bytes and compressed.
    bits = 3 * vectors**2 / 8 / count if stored else 0
    step = partial(Step, memory_bytes=_memory_bytes(request) + bits)
    embedding = step("embed", "rqa/vectors", options, (_series(request),), seconds if shares else 0)
    # A window's lines are measured where they are found.
    early, late = (_MINIMUM, ()) if "window" in settings else ((), _MINIMUM)

    def shard(index: int) -> Step:
        source = embedding
        matrix = request.pick(*_RADII, *_DISTANCE, *_DEVICE) | {"shard": f"{index}/{count}"}
        if stored:
            source = step("build-submatrix", "rqa/matrices", matrix, (embedding,), seconds / count)
            matrix = request.pick(*_DEVICE)
        options = matrix | _image(request.drawn) | request.pick(*_LINES, *early, *own_shares)
        return step(
            "detect-lines",
            "rqa/shards",
            options,
            (source,),
            seconds / count,
            swept=() if stored else _swept(request),
        )

    return step("recombine", "rqa/results", request.pick(*late), tuple(map(shard, range(count))))


def one_step(request: Request) -> Step:
    request = _with_delays_of_convention(request)
    flags = {key: value for key, value in request.settings.items() if key not in _DATA}
    if "driver" in flags:
        return Step(
            DRIVER,
            "drivers",
            flags,
            (_series(request),),
            100 * _seconds(request),
            memory_bytes=16 * request.rows**2,
        )
    options = _image(request.drawn) | flags | _inputs(request)
    return Step(
        "rqa",
        "rqa/results",
        options,
        (_series(request),),
        _seconds(request),
        memory_bytes=_memory_bytes(request),
        swept=_swept(request),
    )


def derived_columns(row: Mapping[str, Any]) -> dict[str, float]:
    if "vectors" not in row or "seconds" not in row:
        return {}
    if "window_count" in row:
        cells = row["window_count"] * row["vectors"] ** 2
    else:
        cells = row["vectors"] * row.get("cross-vectors", row["vectors"])
    columns = {"cells_per_second": cells / row["seconds"]}
    if "seconds_in_vertical" in row:
        first_two = row["seconds_in_create"] + row["seconds_in_vertical"]
        columns["create_and_vertical_seconds"] = first_two
        columns["kernel_seconds"] = first_two + row["seconds_in_diagonal"]
    return columns | (
        _counts(row) if row.get("design") == "operators" and "strategy" not in row else {}
    )


def _counts(row: Mapping[str, Any]) -> dict[str, float]:
    """What a flavour holds, and reads and writes, as in appendix B of the thesis."""
    vectors, dimension, reuse = row["vectors"], row["dimension"], row.get("reuse", "stored")
    samples = (
        vectors * dimension
        if row.get("layout") == "row"
        else vectors + (dimension - 1) * row["delay"]
    )
    columns = {"counted_input_bytes": samples * row["precision"] / 8}
    if row.get("matrix") == "sparse":
        return columns | {"counted_matrix_bytes": 4 * (row["recurrence_points"] + vectors + 1)}
    per_cell = {
        "stored": 2 * dimension + 2.5,
        "recycled": 2 * dimension + 1,
        "recomputed": 3 * dimension,
    }
    cell_bytes = 0 if reuse == "recomputed" else 1 / 8 if row.get("matrix") == "bit" else 1
    return columns | {
        "counted_elements": per_cell[reuse] * vectors**2,
        "counted_matrix_bytes": cell_bytes * vectors**2,
    }


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    return bool({"approximate", "driver"} & {*first, *second}) or bool(
        first["digest"] == second["digest"]
    )


def _with_delays_of_convention(request: Request) -> Request:
    """The planning needs the defaults that lib/rqa/parameters.cpp has for PyRQA."""
    if request.settings.get("convention") != "pyrqa" or request.shape.columns > 1:
        return request
    return replace(request, settings={"dimension": 2, "delay": 2, **request.settings})


def _swept(request: Request) -> tuple[str, ...]:
    """As in can_be_layers() of lib/rqa/comparison.cpp."""
    others = {*request.settings, *request.second} & {"inner-radius", "joint", "window"}
    return () if others or _is_published(request.settings) else ("radius", "radius-fraction")


def _is_published(settings: Settings) -> bool:
    return any(settings.get(key, "tuned") != "tuned" for key in _DESIGN)


def _series(request: Request) -> Step:
    series = request.varied_series("generator", "seed")
    if "vectors" not in request.settings:
        return series
    rows = _vectors(request.settings, request.rows) + _reach(request.settings)
    return Step("ingest", "series", {"rows": f"0:{rows}", "all-columns": True}, (series,))


def _inputs(request: Request) -> dict[str, Any]:
    """The series files have only the columns that the study chose."""
    return {"all-columns": True, **request.second}


def _image(drawn: bool) -> Settings:
    """For a small point the recurrence plot costs more than the analysis."""
    return {} if drawn else {"image": 0}


def _at_least(settings: Settings, key: str) -> int:
    """A suggested one is not known until the point runs."""
    return 1 if settings.get(key) == "suggested" else int(settings.get(key, 1))


def _reach(settings: Settings) -> int:
    return (_at_least(settings, "dimension") - 1) * _at_least(settings, "delay")


def _vectors(settings: Settings, rows: int) -> int:
    reach = _reach(settings)
    if rows <= reach:
        raise InputError(
            f"the series has {rows} values, but a vector of dimension {settings['dimension']} with "
            f"delay {settings.get('delay', 1)} needs {reach + 1}; lower one of them"
        )
    vectors = int(settings.get("vectors", rows - reach))
    if vectors > rows - reach:
        raise InputError(f"the series has only {rows - reach} vectors; ask for fewer")
    return vectors


def _seconds(request: Request) -> float:
    settings = request.settings
    vectors = _vectors(settings, request.rows)
    window = int(settings.get("window", vectors))
    cells = window**2 * vectors / int(settings.get("step", window))
    if "cross" in request.second and "window" not in settings:
        cells *= request.second_rows / request.rows
    terms = 1 + _at_least(settings, "dimension") * request.shape.columns
    is_plain = request.is_on_reference or _is_published(settings)
    return (
        cells
        * (2e-9 * terms if is_plain else 1.5e-10 + 1e-11 * terms)
        * (2 if request.second else 1)
    )


def _memory_bytes(request: Request) -> float:
    # The published designs hold whole tiles, of a byte for each cell.
    tiles = 2e9 if _is_published(request.settings) else 1e8
    return tiles + (100 + 30 * request.shape.columns) * (request.rows + request.second_rows)
