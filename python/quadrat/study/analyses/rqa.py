"""The steps of a recurrence quantification."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from quadrat.base import fields
from quadrat.base.errors import InputError
from quadrat.study.analyses.protocol import Request, check_driver
from quadrat.study.definition import Settings
from quadrat.study.steps import DRIVER, Step, shard_count

SECOND_SERIES: tuple[str, ...] = ("cross", "joint")
TAKES_ALL_COLUMNS = False
EXECUTION_KEYS = {"shards", "build-submatrix"}
PARAMETER_COLUMNS: tuple[str, ...] = (
    *("dimension", "delay", "metric", "radius", "precision", "theiler"),
    *("min-diagonal", "min-vertical", "min-white", "cross-vectors"),
)
_NETWORK_MEASURES = ("mean_degree", "transitivity", "clustering", "assortativity")
HEADLINE_COLUMNS: tuple[str, ...] = (
    *("vectors", "RR", "DET", "L", "Lmax", "ENTR", "LAM", "TT", "Vmax", "VENTR"),
    *("W", "Wmax", "WENTR", *_NETWORK_MEASURES, "peak_lag", "peak_rate"),
)
MEASURES = (
    *HEADLINE_COLUMNS,
    *("DIV", "WDIV", "Wmode", "DET_RR", "LAM_DET", "MRT", "RTE", "NMPRT", "TREND"),
)
# Surrogates and the bootstrap add these to the name of a measure.
_ENDINGS = ("p", "surrogate_mean", "surrogate_low", "surrogate_high", "tested", "low", "high")
EFFORT_COLUMNS: tuple[str, ...] = tuple(
    f"seconds_in_{name}" for name in ("create", "vertical", "diagonal")
)
COLUMNS: tuple[str, ...] = (
    *MEASURES,
    *(f"{measure}_{ending}" for measure in MEASURES for ending in _ENDINGS),
    *EFFORT_COLUMNS,
    *("kernel_seconds", "create_and_vertical_seconds", "approximate"),
    *("counted_elements", "counted_input_bytes", "counted_matrix_bytes"),
    *("recurrence_points", "diagonal_lines", "vertical_lines", "white_lines"),
    *("cells_per_second", "window_count", "share_computed", "tested_first_row", "tested_rows"),
)

_SHARES = ("rate", "neighbours")
# These choose the data.
_DATA = ("generator", "seed", "vectors")
_STORED_CELLS_PER_SHARD = 2**32


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    if "driver" in settings:
        check_driver(settings, timed, ("dimension", "delay", "radius"), _DATA)
        if has_second or "suggested" in settings.values():
            raise InputError("a driver takes one series, and numbers for the dimension and delay")
        return
    radii = settings.keys() & {"radius", "radius-fraction", *_SHARES}
    if settings.get("categorical") and radii:
        raise InputError(f"only equal categories recur; leave out {radii.pop()}")
    if len(radii) != 1 and not settings.get("categorical"):
        raise InputError("give either radius or radius-fraction, or else rate or neighbours")
    if "vectors" in settings and "suggested" in settings.values():
        raise InputError("vectors needs a dimension and a delay that are numbers; give those")
    if (timed or _needs_one_step(settings)) and settings.keys() & {"shards", "build-submatrix"}:
        raise InputError(
            "a point that is timed, has a published design or asks for a network, a profile, "
            "surrogates or a bootstrap runs in one process; leave out shards and build-submatrix"
        )


def pipeline(request: Request) -> Step:
    if _needs_one_step(request.settings):
        return one_step(request)
    request = _with_its_series(request)
    settings = request.settings
    series, vectors, cost = _series(request)
    seconds = cost["seconds"]
    stored = settings.get("build-submatrix", False)
    for_memory = math.ceil(vectors**2 / _STORED_CELLS_PER_SHARD) if stored else 1
    count = int(settings.get("shards", max(shard_count(seconds), for_memory)))

    early, matrix, lines, late = map(request.flags, ("embed", "build-matrix", "compute", "finish"))
    # Fitted radii are found once for all the shards, unless each window has its own.
    is_fitted = "window" not in settings and bool(request.pick(*_SHARES))
    early = _without(early, () if is_fitted else lines.keys() - {"convention"})
    # A window's lines are measured where they are found.
    if "window" in settings:
        late = {}
    else:
        lines = _without(lines, [*_SHARES, *late])
    if stored:
        lines = _without(lines, matrix) | request.pick(
            "convention", "compare", "device", "devices", "threads", "tile"
        )

    # A stored shard is held as words, as bytes and compressed.
    bits = 3 * vectors**2 / 8 / count if stored else 0
    step = partial(Step, memory_bytes=cost["memory_bytes"] + bits)
    embedding = step(
        "embed", "rqa/vectors", early | _inputs(request), (series,), seconds if is_fitted else 0
    )

    def shard(index: int) -> Step:
        source, which = embedding, {"shard": f"{index}/{count}"}
        if stored:
            source = step(
                "build-submatrix", "rqa/matrices", matrix | which, (embedding,), seconds / count
            )
        options = _image(request.drawn) | lines | ({} if stored else which)
        return step("detect-lines", "rqa/shards", options, (source,), seconds / count)

    return step("recombine", "rqa/results", late, tuple(map(shard, range(count))))


def one_step(request: Request) -> Step:
    request = _with_its_series(request)
    series, vectors, cost = _series(request)
    if "driver" in request.settings:
        stores_matrix = request.settings["driver"] != "pyrqa"
        options = request.flags() | request.pick("driver")
        return Step(
            DRIVER,
            "drivers",
            options,
            (series,),
            100 * cost["seconds"],
            memory_bytes=16 * vectors**2 if stores_matrix else 4e9,
        )
    options = _image(request.drawn) | request.flags() | _inputs(request)
    return Step(
        "rqa", "rqa/results", options, (series,), cost["seconds"], memory_bytes=cost["memory_bytes"]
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
    """Returns what a flavour holds, and reads and writes, as in appendix B of the thesis."""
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


def _without(settings: Settings, keys: Collection[str]) -> Settings:
    return {key: value for key, value in settings.items() if key not in keys}


def _needs_one_step(settings: Settings) -> bool:
    own = set(fields.flags_of_stage("rqa", "one-step")) - {"seed"}
    return any(settings.get(key, "tuned") != "tuned" for key in own)


def _with_its_series(request: Request) -> Request:
    """The seed goes to generated data, and to the surrogates and the bootstrap."""
    draws = request.settings.keys() & {"surrogates", "bootstrap"}
    keys = (
        ("generator", "seed") if request.series.tool == "generate" or not draws else ["generator"]
    )
    settings = _without(request.settings, () if draws else ["seed"])
    return replace(request, series=request.varied_series(*keys), settings=settings)


def _series(request: Request) -> tuple[Step, int, dict[str, Any]]:
    """Returns the part of the series that the point takes, its vectors and its cost."""
    cost = request.estimate(request.rows)
    # A suggested one is not known until the point runs.
    dimension, delay = (
        1 if value == "suggested" else value
        for value in map(cost["parameters"].get, ("dimension", "delay"))
    )
    reach = (dimension - 1) * delay
    if request.rows <= reach:
        raise InputError(
            f"the series has {request.rows} values, but a vector of dimension {dimension} with "
            f"delay {delay} needs {reach + 1}; lower one of them"
        )
    series = request.series
    if "vectors" not in request.settings:
        return series, request.rows - reach, cost
    vectors = int(request.settings["vectors"])
    if vectors > request.rows - reach:
        raise InputError(f"the series has only {request.rows - reach} vectors; ask for fewer")
    start = Step(
        "ingest", "series", {"rows": f"0:{vectors + reach}", "all-columns": True}, (series,)
    )
    return start, vectors, request.estimate(vectors + reach)


def _inputs(request: Request) -> dict[str, Any]:
    """The series files have only the columns that the study chose."""
    return {"all-columns": True, **request.second}


def _image(drawn: bool) -> Settings:
    """For a small point the recurrence plot costs more than the analysis."""
    return {} if drawn else {"image": 0}
