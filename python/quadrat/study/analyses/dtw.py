"""The steps of a subsequence search."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from quadrat.base.errors import InputError
from quadrat.storage.results import open_file, read_dataset
from quadrat.storage.timeline import timeline_in
from quadrat.study.analyses.protocol import Request, check_driver, every_column
from quadrat.study.definition import Settings
from quadrat.study.steps import DRIVER, Step

_STAGES = (
    *("pruned_by_corners", "pruned_by_query_envelope", "pruned_by_window_envelope"),
    *("abandoned", "completed"),
)
# This is what the paper's design times, by the names in the paper's profile.
CALLS = (
    *("clBuildProgram", "clWaitForEvents", "clEnqueueWriteBuffer", "DTW", "clEnqueueReadBuffer"),
    *("clCreateCommandQueue", "LowerBound", "Distance", "clEnqueueNDRangeKernel"),
    "clReleaseMemObject",
)

SECOND_SERIES: tuple[str, ...] = ("query",)
TAKES_ALL_COLUMNS = False
EXECUTION_KEYS = {"shards"}
PARAMETER_COLUMNS: tuple[str, ...] = (
    "query-length",
    "columns",
    "band-samples",
    "exclusion",
    "design",
)
HEADLINE_COLUMNS: tuple[str, ...] = (
    *("windows", "skipped", "found", "best_start", "best_distance", "approximate"),
)
EFFORT_COLUMNS: tuple[str, ...] = (*_STAGES, *(f"seconds_in_{call}" for call in CALLS))
COLUMNS: tuple[str, ...] = (
    *HEADLINE_COLUMNS,
    *EFFORT_COLUMNS,
    *("points_per_second", "corner_survivors", "survivors", "groups"),
    *("survivor_share", "survivors_per_group", "best_time"),
)

# The baseline's running sums are less exact than the tuned paths.
_TOLERANCE = 1e-5


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    if not has_second:
        raise InputError("a search needs a query; name it like the data, under 'query'")
    if "driver" in settings:
        check_driver(settings, timed, (), ("band", "band-samples", "length", "raw"))
    if ("band" in settings) == ("band-samples" in settings) and settings.get("driver") != "peaks":
        raise InputError("give either band or band-samples")
    if settings.get("design") == "paper" and "threshold" not in settings:
        raise InputError("the paper's design needs a threshold")
    if "shards" in settings and (timed or settings.get("trace")):
        raise InputError("a timed or traced point is a single job; leave out shards")


def pipeline(request: Request) -> Step:
    if request.settings.get("trace"):
        return one_step(request)
    whole = _step("dtw-search", "dtw/shards", request, request.flags("compute"))
    return Step("merge", "dtw/results", {}, request.shards_of(whole))


def one_step(request: Request) -> Step:
    if "driver" in request.settings:
        options = request.pick("driver", "band", "band-samples", "raw", "threads")
        if request.shape.columns > 1 and request.settings["driver"] != "dtaidistance":
            raise InputError("of the drivers, only dtaidistance takes several columns; choose one")
        return _step(DRIVER, "drivers", request, options)
    return _step("dtw", "dtw/results", request, request.flags() | every_column(request))


def derived_columns(row: Mapping[str, Any]) -> dict[str, Any]:
    if "windows" not in row:
        return {}
    columns = {"points_per_second": row["windows"] / row["seconds"]}
    if row.get("found") and (timeline := timeline_in(partial(read_dataset, Path(row["file"])))):
        columns["best_time"] = timeline.label(row["best_start"])
    if "survivors" in row:
        columns["survivor_share"] = row["survivors"] / row["windows"]
        columns["survivors_per_group"] = row["survivors"] / max(row["groups"], 1)
    return columns


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    # A grid may set out to show where the baseline goes wrong; a timing may not.
    exact = {"tuned", "baseline"} if "repetition" in first else {"tuned"}
    if not {first.get("design"), second.get("design")} <= exact:
        return True
    one, other = matches_of(first), matches_of(second)
    return one.keys() == other.keys() and all(
        abs(one[start] - other[start]) <= _TOLERANCE for start in one
    )


def matches_of(row: Mapping[str, Any]) -> dict[int, float]:
    """The distances by start."""
    with open_file(Path(row["file"])) as file:
        return dict(zip(file["start"][()].tolist(), file["distance"][()].tolist(), strict=True))


def _step(tool: str, folder: str, request: Request, options: Settings) -> Step:
    rows = int(request.settings.get("length", request.rows))
    is_generated = request.series.tool == "generate"
    series = request.varied_series("length") if is_generated else request.start_of_series(rows)
    cost = request.estimate(rows)
    return Step(
        tool,
        folder,
        {**options, **request.second},
        (series,),
        cost["seconds"],
        memory_bytes=cost["memory_bytes"],
    )
