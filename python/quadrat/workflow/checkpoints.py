"""The work of the two checkpoints: python -m quadrat.workflow.checkpoints OUTPUT FOLDER PHASE."""

import json
import time
from dataclasses import asdict
from pathlib import Path

from quadrat.base.errors import Error, InputError, run_as_job
from quadrat.base.files import write_if_changed
from quadrat.storage.journal import batch_text, is_sound, read_entries, read_journal, stamp_of
from quadrat.study.analyses.protocol import Shape
from quadrat.study.definition import load_study
from quadrat.study.steps import Step, with_needs
from quadrat.workflow.jobs import PHASES, journals_of, read_plan
from quadrat.workflow.outline import planned_outline
from quadrat.workflow.packer import JobPacker
from quadrat.workflow.planning import StudyPlanner
from quadrat.workflow.profiles import Sizes
from quadrat.workflow.request import read_request


class Checkpoints:
    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._request = request = read_request(self._folder / "request.json")
        self._sizes = Sizes(**request["sizes"])
        study = load_study(Path(request["study"]), request["scale"], request["is_recorded"])
        if study.sha256 != request["study_sha256"]:
            raise self._changed(request["study"])
        self._planner = StudyPlanner(study, self._sizes.is_cluster)
        self._series = with_needs(source.step for source in self._planner.sources_read)

    def series(self) -> None:
        # Snakemake would take any journal for finished work.
        for path in [*self._folder.glob("*/*.journal"), *self._folder.glob("*/*.progress")]:
            if path.suffix == ".progress" or not is_sound(path, Path()):
                path.unlink()
        for source in self._planner.sources:
            source.stage(Path())
        self._write_plan("series", self._series, time_limit=0)

    def points(self) -> None:
        """How a point is sharded depends on the length of its series, which is known by now."""
        shapes = self._shapes()
        rows = self._planner.rows(lambda series: shapes.get(series.path))
        outline = planned_outline(self._planner, rows)
        write_if_changed(self._folder / "outline.json", json.dumps(outline))
        write_if_changed(self._folder / "study.yaml", self._planner.study.file.content_bytes)
        series = {step.key for step in self._series}
        steps = with_needs(row.step for row in rows if row.step)
        time_limit = self._planner.study.content.get("time-limit", 0)
        self._write_plan("points", [step for step in steps if step.key not in series], time_limit)
        batches = {name for phase in PHASES for name in read_plan(self._folder / f"{phase}.json")}
        for path in self._folder.glob("*/*"):
            if path.stem not in batches:
                path.unlink()

    def _shapes(self) -> dict[str, Shape]:
        """Returns those of the series that are done."""
        entries = read_entries(journals_of(self._folder / "series.json"))
        shapes = {}
        for step in self._series:
            # A series is named by the bytes that were planned for, and must hold no others.
            entry = entries.get(step.path, {})
            for raw in step.raw_files:
                now = stamp_of(Path(raw.file))
                if not entry or entry.get("stamps", {}).get(raw.file, now) != now:
                    raise self._changed(raw.file)
            if "summary" in entry and all(need.path in shapes for need in step.needs):
                shapes[step.path] = Shape(entry["summary"]["rows"], entry["summary"]["columns"])
        failures = [entry["failure"] for entry in entries.values() if "failure" in entry]
        is_any_done = any(source.step.path in shapes for source in self._planner.sources)
        if failures and not is_any_done and all(failure["is_refusal"] for failure in failures):
            raise InputError(failures[0]["error"])
        return shapes

    def _changed(self, file: str) -> Error:
        (self._folder / "series.json").unlink(missing_ok=True)
        return Error(f"{file}: changed while the run was under way; give the same command again")

    def _write_plan(self, phase: str, steps: list[Step], time_limit: float) -> None:
        journals = sorted(self._folder.glob("*/*.journal"))
        finished = [[entry["output"] for entry in read_journal(path)] for path in journals]
        retries = self._request["retries"]
        packer = JobPacker(self._sizes, str(self._folder), retries, time_limit, finished)
        plan = {}
        for name, job, batch in packer.pack(steps):
            plan[name] = asdict(job)
            points = batch_text(step.batch_point for step in batch)
            write_if_changed(self._folder / job.tool / f"{name}.yaml", points)
        # Snakemake would take a plan with the same content as the last for no reason to go on.
        content = {"jobs": plan, "time": time.time()}
        write_if_changed(self._folder / f"{phase}.json", json.dumps(content))


if __name__ == "__main__":
    run_as_job(lambda folder, phase: getattr(Checkpoints(folder), phase)())
