"""The times of a series' rows, as lib/core/series/timeline.hpp stores them."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quadrat.base.errors import InputError


@dataclass(frozen=True)
class Timeline:
    unit: str
    # Time is linear between these rows.
    rows: NDArray[Any]
    times: NDArray[Any]
    # Each has a row that does not follow the one before, and the number of absent rows.
    jumps: NDArray[Any]

    @property
    def has_dates(self) -> bool:
        return self.unit not in ("number", "seconds")

    def at(self, rows: ArrayLike) -> NDArray[Any]:
        return np.asarray(np.interp(np.asarray(rows), self.rows, self.times))

    @property
    def is_monotonic(self) -> bool:
        steps = np.diff(self.times)
        return bool((steps > 0).all() or (steps < 0).all())

    def rows_at(self, times: ArrayLike) -> NDArray[Any]:
        """Time must be monotonic."""
        order = np.argsort(self.times)
        return np.asarray(np.interp(np.asarray(times), self.times[order], self.rows[order]))

    def row_of(self, time: Any) -> float:
        """Takes a time as label() gives it, or a date object. Raises a ValueError for another."""
        if not self.is_monotonic:
            raise InputError("time steps backwards in this series, so times name no stretch of it")
        if not self.has_dates:
            return float(self.rows_at(float(time)))
        text = f"1970-01-01T{time}" if self.unit == "time of day" else str(time)
        seconds = np.datetime64(text, "us").astype(np.int64) / 1e6
        # A clock starts again at midnight.
        is_next_day = (
            self.unit == "time of day" and seconds < self.times[0] < 86_400 < self.times[-1]
        )
        return float(self.rows_at(seconds + 86_400 * is_next_day))

    def label(self, row: float) -> str | float:
        time = float(self.at(row))
        if not self.has_dates:
            return float(f"{time:.14g}")
        day, _, clock = str(np.datetime64(round(time * 1e6), "us")).partition("T")
        clock = clock.rstrip("0").removesuffix(".")
        return {"date": day, "time of day": clock}.get(self.unit, f"{day} {clock}")

    def with_absent_rows(self, rows_at_step_back: int) -> "Timeline":
        """RQA counts its vectors in a series whose jumps have been filled."""
        added = np.where(self.jumps[:, 1] > 0, self.jumps[:, 1], rows_at_step_back)
        rows = np.union1d(self.rows, [*self.jumps[:, 0], *(self.jumps[:, 0] - 1)])
        shifts = np.append(0, added.cumsum())[np.searchsorted(self.jumps[:, 0], rows, "right")]
        return Timeline(self.unit, rows + shifts, self.at(rows), self.jumps[:0])


def timeline_in(dataset: Callable[[str], NDArray[Any] | None], prefix: str = "") -> Timeline | None:
    """`dataset` returns one of a result's datasets by its name."""
    if (knots := dataset(f"{prefix}time")) is None:
        return None
    jumps, unit = dataset(f"{prefix}time_jumps"), dataset(f"{prefix}time_unit")
    if jumps is None or unit is None:
        return None
    return Timeline(os.fsdecode(unit[0]), knots[:, 0], knots[:, 1], jumps)
