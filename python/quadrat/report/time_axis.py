"""Shows the times of a series beside the rows that an axis counts."""

from typing import Literal

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from quadrat.storage.results import Description
from quadrat.storage.timeline import Timeline, timeline_in

MAX_MARKED_JUMPS = 50


def timeline_of_vectors(result: Description, second: bool = False) -> Timeline | None:
    timeline = timeline_in(result.dataset, "second_" if second else "")
    is_embedded = result.parameters["dimension"] > 1
    return timeline and timeline.with_absent_rows(result.parameters["delay"] if is_embedded else 1)


def add_times(
    axes: Axes, timeline: Timeline | None, which: Literal["x", "y"] = "x", ticks: int = 7
) -> None:
    """Writes each tick's time under its row. Call it once the axis has its label."""
    if timeline is None:
        return
    axis = axes.xaxis if which == "x" else axes.yaxis

    def text_of(row: float, _place: float) -> str:
        if not timeline.rows[0] <= row <= timeline.rows[-1]:
            return f"{row:.0f}"
        time = timeline.label(round(row))
        return "\n".join(
            [f"{row:.0f}", *(time.split() if isinstance(time, str) else [f"{time:.7g}"])]
        )

    axis.set_major_locator(MaxNLocator(ticks, integer=True))
    axis.set_major_formatter(text_of)
    axis.set_tick_params(labelsize=7)
    if label := axis.get_label_text():
        axis.set_label_text(f"{label}, and time{' (s)' if timeline.unit == 'seconds' else ''}")


def mark_jumps(axes: Axes, timeline: Timeline | None) -> None:
    for row in [] if timeline is None else timeline.jumps[:MAX_MARKED_JUMPS, 0]:
        axes.axvline(row - 0.5, color="0.4", linewidth=0.7, linestyle=":")
