"""The measures of sliding windows over time, and the curves behind a suggested embedding."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from quadrat.base.errors import InputError, suggest
from quadrat.report.panels import Content, Panel, Shape, View
from quadrat.report.rqa_matrices import MAX_CURVES_ABOVE, Matrices, describe
from quadrat.report.style import COLOURS
from quadrat.report.words import label
from quadrat.study.analyses.rqa import MEASURES

DRAWN_MEASURES = ("DET", "L", "ENTR", "LAM", "TT", "transitivity", "peak_lag")
MAX_MARKED_WINDOWS = 60


def chosen_measures(view: View, usual: Sequence[str]) -> list[str]:
    known = [name for name in (*MEASURES, "radius") if name in view.result.summary]
    for name in view.choices.measures:
        if name not in known:
            raise InputError(f"this result has no measure '{name}'; {suggest(name, known)}")
    return list(view.choices.measures) or [name for name in usual if name in known]


def draw_band(axes: Axes, view: View, name: str, places: NDArray[Any], shown: Any) -> None:
    """Draws the values that `shown` picks of a dataset, with any bounds that it has."""
    result = view.result
    level = f"{100 * result.parameters.get('confidence_level', 0):g}%"
    for ending, colour, opacity, text in (
        ("_surrogate", "0.5", 0.3, f"{level} of the surrogates"),
        ("", COLOURS[0], 0.25, f"{level} confidence"),
    ):
        if (low := result.dataset(f"{name}{ending}_low")) is not None:
            high = result.values(f"{name}{ending}_high")
            axes.fill_between(
                places[shown], low[shown], high[shown], fc=colour, alpha=opacity, label=text
            )
    marker = "o" if len(places[shown]) <= MAX_MARKED_WINDOWS else ""
    values = result.values(name)[shown]
    axes.plot(places[shown], values, color=COLOURS[0], linewidth=1, marker=marker, markersize=3)


def content_of_windows(view: View) -> Content:
    parameters, matrices = view.result.parameters, Matrices(view)
    panels = [
        Panel("series", Shape.STRIP, partial(matrices.draw_curve, number), 0.9)
        for number in range(min(len(matrices.curves), MAX_CURVES_ABOVE))
    ]
    # Under a rate, RR is the same in every window and the radius is what changes.
    usual = ["RR" if "radius" in parameters else "radius", *DRAWN_MEASURES]
    panels += [
        Panel("measures", Shape.STRIP, partial(_draw_measure, view, name, number == 0), 0.9)
        for number, name in enumerate(chosen_measures(view, usual))
    ]
    panels += matrices.panels(is_default=False)
    heading = f"windows of {parameters['window']} vectors, {describe(view.result)}"
    return Content(heading, panels, "measures", parameters["vectors"], "vector")


def _draw_measure(view: View, name: str, has_legend: bool, axes: Axes) -> None:
    """A window's value lies at its middle."""
    parameters = view.result.parameters
    starts = parameters["step"] * np.arange(view.result.summary["window_count"])
    middles, rows = starts + (parameters["window"] - 1) / 2, view.stretch(parameters["vectors"])
    step = parameters["step"]
    draw_band(
        axes, view, name, middles, (middles > rows.start - step) & (middles < rows.stop + step)
    )
    axes.set_ylabel(name)
    if has_legend and axes.collections:
        axes.legend(
            loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderpad=0, fontsize="small"
        )


def content_of_suggestion(view: View) -> Content:
    panels = [
        Panel("delay", Shape.MEDIUM, partial(_draw_information, view)),
        Panel("dimension", Shape.MEDIUM, partial(_draw_false_neighbours, view)),
    ]
    return Content("", panels, "delay")


def _draw_information(view: View, axes: Axes) -> None:
    axes.plot(view.result.values("mutual_information"), color=COLOURS[0])
    axes.set(xlabel=label("delay"), ylabel="mutual information (nats)")
    _mark_suggestion(axes, view, "delay")


def _draw_false_neighbours(view: View, axes: Axes) -> None:
    for name, text, style, colour in (
        ("false_neighbours", "false neighbours", "o-", COLOURS[0]),
        ("prediction_error", "prediction error", "s-", COLOURS[2]),
    ):
        if (shares := view.result.dataset(name)) is not None:
            axes.plot(range(1, len(shares) + 1), 100 * shares, style, c=colour, ms=4, label=text)
    axes.set(xlabel=f"dimension, at delay {view.result.parameters['delay']}", ylabel="share (%)")
    axes.legend(fontsize="small")
    _mark_suggestion(axes, view, "dimension")


def _mark_suggestion(axes: Axes, view: View, key: str) -> None:
    axes.axvline(view.result.summary[key], color=COLOURS[1], linestyle="--", linewidth=1)
    axes.set_title(f"suggested {key}: {view.result.summary[key]}")
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
