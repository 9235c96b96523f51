"""The measures of sliding windows over time, and the curves behind a suggested embedding."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator

from quadrat.base.errors import InputError
from quadrat.report.rqa_figures import describe
from quadrat.report.series_figures import Panel, stacked
from quadrat.report.style import COLOURS, new_figure
from quadrat.report.time_axis import add_times, timeline_of_vectors
from quadrat.report.words import label
from quadrat.storage.results import Description

DRAWN_MEASURES = ("DET", "LAM", "L", "TT", "ENTR")
MAX_MARKED_WINDOWS = 60


def windows(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 5.5, _draw_windows)


def windows_figure(result: Description) -> Figure:
    return windows([Panel(result)], {})


def suggestion_figure(result: Description) -> Figure:
    figure = new_figure(9, 3.2)
    left, right = figure.subplots(1, 2)
    information, shares = result.values("mutual_information"), result.values("false_neighbours")
    left.plot(information, color=COLOURS[0])
    left.set(xlabel=label("delay"), ylabel="mutual information (nats)")
    right.plot(range(1, len(shares) + 1), 100 * shares, "o-", color=COLOURS[0], markersize=4)
    right.set(
        xlabel=f"dimension, at delay {result.parameters['delay']}",
        ylabel="false nearest neighbours (%)",
    )
    if (errors := result.dataset("prediction_error")) is not None:
        right.lines[0].set_label("false nearest neighbours")
        right.plot(
            range(1, len(errors) + 1),
            100 * errors,
            "s-",
            color=COLOURS[2],
            markersize=4,
            label="prediction error, of the deviation",
        )
        right.set_ylabel("%")
        right.legend()
    for axes, key in ((left, "delay"), (right, "dimension")):
        axes.axvline(result.summary[key], color=COLOURS[1], linestyle="--", linewidth=1)
        axes.set_title(f"suggested {key}: {result.summary[key]}")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return figure


def draw_determinism(axes: Axes, panel: Panel) -> None:
    _draw_measure(axes, panel.result, "DET")
    axes.set(xlabel="middle of the window (vector)", ylabel=label("DET"))
    add_times(axes, timeline_of_vectors(panel.result))


def _draw_measure(axes: Axes, result: Description, name: str) -> None:
    starts = result.parameters["step"] * np.arange(result.summary["window_count"])
    marker = "o" if len(starts) <= MAX_MARKED_WINDOWS else ""
    middles = starts + (result.parameters["window"] - 1) / 2
    axes.plot(
        middles, result.values(name), color=COLOURS[0], linewidth=1, marker=marker, markersize=3
    )


def _draw_windows(part: SubFigure, panel: Panel) -> None:
    result = panel.result
    if "window" not in result.parameters:
        raise InputError(f"{result.path}: has no windows; choose rows with a window for this plot")
    size = result.parameters["window"]
    # Under a rate, RR is the same in every window and the radius is what changes.
    drawn = ["RR" if "radius" in result.parameters else "radius", *DRAWN_MEASURES]
    grid = part.subplots(3, 2, sharex=True, squeeze=False)
    for axes, name in zip(grid.T.flat, drawn, strict=True):
        _draw_measure(axes, result, name)
        axes.set_title(label(name))
    for axes in grid[-1]:
        axes.set_xlabel("middle of the window (vector)")
        add_times(axes, timeline_of_vectors(result), ticks=4)
    part.suptitle(
        "; ".join(filter(None, (panel.title, f"windows of {size}", describe(result)))), size=9
    )
