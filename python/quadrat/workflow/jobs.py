"""Packs steps into jobs, and sizes them. The Snakefile reads the result, and holds no logic."""

import json
import math
import secrets
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import chain
from pathlib import Path

from quadrat.base import machine
from quadrat.base.files import write_if_changed
from quadrat.storage.journal import batch_text
from quadrat.study.steps import DRIVER, Step
from quadrat.workflow.ledger import JOBS_FOLDER
from quadrat.workflow.profiles import Profile

PLAN_FILE = "work/plan.json"

# This is the cost of opening, checking and writing files, whatever the step computes.
SECONDS_PER_STEP = 0.004
# A job costs far more than a small step. So where a stage has very many, its jobs grow instead.
DEFAULT_STEPS_PER_JOB = 500
MAX_SHARED_JOBS_PER_STAGE = 48
TIMED_POINTS_PER_JOB = 40
# This is time on one core. So much repays a job's threads, and a GPU.
LARGE_STEP_SECONDS = 5.0
GPU_TOOLS = ("rqa", "build-submatrix", "detect-lines", "mp", "mp-tile", "dtw", "dtw-search")


@dataclass(frozen=True)
class Job:
    """One process, which runs a batch of points. Its manifest says that it has tried them all."""

    tool: str
    name: str
    command: list[str]
    # The manifests of the jobs that make its inputs.
    needs: list[str]
    # This is the limit of each point, or 0.
    time_limit: float
    core_seconds: float
    threads: int
    takes_all_cores: bool
    # They go by Snakemake's names.
    resources: dict[str, int | str]

    @property
    def stem(self) -> str:
        return f"{JOBS_FOLDER}/{self.tool}/{self.name}"

    @property
    def manifest(self) -> str:
        return f"{self.stem}.done"


@dataclass
class Plan:
    """Holds the jobs for one run of Snakemake."""

    jobs: dict[str, Job] = field(default_factory=dict)
    # This is where the jobs work.
    output: str = "."

    @classmethod
    def load(cls, output: Path) -> "Plan":
        stored = json.loads((output / PLAN_FILE).read_text())
        jobs = {name: Job(**job) for name, job in stored["jobs"].items()}
        return cls(jobs, stored["output"])

    def save(self, output: Path) -> None:
        write_if_changed(
            output / PLAN_FILE, json.dumps(asdict(self) | {"output": str(output.resolve())})
        )


class JobPacker:
    """A step belongs to one job only."""

    def __init__(self, profile: Profile, tools: Path) -> None:
        self.plan = Plan()
        self.steps_of: dict[str, list[Step]] = {}
        self._profile = profile
        self._tools = tools
        self._job_of: dict[str, Job] = {}

    def add(self, due: Iterable[Step], time_limit: float = 0) -> None:
        """A step comes after those that it needs. One that is not among them is done."""
        depths: dict[str, int] = {}
        # Steps at one depth of the pipeline do not depend on each other.
        stages: dict[tuple[int, str, int, int, int], list[Step]] = defaultdict(list)
        for step in due:
            if step.key not in self._job_of and step.key not in depths:
                depth = 1 + max((depths.get(need.key, 0) for need in step.needs), default=0)
                depths[step.key] = depth
                size = (step.ranks or 0, self._threads(step), self._gpus(step))
                stages[depth, step.tool, *size].append(step)
        for stage in sorted(stages):
            for batch in self._batches(stages[stage]):
                self._add_job(batch, time_limit)

    def write(self, output: Path) -> None:
        for name, steps in self.steps_of.items():
            text = batch_text(step.batch_point for step in steps)
            write_if_changed(output / f"{self.plan.jobs[name].stem}.yaml", text)
            for folder in {step.folder for step in steps}:
                (output / "data" / folder).mkdir(parents=True, exist_ok=True)

    def _batches(self, steps: list[Step]) -> Iterator[list[Step]]:
        yield from _timed_batches([step for step in steps if step.repetition is not None])
        shared = [step for step in steps if step.repetition is None]
        max_steps = max(DEFAULT_STEPS_PER_JOB, len(shared) / MAX_SHARED_JOBS_PER_STAGE)
        max_seconds = self._profile.job_seconds
        if not any(map(_is_large, shared)):
            max_seconds = max(max_seconds, _core_seconds(shared) / MAX_SHARED_JOBS_PER_STAGE)
        batch: list[Step] = []
        seconds = 0.0
        for step in shared:
            if batch and (seconds + _core_seconds([step]) > max_seconds or len(batch) >= max_steps):
                yield batch
                batch, seconds = [], 0.0
            batch.append(step)
            seconds += _core_seconds([step])
        if batch:
            yield batch

    def _threads(self, step: Step) -> int:
        """Returns the threads of each rank."""
        is_wide = step.ranks is None and (_is_large(step) or step.repetition is not None)
        return int(step.options.get("threads", self._profile.threads if is_wide else 1))

    def _gpus(self, step: Step) -> int:
        device = str(step.options.get("device", "auto"))
        if device == "gpu" or (device.startswith("opencl") and self._profile.gpus > 0):
            return int(step.options.get("devices", 1))
        is_worth_it = device == "auto" and step.ranks is None and _is_large(step)
        return self._profile.gpus if is_worth_it and step.tool in GPU_TOOLS else 0

    def _add_job(self, steps: list[Step], time_limit: float) -> None:
        first = steps[0]
        needs = (self._job_of.get(need.key) for step in steps for need in step.needs)
        is_cluster = self._profile.is_cluster
        job = Job(
            tool=first.tool,
            # Never that of a job which a killed run may have left in the queue.
            name=secrets.token_hex(8),
            command=self._command(first),
            needs=sorted({other.manifest for other in needs if other}),
            time_limit=time_limit,
            core_seconds=_core_seconds(steps),
            threads=self._threads(first) * (1 if is_cluster else first.ranks or 1),
            takes_all_cores=first.repetition is not None and not is_cluster,
            resources=self._resources(steps, time_limit),
        )
        self.plan.jobs[job.name] = job
        self.steps_of[job.name] = steps
        self._job_of.update({step.key: job for step in steps})

    def _command(self, step: Step) -> list[str]:
        if step.tool == DRIVER:
            return [sys.executable, "-P", "-m", "quadrat.peers.drivers", str(self._tools)]
        executable = str(self._tools / step.tool)
        if step.ranks is None:
            return [executable]
        launcher = self._profile.mpi_launcher or machine.local_mpi_launcher()
        return [*launcher, "-n", str(step.ranks), executable]

    def _resources(self, steps: list[Step], time_limit: float) -> dict[str, int | str]:
        first, profile = steps[0], self._profile
        ranks = first.ranks or 1
        # Not every step keeps all its threads busy.
        seconds = _core_seconds(steps) / math.sqrt(self._threads(first) * ranks)
        seconds = max(seconds * profile.time_margin, time_limit)
        largest = max(step.memory_bytes for step in steps)
        megabytes = largest / 2**20 * profile.memory_margin
        resources: dict[str, int | str] = {
            "runtime": math.ceil(seconds / 60) + profile.extra_minutes,
            "mem_mb": math.ceil(megabytes) + profile.extra_memory_mb * math.ceil(ranks / 4),
        }
        if gpus := self._gpus(first):
            resources["gpu"] = gpus
        if first.ranks and profile.is_cluster:
            # The Slurm plugin takes no MPI job of one task.
            resources |= {"mpi": self._command(first)[0], "tasks": max(ranks, 2)}
        if first.repetition is not None and profile.exclusive:
            resources["slurm_extra"] = profile.exclusive
        return resources


def _timed_batches(steps: list[Step]) -> Iterator[list[Step]]:
    """A point's repetitions share a process. So do brief points that take the same device.

    Those take turns, so that a slow spell of the machine shows as noise and not as an effect.
    """
    points: dict[str, list[Step]] = defaultdict(list)
    for step in steps:
        points[replace(step, repetition=0).key].append(step)
    brief: dict[str, list[list[Step]]] = defaultdict(list)
    for repetitions in points.values():
        first = repetitions[0]
        # A driver changes its process, and ranks are compared by their memory.
        if first.tool == DRIVER or first.ranks or _is_large(first):
            yield repetitions
        else:
            brief[str(first.options.get("device"))].append(repetitions)
    for group in brief.values():
        for start in range(0, len(group), TIMED_POINTS_PER_JOB):
            turns = chain.from_iterable(group[start : start + TIMED_POINTS_PER_JOB])
            yield sorted(turns, key=lambda step: step.repetition or 0)


def _is_large(step: Step) -> bool:
    return step.seconds > LARGE_STEP_SECONDS


def _core_seconds(steps: list[Step]) -> float:
    return sum(step.seconds + SECONDS_PER_STEP for step in steps)
