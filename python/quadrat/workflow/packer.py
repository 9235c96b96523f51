"""Packs steps into jobs, and sizes them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from quadrat.base import machine
from quadrat.base.files import short_digest
from quadrat.study.steps import DRIVER, Step
from quadrat.workflow.jobs import Job, Resources
from quadrat.workflow.profiles import Sizes

# This is the cost of opening, checking and writing files, whatever the step computes.
SECONDS_PER_STEP = 0.004
# A job costs far more than a small step. So where a stage has very many, its jobs grow instead.
DEFAULT_STEPS_PER_JOB = 500
MAX_SHARED_JOBS_PER_STAGE = 48
TIMED_POINTS_PER_JOB = 40
# This is time on one core. So much repays a job's threads, and a GPU.
LARGE_STEP_SECONDS = 5.0
GPU_TOOLS = (
    "rqa",
    "embed",
    "build-submatrix",
    "detect-lines",
    "mp",
    "mp-tile",
    "regimes",
    "consensus",
    "dtw",
    "dtw-search",
)
# Executor plugins paste paths into commands, where other characters could run as code.
PLAIN_PATH = re.compile(r"[\w./+-]+")


@dataclass
class JobPacker:
    sizes: Sizes
    folder: str = ""
    retries: int = 0
    time_limit: float = 0
    # These are the files of finished batches. Such a batch stays whole while all of it is wanted,
    # so that a new value in a grid leaves the earlier jobs as they are.
    finished: Sequence[list[str]] = ()
    _journals: dict[str, str] = field(default_factory=dict)

    def pack(self, steps: Iterable[Step]) -> Iterator[tuple[str, Job, list[Step]]]:
        """Takes each step after those that it needs. Yields the name, job and steps of a batch."""
        depths: dict[str, int] = {}
        # Steps at one depth of the pipeline do not depend on each other.
        stages: dict[tuple[int, str, int, int, int], dict[str, Step]] = defaultdict(dict)
        for step in steps:
            depths[step.key] = 1 + max((depths.get(need.key, 0) for need in step.needs), default=0)
            size = (step.ranks or 0, self._threads(step), self._gpus(step))
            stages[depths[step.key], step.tool, *size][step.path] = step
        for stage in sorted(stages):
            for batch in self._batches(stages[stage]):
                name = short_digest([step.batch_point for step in batch])
                yield name, self._job(batch), batch
                journal = f"{self.folder}/{batch[0].tool}/{name}.journal"
                self._journals |= {step.key: journal for step in batch}

    def _batches(self, steps: dict[str, Step]) -> Iterator[list[Step]]:
        yield from _timed_batches([step for step in steps.values() if step.repetition is not None])
        shared = {path: step for path, step in steps.items() if step.repetition is None}
        for files in self.finished:
            if files and all(path in shared for path in files):
                yield [shared.pop(path) for path in files]
        max_steps = max(DEFAULT_STEPS_PER_JOB, len(shared) / MAX_SHARED_JOBS_PER_STAGE)
        max_seconds = self.sizes.job_seconds
        if not any(map(_is_large, shared.values())):
            share = _core_seconds(shared.values()) / MAX_SHARED_JOBS_PER_STAGE
            max_seconds = max(max_seconds, share)
        batch: list[Step] = []
        seconds = 0.0
        for step in shared.values():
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
        return int(step.options.get("threads", self.sizes.threads if is_wide else 1))

    def _gpus(self, step: Step) -> int:
        device = str(step.options.get("device", "auto"))
        if device == "gpu" or (device.startswith("opencl") and self.sizes.gpus > 0):
            return int(step.options.get("devices", 1))
        is_worth_it = device == "auto" and step.ranks is None and _is_large(step)
        return self.sizes.gpus if is_worth_it and step.tool in GPU_TOOLS else 0

    def _job(self, steps: list[Step]) -> Job:
        first, is_cluster = steps[0], self.sizes.is_cluster
        raw_files = {step.path: raw.file for step in steps for raw in step.raw_files}
        needs = {self._journals.get(need.key, need.path) for step in steps for need in step.needs}
        launcher = self.sizes.mpi_launcher or [machine.mpirun() or "mpirun"]
        return Job(
            tool=first.tool,
            needs=sorted(needs | set(filter(PLAIN_PATH.fullmatch, raw_files.values()))),
            threads=self._threads(first) * (1 if is_cluster else first.ranks or 1),
            takes_all_cores=first.repetition is not None and not is_cluster,
            resources=self._resources(steps, launcher[0]),
            launcher=[*launcher, "-n", str(first.ranks)] if first.ranks else [],
            core_seconds=_core_seconds(steps),
            retries=self.retries,
            time_limit=self.time_limit,
            raw_files=raw_files,
            warm_ups={step.path: _warm_up(step).path for step in steps if step.repetition},
        )

    def _resources(self, steps: list[Step], launcher: str) -> Resources:
        first, sizes = steps[0], self.sizes
        ranks, threads = first.ranks or 1, self._threads(first)
        # Not every step keeps all its threads busy.
        seconds = _core_seconds(steps) / math.sqrt(threads * ranks) * sizes.time_margin
        minutes = math.ceil(max(seconds, self.time_limit) / 60) + sizes.extra_minutes
        megabytes = max(step.memory_bytes for step in steps) / 2**20 * sizes.memory_margin
        megabytes += sizes.extra_memory_mb * ranks
        resources: Resources = {"runtime": minutes, "mem_mb": math.ceil(megabytes)}
        if first.ranks and sizes.is_cluster:
            # Slurm's plugin takes no MPI job of one task.
            resources |= {"mpi": launcher, "tasks": max(ranks, 2)}
            # A cluster takes mem_mb for each node, and the ranks may be on any number of those.
            resources["mem_mb"] = math.ceil(megabytes / ranks)
            resources["mem_mb_per_cpu"] = math.ceil(megabytes / ranks / threads)
        if gpus := self._gpus(first):
            resources |= {"gpu": gpus} if first.ranks else {"gpu": gpus, "nodes": 1}
        if first.repetition is not None and sizes.exclusive:
            resources["slurm_extra"] = sizes.exclusive
        return resources


def _timed_batches(steps: list[Step]) -> Iterator[list[Step]]:
    """A point's repetitions share a process. So do brief points that take the same device.

    Those take turns, so that a slow spell of the machine shows as noise and not as an effect.
    """
    points: dict[str, list[Step]] = defaultdict(list)
    for step in steps:
        points[_warm_up(step).key].append(step)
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


def _warm_up(step: Step) -> Step:
    return replace(step, repetition=0)


def _is_large(step: Step) -> bool:
    return step.seconds > LARGE_STEP_SECONDS


def _core_seconds(steps: Iterable[Step]) -> float:
    return sum(step.seconds + SECONDS_PER_STEP for step in steps)
