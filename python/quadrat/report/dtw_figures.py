"""A query with its matches and the warping path, and the lower bounds along a series."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from numpy.typing import NDArray

from quadrat.report.series_figures import Panel, draw_series, samples_of, stacked, z_scores
from quadrat.report.style import COLOURS
from quadrat.report.time_axis import add_times, mark_jumps
from quadrat.report.words import readable
from quadrat.storage.results import Description
from quadrat.storage.timeline import timeline_in

MAX_LOADED_SAMPLES = 2**25
MAX_MARKED_MATCHES = 5000
MAX_DRAWN_MATCHES = 5
MAX_LINKS = 70


def matches(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 6.2, _draw_matches)


def bounds(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 3.2, _draw_bounds)


def result_figure(result: Description) -> Figure:
    return matches([Panel(result)], {})


def draw_distances(axes: Axes, panel: Panel) -> None:
    starts, distances = (
        panel.result.values(name)[:MAX_MARKED_MATCHES] for name in ("start", "distance")
    )
    axes.plot(starts, distances, ".", color="0.5", markersize=3)
    axes.set(xlabel="start of the window (samples)", ylabel="distance")
    add_times(axes, timeline_in(panel.result.dataset))


def _draw_matches(part: SubFigure, panel: Panel) -> None:
    result = panel.result
    size = result.parameters["query_length"]
    length = result.parameters["windows"] + size - 1
    samples = samples_of(
        result,
        lambda series: (
            series.summary["columns"] == 1
            and series.summary["rows"] == length <= MAX_LOADED_SAMPLES
        ),
    )
    starts, distances = result.values("start"), result.values("distance")
    grid = part.add_gridspec(3, 3, height_ratios=(1, 0.7, 1.6))
    series_axes = part.add_subplot(grid[0, :])
    distance_axes = part.add_subplot(grid[1, :], sharex=series_axes)

    title = (
        panel.title,
        f"band of {result.parameters['band_samples']} samples",
        f"{len(starts) or 'no'} match{'' if len(starts) == 1 else 'es'}",
        "approximate" if result.summary["approximate"] else "",
    )
    series_axes.set_title("; ".join(filter(None, title)))
    draw_series(series_axes, samples, panel.unit)
    if len(samples) == 0:
        series_axes.set_yticks([])
        series_axes.text(
            0.5,
            0.5,
            "the series is too long to draw, or not at hand",
            ha="center",
            transform=series_axes.transAxes,
        )
    series_axes.tick_params(labelbottom=False)
    series_axes.set_xlim(0, length - 1)
    draw_distances(distance_axes, panel)
    mark_jumps(series_axes, timeline_in(result.dataset))

    prepare = np.asarray if result.parameters["raw"] else z_scores
    query = prepare(result.values("query"))
    overlay = part.add_subplot(grid[2, 0])
    overlay.plot(query, color="black", linewidth=1.4, label="query", zorder=3)
    overlay.set(
        xlabel="sample of the window", ylabel="value" if result.parameters["raw"] else "z-score"
    )
    for rank in _apart(starts, size):
        start, colour = starts[rank], COLOURS[len(overlay.lines)]
        series_axes.axvspan(start, start + size - 1, color=colour, alpha=0.5, linewidth=1)
        distance_axes.plot(start, distances[rank], "o", color=colour, markersize=5)
        window = result.values("best_window") if rank == 0 else samples[start : start + size]
        overlay.plot(
            prepare(window) if len(window) else [],
            color=colour,
            linewidth=0.8,
            label=f"{readable(distances[rank])} at {start}",
        )
    overlay.legend(
        fontsize=6, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=0.8
    )
    if len(starts) > 0:
        path = result.values("path")
        _draw_alignment(
            part.add_subplot(grid[2, 1]), query, prepare(result.values("best_window")), path
        )
        _draw_path(part.add_subplot(grid[2, 2]), path, result.parameters["band_samples"])


def _apart(starts: NDArray[Any], size: int) -> list[int]:
    """The ranks of the best few matches that are no mere shifts of each other."""
    ranks: list[int] = []
    for rank, start in enumerate(starts[:MAX_MARKED_MATCHES]):
        if len(ranks) < MAX_DRAWN_MATCHES and all(
            abs(start - starts[r]) > size // 2 for r in ranks
        ):
            ranks.append(rank)
    return ranks


def _draw_alignment(
    axes: Axes, query: NDArray[Any], window: NDArray[Any], path: NDArray[Any]
) -> None:
    lowered = window - window.mean() + query.mean() - (0.9 * np.ptp(query) or 1)
    rows, columns = path[:: math.ceil(len(path) / MAX_LINKS)].T
    axes.plot([rows, columns], [lowered[rows], query[columns]], color="0.7", linewidth=0.5)
    axes.plot(query, color="black", linewidth=1)
    axes.plot(lowered, color=COLOURS[1], linewidth=1)
    axes.set(title="the query above the best match", xlabel="sample of the window", yticks=[])
    axes.spines["left"].set_visible(False)


def _draw_path(axes: Axes, path: NDArray[Any], band: int) -> None:
    ends = np.array([0, path[-1, 0]])
    axes.fill_between(ends, ends - band, ends + band, color="0.88", linewidth=0)
    axes.plot(path[:, 0], path[:, 1], color=COLOURS[1], linewidth=1)
    axes.set(
        title="warping path within the band",
        xlabel="sample of the best match",
        ylabel="sample of the query",
        xlim=ends,
        ylim=ends,
    )


def _draw_bounds(part: SubFigure, panel: Panel) -> None:
    result = panel.result
    corners, envelope, distance = (
        result.values(f"trace_{name}") for name in ("corners", "envelope", "distance")
    )
    axes = part.add_subplot()
    axes.plot(distance, color="black", linewidth=0.8, label="DTW distance")
    axes.plot(envelope, "--", color=COLOURS[0], linewidth=0.8, label="LB_Keogh")
    axes.plot(
        corners,
        color=COLOURS[2],
        linewidth=0.6,
        label=f"LB_pDTW, c = {result.parameters['corner']}",
    )
    if math.isfinite(threshold := result.parameters["threshold"]):
        survivors = np.flatnonzero(np.maximum(corners, envelope) <= threshold)
        axes.axhline(threshold, color="0.5", linewidth=0.6, label="threshold")
        axes.plot(
            survivors,
            np.full(len(survivors), threshold),
            "s",
            color=COLOURS[1],
            markersize=3,
            label="not pruned",
        )
    axes.set(title=panel.title, xlabel="start of the window (samples)", ylabel="distance")
    add_times(axes, timeline_in(result.dataset))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
