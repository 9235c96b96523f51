"""Recurrence plots, and the distances from which they come."""

import math
from functools import cached_property, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from numpy.typing import NDArray

from quadrat.base.errors import InputError
from quadrat.report.panels import Content, Panel, Shape, View
from quadrat.report.rqa_excerpt import Excerpt, excerpt_of
from quadrat.report.series_figures import draw_curve, names_of_channels
from quadrat.report.style import COLOURS
from quadrat.report.time_axis import label_rows
from quadrat.report.words import readable
from quadrat.storage.results import Description, open_file

PIXELS = 1024
MAX_VECTORS_FOR_SERIES = 2**24
MAX_CURVES_ABOVE = 4
_METRICS = {"euclidean": "euclidean", "maximum": "chebyshev", "manhattan": "cityblock"}


def describe(result: Description) -> str:
    parameters = result.parameters
    near = f"rate {parameters.get('rate')} in each"
    if "radius" in parameters:
        near = f"radius {readable(parameters['radius'])}"
    if parameters.get("inner_radius"):
        near = f"radius {readable(parameters['inner_radius'])} to {readable(parameters['radius'])}"
    if "neighbours" in parameters:
        near = f"{parameters['neighbours']} neighbours"
    pairing = [kind for kind in ("cross", "joint") if kind in parameters]
    delays = [f"{key} {parameters[key]}" for key in ("dimension", "delay")]
    rule = ["categories"] if parameters.get("categorical") else [parameters["metric"], near]
    return ", ".join([*pairing, *delays, *rule])


class Matrices:
    """Draws the stretch of a result's matrix that a view asks for."""

    def __init__(self, view: View) -> None:
        self._view, self._parameters = view, view.result.parameters
        rows, columns = self._parameters["vectors"], _columns(view.result)
        self._zoom = view.stretch(min(rows, columns)) if view.choices.zoom else None
        self._rows, self._columns = self._zoom or range(rows), self._zoom or range(columns)

    def panels(self, is_default: bool) -> list[Panel]:
        """A joint recurrence has the distances of each of its series."""
        panels = [Panel("recurrence", Shape.SQUARE, self._draw_recurrence, is_default=is_default)]
        for series in range(2 if "joint" in self._parameters else 1):
            draw = partial(self._draw_distances, series)
            panels.append(Panel("distances", Shape.SQUARE, draw, is_default=False))
        return panels

    @cached_property
    def curves(self) -> list[tuple[str, NDArray[Any]]]:
        """Returns each channel of each series with its label, if the series are at hand."""
        panels = self._view.choices.panels
        if "series" not in panels and (panels or len(self._rows) > MAX_VECTORS_FOR_SERIES):
            return []
        try:
            series = self._excerpt.samples[:: -1 if self._parameters.get("transposed") else 1]
        except InputError:
            if panels:
                raise
            return []
        if self._parameters.get("categorical"):
            codes = np.unique(np.concatenate([samples.ravel() for samples in series]))
            series = [np.where(np.isnan(s), np.nan, np.searchsorted(codes, s)) for s in series]
        titles = ("first", "second") if len(series) > 1 else ("",)
        return [
            (self._label(f"{title} {name}".strip()), values)
            for title, samples in zip(titles, series, strict=True)
            for name, values in zip(
                names_of_channels(self._view.result, samples.shape[1]), samples.T, strict=True
            )
        ]

    def draw_curve(self, number: int, axes: Axes) -> None:
        label, values = self.curves[number]
        first = self._rows.start
        draw_curve(axes, values, range(first, first + len(values)), first)
        axes.set_ylabel(label)

    @cached_property
    def _excerpt(self) -> Excerpt:
        return excerpt_of(self._view.result, self._zoom)

    def _label(self, name: str, otherwise: str = "value") -> str:
        if self._parameters.get("categorical"):
            return name or "category"
        if self._parameters.get("normalise"):
            return f"{name or otherwise} (SD)"
        return self._view.with_unit(name or otherwise)

    def _draw_recurrence(self, axes: Axes) -> None:
        result = self._view.result
        points, cell = result.dataset("image"), self._parameters.get("image_cell", 1)
        if points is not None and self._zoom and cell == 1:
            points = points[np.ix_(self._rows, self._columns)]
        elif points is None or self._zoom:
            excerpt = excerpt_of(result, self._zoom, PIXELS)
            points, cell = np.asarray(excerpt.image), excerpt.cell
        _draw_density(axes, points, cell, self._rows, self._columns)
        if tile := self._view.tile:
            for border in np.arange(tile, self._rows.stop, tile) - 0.5:
                axes.axhline(border, color=COLOURS[1], linewidth=1.5)
                axes.axvline(border, color=COLOURS[1], linewidth=1.5)
        self._finish(axes)

    def _draw_distances(self, series: int, axes: Axes) -> None:
        """Where there are more vectors than pixels, it takes every so many."""
        from scipy.spatial.distance import cdist  # here, since SciPy is slow to load

        parameters, samples = self._parameters, self._excerpt.samples
        step = math.ceil(max(len(self._rows), len(self._columns)) / PIXELS)
        offsets = parameters["delay"] * np.arange(parameters["dimension"])
        sides = (samples[series], samples[1 if "cross" in parameters else series])
        down, across = (
            side[np.arange(0, len(vectors), step)[:, None] + offsets].reshape(
                -1, len(offsets) * side.shape[1]
            )
            for side, vectors in zip(sides, (self._rows, self._columns), strict=True)
        )
        is_categorical = parameters.get("categorical")
        distances = cdist(
            down, across, "hamming" if is_categorical else _METRICS[parameters["metric"]]
        )
        distances[np.isnan(down).any(axis=1)] = np.nan
        distances[:, np.isnan(across).any(axis=1)] = np.nan
        image = _show(axes, distances, step, self._rows, self._columns, cmap="cividis", vmin=0)
        label = self._label("share that differs" if is_categorical else "", "distance")
        axes.figure.colorbar(image, cax=axes.inset_axes((1.03, 0, 0.025, 1)), label=label)
        self._finish(axes)

    def _finish(self, axes: Axes) -> None:
        view = self._view
        is_transposed = bool(self._parameters.get("transposed"))
        is_across_second = "cross" in self._parameters and not is_transposed
        label_rows(axes.yaxis, view.timeline_of("second_" if is_transposed else ""), "vector i")
        label_rows(axes.xaxis, view.timeline_of("second_" if is_across_second else ""), "vector j")
        # Both axes are the same time.
        if view.choices.xlabel is not None:
            axes.set(xlabel=view.choices.xlabel, ylabel=view.choices.xlabel)
        count = 0 if "window" in self._parameters else min(len(self.curves), MAX_CURVES_ABOVE)
        height = 0.16 if count == 1 else 0.09
        for number in range(count):
            above = axes.inset_axes((0, 1.04 + (height + 0.02) * (count - 1 - number), 1, height))
            self.draw_curve(number, above)
            above.set(xlim=axes.get_xlim(), xticks=[])
            if count > 1:
                above.yaxis.label.set(rotation=0, ha="right", va="center")


def content_of_submatrix(view: View) -> Content:
    if view.choices.zoom:
        raise InputError("a stored matrix is drawn whole; zoom into the result instead")
    panel = Panel("recurrence", Shape.SQUARE, partial(_draw_submatrix, view.result))
    return Content(describe(view.result), [panel], panel.name)


def _draw_submatrix(stored: Description, axes: Axes) -> None:
    """Reads a stored shard a few rows at a time."""
    first, end = stored.summary["first_row"], stored.summary["end_row"]
    if first == end:
        raise InputError(f"{stored.path}: this shard has no rows; plot another")
    is_symmetric = not stored.parameters.keys() & {"cross", "neighbours"}
    left = first if is_symmetric else 0
    columns = _columns(stored) - left
    cell = math.ceil(max(columns, end - first) / PIXELS)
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
    _draw_density(axes, points, cell, range(first, end), range(left, left + columns))
    label_rows(axes.yaxis, None, "vector i")
    label_rows(axes.xaxis, None, "vector j")


def _columns(result: Description) -> int:
    return int(result.parameters.get("cross_vectors", result.parameters["vectors"]))


def _draw_density(axes: Axes, points: NDArray[Any], cell: int, rows: range, columns: range) -> None:
    def sides(cells: range) -> NDArray[Any]:
        return np.minimum(cell, len(cells) - np.arange(0, len(cells), cell))

    density = points / np.outer(sides(rows), sides(columns))
    # Black is the densest pixel off the main diagonal, or sparse plots would come out blank.
    darkest = 1.0 if cell == 1 else float(np.triu(density, 1).max()) or 1.0
    image = _show(axes, density, cell, rows, columns, cmap="Greys", vmin=0, vmax=darkest)
    if cell > 1:
        bar = axes.inset_axes((1.03, 0, 0.025, 1))
        axes.figure.colorbar(image, cax=bar, label=f"recurrent share of {cell} × {cell} cells")


def _show(
    axes: Axes, pixels: NDArray[Any], cell: int, rows: range, columns: range, **colours: Any
) -> AxesImage:
    left, bottom = columns.start - 0.5, rows.start - 0.5
    extent = (left, left + cell * pixels.shape[1], bottom, bottom + cell * pixels.shape[0])
    image = axes.imshow(pixels, origin="lower", extent=extent, **colours)
    axes.set(xlim=(left, columns.stop - 0.5), ylim=(bottom, rows.stop - 0.5))
    if not 1 / 4 < len(rows) / len(columns) < 4:
        axes.set_aspect("auto")
    axes.spines[:].set_visible(True)
    return image
