"""A query with its matches and their warping paths, and the lower bounds along a series."""

import math
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from quadrat.report.panels import Content, Panel, Shape, View
from quadrat.report.series_figures import (
    samples_of,
    series_panels,
    value_label,
    window_axis,
    z_scores,
)
from quadrat.report.style import COLOURS, MARKERS, series_style
from quadrat.report.words import readable
from quadrat.storage.results import Description

MAX_LOADED_SAMPLES = 2**25
MAX_MARKED_MATCHES = 5000
MAX_DRAWN_MATCHES = 5
MAX_DRAWN_PATHS = 500
MAX_LINKS = 70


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


def content(view: View) -> Content:
    result, queries = view.result, _Queries(view.result)
    length = result.parameters["windows"] + result.parameters["query_length"] - 1
    shape = length, result.parameters.get("columns", 1)
    samples = samples_of(
        result,
        lambda series: (
            (series.summary["rows"], series.summary["columns"]) == shape
            and math.prod(shape) <= MAX_LOADED_SAMPLES
        ),
    )
    starts, is_single = result.values("start"), len(queries.lengths) == 1
    ranks = _apart(starts, queries, queries.of_matches[0]) if len(starts) > 0 else []
    colours = dict(zip(ranks, COLOURS[1:], strict=False))
    if not is_single:
        numbers = enumerate(queries.of_matches[:MAX_DRAWN_PATHS])
        colours = {rank: series_style(number)["color"] for rank, number in numbers}

    def mark(axes: Axes, _channel: int) -> None:
        for rank, colour in colours.items():
            end = starts[rank] + queries.lengths[queries.of_matches[rank]] - 1
            axes.axvspan(starts[rank], end, color=colour, alpha=0.35, linewidth=int(is_single))

    panels = series_panels(view, samples, mark)
    draw = partial(_draw_distances, result, queries, colours)
    panels += [Panel("distances", Shape.STRIP, draw, 1.1), *_panels_of_best(view, queries, ranks)]
    if result.dataset("trace_distance") is not None:
        draw = partial(_draw_bounds, view, length)
        panels.append(Panel("bounds", Shape.STRIP, draw, 2.4, is_default=False))
    heading = (
        f"band of {queries.bands[0]} samples" if is_single else f"{len(queries.lengths)} queries",
        f"{len(starts) or 'no'} match{'' if len(starts) == 1 else 'es'}",
        *(["approximate"] if result.summary["approximate"] else []),
    )
    return Content(", ".join(heading), panels, "distances", length, "start of the window (row)")


def _panels_of_best(view: View, queries: _Queries, ranks: list[int]) -> list[Panel]:
    """These are about the query that has the best match, and about its matches of these ranks."""
    if not ranks:
        return []
    result, best = view.result, queries.of_matches[0]
    prepare = np.asarray if result.parameters["raw"] else z_scores
    query, starts = prepare(queries.samples[best][:, 0]), result.values("start")
    windows = {rank: _window_at(result, starts[rank], len(query)) for rank in ranks}
    shapes = {rank: prepare(window) for rank, window in windows.items() if len(window)}
    return [
        Panel("matches", Shape.SMALL, partial(_draw_shapes, view, query, shapes)),
        Panel("alignment", Shape.SMALL, partial(_draw_alignment, view, query, shapes[0])),
        Panel("paths", Shape.SMALL, partial(_draw_paths, result, queries.bands[best])),
        Panel("ranks", Shape.SMALL, partial(_draw_ranks, result.values("distance"))),
    ]


def _draw_distances(
    result: Description, queries: _Queries, colours: dict[int, str], axes: Axes
) -> None:
    starts, distances = (result.values(name)[:MAX_MARKED_MATCHES] for name in ("start", "distance"))
    axes.set_ylabel("distance")
    if len(queries.lengths) == 1:
        axes.plot(starts, distances, ".", color="0.5", markersize=3)
        for rank, colour in colours.items():
            axes.plot(starts[rank], distances[rank], "o", color=colour, markersize=5)
        return
    for number in np.unique(queries.of_matches):
        own, style = queries.of_matches[:MAX_MARKED_MATCHES] == number, series_style(number)
        axes.plot(starts[own], distances[own], linestyle="", **style, label=queries.names[number])
    if len(queries.lengths) <= len(MARKERS) and len(starts) > 0:
        axes.legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1.05))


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
    view: View, query: NDArray[Any], shapes: dict[int, NDArray[Any]], axes: Axes
) -> None:
    places = window_axis(axes, view, len(query))
    axes.plot(places, query, color="black", linewidth=1.4, label="query", zorder=3)
    distances = view.result.values("distance")
    for (rank, shape), colour in zip(shapes.items(), COLOURS[1:], strict=False):
        axes.plot(places, shape, color=colour, linewidth=0.8, label=readable(distances[rank]))
    axes.set_ylabel(value_label(view))
    axes.legend(
        fontsize="x-small", ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=0.8
    )


def _draw_ranks(distances: NDArray[Any], axes: Axes) -> None:
    shown = distances[:MAX_MARKED_MATCHES]
    axes.plot(np.arange(1, len(shown) + 1), shown, ".-", color="0.4", markersize=3, linewidth=0.5)
    axes.set(title="the sorted distances", xlabel="rank of the match")
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))


def _draw_alignment(view: View, query: NDArray[Any], window: NDArray[Any], axes: Axes) -> None:
    path, places = view.result.values("path"), window_axis(axes, view, len(query))
    lowered = window - window.mean() + query.mean() - (0.9 * np.ptp(query) or 1)
    rows, columns = path[:: math.ceil(len(path) / MAX_LINKS)].T
    ends = [places[rows], places[columns]], [lowered[rows], query[columns]]
    axes.plot(*ends, color="0.7", linewidth=0.5)
    axes.plot(places, query, color="black", linewidth=1)
    axes.plot(places, lowered, color=COLOURS[1], linewidth=1)
    axes.set(title="query and best match", yticks=[])
    axes.spines["left"].set_visible(False)


def _draw_paths(result: Description, band: int, axes: Axes) -> None:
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


def _draw_bounds(view: View, length: int, axes: Axes) -> None:
    result = view.result
    starts = np.array(view.stretch(length))
    starts = starts[starts < result.parameters["windows"]]
    corners, envelope, distance = (
        result.values(f"trace_{name}")[starts] for name in ("corners", "envelope", "distance")
    )
    axes.plot(starts, distance, color="black", linewidth=0.8, label="DTW distance")
    axes.plot(starts, envelope, "--", color=COLOURS[0], linewidth=0.8, label="LB_Keogh")
    name = f"LB_pDTW, c = {result.parameters['corner']}"
    axes.plot(starts, corners, color=COLOURS[2], linewidth=0.6, label=name)
    if math.isfinite(threshold := result.parameters["threshold"]):
        survivors = starts[np.maximum(corners, envelope) <= threshold]
        axes.axhline(threshold, color="0.5", linewidth=0.6, label="threshold")
        heights = np.full(len(survivors), threshold)
        axes.plot(survivors, heights, "s", color=COLOURS[1], markersize=3, label="not pruned")
    axes.set_ylabel("distance")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
