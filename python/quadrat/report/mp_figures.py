"""A series with its matrix profile, its motifs and its discords."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from numpy.typing import NDArray

from quadrat.report.series_figures import Panel, draw_series, samples_of, stacked, z_scores
from quadrat.report.style import COLOURS, MARKERS
from quadrat.report.time_axis import add_times, mark_jumps
from quadrat.report.words import readable
from quadrat.storage.results import Description
from quadrat.storage.timeline import timeline_in

MAX_DRAWN_MOTIFS = 3


def profile(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 5.6, _draw)


def result_figure(result: Description) -> Figure:
    return profile([Panel(result)], {})


def draw_profile(axes: Axes, panel: Panel) -> None:
    result = panel.result
    distances, discords = result.values("distance"), result.values("discords")
    draw_series(axes, np.where(np.isfinite(distances), distances, np.nan))
    axes.set(xlabel="start of the window (samples)", ylabel="distance to the\nnearest neighbour")
    add_times(axes, timeline_in(result.dataset))
    for number, (first, starts) in enumerate(_drawn_motifs(result)):
        axes.plot(
            starts,
            [distances[first]] * len(starts),
            MARKERS[number],
            color=COLOURS[number + 1],
            label=f"motif {number + 1}",
        )
    axes.plot(discords, distances[discords], "X", color="black", label="discord")


def _drawn_motifs(result: Description) -> list[tuple[int, list[int]]]:
    """Returns each motif's own window, and the starts of its windows in this series."""
    firsts = result.values("motifs")[:MAX_DRAWN_MOTIFS]
    if "against" in result.parameters:
        return [(first, [first]) for first in firsts]
    indices = result.values("index")
    return [(first, sorted([first, indices[first]])) for first in firsts]


def _draw(part: SubFigure, panel: Panel) -> None:
    result = panel.result
    window = result.parameters["window"]
    samples = samples_of(result, lambda series: series.digest == result.parameters["series"])
    distances = result.values("distance")
    motifs = _drawn_motifs(result)
    grid = part.add_gridspec(3, max(1, len(motifs)))
    series_axes = part.add_subplot(grid[0, :])
    profile_axes = part.add_subplot(grid[1, :], sharex=series_axes)
    draw_series(series_axes, samples, panel.unit)
    draw_profile(profile_axes, panel)
    partial = (
        f", partial: {result.parameters['fraction']:.3g} of the diagonals"
        if result.summary["partial"]
        else ""
    )
    series_axes.set_title(f"{panel.title} window {window}{partial}".strip())
    series_axes.tick_params(labelbottom=False)
    mark_jumps(series_axes, timeline_in(result.dataset))

    for number, (first, starts) in enumerate(motifs):
        colour = COLOURS[number + 1]
        for start in starts:
            series_axes.axvspan(start, start + window - 1, color=colour, alpha=0.35, linewidth=0)
        if len(samples) > 0:
            axes = part.add_subplot(grid[2, number])
            axes.set_title(f"motif {number + 1}, distance {readable(distances[first])}")
            _draw_windows(axes, samples, starts, window, colour)
    profile_axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _draw_windows(
    axes: Axes, samples: NDArray[Any], starts: list[int], window: int, colour: str
) -> None:
    for start, line, shade in zip(starts, ("-", "--"), (colour, "black"), strict=False):
        scores = z_scores(samples[start : start + window])
        axes.plot(scores, line, color=shade, linewidth=1, label=f"at {start}")
    axes.set(xlabel="sample of the window", ylabel="z-score")
    axes.legend(fontsize=7)
