"""What the study mechanism needs to know of an analysis. Each is a module of this shape."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol

from quadrat.base import fields
from quadrat.base.errors import InputError
from quadrat.peers import PEERS
from quadrat.study.definition import Settings
from quadrat.study.steps import Step, shard_count


@dataclass(frozen=True)
class Shape:
    rows: int
    columns: int


@dataclass(frozen=True)
class Request:
    """One grid point, with its series."""

    analysis: str
    settings: Settings
    series: Step
    shape: Shape
    # This says whether a figure shows its result.
    drawn: bool
    # The second series, under the name of its flag.
    second: Mapping[str, Step]
    # Its length, or that of the only series.
    second_rows: int

    @property
    def rows(self) -> int:
        return self.shape.rows

    def flags(self, stage: str | None = None) -> Settings:
        """Returns the settings that the tool of a stage takes, or else the one-step command."""
        if stage is None:
            return self.pick(*fields.flags(self.analysis, "device"))
        return self.pick(*fields.flags_of_stage(self.analysis, stage))

    def estimate(self, rows: int, columns: int = 0) -> dict[str, Any]:
        return fields.estimate(
            self.analysis,
            self.settings,
            rows=rows,
            columns=columns or self.shape.columns,
            second_rows=self.second_rows if self.second else 0,
            is_joint="joint" in self.second,
        )

    def pick(self, *keys: str) -> Settings:
        return {key: self.settings[key] for key in keys if key in self.settings}

    def varied_series(self, *keys: str) -> Step:
        """Returns the series with the point's values of these keys as its generator's options."""
        changes = self.pick(*keys)
        if changes and self.series.tool != "generate":
            raise InputError(
                f"{' and '.join(changes)} can vary only generated data; leave that out"
            )
        return replace(self.series, options={**self.series.options, **changes})

    def start_of_series(self, length: int) -> Step:
        if length > self.rows:
            raise InputError(f"the data has {self.rows} values, not {length}; lower length")
        if length == self.rows:
            return self.series
        return Step(
            "ingest", "series", {"rows": f"0:{length}"} | every_column(self), (self.series,)
        )

    def whole_step(self) -> Step:
        """Returns one run of the tool that has the name of the analysis."""
        cost = self.estimate(self.rows)
        return Step(
            self.analysis,
            "mp/results",
            self.flags() | every_column(self),
            (self.series,),
            cost["seconds"],
            memory_bytes=cost["memory_bytes"],
        )

    def shards_of(self, whole: Step) -> tuple[Step, ...]:
        count = int(self.settings.get("shards", shard_count(whole.seconds)))
        return tuple(
            replace(
                whole,
                options={**whole.options, "shard": f"{index}/{count}"},
                seconds=whole.seconds / count,
            )
            for index in range(count)
        )


def every_column(request: Request) -> Settings:
    """A one-step command takes the only column of its file, unless it is told otherwise."""
    return {"all-columns": True} if request.shape.columns > 1 else {}


def check_driver(
    settings: Settings, timed: bool, needed: Iterable[str], optional: Iterable[str]
) -> None:
    """A driver would pass over any other setting, and its answer would then mislead."""
    if settings["driver"] == "peaks":
        needed, optional = (), settings
    elif (peer := PEERS.get(str(settings["driver"]))) and "device" in settings:
        devices = ("cpu", "gpu") if peer.has_gpu else ("cpu",)
        if settings["device"] not in devices:
            names = " or ".join(devices)
            raise InputError(
                f"the driver {settings['driver']} runs on the device {names}; give that"
            )
        optional = (*optional, "device")
    if not timed:
        raise InputError("a driver needs 'timed: true'")
    if lacking := [key for key in needed if key not in settings]:
        raise InputError(f"the driver {settings['driver']} needs {' and '.join(lacking)}")
    if unknown := sorted(settings.keys() - {"driver", "threads", *needed, *optional}):
        raise InputError(f"the driver {settings['driver']} takes no {unknown[0]}; leave it out")


class Analysis(Protocol):
    # The keys under which a study may name a second series.
    SECOND_SERIES: tuple[str, ...]
    # This says whether its data is a whole table, unless the study names columns.
    TAKES_ALL_COLUMNS: bool
    # These grid keys are no flags, and change how the answer is computed but never the answer.
    EXECUTION_KEYS: set[str]
    # The columns that it adds to the table: the parameters as they were resolved, all the results,
    # and those results that the report shows.
    PARAMETER_COLUMNS: tuple[str, ...]
    COLUMNS: tuple[str, ...]
    HEADLINE_COLUMNS: tuple[str, ...]
    # These are those of them that are sums over the provenance of the shards.
    EFFORT_COLUMNS: tuple[str, ...]

    def check(self, settings: Settings, timed: bool, has_second: bool) -> None:
        """Raises an InputError for settings that cannot go together."""

    def pipeline(self, request: Request) -> Step:
        """The last of the steps for a point."""

    def one_step(self, request: Request) -> Step:
        """Does the same in one run of one tool, for timing."""

    def derived_columns(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        """Further columns, from those of the file."""

    def agree(self, first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
        """Returns whether two rows for one question have the same answer."""
