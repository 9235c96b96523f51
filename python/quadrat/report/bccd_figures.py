"""Draws a partial ancestral graph."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Circle
from numpy.typing import NDArray

from quadrat.report.graph_layout import positions
from quadrat.report.series_figures import Panel, stacked
from quadrat.report.style import COLOURS
from quadrat.storage.causal_truth import ARROWHEAD, CIRCLE
from quadrat.storage.results import Description

MAX_NAMED_VARIABLES = 150
MAX_LABELLED_EDGES = 80
DOUBTFUL_BELOW = 0.95
# These are in the layout's unit, the length of an edge.
NODE_RADIUS = 0.13
MARK_SIZE = 0.07


def graph(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 7, _draw_with_key)


def result_figure(result: Description) -> Figure:
    return graph([Panel(result)], {})


def _draw_with_key(part: SubFigure, panel: Panel) -> None:
    draw_graph(part.add_subplot(), panel)
    part.supxlabel(
        "Plain end: causes the other.   Arrowhead: does not cause the other.   Circle: unknown.\n"
        "A number is the reliability of the end beside it.   "
        f"Dashed: the edge's own is below {DOUBTFUL_BELOW}.",
        size=8,
    )


def draw_graph(axes: Axes, panel: Panel) -> None:
    marks, names = panel.result.values("adjacency"), panel.result.names
    places = positions(marks > 0, 1.2 * NODE_RADIUS)
    _draw_edges(axes, places, marks, 1 - panel.result.values("no_edge"))

    extent = max(np.ptp(places.real) / 1.3, np.ptp(places.imag)) + 0.6
    points_per_unit = 440 / extent
    if np.count_nonzero(marks) <= 2 * MAX_LABELLED_EDGES:
        size = float(np.clip(0.07 * points_per_unit, 4, 8))
        _label_ends(axes, places, np.abs(panel.result.values("causes")) * (marks > 0), size)
    for place, name in zip(places, names, strict=True):
        centre = (place.real, place.imag)
        axes.add_patch(
            Circle(centre, NODE_RADIUS, facecolor="#d9ebf7", edgecolor=COLOURS[0], linewidth=0.5)
        )
        if len(names) <= MAX_NAMED_VARIABLES:
            size = np.clip(0.1 * points_per_unit, 4, 10)
            axes.text(*centre, name, ha="center", va="center", size=size, zorder=4)
    axes.set_aspect("equal")
    axes.autoscale_view()
    axes.set_axis_off()
    counts = f"{len(names)} variables, {panel.result.summary['edge_count']} edges"
    axes.set_title("; ".join(filter(None, (panel.title, counts))))


def _label_ends(axes: Axes, places: NDArray[Any], reliability: NDArray[Any], size: float) -> None:
    for own, other in np.argwhere(reliability):
        heading = np.exp(1j * np.angle(places[other] - places[own]))
        place = places[own] + (NODE_RADIUS + 2.4 * MARK_SIZE) * heading
        # Rounding must not make a mark look certain.
        text = f"{np.floor(100 * reliability[own, other]) / 100:.2f}"
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5, "alpha": 0.85}
        axes.text(place.real, place.imag, text, ha="center", va="center", size=size, bbox=backing)


def _draw_edges(
    axes: Axes, places: NDArray[Any], marks: NDArray[Any], reliability: NDArray[Any]
) -> None:
    def plane(points: NDArray[Any]) -> list[NDArray[Any]]:
        return list(np.stack([points.real, points.imag], axis=-1))

    def tips(starts: NDArray[Any], ends: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        heading = np.exp(1j * np.angle(places[ends] - places[starts]))
        return places[ends] - NODE_RADIUS * heading, heading

    width = 1 if len(places) <= MAX_NAMED_VARIABLES else 0.3
    one, other = np.nonzero(np.triu(marks))
    axes.add_collection(
        LineCollection(
            plane(np.stack([tips(other, one)[0], tips(one, other)[0]], axis=1)),
            colors="0.25",
            linewidths=width,
            linestyles=[
                "--" if value < DOUBTFUL_BELOW else "-" for value in reliability[one, other]
            ]
            or "-",
        )
    )
    outlines = {
        ARROWHEAD: (np.array([0, -1.3 + 0.45j, -1.3 - 0.45j]), "0.25"),
        CIRCLE: (0.4 * (np.exp(2j * np.pi * np.arange(24) / 24) - 1), "white"),
    }
    for mark, (outline, fill) in outlines.items():
        tip, heading = tips(*np.nonzero(marks == mark))
        shapes = tip[:, None] + MARK_SIZE * np.outer(heading, outline)
        axes.add_collection(
            PolyCollection(
                plane(shapes), facecolors=fill, edgecolors="0.25", linewidths=width, zorder=3
            )
        )
