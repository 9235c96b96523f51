"""The steps of causal discovery."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from experiments.analyses.protocol import Request, check_driver
from experiments.errors import InputError
from experiments.results import read_description
from experiments.steps import DRIVER, Step
from experiments.study import Settings

_METHOD = ("design", "device", "threads", "tile", "repeat")
_PROBLEM = ("samples", "threshold", "max-size", "alpha-w", "prior-scale", "precision")
_KNOWLEDGE = ("cause", "not-cause")
# These vary the generator of the data.
_MODEL = ("variables", "length", "seed", "degree", "hidden")

SECOND_SERIES: tuple[str, ...] = ()
TAKES_ALL_COLUMNS = True
EXECUTION_KEYS = frozenset(_METHOD)
PARAMETER_COLUMNS: tuple[str, ...] = (
    *("threshold", "max-size", "alpha-w", "prior-scale", "design", "precision"),
)
HEADLINE_COLUMNS: tuple[str, ...] = ("variables", "samples", "edge_count", "statements", "rejected")
EFFORT_COLUMNS: tuple[str, ...] = tuple(
    f"seconds_in_{part}" for part in ("correlations", "search", "inference", "loop")
)
COLUMNS: tuple[str, ...] = (
    *HEADLINE_COLUMNS,
    *EFFORT_COLUMNS,
    *("dropped_rows", *(f"sets_of_{size}" for size in range(2, 6))),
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
    if "driver" in request.settings:
        return one_step(request)
    scores = _step("bccd-score", "bccd/scores", request, *_PROBLEM, *_METHOD)
    return Step(
        "bccd-infer",
        "bccd/results",
        request.pick(*_KNOWLEDGE),
        (scores,),
        scores.seconds / 10,
        memory_bytes=scores.memory_bytes,
    )


def one_step(request: Request) -> Step:
    if "driver" in request.settings:
        return _step(DRIVER, "drivers", request, "driver", "alpha", "threads")
    return _step("bccd", "bccd/results", request, *_PROBLEM, *_METHOD, *_KNOWLEDGE)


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
    one, other = (read_description(Path(row["file"])) for row in (first, second))
    return np.array_equal(one.values("adjacency"), other.values("adjacency"))


def _step(tool: str, folder: str, request: Request, *keys: str) -> Step:
    settings = request.settings
    variables = int(settings.get("variables", request.shape.columns))
    rows = int(settings.get("length", request.rows))
    # As for a sparse graph. A dense one has far more sets, which only the search can tell.
    sets = 200 * variables + variables**2
    per_set = (
        3e-6 if settings.get("design", "tuned") == "tuned" and not request.is_on_reference else 3e-4
    )
    seconds = sets * per_set * int(settings.get("repeat", 1)) + 1e-9 * rows * variables**2
    series = request.varied_series(*_MODEL)
    return Step(
        tool, folder, request.pick(*keys), (series,), seconds, memory_bytes=3e8 + 400 * variables**2
    )
