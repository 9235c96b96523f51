"""Recurrence plots and line histograms."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from quadrat.base.errors import InputError
from quadrat.report.series_figures import Panel, ancestors, draw_series
from quadrat.report.style import COLOURS, new_figure, use_log_scale
from quadrat.report.time_axis import add_times, timeline_of_vectors
from quadrat.report.words import readable
from quadrat.storage.results import Description, open_file
from quadrat.study.analyses.rqa import HEADLINE_COLUMNS

HISTOGRAMS = {
    "diagonal_lines": "diagonal",
    "vertical_lines": "vertical",
    "white_lines": "white vertical",
}
FURTHER_MEASURES = ("MRT", "RTE", "NMPRT", "TREND")
MAX_LINEAR_HISTOGRAM = 30
STORED_MATRIX_PIXELS = 1024


def recurrence(panels: Sequence[Panel], spec: Mapping[str, Any]) -> Figure:
    across = 2 if len(panels) == 4 else min(len(panels), 3)
    down = math.ceil(len(panels) / across)
    width = 6.4 if len(panels) == 1 else 3.4
    figure = new_figure(width * across, (width * 1.15 + 0.3) * down)
    for panel, part in zip(
        panels, figure.subfigures(down, across, squeeze=False).flat, strict=False
    ):
        draw_recurrence(part.subplots(), panel, bool(spec.get("tiles")))
    return figure


def histograms(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    figure = new_figure(9, 2.3 * len(panels))
    for panel, part in zip(panels, figure.subfigures(len(panels), squeeze=False).flat, strict=True):
        if len(panels) > 1:
            part.suptitle(panel.title, size=9)
        if "window" in panel.result.parameters:
            raise InputError(f"{panel.result.path}: windows keep no histograms; choose other rows")
        _draw_histograms(part.subplots(1, len(HISTOGRAMS)), panel.result)
    return figure


def vectors(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    """Each sample against the one a delay later."""
    across = min(len(panels), 4)
    down = math.ceil(len(panels) / across)
    figure = new_figure(2.4 * across, 2.5 * down)
    for place, panel in enumerate(panels, 1):
        samples, delay = _samples(panel.result), panel.result.parameters["delay"]
        if samples is None:
            raise InputError(f"{panel.result.path}: has no single series; choose other rows")
        axes = figure.add_subplot(down, across, place)
        axes.plot(
            samples[:-delay],
            samples[delay:],
            ".",
            color=COLOURS[0],
            markersize=1.5,
            rasterized=True,
        )
        unit = f" ({panel.unit})" if panel.unit else ""
        axes.set(title=panel.title, xlabel=f"value{unit}", ylabel=f"value a delay later{unit}")
    return figure


def result_figure(result: Description) -> Figure:
    """All that a result file holds."""
    figure = new_figure(10.5, 7.2)
    plot, counts, numbers = figure.subfigures(
        1, 3, squeeze=False, width_ratios=(6.2, 2.8, 1.5)
    ).flat
    draw_recurrence(plot.subplots(), Panel(result))
    curves = [draw for name, draw in FURTHER_CURVES.items() if result.dataset(name) is not None]
    all_axes = counts.subplots(len(HISTOGRAMS) + len(curves))
    _draw_histograms(all_axes[: len(HISTOGRAMS)], result)
    for draw, axes in zip(curves, all_axes[len(HISTOGRAMS) :], strict=True):
        draw(axes, result)
    keys = [key for key in (*HEADLINE_COLUMNS, *FURTHER_MEASURES) if key in result.summary]
    text = "\n".join(f"{key:8}{readable(result.summary[key]):>9}" for key in keys)
    numbers.text(0.05, 0.95, text, family="monospace", va="top", linespacing=1.6)
    return figure


def submatrix_figure(stored: Description) -> Figure:
    """A stored shard, read a few rows at a time."""
    first, end = stored.summary["first_row"], stored.summary["end_row"]
    if first == end:
        raise InputError(f"{stored.path}: this shard has no rows; plot another")
    is_symmetric = not stored.parameters.keys() & {"cross", "neighbours"}
    left = first if is_symmetric else 0
    columns = _columns(stored) - left
    cell = math.ceil(max(columns, end - first) / STORED_MATRIX_PIXELS)
    starts = np.arange(0, columns, cell)
    points = np.zeros((math.ceil((end - first) / cell), len(starts)), dtype=np.int64)
    rows_at_once = max(1, 2**22 // columns)
    with open_file(stored.path) as file:
        for top in range(0, end - first, rows_at_once):
            cells = np.unpackbits(
                file["bits"][top : top + rows_at_once], axis=1, count=columns, bitorder="little"
            )
            np.add.at(
                points,
                (top + np.arange(len(cells))) // cell,
                np.add.reduceat(cells, starts, axis=1, dtype=np.int64),
            )
    figure = new_figure(6.4, 1.2 + 5 * min((end - first) / columns, 1.5))
    axes = figure.subplots()
    _draw_density(axes, points, cell, range(first, end), range(left, left + columns))
    axes.set_title(describe(stored))
    return figure


def describe(result: Description) -> str:
    parameters = result.parameters
    near = (
        f"radius {readable(parameters['radius'])}"
        if "radius" in parameters
        else f"rate {parameters.get('rate')} in each"
    )
    if parameters.get("inner_radius"):
        near = f"radius {readable(parameters['inner_radius'])} to {readable(parameters['radius'])}"
    if "neighbours" in parameters:
        near = f"{parameters['neighbours']} neighbours"
    pairing = [kind for kind in ("cross", "joint") if kind in parameters]
    delays = [f"{key} {parameters[key]}" for key in ("dimension", "delay")]
    return ", ".join([*pairing, *delays, parameters["metric"], near])


def _columns(result: Description) -> int:
    return int(result.parameters.get("cross_vectors", result.parameters["vectors"]))


def _samples(result: Description) -> NDArray[Any] | None:
    """Returns the samples of an ancestor, if they are those along the columns of the matrix."""
    if result.parameters.keys() & {"cross", "joint"} or result.parameters.get("columns", 1) > 1:
        return None
    earlier = (
        each.dataset("samples" if each.kind == "rqa-embedding" else "values")
        for each in ancestors(result)
    )
    for values in chain([result.dataset("provenance/copy_0/values")], earlier):
        if (
            values is not None
            and hashlib.sha256(values.tobytes()).hexdigest() == result.parameters["series"]
        ):
            return values.ravel()
    return None


def draw_recurrence(axes: Axes, panel: Panel, show_tiles: bool = False) -> None:
    result = panel.result
    vectors = result.parameters["vectors"]
    points = result.dataset("image")
    if points is None:
        axes.text(
            0.5,
            0.5,
            "With --image 0, or in windows,\na result holds no recurrence plot.",
            ha="center",
        )
        axes.set_axis_off()
        return
    _draw_density(
        axes, points, result.parameters["image_cell"], range(vectors), range(_columns(result))
    )
    is_transposed = bool(result.parameters.get("transposed"))
    is_across_second = "cross" in result.parameters and not is_transposed
    # A time is wide, and a panel of a study is small.
    ticks = 5 if axes.bbox.width > 3.9 * axes.figure.dpi else 2
    add_times(axes, timeline_of_vectors(result, is_transposed), "y", ticks)
    add_times(axes, timeline_of_vectors(result, is_across_second), "x", ticks)
    if show_tiles and panel.tile:
        for border in np.arange(panel.tile, vectors, panel.tile) - 0.5:
            axes.axhline(border, color=COLOURS[1], linewidth=1.5)
            axes.axvline(border, color=COLOURS[1], linewidth=1.5)

    top = axes
    if (samples := _samples(result)) is not None:
        top = axes.inset_axes((0, 1.04, 1, 0.16))
        draw_series(top, samples, panel.unit)
        top.set(xlim=(-0.5, len(samples) - 0.5), xticks=[])
    top.set_title("\n".join(filter(None, [panel.title, describe(result)])))


def _draw_density(axes: Axes, points: NDArray[Any], cell: int, rows: range, columns: range) -> None:
    def sides(cells: range) -> NDArray[Any]:
        return np.minimum(cell, len(cells) - np.arange(0, len(cells), cell))

    density = points / np.outer(sides(rows), sides(columns))
    left, bottom = columns.start - 0.5, rows.start - 0.5
    extent = (left, left + cell * points.shape[1], bottom, bottom + cell * points.shape[0])
    # Black is the densest pixel off the main diagonal, or sparse plots would come out blank.
    darkest = 1.0 if cell == 1 else float(np.triu(density, 1).max()) or 1.0
    image = axes.imshow(density, origin="lower", extent=extent, cmap="Greys", vmin=0, vmax=darkest)
    axes.set(
        xlim=(left, columns.stop - 0.5),
        ylim=(bottom, rows.stop - 0.5),
        xlabel="vector j",
        ylabel="vector i",
    )
    if not 1 / 4 < len(rows) / len(columns) < 4 and rows.start == 0 == columns.start:
        axes.set_aspect("auto")
    axes.spines[:].set_visible(True)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True))
    if cell > 1:
        bar = axes.inset_axes((1.03, 0, 0.025, 1))
        axes.figure.colorbar(image, cax=bar, label=f"recurrent share of {cell} × {cell} cells")


def _draw_histograms(all_axes: Sequence[Axes], result: Description) -> None:
    for axes, (name, kind) in zip(all_axes, HISTOGRAMS.items(), strict=True):
        axes.set(xlabel="length (cells)", ylabel=f"{kind} lines")
        _draw_histogram(axes, result.values(name), result.parameters["vectors"])


def _draw_histogram(axes: Axes, bins: NDArray[Any], vectors: int) -> None:
    if len(bins) == 0:
        axes.text(0.5, 0.5, "none", ha="center", transform=axes.transAxes)
        axes.set(xticks=[], yticks=[])
    elif vectors <= MAX_LINEAR_HISTOGRAM:
        axes.bar(bins[:, 0], bins[:, 1], color=COLOURS[0])
        axes.set(xlim=(0.4, vectors + 0.6))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True))
    else:
        axes.plot(bins[:, 0], bins[:, 1], ".", color=COLOURS[0], markersize=3, rasterized=True)
        use_log_scale(axes, "x")
        use_log_scale(axes, "y")


def _draw_times(axes: Axes, result: Description) -> None:
    axes.set(xlabel="recurrence time (vectors)", ylabel="count")
    _draw_histogram(axes, result.values("recurrence_times"), result.parameters["vectors"])


def _draw_rates(axes: Axes, result: Description) -> None:
    rates = result.values("diagonal_rate")
    offsets = np.arange(len(rates)) + 1 - result.parameters["vectors"]
    axes.plot(offsets, rates, color=COLOURS[0], linewidth=0.6, rasterized=True)
    axes.set(xlabel="diagonal j − i", ylabel="recurrent share")


FURTHER_CURVES = {"recurrence_times": _draw_times, "diagonal_rate": _draw_rates}
