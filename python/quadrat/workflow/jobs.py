"""A job as its rule and its supervisor see it, and the plans in which the checkpoints list them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quadrat.storage.journal import stamp_of

# The folder of a study's jobs has a plan for each of these.
PHASES = ("series", "points")
# They go to the points that a dead job did not reach, and do not count as retries.
FURTHER_ATTEMPTS = 5
MAX_RETRIES = 10

Resources = dict[str, int | str]


@dataclass(frozen=True)
class Job:
    """It runs one tool on a batch of points. Its paths are relative to the output folder."""

    tool: str
    # These are the files that it reads, or the journals of the jobs that write them.
    needs: list[str]
    threads: int
    takes_all_cores: bool
    resources: Resources
    launcher: list[str]
    core_seconds: float
    retries: int
    # This is the limit of each point in seconds, or 0.
    time_limit: float
    # Both go by the file of a point.
    raw_files: dict[str, str]
    warm_ups: dict[str, str]

    def gives_up_at(self, attempt: int) -> bool:
        """Such an attempt computes nothing. It only records which points have failed."""
        return attempt > 1 + self.retries + FURTHER_ATTEMPTS

    def resources_at(self, attempt: int) -> Resources:
        if self.gives_up_at(attempt):
            return {"runtime": 5, "mem_mb": 800}
        # A cluster may refuse the larger sizes, so the further attempts return to the first.
        factor = 2 ** (attempt - 1) if attempt <= 1 + self.retries else 1
        growing = self.resources.keys() & {"runtime", "mem_mb", "mem_mb_per_cpu"}
        return self.resources | {key: factor * self.resources[key] for key in growing}


def read_plan(plan: Path) -> dict[str, Job]:
    """Returns the jobs by the digests of their points."""
    return _read_plan(plan, str(stamp_of(plan)))


@cache
def _read_plan(plan: Path, _stamp: str) -> dict[str, Job]:
    return {batch: Job(**job) for batch, job in json.loads(plan.read_text())["jobs"].items()}


def journals_of(plan: Path) -> list[Path]:
    return [plan.parent / job.tool / f"{batch}.journal" for batch, job in read_plan(plan).items()]


def find_job(folder: Path, batch: str) -> tuple[Path, Job]:
    """Returns the plan that lists the batch, and its job."""
    plans = (folder / f"{phase}.json" for phase in PHASES)
    return next((plan, read_plan(plan)[batch]) for plan in plans if batch in read_plan(plan))
