"""Draws every subject of a comparison between groups."""

import math
import textwrap
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from quadrat.base.errors import InputError, suggest
from quadrat.report.choices import Choices
from quadrat.report.style import new_figure, relabel, series_style
from quadrat.report.words import label, readable
from quadrat.tables.comparison import Comparison

MAX_PANELS = 12
PANELS_PER_ROW = 4


def subjects(comparison: Comparison, choices: Choices, shown: Any = None) -> Figure:
    """Has a panel for each measure and point of the grid, or for those that `shown` marks."""
    tests = comparison.table.assign(column=comparison.table.index % comparison.values.shape[1])
    tests = tests if shown is None else tests[shown]
    for name in set(choices.measures) - set(measures := comparison.question.measures):
        raise InputError(f"the comparison has no measure '{name}'; {suggest(name, measures)}")
    if (tests := tests[tests["measure"].isin(choices.measures or measures)]).empty:
        raise InputError("no test of the comparison has these values; check them")
    strongest = tests.groupby("column")["p_corrected"].min().sort_values(kind="stable")
    columns = sorted(strongest.index[:MAX_PANELS])
    if len(strongest) > MAX_PANELS and choices.title is None:
        title = f"The {MAX_PANELS} of {len(strongest)} comparisons with the lowest p-values"
        choices = replace(choices, title=title)

    drawn_measures = tests[tests["column"].isin(columns)]["measure"].nunique()
    fits = 1 < drawn_measures <= PANELS_PER_ROW and len(columns) % drawn_measures == 0
    across = drawn_measures if fits else min(len(columns), PANELS_PER_ROW)
    down, groups = math.ceil(len(columns) / across), len(comparison.question.groups)
    figure = new_figure((1.2 + 0.6 * groups) * across, 2.6 * down, choices)
    for place, column in enumerate(columns, 1):
        axes = figure.add_subplot(down, across, place)
        own = tests[tests["column"] == column]
        _draw_subjects(axes, comparison, comparison.values.iloc[:, column].dropna())
        axes.set(xlabel=choices.xlabel, ylabel=choices.ylabel or label(own["measure"].iloc[0]))
        axes.set_title(_title(own, list(comparison.question.each or ())), size="small")
    relabel(figure, choices)
    return figure


def _draw_subjects(axes: Axes, comparison: Comparison, values: "pd.Series[float]") -> None:
    """A bar is the mean of a group, and a line joins the values of one subject."""
    groups = comparison.question.groups
    table = values.unstack(0).reindex(columns=list(groups))
    if comparison.question.paired:
        table = table[table.count(axis=1) > 1]
    # The fractions of the golden ratio's multiples spread the subjects evenly.
    offsets = 0.3 * ((0.618 * np.arange(len(table))) % 1 - 0.5)
    places = np.arange(len(groups))[:, None] + offsets
    if comparison.question.paired:
        axes.plot(places, table.T, color="0.75", linewidth=0.5, zorder=1)
    for number, group in enumerate(groups):
        axes.plot(places[number], table[group], linestyle="", alpha=0.8, **series_style(number))
        axes.hlines(table[group].mean(), number - 0.28, number + 0.28, "black", linewidth=1.2)
    axes.set_xticks(range(len(groups)), [readable(group) for group in groups])
    axes.set_xlim(-0.5, len(groups) - 0.5)


def _title(tests: pd.DataFrame, each: list[str]) -> str:
    test = tests.sort_values("p_corrected").iloc[0]
    point = ", ".join(f"{key} {readable(test[key])}" for key in each if pd.notna(test[key]))
    pair = f"{test['first']} and {test['second']}" if len(tests) > 1 else ""
    effect = f"g = {test['effect_size']:.2f}, " if np.isfinite(test["effect_size"]) else ""
    outcome = f"{effect}corrected p = {test['p_corrected']:.2g}"
    outcome = outcome if np.isfinite(test["p"]) else "too few values for a test"
    return "\n".join(filter(None, [textwrap.fill(point, 32), pair, outcome]))
