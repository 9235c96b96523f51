"""Draws a partial ancestral graph."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.patches import Circle
from numpy.typing import NDArray

from quadrat.report.graph_layout import positions
from quadrat.report.panels import Content, Panel, Shape, View
from quadrat.report.style import COLOURS
from quadrat.storage.causal_truth import ARROWHEAD, CIRCLE

MAX_NAMED_VARIABLES = 150
MAX_LABELLED_EDGES = 80
DOUBTFUL_BELOW = 0.95
KEY = (
    "Plain end: causes the other.   Arrowhead: does not cause the other.   Circle: unknown.\n"
    "A number is the reliability of the end beside it.   "
    f"Dashed: the edge's own is below {DOUBTFUL_BELOW}."
)
# These are in the layout's unit, the length of an edge.
NODE_RADIUS = 0.13
MARK_SIZE = 0.07


def content(view: View) -> Content:
    counts = f"{len(view.result.names)} variables, {view.result.summary['edge_count']} edges"
    panels = [
        Panel("graph", Shape.SQUARE, partial(_draw_graph, view)),
        Panel("key", Shape.PART, lambda _: None),
    ]
    return Content(counts, panels, "graph")


def _draw_graph(view: View, axes: Axes) -> None:
    marks, names = view.result.values("adjacency"), view.result.names
    places = positions(marks > 0, 1.2 * NODE_RADIUS)
    _draw_edges(axes, places, marks, 1 - view.result.values("no_edge"))

    extent = max(np.ptp(places.real) / 1.3, np.ptp(places.imag)) + 0.6
    points_per_unit = 440 / extent
    if size_in_inches := view.choices.size:
        points_per_unit *= min(size_in_inches) / 7
    if np.count_nonzero(marks) <= 2 * MAX_LABELLED_EDGES:
        size = float(np.clip(0.07 * points_per_unit, 4, 8))
        _label_ends(axes, places, np.abs(view.result.values("causes")) * (marks > 0), size)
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
    if "key" in (view.choices.panels or ["key"]):
        axes.text(0.5, 0, KEY, ha="center", va="top", size="small", transform=axes.transAxes)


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
