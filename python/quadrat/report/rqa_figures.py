"""The figure of a whole recurrence matrix: its plot, its lines, its measures and their tests."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from quadrat.base.errors import InputError
from quadrat.report.panels import Content, Panel, Shape, View
from quadrat.report.rqa_curves import chosen_measures, draw_band
from quadrat.report.rqa_excerpt import excerpt_of
from quadrat.report.rqa_matrices import MAX_CURVES_ABOVE, Matrices, describe
from quadrat.report.series_figures import draw_curve
from quadrat.report.style import COLOURS, use_log_scale
from quadrat.report.time_axis import durations
from quadrat.report.words import label, readable
from quadrat.study.analyses.rqa import HEADLINE_COLUMNS

HISTOGRAMS = {
    "diagonal_lines": "diagonal lines",
    "vertical_lines": "vertical lines",
    "white_lines": "white vertical lines",
}
LISTED_MEASURES = (*HEADLINE_COLUMNS, "MRT", "RTE", "NMPRT", "TREND")
TESTED_MEASURES = ("DET", "L", "LAM")
MAX_LINEAR_HISTOGRAM = 30


def content(view: View) -> Content:
    result, matrices, asked = view.result, Matrices(view), view.choices.panels
    panels = matrices.panels(is_default=True)
    if not asked or {"recurrence", "distances"} & set(asked):
        # The series then lies above the matrix, whose panel draws it.
        panels.append(Panel("series", Shape.PART, lambda _: None, is_default=False))
    else:
        for number in range(min(len(matrices.curves), MAX_CURVES_ABOVE)):
            panels.append(Panel("series", Shape.STRIP, partial(matrices.draw_curve, number)))
    panels += [
        Panel("histograms", Shape.SMALL, partial(_draw_lines, view, name)) for name in HISTOGRAMS
    ]
    for name, dataset, draw in (
        ("recurrence-times", "recurrence_times", _draw_times),
        ("trend", "diagonal_rate", _draw_trend),
        ("profile", "lag_rate", _draw_profile),
    ):
        if result.dataset(dataset) is not None:
            panels.append(Panel(name, Shape.SMALL, partial(draw, view)))
    if "surrogates" in result.parameters:
        panels += [
            Panel("surrogates", Shape.SMALL, partial(_draw_surrogates, view, name))
            for name in chosen_measures(view, TESTED_MEASURES)
            if f"{name}_p" in result.summary
        ]
    if "network" in result.parameters:
        panels += [
            Panel("network", Shape.STRIP, partial(_draw_nodes, view, name), is_default=False)
            for name in ("degree", "local_clustering")
        ]
    panels.append(Panel("vectors", Shape.SMALL, partial(_draw_vectors, view), is_default=False))
    panels.append(Panel("measures", Shape.TEXT, partial(_draw_measures, view)))
    return Content(describe(result), panels, "recurrence", result.parameters["vectors"], "vector")


def _draw_measures(view: View, axes: Axes) -> None:
    summary, lines = view.result.summary, []
    for name in chosen_measures(view, LISTED_MEASURES):
        p = (
            f"  p {summary[f'{name}_p']:.2g}"
            if np.isfinite(summary.get(f"{name}_p", np.nan))
            else ""
        )
        shown = view.choices.labels.get(name, name)
        lines.append(f"{shown:13}{readable(summary[name]):>9}{p}")
    axes.text(0, 1, "\n".join(lines), family="monospace", size="small", va="top", linespacing=1.6)
    axes.set_axis_off()


def _draw_vectors(view: View, axes: Axes) -> None:
    """Draws each sample of the first channel against the one a delay later."""
    result = view.result
    if result.parameters.get("categorical"):
        raise InputError("categories have no places in a phase space; choose other panels")
    vectors = view.stretch(result.parameters["vectors"]) if view.choices.zoom else None
    samples, delay = excerpt_of(result, vectors).samples[0][:, 0], result.parameters["delay"]
    axes.plot(samples[:-delay], samples[delay:], ".", color=COLOURS[0], ms=1.5, rasterized=True)
    axes.set(xlabel=view.with_unit("value"), ylabel=view.with_unit("value a delay later"))


def _draw_lines(view: View, name: str, axes: Axes) -> None:
    axes.set(xlabel="length (cells)", ylabel=HISTOGRAMS[name])
    _draw_histogram(axes, view.result.values(name), view.result.parameters["vectors"])


def _draw_times(view: View, axes: Axes) -> None:
    axes.set(xlabel="recurrence time (vectors)", ylabel="count")
    _draw_histogram(axes, view.result.values("recurrence_times"), view.result.parameters["vectors"])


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


def _draw_trend(view: View, axes: Axes) -> None:
    rates = view.result.values("diagonal_rate")
    offsets = np.arange(len(rates)) + 1 - view.result.parameters["vectors"]
    axes.plot(offsets, rates, color=COLOURS[0], linewidth=0.6, rasterized=True)
    axes.set(xlabel="diagonal j − i", ylabel="recurrence rate")


def _draw_profile(view: View, axes: Axes) -> None:
    most = view.result.parameters["max_lag"]
    lags, unit = durations(view.timeline, np.arange(-most, most + 1))
    draw_band(axes, view, "lag_rate", lags, slice(None))
    axes.axvline(0, color="0.6", linewidth=0.5, zorder=0)
    axes.set(xlabel=f"lag ({unit})", ylabel="recurrence rate")


def _draw_surrogates(view: View, name: str, axes: Axes) -> None:
    summary, others = view.result.summary, view.result.values(f"surrogate_{name}")
    counts, edges = np.histogram(others[np.isfinite(others)].astype(np.float32).astype(float), 20)
    axes.stairs(counts, edges, fill=True, color="0.7")
    axes.axvline(summary.get(f"{name}_tested", summary[name]), color=COLOURS[1])
    axes.set(xlabel=label(name), ylabel="surrogates", title=f"p = {readable(summary[f'{name}_p'])}")


def _draw_nodes(view: View, name: str, axes: Axes) -> None:
    values = view.result.values(name)
    draw_curve(axes, values, view.stretch(len(values)))
    axes.set_ylabel(name.replace("_", " "))
