"""A series with its regimes, and several series with what they share."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from quadrat.report.series_figures import (
    Panel,
    draw_channels,
    draw_series,
    drawn_channels,
    names_of_channels,
    rows_of_axes,
    samples_of,
    stacked,
    z_scores,
)
from quadrat.report.style import COLOURS, new_figure
from quadrat.report.time_axis import add_times
from quadrat.report.words import readable
from quadrat.storage.results import Description
from quadrat.storage.timeline import timeline_in

MAX_NAMED_SERIES = 12


def regimes(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 3.8, _draw_regimes)


def regimes_figure(result: Description) -> Figure:
    return regimes([Panel(result)], {})


def consensus(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    figure = new_figure(9, 3.6 * len(panels))
    for panel, row in zip(panels, figure.subplots(len(panels), 2, squeeze=False), strict=True):
        draw_motif(row[0], panel)
        _draw_distances(row[1], panel.result)
    return figure


def consensus_figure(result: Description) -> Figure:
    return consensus([Panel(result)], {})


def draw_scores(axes: Axes, panel: Panel) -> None:
    result = panel.result
    draw_series(axes, result.values("score"))
    axes.plot(result.values("changes"), result.values("change_score"), "v", color=COLOURS[1])
    axes.set(xlabel="row", ylabel="score of\na change")
    add_times(axes, timeline_in(result.dataset))


def draw_motif(axes: Axes, panel: Panel) -> None:
    """Draws its first channel in each series."""
    result, is_raw = panel.result, panel.result.parameters["raw"]
    windows = zip(
        _names_of_series(result),
        result.values("start"),
        result.values("motif_samples"),
        strict=True,
    )
    for number, (name, start, samples) in enumerate(windows):
        is_centre = number == result.summary["centre"]
        axes.plot(
            samples[:, 0] if is_raw else z_scores(samples[:, 0]),
            color="black" if is_centre else COLOURS[number % (len(COLOURS) - 1)],
            linewidth=1.6 if is_centre else 0.8,
            label=f"{name} at {start}" if number < MAX_NAMED_SERIES else None,
        )
    title = f"{panel.title} consensus motif, radius {readable(result.summary['radius'])}"
    label = f"{names_of_channels(result)[0]} {'value' if is_raw else 'z-score'}"
    axes.set(title=title.strip(), xlabel="sample of the window", ylabel=label.strip())
    axes.legend(fontsize=7)


def _names_of_series(result: Description) -> list[str]:
    return [name.decode(errors="replace") for name in result.values("series_names")]


def _draw_distances(axes: Axes, result: Description) -> None:
    image = axes.imshow(np.ma.masked_invalid(result.values("mpdist")), cmap="Blues_r")
    axes.figure.colorbar(image, ax=axes, label="MPdist")
    if len(names := _names_of_series(result)) <= MAX_NAMED_SERIES:
        axes.set_xticks(range(len(names)), names, rotation=45, ha="right", fontsize=7)
        axes.set_yticks(range(len(names)), names, fontsize=7)


def _draw_regimes(part: SubFigure, panel: Panel) -> None:
    result, channels = panel.result, drawn_channels(panel.result)
    samples, changes = samples_of(result, lambda _: False), result.values("changes")
    heights = [1 if channels == 1 else 0.5] * channels
    grid = part.add_gridspec(channels + 1, 1, height_ratios=[*heights, 1])
    *series_axes, score_axes = rows_of_axes(part, grid, channels + 1)
    draw_channels(series_axes, samples, panel)
    draw_scores(score_axes, panel)
    count = f"{len(changes) + 1} regime{'s' if len(changes) else ''}"
    series_axes[0].set_title(f"{panel.title} {count}, window {result.parameters['window']}".strip())
    for axes in (*series_axes, score_axes):
        for first, end in list(pairwise([0, *changes, len(samples)]))[1::2]:
            axes.axvspan(first, end, color="0.9", linewidth=0, zorder=0)
