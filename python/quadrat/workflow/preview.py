"""What a run would do, found without changing its output folder."""

import json
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from quadrat.base import machine
from quadrat.base.files import write_if_changed
from quadrat.base.paths import TOOLS
from quadrat.base.tools import run_tool
from quadrat.storage.journal import JOBS_FOLDER, Entry, batch_text, is_current, read_journal
from quadrat.study.analyses.protocol import Shape
from quadrat.study.steps import Step, with_needs
from quadrat.workflow.jobs import Job
from quadrat.workflow.packer import JobPacker
from quadrat.workflow.planning import StudyPlanner
from quadrat.workflow.profiles import Sizes

# These cover Snakemake's start, the plans, the table and the page; and then the start of each job.
SECONDS_PER_RUN = 8
SECONDS_PER_JOB = 0.2
MAX_LISTED_POINTS = 10


def preview(planners: list[StudyPlanner], output: Path, sizes: Sizes) -> dict[str, Any]:
    entries = (
        e for path in output.glob(f"{JOBS_FOLDER}/*/*/*.journal") for e in read_journal(path)
    )
    done = {entry["output"]: entry for entry in entries if is_current(entry, output)}
    points = []
    jobs: dict[str, Job] = {}
    with tempfile.TemporaryDirectory() as scratch:
        shape_of = cache(lambda series: _shape_of(series, done, Path(scratch)))
        for planner in planners:
            for source in planner.sources:
                source.stage(Path(scratch))
            rows = planner.rows(shape_of)
            due: dict[str, Step] = {}
            for step in with_needs(row.step for row in rows if row.step):
                if step.path not in done or any(need.key in due for need in step.needs):
                    due[step.key] = step
            jobs |= {name: job for name, job, _ in JobPacker(sizes).pack(due.values())}
            for row in rows:
                status = "due" if row.step and row.step.key in due else "done"
                status = row.skip_reason or row.refusal or status
                if row.labels.get("repetition") != 0:
                    points.append({"study": planner.study.name, **row.labels, "status": status})
    return {
        "points": len(points),
        "due": sum(point["status"] == "due" for point in points),
        "jobs": len(jobs),
        "core_seconds": sum(job.core_seconds for job in jobs.values()),
        "estimated_seconds": SECONDS_PER_RUN + _seconds_of(jobs, sizes),
        "grid": points,
    }


def preview_text(planned: dict[str, Any]) -> str:
    def duration(seconds: float) -> str:
        for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
            if seconds >= 2 * size:
                return f"{seconds / size:.0f} {unit}"
        return f"{seconds:.0f} s"

    listed = [
        "  " + " ".join(f"{key}={value}" for key, value in point.items())
        for point in planned["grid"][:MAX_LISTED_POINTS]
    ]
    if planned["points"] > MAX_LISTED_POINTS:
        listed.append(f"  and {planned['points'] - MAX_LISTED_POINTS} more, which --json lists")
    return "\n".join(
        [
            f"points          {planned['points']}, of which {planned['due']} are to be computed",
            *listed,
            f"jobs            {planned['jobs']}",
            f"estimated time  {duration(planned['estimated_seconds'])} on the CPU, "
            f"from {duration(planned['core_seconds'])} of one core",
        ]
    )


def _shape_of(series: Step, done: dict[str, Entry], scratch: Path) -> Shape:
    """Reads the data if it must, into a folder that is thrown away."""
    if series.tool == "generate":
        return Shape(series.options["length"], series.options.get("variables", 1))
    if (entry := done.get(series.path)) is None:
        (scratch / "data/series").mkdir(parents=True, exist_ok=True)
        for step in with_needs([series]):
            write_if_changed(scratch / "point.yaml", batch_text([step.batch_point]))
            printed = run_tool(TOOLS / step.tool, "--batch=point.yaml", "--json", folder=scratch)
        entry = json.loads(printed)["points"][0]
    return Shape(entry["summary"]["rows"], entry["summary"]["columns"])


def _seconds_of(jobs: dict[str, Job], sizes: Sizes) -> float:
    """Estimates the time on the CPU. On a cluster it is the longest chain, without queueing."""
    cores = float("inf") if sizes.is_cluster else machine.cores()
    ends: dict[str, float] = {}
    for name, job in jobs.items():
        own = SECONDS_PER_JOB + job.core_seconds / min(job.threads, cores)
        ends[name] = own + max((ends.get(Path(need).stem, 0) for need in job.needs), default=0)
    alone = sum(SECONDS_PER_JOB for job in jobs.values() if job.takes_all_cores)
    shared = sum(SECONDS_PER_JOB + job.core_seconds for job in jobs.values()) / cores
    return max(alone + shared, *ends.values(), 0)
