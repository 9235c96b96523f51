"""The steps of causal discovery."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from quadrat.base.errors import InputError
from quadrat.storage.results import read_description
from quadrat.study.analyses.protocol import Request, check_driver
from quadrat.study.definition import Settings
from quadrat.study.steps import DRIVER, Step

# These vary the generator of the data.
_MODEL = ("variables", "length", "seed", "degree", "hidden")

SECOND_SERIES: tuple[str, ...] = ()
TAKES_ALL_COLUMNS = True
EXECUTION_KEYS: set[str] = set()
PARAMETER_COLUMNS: tuple[str, ...] = (
    *("threshold", "max-size", "alpha-w", "prior-scale", "design", "precision", "bootstrap"),
)
HEADLINE_COLUMNS: tuple[str, ...] = ("variables", "samples", "edge_count", "statements", "rejected")
EFFORT_COLUMNS: tuple[str, ...] = tuple(
    f"seconds_in_{part}" for part in ("correlations", "search", "inference", "loop")
)
COLUMNS: tuple[str, ...] = (
    *HEADLINE_COLUMNS,
    *EFFORT_COLUMNS,
    *("effective_samples", "dropped_rows", *(f"sets_of_{size}" for size in range(2, 6))),
    *("scoring_seconds", "search_share", "overhead_percent"),
)


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    if settings.get("driver") == "peaks":
        check_driver(settings, timed, (), ())
    if (settings.get("driver") == "fci") != ("alpha" in settings):
        raise InputError("the driver fci needs alpha, and nothing else takes it")
    if "driver" in settings and "samples" in settings:
        raise InputError("the driver fci takes a table of data; leave out samples")


def pipeline(request: Request) -> Step:
    scores = _step("bccd-score", "bccd/scores", request, request.flags("compute"))
    return Step(
        "bccd-infer",
        "bccd/results",
        request.flags("finish"),
        (scores,),
        # Knowledge takes another search, and the bootstrap one for each resample.
        scores.seconds,
        memory_bytes=scores.memory_bytes,
    )


def one_step(request: Request) -> Step:
    if "driver" in request.settings:
        return _step(DRIVER, "drivers", request, request.pick("driver", "alpha", "threads"))
    return _step("bccd", "bccd/results", request, request.flags())


def derived_columns(row: Mapping[str, Any]) -> dict[str, float]:
    if "seconds_in_search" not in row:
        return {}
    search = row["seconds_in_search"]
    # The thesis times its loop alone. The tuned paths have none, and answer for the whole search.
    loop = row.get("seconds_in_loop", search)
    columns = {
        "scoring_seconds": loop,
        "search_share": search / (search + row["seconds_in_inference"]),
    }
    if "seconds_in_loop" in row:
        columns["overhead_percent"] = 100 * (search / loop - 1)
    return columns


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    if any(
        row.get("design", "no-log") == "no-log" or row["precision"] == 32 for row in (first, second)
    ):
        return True
    # The default method is free to find another graph than the published one.
    if (first["design"] == "tuned") != (second["design"] == "tuned"):
        return True
    one, other = (read_description(Path(row["file"])) for row in (first, second))
    return np.array_equal(one.values("adjacency"), other.values("adjacency"))


def _step(tool: str, folder: str, request: Request, options: Settings) -> Step:
    variables = int(request.settings.get("variables", request.shape.columns))
    cost = request.estimate(int(request.settings.get("length", request.rows)), variables)
    series = request.varied_series(*_MODEL)
    return Step(
        tool, folder, options, (series,), cost["seconds"], memory_bytes=cost["memory_bytes"]
    )
