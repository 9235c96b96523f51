"""Runs studies: first their series, then their points, then their tables and pages."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from quadrat.base.errors import FULL_DISK, Error, InputError
from quadrat.report.index_page import write_index
from quadrat.storage.journal import FAILED, OUT_OF_MEMORY, TIMED_OUT, Failure, log_path
from quadrat.study.analyses.protocol import Shape
from quadrat.study.definition import Study
from quadrat.study.steps import Step, with_needs
from quadrat.workflow.jobs import Job, JobPacker, Plan
from quadrat.workflow.ledger import Ledger
from quadrat.workflow.outline import failure_of, write_outline
from quadrat.workflow.output_folder import (
    STUDY_OUTPUTS,
    clear_leftovers,
    clear_temporary_files,
    locked,
    require_room,
)
from quadrat.workflow.planning import StudyPlanner
from quadrat.workflow.profiles import Profile, load_profile
from quadrat.workflow.snakemake_run import SNAKEMAKE_LOG, Outcome, run_snakemake

# A cluster may kill a job with many points. Those that it did not reach go into the next round.
MAX_ROUNDS = 6
MAX_NOTES = 20

# Steps, with the time limit of each, or 0.
Work = list[tuple[list[Step], float]]


def run_studies(
    studies: list[Study],
    tools: Path,
    output: Path,
    profile: Profile,
    options: Sequence[str] = (),
    records: bool = False,
) -> list[Failure | None]:
    """Returns what became of each row that was tried: None if it is done."""
    planners = [StudyPlanner(study, tools, profile.is_cluster) for study in studies]
    require_room(output, planners, records)
    with locked(output) as lock:
        try:
            return Run(tools, output, lock, profile, options).execute(planners)
        finally:
            clear_temporary_files(output)


class Run:
    def __init__(
        self, tools: Path, output: Path, lock: int, profile: Profile, options: Sequence[str]
    ) -> None:
        self._tools = tools
        self._output = output
        self._lock = lock
        self._profile = profile
        self._options = options
        self._ledger = Ledger(output, tools)
        self._ledger.save()
        clear_leftovers(output)
        (output / SNAKEMAKE_LOG).unlink(missing_ok=True)

    def execute(self, planners: list[StudyPlanner]) -> list[Failure | None]:
        # How a point is sharded depends on the length of its series, so those come first.
        sources = [source for planner in planners for source in planner.sources]
        for source in sources:
            source.stage(self._output)
        self._compute([([source.step for source in sources], 0)], "series")
        failures = [self._ledger.failure_of(source.step) for source in sources]
        if (first := failures[0]) and all(failure and failure.is_refusal for failure in failures):
            raise InputError(first.error)

        planned = [(planner, planner.rows(self._shape_of)) for planner in planners]
        work = [
            ([row.step for row in rows if row.step], planner.study.content.get("time-limit", 0))
            for planner, rows in planned
        ]
        self._compute(work, "points")
        self._print_notes([step for steps, _ in work for step in steps])

        outcomes = []
        for planner, rows in planned:
            listed = [row for row in rows if row.labels.get("repetition") != 0]
            write_outline(planner, listed, self._ledger, self._output)
            tried = (row for row in listed if not row.skip_reason)
            outcomes += [failure_of(row, self._ledger, self._output) for row in tried]
        self._report([planner.study.name for planner in planners])
        write_index(self._output)
        return outcomes

    def _shape_of(self, series: Step) -> Shape | None:
        if self._ledger.failure_of(series):
            return None
        summary = self._ledger.entry_of(series)["summary"]
        return Shape(summary["rows"], summary["columns"])

    def _compute(self, work: Work, phase: str) -> None:
        """Afterwards each step is done, has failed, or needs one that has."""
        for rounds_left in reversed(range(MAX_ROUNDS)):
            packer = JobPacker(self._profile, self._tools)
            for steps, time_limit in work:
                packer.add(self._due(steps), time_limit)
            if not packer.plan.jobs:
                return
            packer.write(self._output)
            outcome = run_snakemake(
                packer.plan, self._output, self._lock, self._profile, self._options, phase
            )
            if self._settle(packer, outcome, is_last=rounds_left == 0):
                return

    def _due(self, steps: list[Step]) -> list[Step]:
        due = self._ledger.due(steps)
        # A repetition that is timed anew needs its warm-up anew.
        warm_ups = [
            self._output / replace(step, repetition=0).path
            for step in due
            if step.repetition and not (self._output / step.path).exists()
        ]
        stale = [path for path in dict.fromkeys(warm_ups) if path.exists()]
        for path in stale:
            path.unlink()
        return self._ledger.due(steps) if stale else due

    def _settle(self, packer: JobPacker, outcome: Outcome, is_last: bool) -> bool:
        """Takes in what the jobs did. Returns whether all of them got to their end."""
        unfinished: list[tuple[Job, int]] = []
        for job in packer.plan.jobs.values():
            reached = self._ledger.read(self._output / f"{job.stem}.journal")
            if reached < len(packer.steps_of[job.name]):
                unfinished.append((job, reached))
        if any(failure.is_full_disk for failure in self._ledger.failures):
            raise Error(FULL_DISK)
        if unfinished and not any(outcome.complaint_about(job) for job, _ in unfinished):
            raise outcome.error()
        for job, reached in unfinished:
            left = packer.steps_of[job.name][reached:]
            complaint = outcome.complaint_about(job)
            has_started = (self._output / f"{job.stem}.journal").exists()
            if is_last or (complaint and not has_started):
                self._blame(left, job, complaint)
            elif complaint and reached == 0:
                # It had the whole job to itself, which those after it did not.
                self._blame(left[:1], job, complaint)
        return not unfinished

    def _blame(self, steps: list[Step], job: Job, complaint: str) -> None:
        status, error = FAILED, "its job was refused, or died"
        if "'TIMEOUT'" in complaint or "'DEADLINE'" in complaint:
            status, error = TIMED_OUT, "its job ran out of time; allow more in the profile"
        elif "'OUT_OF_MEMORY'" in complaint:
            status, error = OUT_OF_MEMORY, "its job ran out of memory; allow more in the profile"
        failure = Failure(status, error, log_path(job.name))
        failure.write_log(self._output, [complaint, *_lines(self._output / f"{job.stem}.log")])
        for step in steps:
            self._ledger.fail(step, failure)

    def _print_notes(self, results: list[Step]) -> None:
        done = (step for step in with_needs(results) if not self._ledger.failure_of(step))
        notes = [*dict.fromkeys(n for step in done for n in self._ledger.entry_of(step)["notes"])]
        if len(notes) > MAX_NOTES:
            notes[MAX_NOTES:] = [f"note: and {len(notes) - MAX_NOTES} more"]
        for note in notes:
            print(note, file=sys.stderr)

    def _report(self, names: list[str]) -> None:
        """Always on this machine: a queue would take longer than the work."""
        for status in self._output.glob("work/report/*.status"):
            status.unlink()
        # They are given as targets, since a rule would take braces in the name of an input for
        # wildcards.
        targets = ["--", *(pattern.format(name) for name in names for pattern in STUDY_OUTPUTS)]
        outcome = run_snakemake(
            Plan(), self._output, self._lock, load_profile("local"), targets, "report"
        )
        if outcome.status != 0:
            raise _failure_of_report(self._output) or outcome.error()


def _failure_of_report(output: Path) -> Error | None:
    """A job that fails leaves its exit status beside its log, which has the cause."""
    for status in sorted(output.glob("work/report/*.status")):
        log = status.with_suffix(".log")
        # Snakemake leaves an empty one for a job that went well.
        if not (code := status.read_text().strip()):
            continue
        # Any other status is a crash or a kill, and the last words were not about that.
        if code not in ("1", "2") or not (lines := _lines(log)):
            return Error(f"a job ended with status {code} (see {log})")
        return InputError(lines[-1]) if code == "2" else Error(f"{lines[-1]} (see {log})")
    return None


def _lines(log: Path) -> list[str]:
    return log.read_text(errors="replace").splitlines() if log.is_file() else []
