"""Draws a series, and finds the one that a result came from."""

import textwrap
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from quadrat.base.errors import InputError
from quadrat.report.panels import Content, Panel, Shape, View
from quadrat.report.style import COLOURS
from quadrat.report.time_axis import durations
from quadrat.storage.results import Description, open_file, read_description

MAX_DRAWN_SAMPLES = 20_000
MAX_MARKED_SAMPLES = 50
MAX_DRAWN_CHANNELS = 12


def content_of_series(view: View) -> Content:
    rows, columns = view.result.summary["rows"], view.result.summary["columns"]
    with open_file(view.result.path) as file:
        samples = file["values"][:, :MAX_DRAWN_CHANNELS]
    heading = "" if columns <= MAX_DRAWN_CHANNELS else f"{samples.shape[1]} of {columns} columns"
    return Content(heading, series_panels(view, samples), "series", rows)


def series_panels(
    view: View, samples: NDArray[Any], mark: Callable[[Axes, int], None] | None = None
) -> list[Panel]:
    """Returns a strip for each channel. `mark` draws on it, and is told the channel."""

    def draw(channel: int, name: str, axes: Axes) -> None:
        draw_curve(axes, samples[:, channel], view.stretch(len(samples)))
        axes.set_ylabel(textwrap.fill(view.with_unit(name or "value"), 14))
        if name:
            axes.yaxis.label.set(rotation=0, ha="right", va="center")
        if mark:
            mark(axes, channel)

    names = names_of_channels(view.result, samples.shape[1]) if len(samples) > 0 else []
    height = 1.5 if len(names) == 1 else 0.65
    return [
        Panel("series", Shape.STRIP, partial(draw, channel, name), height)
        for channel, name in enumerate(names[:MAX_DRAWN_CHANNELS])
    ]


def ancestors(result: Description) -> list[Description]:
    """Returns the first input, its first input, and so on, as far as their files are at hand."""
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


def names_of_channels(result: Description, channels: int) -> list[str]:
    names = result.names if len(result.names) >= channels else []
    return [""] if channels == 1 else names[:channels] or [f"column {k}" for k in range(channels)]


def draw_curve(axes: Axes, values: NDArray[Any], rows: range, first_row: int = 0) -> None:
    """Draws these rows of a curve whose values begin at `first_row`."""
    shown = values[rows.start - first_row : rows.stop - first_row]
    if len(shown) <= MAX_DRAWN_SAMPLES:
        few = len(shown) <= MAX_MARKED_SAMPLES
        style: dict[str, Any] = {"marker": "o", "markersize": 3} if few else {}
        width = 0.5 if len(shown) > 1000 else 0.9
        axes.plot(rows[: len(shown)], shown, color=COLOURS[0], linewidth=width, **style)
        return
    # The range of each stretch is drawn, so that no spike falls between two drawn samples.
    starts = np.arange(0, len(shown), len(shown) // 2000)
    least, most = np.fmin.reduceat(shown, starts), np.fmax.reduceat(shown, starts)
    axes.fill_between(rows.start + starts, least, most, color=COLOURS[0], linewidth=0.4)


def window_axis(axes: Axes, view: View, length: int) -> NDArray[Any]:
    """Labels the x axis for the samples of a window, and returns their places on it."""
    places, unit = durations(view.timeline, np.arange(length))
    axes.set_xlabel(f"time in the window ({unit})")
    return places


def value_label(view: View, channel: int = 0) -> str:
    """Returns the label for windows, which are normalised unless the analysis was raw."""
    parameters = view.result.parameters
    name = names_of_channels(view.result, parameters.get("columns", 1))[channel]
    return view.with_unit(name or "value") if parameters.get("raw") else f"{name} z-score".strip()
