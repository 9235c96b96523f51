"""Labels an axis that counts rows with the times of those rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import Formatter, Locator, MaxNLocator
from numpy.typing import NDArray

from quadrat.storage.timeline import Timeline

MAX_MARKED_JUMPS = 50
MAX_TICKS = 8
_LABELS = {"seconds": "time (s)", "date": "date", "time of day": "time of day"}
_HOUR, _DAY, _MONTH = 3600, 86_400, 2_629_800
_STEPS_IN_SECONDS = (
    *(1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800),
    *(hours * _HOUR for hours in (1, 2, 3, 6, 12)),
    *(days * _DAY for days in (1, 2, 4, 7, 14)),
)
_STEPS_IN_MONTHS = (1, 2, 3, 6, *(12 * k * 10**power for power in range(4) for k in (1, 2, 5)))


def label_rows(axis: Axis, timeline: Timeline | None, label_without_times: str) -> None:
    if timeline is None:
        axis.set_major_locator(MaxNLocator("auto", steps=(1, 2, 5, 10), integer=True))
        axis.set_label_text(label_without_times)
        return
    axis.set_major_locator(_TimeLocator(timeline))
    axis.set_major_formatter(_TimeFormatter(timeline))
    axis.set_label_text(_LABELS.get(timeline.unit, "time"))


def mark_jumps(axes: Axes, timeline: Timeline | None) -> None:
    for row in [] if timeline is None else timeline.jumps[:MAX_MARKED_JUMPS, 0]:
        axes.axvline(row - 0.5, color="0.4", linewidth=0.7, linestyle=":")


def durations(timeline: Timeline | None, rows: NDArray[Any]) -> tuple[NDArray[Any], str]:
    """Returns how long these numbers of rows last, and in what unit."""
    if timeline is None or len(timeline.rows) < 2:
        return rows, "samples"
    lengths = np.diff(timeline.rows)
    times = rows * abs((np.diff(timeline.times) / lengths)[lengths.argmax()])
    if timeline.unit == "number":
        return times, "time units"
    units = (("d", _DAY), ("h", _HOUR), ("min", 60))
    longest = np.abs(times).max(initial=0)
    unit, seconds = next((each for each in units if longest >= 4 * each[1]), ("s", 1))
    return times / seconds, unit


class _TimeLocator(Locator):
    """Puts ticks on the rows of round times."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    def __call__(self) -> Sequence[float]:
        timeline, axis = self._timeline, self.axis
        assert isinstance(axis, Axis)
        ends = np.clip(axis.get_view_interval(), timeline.rows[0], timeline.rows[-1])
        is_wide = timeline.has_dates and axis.axis_name == "x"  # type: ignore[attr-defined]
        count = int(np.clip(axis.get_tick_space() // (2 if is_wide else 1), 2, MAX_TICKS))
        if not timeline.is_monotonic:
            rows = np.asarray(MaxNLocator(count, integer=True).tick_values(*ends))
            return list(rows[(ends[0] <= rows) & (rows <= ends[1])])
        first, last = sorted(timeline.at(ends))
        times = _round_times(first, last, count, timeline.has_dates)
        rows = timeline.rows_at(times[(first <= times) & (times <= last)])
        # The times within a jump have no rows.
        is_absent = np.isin(np.ceil(rows - 1e-6), timeline.jumps[:, 0]) & ~np.isclose(
            rows, np.round(rows), rtol=0, atol=1e-6
        )
        # A jump also brings the ticks on its two sides closer than their labels allow.
        rows, kept = np.sort(rows[~is_absent]), list[float]()
        for row in rows:
            if not kept or row - kept[-1] >= 0.75 * np.diff(rows).max():
                kept.append(row)
        return kept


def _round_times(first: float, last: float, count: int, are_dates: bool) -> NDArray[Any]:
    least = (last - first) / count
    if not are_dates or least < 0.5:
        return np.asarray(MaxNLocator(count, steps=(1, 2, 5, 10)).tick_values(first, last))
    if step := next((each for each in _STEPS_IN_SECONDS if each >= least), None):
        return step * np.arange(first // step, last // step + 1)
    step = next(each for each in _STEPS_IN_MONTHS if each * _MONTH >= least)
    # NumPy counts months from 1970, and round years are those since the year 0.
    before = 1970 * 12
    months = step * np.arange(*((np.array([first, last]) / _MONTH + before) // step + [0, 2]))
    return np.asarray((months - before).astype(int).astype("M8[M]").astype("M8[s]"), dtype=int)


class _TimeFormatter(Formatter):
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    def __call__(self, x: float, _pos: int | None = None) -> str:
        return str(self._timeline.label(x))

    def format_ticks(self, values: list[float]) -> list[str]:
        """Shows only as much of the dates as tells them apart, and a day only where it begins."""
        times = self._timeline.at(values)
        if not self._timeline.has_dates:
            digits = 6 - int(np.log10(np.ptp(times) or 1)) if len(times) else 0
            return [f"{round(time, digits) + 0:.14g}".replace("-", "−") for time in times]
        dates = np.round(times * 1e3).astype("datetime64[ms]")
        is_clock = self._timeline.unit == "time of day"
        units: Any = ("m", "s", "ms") if is_clock else ("Y", "M", "D", "m", "s", "ms")
        unit = next(each for each in units if (dates == dates.astype(f"M8[{each}]")).all())
        parts = [str(text).partition("T") for text in np.datetime_as_string(dates, unit)]
        labels = []
        for place, (day, _, clock) in enumerate(parts):
            is_new = not is_clock and (place == 0 or day != parts[place - 1][0])
            labels.append("\n".join(filter(None, [clock, day if is_new else ""])))
        return labels
