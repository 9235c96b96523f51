"""Figures of a study's table, for any analysis. Rows at one position show as their median."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from quadrat.report.choices import Choices
from quadrat.report.style import ORIGIN_STYLES, new_figure, relabel, series_style, use_log_scale
from quadrat.report.words import DEVICES, RECORDED, label, readable
from quadrat.tables.steps.rows import MEASURED

Spec = Mapping[str, Any]

PANELS_PER_ROW = 3
MAX_LABELLED_CELLS = 120
MAX_TICKS = 12
MAX_NAMED_PLACES = 30
LEVEL_LETTERS_PER_INCH = 11
WIDTH_OF_PANEL = 2.7
MARKER_RANGE = 4.0


def heatmap(rows: pd.DataFrame, spec: Spec) -> Figure:
    figure, panels = _panels(rows, spec)
    values = rows[str(spec["value"])]
    least, most = values.min(), values.max()
    for axes, part in panels:
        grid = part.groupby([spec["y"], spec["x"]])[spec["value"]].median().unstack()
        image = axes.imshow(
            grid, origin="lower", aspect="auto", cmap="cividis", vmin=least, vmax=most
        )
        for axis, ticks in ((axes.xaxis, grid.columns), (axes.yaxis, grid.index)):
            step = math.ceil(len(ticks) / MAX_TICKS)
            axis.set_ticks(range(0, len(ticks), step), [readable(tick) for tick in ticks[::step]])
        if grid.size <= MAX_LABELLED_CELLS and len(grid.columns) <= 10:
            for (y, x), value in np.ndenumerate(grid.to_numpy(dtype=float)):
                colour = "white" if value < (least + most) / 2 else "black"
                axes.text(
                    x,
                    y,
                    "–" if np.isnan(value) else f"{value:.3g}",
                    ha="center",
                    va="center",
                    color=colour,
                    size="small",
                )
    figure.colorbar(image, ax=[axes for axes, _ in panels], label=label(spec["value"]))
    relabel(figure, Choices.of(spec))
    return figure


def lines(rows: pd.DataFrame, spec: Spec) -> Figure:
    return _curves(rows, spec, joined=True)


def dots(rows: pd.DataFrame, spec: Spec) -> Figure:
    return _curves(rows, spec, joined=False)


def facet_title(key: str, value: str) -> str:
    return value if key in ("case", "input", "device", "origin", "panel") else f"{key} {value}"


def _curves(rows: pd.DataFrame, spec: Spec, joined: bool) -> Figure:
    """Joined curves have a numeric x axis if they can; dots have one place per value.

    Rows of different origins never share a curve.
    """
    if isinstance(spec["y"], list):
        rows, spec = _one_quantity_a_row(rows, spec)
    if "device" in rows:
        rows = rows.replace({"device": DEVICES})
    figure, panels = _panels(rows, spec)
    numeric = joined and pd.api.types.is_numeric_dtype(rows[spec["x"]])
    places = None if numeric else list(dict.fromkeys(rows[spec["x"]]))
    names = [name for name, _ in _groups(rows, spec.get("by"))]
    # A series keeps its look in a run that lacks some of the others.
    known = [
        DEVICES.get(name, name) if spec.get("by") == "device" else name for name in spec["series"]
    ]
    looks = list(dict.fromkeys([*known, *names]))
    for axes, part in panels:
        for name, curves in _groups(part, spec.get("by")):
            index = looks.index(name)
            offset = 0 if joined else 0.5 * ((names.index(name) + 0.5) / len(names) - 0.5)
            for origin, curve in _groups(curves, "origin"):
                spread = _spread(curve, spec, numeric)
                x = [places.index(at) + offset for at in spread.index] if places else spread.index
                errors = (spread["median"] - spread["min"], spread["max"] - spread["median"])
                # A line through two points would suggest a course that nobody measured.
                style = _style(index, origin, joined and len(spread) > 2)
                # Each series is smaller than those beneath it, so that equal values all show.
                style["markersize"] += (
                    joined * MARKER_RANGE * (1 - (names.index(name) + 1) / len(names))
                )
                axes.errorbar(x, spread["median"], errors, **style)
    # This comes only now, since the panels share their y axis.
    for axes, _ in panels:
        _finish_axes(axes, rows, places, spec)
    _add_legend(figure, rows, spec, looks, joined)
    relabel(figure, Choices.of(spec))
    return figure


def _spread(curve: pd.DataFrame, spec: Spec, numeric: bool) -> pd.DataFrame:
    """Leaves out the zeros of a logarithmic axis, to which a line would plunge off the figure."""
    if numeric and spec.get("log-x"):
        curve = curve[curve[spec["x"]] > 0]
    values = curve.groupby(spec["x"], sort=numeric)[str(spec["y"])]
    spread = values.agg(["min", "median", "max"])
    return spread[spread["median"] > 0] if spec.get("log") else spread


def _one_quantity_a_row(rows: pd.DataFrame, spec: Spec) -> tuple[pd.DataFrame, Spec]:
    values = rows[spec["y"]].to_numpy(dtype=float)
    name = "count" if (values % 1 == 0).all() else "share" if (values <= 1).all() else "value"
    if all("seconds" in column for column in spec["y"]):
        name = "seconds"
    kept = list(dict.fromkeys(["origin", *(spec[key] for key in ("x", "facet") if key in spec)]))
    rows = rows[[*kept, *spec["y"]]].melt(kept, None, "quantity", "melted")
    rows["quantity"] = rows["quantity"].map(label)
    return rows.rename(columns={"melted": name}), {
        **spec,
        "by": "quantity",
        "y": name,
        "series": [],
    }


def _style(index: int, origin: str, joined: bool, **own: Any) -> dict[str, Any]:
    line = {"linewidth": 1} | ({} if joined else {"linestyle": ""})
    return series_style(index) | ORIGIN_STYLES[origin] | line | own


def _finish_axes(axes: Axes, rows: pd.DataFrame, places: list[Any] | None, spec: Spec) -> None:
    x, y = rows[str(spec["x"])], rows[str(spec["y"])]
    if places:
        step = math.ceil(len(places) / MAX_NAMED_PLACES)
        axes.set_xticks(range(0, len(places), step), [readable(place) for place in places[::step]])
        inches = WIDTH_OF_PANEL if "facet" in spec else 4
        if len(places) * max(len(readable(at)) for at in places) > LEVEL_LETTERS_PER_INCH * inches:
            for text in axes.get_xticklabels():
                text.set(rotation=30, horizontalalignment="right", rotation_mode="anchor")
        axes.set_xlim(-0.5, len(places) - 0.5)
    elif spec.get("log-x"):
        use_log_scale(axes, "x")
    elif (x % 1 == 0).all():
        most_steps = 5 if x.max() < 1000 else 4
        axes.xaxis.set_major_locator(
            MaxNLocator(most_steps, steps=(1, 2, 5, 10), integer=True, min_n_ticks=1)
        )
    if spec.get("diagonal"):
        ends = x.agg(["min", "max"])
        axes.plot(ends, ends, color="0.5", linewidth=0.8, linestyle="--", zorder=0)
    if spec.get("log"):
        use_log_scale(axes, "y")
    elif y.min() >= 0 and y.max() > 0 and not spec.get("diagonal"):
        axes.set_ylim(-0.02 * y.max(), 1.06 * y.max())
    axes.grid(axis="y", which="major", linewidth=0.3, color="0.85")


def _add_legend(
    figure: Figure, rows: pd.DataFrame, spec: Spec, looks: list[str], joined: bool
) -> None:
    handles = []
    is_explained = True
    for name, curves in _groups(rows, spec.get("by")):
        origins = [origin for origin in ORIGIN_STYLES if origin in set(curves["origin"])]
        is_explained &= len(origins) == 1 and (
            origins[0] in (*name.split(", "), MEASURED, RECORDED)
        )
        if "by" in spec:
            handles.append(
                Line2D([], [], label=name, **_style(looks.index(name), origins[0], joined))
            )
    if not is_explained and spec.get("facet") not in ("origin", "device"):
        handles += [
            Line2D([], [], label=origin, **_style(0, origin, joined, color="0.45"))
            for origin in dict.fromkeys(rows["origin"])
        ]
    if handles:
        title = label(spec["by"]) if "by" in spec else None
        figure.legend(handles=handles, title=title, loc="outside right upper")


def _groups(rows: pd.DataFrame, column: str | None) -> Iterator[tuple[str, pd.DataFrame]]:
    if column is None:
        yield "", rows
    else:
        for value, part in rows.groupby(column, sort=False, dropna=False):
            yield readable(value), part


def _panels(rows: pd.DataFrame, spec: Spec) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    facets, choices = list(_groups(rows, spec.get("facet"))), Choices.of(spec)
    across = 2 if len(facets) == 4 else min(len(facets), PANELS_PER_ROW)
    down = math.ceil(len(facets) / across)
    figure = new_figure(
        *(
            (5.0 if "value" in spec or "by" not in spec else 6.2, 3.3)
            if len(facets) == 1
            else (WIDTH_OF_PANEL * across + 1.6, 2.8 * down)
        ),
        choices,
    )
    panels: list[tuple[Axes, pd.DataFrame]] = []
    for index, (name, part) in enumerate(facets):
        axes = figure.add_subplot(
            down, across, index + 1, sharey=panels[0][0] if panels and "value" not in spec else None
        )
        axes.set_xlabel(label(spec["x"]) if choices.xlabel is None else choices.xlabel)
        if index % across == 0:
            axes.set_ylabel(label(spec["y"]) if choices.ylabel is None else choices.ylabel)
        if "facet" in spec:
            axes.set_title(facet_title(spec["facet"], name))
        panels.append((axes, part))
    return figure, panels
