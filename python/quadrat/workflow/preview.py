"""What a run would do, found without changing its output folder."""

import json
import tempfile
from pathlib import Path
from typing import Any

from quadrat.base import machine
from quadrat.base.tools import run_tool
from quadrat.storage.journal import batch_text
from quadrat.study.analyses.protocol import Shape
from quadrat.study.definition import Study
from quadrat.study.steps import Step, with_needs
from quadrat.workflow.jobs import Job, JobPacker
from quadrat.workflow.ledger import Ledger
from quadrat.workflow.output_folder import require_room
from quadrat.workflow.planning import StudyPlanner
from quadrat.workflow.profiles import Profile

# Starting Snakemake three times, the table and the page; and then starting each job.
SECONDS_PER_RUN = 6
SECONDS_PER_JOB = 0.2
MAX_LISTED_POINTS = 10


def preview(studies: list[Study], tools: Path, output: Path, profile: Profile) -> dict[str, Any]:
    ledger = Ledger(output, tools)
    planners = [StudyPlanner(study, tools, profile.is_cluster) for study in studies]
    require_room(output, planners)
    packer = JobPacker(profile, tools)
    points = []
    with tempfile.TemporaryDirectory() as scratch:
        shapes = {}
        for source in (source for planner in planners for source in planner.sources):
            source.stage(Path(scratch))
            if source.step.key not in shapes:
                shapes[source.step.key] = _shape_of(source.step, ledger, tools, Path(scratch))
    packer.add(ledger.due(source.step for planner in planners for source in planner.sources))
    for planner in planners:
        rows = planner.rows(lambda series: shapes[series.key])
        due = ledger.due(row.step for row in rows if row.step)
        packer.add(due)
        keys = {step.key for step in due}
        for row in rows:
            status = "due" if row.step and row.step.key in keys else "done"
            if row.labels.get("repetition") != 0:
                points.append(
                    {
                        "study": planner.study.name,
                        **row.labels,
                        "status": row.skip_reason or row.refusal or status,
                    }
                )
    jobs = list(packer.plan.jobs.values())
    return {
        "points": len(points),
        "due": sum(point["status"] == "due" for point in points),
        "jobs": len(jobs),
        "core_seconds": sum(job.core_seconds for job in jobs),
        "estimated_seconds": SECONDS_PER_RUN + _seconds_of(jobs, profile),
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


def _shape_of(series: Step, ledger: Ledger, tools: Path, scratch: Path) -> Shape:
    """Reads the data if it must, into a folder that is thrown away."""
    if series.tool == "generate":
        return Shape(series.options["length"], series.options.get("variables", 1))
    if ledger.due([series]):
        (scratch / "data/series").mkdir(parents=True, exist_ok=True)
        for step in with_needs([series]):
            (scratch / "point.yaml").write_text(
                batch_text([step.batch_point]), errors="surrogateescape"
            )
            printed = run_tool(tools / step.tool, "--batch=point.yaml", "--json", folder=scratch)
        summary = json.loads(printed)["points"][0]["summary"]
    else:
        summary = ledger.entry_of(series)["summary"]
    return Shape(summary["rows"], summary["columns"])


def _seconds_of(jobs: list[Job], profile: Profile) -> float:
    """Estimates the time on the CPU. On a cluster it is the longest chain, without queueing."""
    cores = float("inf") if profile.is_cluster else machine.cores()
    ends: dict[str, float] = {}
    for job in jobs:
        own = SECONDS_PER_JOB + job.core_seconds / min(job.threads, cores)
        ends[job.manifest] = own + max((ends[need] for need in job.needs), default=0)
    alone = sum(SECONDS_PER_JOB for job in jobs if job.takes_all_cores)
    shared = sum(SECONDS_PER_JOB + job.core_seconds for job in jobs) / cores
    return max(alone + shared, *ends.values(), 0)
