"""From a study's points to its steps, and to the outline from which its table is filled."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from experiments import datasets, drivers, machine
from experiments.analyses import ANALYSES
from experiments.analyses.protocol import Request
from experiments.errors import InputError
from experiments.files import write_if_changed
from experiments.references import check_references
from experiments.results import read_description
from experiments.steps import Step, short_digest
from experiments.study import Point, Study, has_scales, matches
from experiments.table import outline_path
from experiments.yaml_file import Place

# The plot that needs an image in the result.
_DRAWN_FROM_IMAGE = "recurrence"
_OUTLINED = (
    "analysis",
    "title",
    "question",
    "source",
    "timed",
    "plots",
    "claims",
    "columns",
    "table-steps",
)


class StudyPlanner:
    """Making one checks all that can be checked without the data, and writes nothing."""

    def __init__(self, study: Study, tools: Path) -> None:
        self.study = study
        self._tools = tools
        self._analysis = ANALYSES[study.content["analysis"]]
        self._timed: bool = study.content.get("timed", False)
        self._of_case: dict[str | None, datasets.Source] = {}
        self._second = {key: self._resolve(data, (key,)) for key, data in study.second.items()}
        for key in self._second.keys() - set(self._analysis.SECOND_SERIES):
            raise study.file.error((key,), f"this analysis takes no {key}; leave it out")
        for point in study.points:
            if point.case not in self._of_case:
                self._of_case[point.case] = self._resolve(point.data, point.data_place)
            with self._blaming(("grid",)):
                self._analysis.check(point.settings, self._timed, bool(self._second))
                if (obstacle := self._obstacle(point)) and not study.content.get(
                    "skip-absent-devices"
                ):
                    raise InputError(f"{obstacle}; change the grid, or set skip-absent-devices")
        check_references(study)

    @property
    def sources(self) -> list[datasets.Source]:
        return [*self._of_case.values(), *self._second.values()]

    def plan(self, output: Path) -> list[Step]:
        """Writes the outline and returns the last step of each point. The series must exist."""
        lengths = {
            case: read_description(output / source.step.path).summary["rows"]
            for case, source in self._of_case.items()
        }
        steps: list[Step] = []
        rows: list[dict[str, Any]] = []
        for point in self.study.points:
            if obstacle := self._obstacle(point):
                rows.append({"labels": point.labels, "status": obstacle})
                continue
            runs = self._runs(point, lengths[point.case])
            steps += runs
            rows += [self._row(point, step) for step in runs if step.repetition != 0]

        outline = {
            key: self.study.content[key] for key in _OUTLINED if key in self.study.content
        } | {
            "name": self.study.name,
            "scale": self.study.scale if has_scales(self.study.file) else None,
            "data": [
                {
                    "case": case,
                    "description": source.description,
                    "unit": source.unit,
                    "stand_in": source.stand_in,
                }
                for case, source in (*self._of_case.items(), *self._second.items())
            ],
            "rows": rows,
            "published": self.study.published,
        }
        write_if_changed(output / outline_path(self.study.name), json.dumps(outline))
        return steps

    def _resolve(self, data: Mapping[str, Any], place: Place) -> datasets.Source:
        if self._analysis.TAKES_ALL_COLUMNS and data.keys() & {"file", "dataset"}:
            data = {**data, "all-columns": True}
        with self._blaming(place):
            return datasets.resolve(data, self.study.file.path.parent)

    def _runs(self, point: Point, length: int) -> list[Step]:
        request = Request(
            point.settings,
            self._of_case[point.case].step,
            length,
            self._is_drawn(point),
            {key: source.step for key, source in self._second.items()},
        )
        with self._blaming(("grid",)):
            if not self._timed:
                return [self._analysis.pipeline(request)]
            step = self._analysis.one_step(request)
        return [
            replace(step, repetition=i) for i in range(self.study.content.get("repetitions", 3) + 1)
        ]

    def _row(self, point: Point, step: Step) -> dict[str, Any]:
        lineage = list(step.lineage())
        series = sorted({earlier.key for earlier in lineage if earlier.folder == "series"})
        asked = self._without_execution(point.settings)
        return {
            "labels": point.labels | ({"repetition": step.repetition} if self._timed else {}),
            "status": "done",
            "file": step.path,
            "computed_by": list(
                dict.fromkeys(earlier.path for earlier in lineage if earlier.seconds > 0)
            ),
            "shards": len(step.inputs),
            # Rows with the same question must have the same answer.
            "question": short_digest([series, asked, self._is_drawn(point)]),
        }

    def _without_execution(self, labels: dict[str, Any]) -> dict[str, Any]:
        return {
            key: value for key, value in labels.items() if key not in self._analysis.EXECUTION_KEYS
        }

    def _is_drawn(self, point: Point) -> bool:
        """Alike for all ways of computing a point, so that their files stay comparable."""
        return any(
            matches(point.labels, self._without_execution(plot[_DRAWN_FROM_IMAGE].get("where", {})))
            for plot in self.study.content.get("plots", [])
            if _DRAWN_FROM_IMAGE in plot
        )

    def _obstacle(self, point: Point) -> str | None:
        """Why this machine cannot run the point, if it cannot."""
        settings = point.settings
        if "device" in settings and not machine.has_device(self._tools, str(settings["device"])):
            return f"no device '{settings['device']}' on this machine"
        if "devices" in settings:
            there = machine.count_devices(self._tools, str(settings.get("device", "gpu")))
            if int(settings["devices"]) > there:
                return f"more devices than the {there} of that kind on this machine"
        if settings.get("design") == "kd-tree" and not machine.has_kd_tree(self._tools):
            return "Quadrat was built without nanoflann"
        if "driver" in settings and (
            obstacle := drivers.obstacle(str(settings["driver"]), self._tools)
        ):
            return obstacle
        if "ranks" in settings and not machine.has_mpi(self._tools):
            return "no MPI on this machine"
        if self._timed and int(settings.get("ranks", 1)) > machine.cores():
            return f"more ranks than the {machine.cores()} cores of this machine"
        return None

    @contextmanager
    def _blaming(self, place: Place) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.study.file.error(place, str(error)) from error
