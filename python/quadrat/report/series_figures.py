"""Draws a series, and finds the one that a result came from."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from numpy.typing import NDArray

from quadrat.base.errors import InputError
from quadrat.report.style import COLOURS, new_figure
from quadrat.storage.results import Description, read_description

MAX_DRAWN_SAMPLES = 20_000
MAX_MARKED_SAMPLES = 50


@dataclass(frozen=True)
class Panel:
    """One result in a figure of a study."""

    result: Description
    title: str = ""
    unit: str = ""
    tile: int | None = None


def ancestors(result: Description) -> list[Description]:
    """The first input, its first input, and so on, as far as their files are at hand."""
    chain = [result]
    with suppress(InputError):
        while chain[-1].inputs and chain[-1].inputs[0] not in [link.path for link in chain]:
            chain.append(read_description(chain[-1].inputs[0]))
    return chain[1:]


def samples_of(result: Description, is_its_series: Callable[[Description], bool]) -> NDArray[Any]:
    """Returns the samples in the file or in its series file, or else none."""
    if (own := result.dataset("samples")) is not None:
        return own
    series = [file for file in ancestors(result) if file.kind == "series" and is_its_series(file)]
    return series[0].values("values").ravel() if series else np.empty(0)


def z_scores(window: NDArray[Any]) -> NDArray[np.float64]:
    values = window - window[0]
    values /= np.abs(values).max() or 1
    return np.asarray((values - values.mean()) / (values.std() or 1))


def stacked(
    panels: Sequence[Panel], height: float, draw: Callable[[SubFigure, Panel], None]
) -> Figure:
    figure = new_figure(9, height * len(panels))
    for panel, part in zip(panels, figure.subfigures(len(panels), squeeze=False).flat, strict=True):
        draw(part, panel)
    return figure


def draw_series(axes: Axes, values: NDArray[Any], unit: str = "") -> None:
    if len(values) <= MAX_DRAWN_SAMPLES:
        few = len(values) <= MAX_MARKED_SAMPLES
        axes.plot(
            values,
            color=COLOURS[0],
            linewidth=1 if few else 0.5,
            marker="o" if few else "",
            markersize=3,
        )
    else:
        # The range of each stretch, so that no spike falls between two drawn samples.
        starts = np.arange(0, len(values), len(values) // 2000)
        least, most = np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)
        axes.fill_between(starts, least, most, color=COLOURS[0], linewidth=0.4)
    axes.set_ylabel(f"value ({unit})" if unit else "value")
