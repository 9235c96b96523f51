"""Draws a series, and finds the one that a result came from."""

import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.gridspec import GridSpec
from numpy.typing import NDArray

from quadrat.base.errors import InputError
from quadrat.report.style import COLOURS, new_figure
from quadrat.report.time_axis import mark_jumps
from quadrat.storage.results import Description, read_description
from quadrat.storage.timeline import timeline_in

MAX_DRAWN_SAMPLES = 20_000
MAX_MARKED_SAMPLES = 50
MAX_DRAWN_CHANNELS = 8


@dataclass(frozen=True)
class Panel:
    """One result in a figure of a study."""

    result: Description
    title: str = ""
    unit: str = ""
    tile: int | None = None


def ancestors(result: Description) -> list[Description]:
    """The first input, its first input, and so on, as far as their files are at hand."""
    chain = [result]
    with suppress(InputError):
        while chain[-1].inputs and chain[-1].inputs[0] not in [link.path for link in chain]:
            chain.append(read_description(chain[-1].inputs[0]))
    return chain[1:]


def samples_of(result: Description, is_its_series: Callable[[Description], bool]) -> NDArray[Any]:
    """Returns the samples in the file or in its series file, with a column for each channel."""
    channels = result.parameters.get("columns", 1)
    if (own := result.dataset("samples")) is not None:
        return own.reshape(-1, channels)
    series = [file for file in ancestors(result) if file.kind == "series" and is_its_series(file)]
    return series[0].values("values") if series else np.empty((0, channels))


def z_scores(window: NDArray[Any]) -> NDArray[np.float64]:
    """Normalises each column. A constant one becomes zeros."""
    values = window - window[0]
    values /= np.where((largest := np.abs(values).max(axis=0)) > 0, largest, 1)
    return np.asarray((values - values.mean(axis=0)) / np.where(largest > 0, values.std(axis=0), 1))


def names_of_channels(result: Description) -> list[str]:
    channels = result.parameters.get("columns", 1)
    return [""] if channels == 1 else result.names or [f"column {k}" for k in range(channels)]


def drawn_channels(result: Description) -> int:
    return int(min(result.parameters.get("columns", 1), MAX_DRAWN_CHANNELS))


def draw_channels(grid: Sequence[Axes], samples: NDArray[Any], panel: Panel) -> None:
    """Draws a channel into each of the axes, for as many as there are axes."""
    timeline = timeline_in(panel.result.dataset)
    for axes, values, name in zip(grid, samples.T, names_of_channels(panel.result), strict=False):
        draw_series(axes, values, panel.unit)
        mark_jumps(axes, timeline)
        axes.tick_params(labelbottom=False)
        if name:
            axes.set_ylabel(textwrap.fill(name, 14), rotation=0, ha="right", va="center")
    if (lacking := samples.shape[1] - len(grid)) > 0:
        grid[-1].set_xlabel(f"{lacking} further channels are not drawn", loc="right", fontsize=7)


def rows_of_axes(part: SubFigure, grid: GridSpec, count: int) -> list[Axes]:
    """Returns axes across the first rows of the grid, which share their x axis."""
    first = part.add_subplot(grid[0, :])
    return [first, *(part.add_subplot(grid[row, :], sharex=first) for row in range(1, count))]


def stacked(
    panels: Sequence[Panel], height: float, draw: Callable[[SubFigure, Panel], None]
) -> Figure:
    """The height is for one channel."""
    further = max(drawn_channels(panel.result) for panel in panels) - 1
    figure = new_figure(9, (height + 0.45 * further) * len(panels))
    for panel, part in zip(panels, figure.subfigures(len(panels), squeeze=False).flat, strict=True):
        draw(part, panel)
    return figure


def draw_series(axes: Axes, values: NDArray[Any], unit: str = "") -> None:
    if len(values) <= MAX_DRAWN_SAMPLES:
        few = len(values) <= MAX_MARKED_SAMPLES
        axes.plot(
            values,
            color=COLOURS[0],
            linewidth=1 if few else 0.5,
            marker="o" if few else "",
            markersize=3,
        )
    else:
        # The range of each stretch, so that no spike falls between two drawn samples.
        starts = np.arange(0, len(values), len(values) // 2000)
        least, most = np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)
        axes.fill_between(starts, least, most, color=COLOURS[0], linewidth=0.4)
    axes.set_ylabel(f"value ({unit})" if unit else "value")
