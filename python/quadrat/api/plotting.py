"""Draws results with the figures of the report, and leaves the user's style as it is."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from quadrat.base.errors import suggest
from quadrat.report import comparison_figures, style
from quadrat.report.choices import Choices
from quadrat.report.panels import View, draw_alone
from quadrat.report.result_figures import content_of, figure_of
from quadrat.storage.results import read_description
from quadrat.tables.comparison import Comparison

Target = str | os.PathLike[str] | None


def plot(path: str, axes: Axes | None, output: Target, given: Mapping[str, Any]) -> Axes:
    view = View(read_description(Path(path)), _choices(given, Choices.names()))
    if axes is None:
        return _shown(lambda: figure_of([view]), output)
    if output or given.keys() & {"size", "font_size"}:
        raise TypeError("with 'ax' the figure is yours, and so are its size, its font and its file")
    # A name with dollar signs is text.
    with mpl.rc_context({"text.parse_math": False}):
        draw_alone(axes, view, content_of(view))
    return axes


def plot_comparison(comparison: Comparison, output: Target, given: Mapping[str, Any]) -> Axes:
    known = [key for key in Choices.names() if key not in ("panels", "zoom", "unit")]
    return _shown(lambda: comparison_figures.subjects(comparison, _choices(given, known)), output)


def _choices(given: Mapping[str, Any], known: list[str]) -> Choices:
    for key in given.keys() - set(known):
        raise TypeError(f"plot() has no keyword '{key}'; {suggest(key, known)}")
    return Choices.of(given)


def _shown(draw: Callable[[], Figure], output: Target) -> Axes:
    if output:
        style.require_target(Path(output), force=False)
    # The first figure sets up a notebook's backend, which the context would undo.
    plt.close(plt.figure())
    before = style.make_figure.set(partial(plt.figure, FigureClass=style.TrueTypeFigure))
    try:
        with mpl.rc_context():
            figure = draw()
            # Ticks that were made later would take their size from the user's style.
            for axis in figure.findobj(Axis):
                axis.get_major_ticks()
            if output:
                style.save(figure, Path(output))
    finally:
        style.make_figure.reset(before)
    return figure.axes[0]
