"""A query with its matches and their warping paths, and the lower bounds along a series."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from quadrat.report.series_figures import (
    Panel,
    draw_channels,
    drawn_channels,
    names_of_channels,
    rows_of_axes,
    samples_of,
    stacked,
    z_scores,
)
from quadrat.report.style import COLOURS, MARKERS, series_style
from quadrat.report.time_axis import add_times
from quadrat.report.words import readable
from quadrat.storage.results import Description
from quadrat.storage.timeline import timeline_in

MAX_LOADED_SAMPLES = 2**25
MAX_MARKED_MATCHES = 5000
MAX_DRAWN_MATCHES = 5
MAX_DRAWN_PATHS = 500
MAX_LINKS = 70


def matches(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 6.2, _draw_matches)


def bounds(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 3.2, _draw_bounds)


def result_figure(result: Description) -> Figure:
    return matches([Panel(result)], {})


def draw_distances(axes: Axes, panel: Panel) -> None:
    result = panel.result
    starts, distances = (result.values(name)[:MAX_MARKED_MATCHES] for name in ("start", "distance"))
    queries = _Queries(result)
    if len(queries.lengths) == 1:
        axes.plot(starts, distances, ".", color="0.5", markersize=3)
    for number in np.unique(queries.of_matches) if len(queries.lengths) > 1 else []:
        own = queries.of_matches[:MAX_MARKED_MATCHES] == number
        axes.plot(
            starts[own],
            distances[own],
            linestyle="",
            **series_style(number),
            label=queries.names[number],
        )
    axes.set(xlabel="start of the window (samples)", ylabel="distance")
    add_times(axes, timeline_in(result.dataset))
    if 1 < len(queries.lengths) <= len(MARKERS) and len(starts) > 0:
        axes.legend(fontsize=7, loc="upper left", bbox_to_anchor=(1, 1.05))


class _Queries:
    """Tells of a single query as of several."""

    def __init__(self, result: Description) -> None:
        def values_or(name: str, single: Any) -> NDArray[Any]:
            return np.array(single, int) if (own := result.dataset(name)) is None else own

        self.lengths = values_or("query_lengths", [result.parameters["query_length"]])
        self.bands = values_or("query_bands", [result.parameters.get("band_samples", 0)])
        self.of_matches = values_or("query_number", [0] * result.summary["found"])
        names = result.dataset("query_names")
        self.names = [f"query {number}" for number in range(len(self.lengths))]
        self.names = self.names if names is None else [n.decode(errors="replace") for n in names]
        rows = result.values("query").reshape(self.lengths.sum(), -1)
        self.samples = np.split(rows, np.cumsum(self.lengths)[:-1])


def _draw_matches(part: SubFigure, panel: Panel) -> None:
    result, queries = panel.result, _Queries(panel.result)
    length = result.parameters["windows"] + result.parameters["query_length"] - 1
    shape = length, result.parameters.get("columns", 1)
    samples = samples_of(
        result,
        lambda series: (
            (series.summary["rows"], series.summary["columns"]) == shape
            and math.prod(shape) <= MAX_LOADED_SAMPLES
        ),
    )
    starts, channels = result.values("start"), drawn_channels(result)
    heights = [1 if channels == 1 else 0.45] * channels
    grid = part.add_gridspec(channels + 2, 4, height_ratios=[*heights, 0.7, 1.6])
    *series_axes, distance_axes = rows_of_axes(part, grid, channels + 1)
    is_single = len(queries.lengths) == 1
    title = (
        panel.title,
        f"band of {queries.bands[0]} samples" if is_single else f"{len(queries.lengths)} queries",
        f"{len(starts) or 'no'} match{'' if len(starts) == 1 else 'es'}",
        "approximate" if result.summary["approximate"] else "",
    )
    series_axes[0].set_title("; ".join(filter(None, title)))
    draw_channels(series_axes, samples, panel)
    if len(samples) == 0:
        series_axes[0].set_yticks([])
        series_axes[0].text(
            0.5,
            0.5,
            "the series is too long to draw, or not at hand",
            ha="center",
            transform=series_axes[0].transAxes,
        )
    distance_axes.set_xlim(0, length - 1)
    draw_distances(distance_axes, panel)
    if len(starts) == 0:
        return

    best = queries.of_matches[0]
    ranks = _apart(starts, queries, best)
    colours = dict(zip(ranks, COLOURS[1:], strict=False))
    if not is_single:
        colours = {
            rank: series_style(number)["color"]
            for rank, number in enumerate(queries.of_matches[:MAX_DRAWN_PATHS])
        }
    for rank, colour in colours.items():
        end = starts[rank] + queries.lengths[queries.of_matches[rank]] - 1
        for axes in series_axes:
            axes.axvspan(
                starts[rank], end, color=colour, alpha=0.35, linewidth=1 if is_single else 0
            )
        if is_single:
            distance_axes.plot(
                starts[rank], result.values("distance")[rank], "o", color=colour, markersize=5
            )
    prepare = np.asarray if result.parameters["raw"] else z_scores
    query = prepare(queries.samples[best][:, 0])
    windows = {rank: _window_at(result, starts[rank], len(query)) for rank in ranks}
    shapes = {rank: prepare(window) for rank, window in windows.items() if len(window)}
    _draw_shapes(part.add_subplot(grid[-1, 0]), result, query, shapes)
    _draw_alignment(part.add_subplot(grid[-1, 1]), query, shapes[0], result.values("path"))
    _draw_paths(part.add_subplot(grid[-1, 2]), result, queries.bands[best])
    _draw_ranks(part.add_subplot(grid[-1, 3]), result.values("distance"))


def _apart(starts: NDArray[Any], queries: _Queries, number: int) -> list[int]:
    """Returns the ranks of a query's best few matches that are no mere shifts of each other."""
    ranks: list[int] = []
    for rank in np.flatnonzero(queries.of_matches[:MAX_MARKED_MATCHES] == number).tolist():
        if len(ranks) < MAX_DRAWN_MATCHES and all(
            abs(starts[rank] - starts[r]) > queries.lengths[number] // 2 for r in ranks
        ):
            ranks.append(rank)
    return ranks


def _window_at(result: Description, start: int, length: int) -> NDArray[Any]:
    """Returns its first channel. A file of format 1 has only the samples of the best match."""
    stretches, samples = result.dataset("stretches"), result.dataset("stretch_samples")
    if stretches is None or samples is None:
        stretches, samples = (
            result.values("start")[:1, None] + [0, length],
            result.values("best_window"),
        )
    sizes = np.diff(stretches).ravel()
    for number in np.flatnonzero((stretches[:, 0] <= start) & (start + length <= stretches[:, 1])):
        first = sizes[:number].sum() + start - stretches[number, 0]
        return samples.reshape(len(samples), -1)[first : first + length, 0]
    return np.empty(0)


def _draw_shapes(
    axes: Axes, result: Description, query: NDArray[Any], shapes: dict[int, NDArray[Any]]
) -> None:
    axes.plot(query, color="black", linewidth=1.4, label="query", zorder=3)
    starts, distances = result.values("start"), result.values("distance")
    for (rank, shape), colour in zip(shapes.items(), COLOURS[1:], strict=False):
        axes.plot(
            shape,
            color=colour,
            linewidth=0.8,
            label=f"{readable(distances[rank])} at {starts[rank]}",
        )
    label = f"{names_of_channels(result)[0]} {'value' if result.parameters['raw'] else 'z-score'}"
    axes.set(xlabel="sample of the window", ylabel=label.strip())
    axes.legend(fontsize=6, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=0.8)


def _draw_ranks(axes: Axes, distances: NDArray[Any]) -> None:
    shown = distances[:MAX_MARKED_MATCHES]
    axes.plot(np.arange(1, len(shown) + 1), shown, ".-", color="0.4", markersize=3, linewidth=0.5)
    axes.set(title="the sorted distances", xlabel="rank of the match")
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))


def _draw_alignment(
    axes: Axes, query: NDArray[Any], window: NDArray[Any], path: NDArray[Any]
) -> None:
    lowered = window - window.mean() + query.mean() - (0.9 * np.ptp(query) or 1)
    rows, columns = path[:: math.ceil(len(path) / MAX_LINKS)].T
    axes.plot([rows, columns], [lowered[rows], query[columns]], color="0.7", linewidth=0.5)
    axes.plot(query, color="black", linewidth=1)
    axes.plot(lowered, color=COLOURS[1], linewidth=1)
    axes.set(title="query and best match", xlabel="sample of the window", yticks=[])
    axes.spines["left"].set_visible(False)


def _draw_paths(axes: Axes, result: Description, band: int) -> None:
    path, offsets = result.values("path"), result.dataset("path_offsets")
    ends = np.array([0, path[-1, 0]])
    axes.fill_between(ends, ends - band, ends + band, color="0.88", linewidth=0)
    if offsets is not None:
        others = np.split(result.values("path_cells"), offsets[1 : MAX_DRAWN_PATHS + 1])[1:-1]
        axes.add_collection(LineCollection(others, colors="0.45", linewidths=0.4, alpha=0.5))
    axes.plot(path[:, 0], path[:, 1], color=COLOURS[1], linewidth=1, zorder=3)
    axes.set(
        title="the warping paths",
        xlabel="sample of the match",
        ylabel="sample of the query",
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
