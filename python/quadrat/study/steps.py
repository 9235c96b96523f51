"""A step is one run of one tool, and makes one HDF5 file."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from quadrat.base.files import short_digest

# The tool of a step that python/quadrat/peers/drivers.py does. Its file is JSON.
DRIVER = "driver"


def shard_count(one_core_seconds: float) -> int:
    return max(1, math.ceil(one_core_seconds / 240))


@dataclass(frozen=True)
class RawFile:
    """An input from outside. Its bytes identify it, not its name."""

    file: str
    key: str
    # This is the :/dataset of an HDF5 file.
    inner: str = ""

    @property
    def path(self) -> str:
        return self.file + self.inner


@dataclass(frozen=True, eq=False)
class Step:
    tool: str
    folder: str
    options: Mapping[str, Any]
    inputs: tuple["Step | RawFile", ...] = ()
    # An estimate for one core, by which steps are packed into jobs.
    seconds: float = 0.0
    # It is set for a timed step, which runs alone. Repetition 0 is the warm-up.
    repetition: int | None = None
    # It is set for an MPI job.
    ranks: int | None = None
    # An estimate, beyond what any process takes.
    memory_bytes: float = 0.0

    @cached_property
    def needs(self) -> list["Step"]:
        """The steps whose files it reads, as arguments or as the values of options."""
        return [
            source for source in (*self.inputs, *self.options.values()) if isinstance(source, Step)
        ]

    @property
    def raw_files(self) -> list[RawFile]:
        return [source for source in self.inputs if isinstance(source, RawFile)]

    @cached_property
    def key(self) -> str:
        """It is equal for steps that do the same, so that studies and runs share their files."""
        return short_digest(
            [
                self.tool,
                self._plain_options(),
                [source.key for source in self.inputs],
                self.repetition,
                self.ranks,
            ]
        )

    @cached_property
    def path(self) -> str:
        """It is relative to the output folder."""
        return f"data/{self.folder}/{self.key}.{'json' if self.tool == DRIVER else 'h5'}"

    @cached_property
    def batch_point(self) -> dict[str, Any]:
        inputs = {"input": [source.path for source in self.inputs]} if self.inputs else {}
        return {**inputs, **self._plain_options(), "output": self.path}

    def _plain_options(self) -> dict[str, Any]:
        return {
            key: value.path if isinstance(value, Step) else value
            for key, value in sorted(self.options.items())
        }


def with_needs(steps: Iterable[Step]) -> list[Step]:
    """These and all that they need: each once, and after its own needs."""
    found: dict[str, Step] = {}

    def add(step: Step) -> None:
        if step.key not in found:
            for source in step.needs:
                add(source)
            found[step.key] = step

    for step in steps:
        add(step)
    return list(found.values())
