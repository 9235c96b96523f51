"""From a study's points to the steps that compute them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from quadrat.base import fields
from quadrat.base.errors import InputError
from quadrat.base.files import short_digest
from quadrat.base.yaml_file import Place
from quadrat.peers.drivers import identity_of
from quadrat.study import datasets
from quadrat.study.analyses import ANALYSES
from quadrat.study.analyses.protocol import Request, Shape
from quadrat.study.availability import skip_reason
from quadrat.study.definition import Input, Point, Settings, Study, matches
from quadrat.study.steps import DRIVER, Step, with_needs
from quadrat.tables.references import check_references

MAX_FILES = 1_000_000
# Below both, writing the files between the stages would take longer than the point.
SMALL_POINT_SECONDS = 0.02
SMALL_POINT_ROWS = 20_000
# A longer MPI job would gain nothing from a warm-up.
MAX_WARM_UP_SECONDS = 30

# The plot that needs an image in the result.
_DRAWN_FROM_IMAGE = "recurrence"


@dataclass(frozen=True)
class PlannedRow:
    """It has a step, a reason to skip it or a refusal."""

    labels: Settings
    # The one that makes its file, or its series if that has failed.
    step: Step | None = None
    # Rows with the same question must have the same answer.
    question: str = ""
    # Why this machine cannot run it.
    skip_reason: str = ""
    # Why its data does not allow it.
    refusal: str = ""


class StudyPlanner:
    """Making one checks all that can be checked without the data, and writes nothing."""

    def __init__(self, study: Study, on_cluster: bool = False) -> None:
        self.study = study
        self._on_cluster = on_cluster
        self._analysis = ANALYSES[study.content["analysis"]]
        self._timed = study.repetitions > 0
        flags = fields.flags(study.content["analysis"], "device")
        self._execution_keys = {key for key, rule in flags.items() if rule["is_execution"]}
        self._execution_keys |= self._analysis.EXECUTION_KEYS
        self._resolved: dict[str, datasets.Source] = {}
        self._sources: dict[tuple[Input, bool], dict[str, datasets.Source]] = {}
        for point in study.points:
            self.sources_of(point)
        with study.file.with_error_context(("grid",)):
            self._check_grid()
        check_references(study)

    @property
    def sources(self) -> list[datasets.Source]:
        return list(self._resolved.values())

    @property
    def sources_read(self) -> list[datasets.Source]:
        """These leave out any that only skipped points would read."""
        tried = (
            point
            for point in self.study.points
            if not skip_reason(point.settings, self.study, self._on_cluster)
        )
        return list({id(s): s for point in tried for s in self.sources_of(point).values()}.values())

    def sources_of(self, point: Point) -> dict[str, datasets.Source]:
        """Returns the point's series under "data", and any second one under its key."""
        own, is_categorical = point.input, bool(point.settings.get("categorical"))
        if (own, is_categorical) not in self._sources:
            for key in own.second.keys() - set(self._analysis.SECOND_SERIES):
                raise self.study.file.error((key,), f"this analysis takes no {key}; leave it out")
            self._sources[own, is_categorical] = {
                key: self._resolve(data, own.place if key == "data" else (key,), is_categorical)
                for key, data in {"data": own.data, **own.second}.items()
            }
        return self._sources[own, is_categorical]

    def rows(self, shape_of: Callable[[Step], Shape | None]) -> list[PlannedRow]:
        """A series that has failed has no shape."""
        return [row for point in self.study.points for row in self._rows_of(point, shape_of)]

    def _check_grid(self) -> None:
        files = 0
        for point in self.study.points:
            self._analysis.check(point.settings, self._timed, bool(point.input.second))
            reason = skip_reason(point.settings, self.study, self._on_cluster)
            if reason and not self.study.content.get("skip-absent-devices"):
                raise InputError(f"{reason}; change the grid, or set skip-absent-devices")
            files += int(point.settings.get("shards", 1)) + self.study.repetitions
        if files > MAX_FILES:
            raise InputError(
                f"the grid has over {MAX_FILES} shards and repetitions in all; ask for fewer"
            )

    def _resolve(
        self, data: Mapping[str, Any], place: Place, is_categorical: bool
    ) -> datasets.Source:
        if self._analysis.TAKES_ALL_COLUMNS and data.keys() & {"file", "dataset"}:
            data = _as_whole_table(data)
        if is_categorical and "file" in data:
            data = {**data, "categorical": True}
        if (key := short_digest(data)) not in self._resolved:
            with self.study.file.with_error_context(place):
                self._resolved[key] = datasets.resolve(data, self.study.file.path.parent)
        return self._resolved[key]

    def _rows_of(self, point: Point, shape_of: Callable[[Step], Shape | None]) -> list[PlannedRow]:
        if reason := skip_reason(point.settings, self.study, self._on_cluster):
            return [PlannedRow(point.labels, skip_reason=reason)]
        second = {key: source.step for key, source in self.sources_of(point).items()}
        series = second.pop("data")
        shapes = []
        for step in (series, *second.values()):
            if (shape := shape_of(step)) is None:
                return [PlannedRow(point.labels, step)]
            shapes.append(shape)

        is_drawn = self._is_drawn(point)
        analysis = self.study.content["analysis"]
        request = Request(
            analysis, point.settings, series, shapes[0], is_drawn, second, shapes[-1].rows
        )
        try:
            step = self._one_step(request)
            if not self._timed and step.tool != DRIVER and not _is_small(request, step):
                step = self._analysis.pipeline(request)
        except InputError as error:
            return [PlannedRow(point.labels, refusal=str(error))]
        read = sorted(earlier.key for earlier in with_needs([step]) if earlier.folder == "series")
        question = short_digest([read, self._without_execution(point.settings), is_drawn])
        if not self._timed:
            return [PlannedRow(point.labels, step, question)]
        first = 1 if step.ranks and step.seconds > MAX_WARM_UP_SECONDS else 0
        return [
            PlannedRow(point.labels | {"repetition": i}, replace(step, repetition=i), question)
            for i in range(first, self.study.repetitions + 1)
        ]

    def _one_step(self, request: Request) -> Step:
        if (driver := request.settings.get("driver")) is None:
            return self._analysis.one_step(request)
        peaks = Step(DRIVER, "drivers", request.pick("driver", "device"))
        step = peaks if driver == "peaks" else self._analysis.one_step(request)
        return replace(step, options={**step.options, "identity": identity_of(str(driver))})

    def _without_execution(self, labels: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in labels.items() if key not in self._execution_keys}

    def _is_drawn(self, point: Point) -> bool:
        """Alike for all ways of computing a point, so that their files stay comparable."""
        return any(
            matches(point.labels, self._without_execution(plot[_DRAWN_FROM_IMAGE].get("where", {})))
            for plot in self.study.content.get("plots", [])
            if _DRAWN_FROM_IMAGE in plot
        )


def _as_whole_table(data: Mapping[str, Any]) -> dict[str, Any]:
    """Its rows need no even steps, so their times are only kept from being a variable."""
    whole = {**data, "all-columns": True, "code-text": True, "time-column": "none"}
    if data.get("time-column", "none") != "none" and "column" not in data:
        dropped = data.get("drop-column", [])
        whole["drop-column"] = [
            *(dropped if isinstance(dropped, list) else [dropped]),
            data["time-column"],
        ]
    return whole


def _is_small(request: Request, one_step: Step) -> bool:
    asks_for_stages = request.settings.keys() & {"shards", "build-submatrix"}
    is_brief = one_step.seconds < SMALL_POINT_SECONDS and request.rows <= SMALL_POINT_ROWS
    return is_brief and not asks_for_stages
