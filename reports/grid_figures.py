"""Figures of a study's table, for any analysis. Rows at one position show as their median."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reports.style import label, new_figure, readable, series_style, use_log_scale

Spec = Mapping[str, Any]

PANELS_PER_ROW = 3
MOST_LABELLED_CELLS = 120
MOST_TICKS = 12
MOST_LEVEL_LETTERS = 22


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
            step = math.ceil(len(ticks) / MOST_TICKS)
            axis.set_ticks(range(0, len(ticks), step), [readable(tick) for tick in ticks[::step]])
        if grid.size <= MOST_LABELLED_CELLS and len(grid.columns) <= 10:
            for (y, x), value in np.ndenumerate(grid.to_numpy(dtype=float)):
                colour = "white" if value < (least + most) / 2 else "black"
                axes.text(
                    x,
                    y,
                    "–" if np.isnan(value) else f"{value:.3g}",
                    ha="center",
                    va="center",
                    color=colour,
                    size=7,
                )
    figure.colorbar(image, ax=[axes for axes, _ in panels], label=label(spec["value"]))
    return figure


def lines(rows: pd.DataFrame, spec: Spec) -> Figure:
    return _curves(rows, spec, joined=True)


def dots(rows: pd.DataFrame, spec: Spec) -> Figure:
    return _curves(rows, spec, joined=False)


def _curves(rows: pd.DataFrame, spec: Spec, joined: bool) -> Figure:
    """Joined curves have a numeric x axis if they can; dots have one place per value."""
    if isinstance(spec["y"], list):
        name = "seconds" if all("seconds" in column for column in spec["y"]) else "value"
        kept = [spec[key] for key in ("x", "facet") if key in spec]
        rows = (
            rows[[*kept, *spec["y"]]]
            .melt(kept, None, "quantity", "melted")
            .rename(columns={"melted": name})
        )
        rows["quantity"] = rows["quantity"].map(label)
        spec = {**spec, "by": "quantity", "y": name}
    figure, panels = _panels(rows, spec)
    numeric = joined and pd.api.types.is_numeric_dtype(rows[spec["x"]])
    places = list(dict.fromkeys(rows[spec["x"]]))
    names = [name for name, _ in _groups(rows, spec.get("by"))]
    handles: dict[str, Any] = {}
    for axes, part in panels:
        for name, curve in _groups(part, spec.get("by")):
            index = names.index(name)
            spread = curve.groupby(spec["x"], sort=numeric)[spec["y"]].agg(["min", "median", "max"])
            offset = 0 if joined else 0.4 * ((index + 0.5) / len(names) - 0.5)
            x = (
                spread.index
                if numeric
                else [places.index(value) + offset for value in spread.index]
            )
            errors = (spread["median"] - spread["min"], spread["max"] - spread["median"])
            handles[name] = axes.errorbar(
                x,
                spread["median"],
                errors,
                linestyle="-" if joined else "",
                linewidth=1,
                **series_style(index),
            )
        if not numeric:
            axes.set_xticks(range(len(places)), [readable(place) for place in places])
            if sum(len(readable(place)) for place in places) > MOST_LEVEL_LETTERS:
                for text in axes.get_xticklabels():
                    text.set(rotation=30, horizontalalignment="right", rotation_mode="anchor")
            axes.set_xlim(-0.5, len(places) - 0.5)
        elif spec.get("log-x"):
            use_log_scale(axes, "x")
        elif (rows[spec["x"]] % 1 == 0).all():
            axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
        if spec.get("diagonal"):
            ends = rows[spec["x"]].agg(["min", "max"])
            axes.plot(ends, ends, color="0.5", linewidth=0.8, linestyle="--", zorder=0)
        if spec.get("log"):
            use_log_scale(axes, "y")
        axes.grid(axis="y", which="both", linewidth=0.3, color="0.88")
    if "by" in spec:
        figure.legend(
            handles.values(), list(handles), title=label(spec["by"]), loc="outside right upper"
        )
    return figure


def _groups(rows: pd.DataFrame, column: str | None) -> Iterator[tuple[str, pd.DataFrame]]:
    if column is None:
        yield "", rows
    else:
        for value, part in rows.groupby(column, sort=False, dropna=False):
            yield readable(value), part


def _panels(rows: pd.DataFrame, spec: Spec) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    facets = list(_groups(rows, spec.get("facet")))
    across = 2 if len(facets) == 4 else min(len(facets), PANELS_PER_ROW)
    down = math.ceil(len(facets) / across)
    figure = new_figure(*((6.0, 3.6) if len(facets) == 1 else (3.2 * across + 0.8, 3.0 * down)))
    panels: list[tuple[Axes, pd.DataFrame]] = []
    for index, (name, part) in enumerate(facets):
        axes = figure.add_subplot(
            down, across, index + 1, sharey=panels[0][0] if panels and "value" not in spec else None
        )
        axes.set_xlabel(label(spec["x"]))
        if index % across == 0:
            axes.set_ylabel(label(spec["y"]))
        if "facet" in spec:
            axes.set_title(
                name if spec["facet"] in ("case", "device", "origin") else f"{spec['facet']} {name}"
            )
        panels.append((axes, part))
    return figure, panels
