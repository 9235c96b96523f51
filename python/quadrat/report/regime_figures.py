"""A series with its regimes, and several series with what they share."""

from functools import partial
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from quadrat.report.panels import Content, Panel, Shape, View
from quadrat.report.series_figures import (
    draw_curve,
    samples_of,
    series_panels,
    value_label,
    window_axis,
    z_scores,
)
from quadrat.report.style import COLOURS
from quadrat.report.words import readable
from quadrat.storage.results import Description

MAX_NAMED_SERIES = 12


def content_of_regimes(view: View) -> Content:
    result = view.result
    samples, changes = samples_of(result, lambda _: False), result.values("changes")

    def shade(axes: Axes, _channel: int = 0) -> None:
        for first, end in list(pairwise([0, *changes, len(samples)]))[1::2]:
            axes.axvspan(first, end, color="0.9", linewidth=0, zorder=0)

    def draw_scores(axes: Axes) -> None:
        draw_curve(axes, result.values("score"), view.stretch(len(samples)))
        axes.plot(changes, result.values("change_score"), "v", color=COLOURS[1])
        axes.set_ylabel("score of a change")
        shade(axes)

    panels = [*series_panels(view, samples, shade), Panel("score", Shape.STRIP, draw_scores)]
    count = f"{len(changes) + 1} regime{'s' if len(changes) else ''}"
    return Content(f"{count}, window {result.parameters['window']}", panels, "score", len(samples))


def content_of_consensus(view: View) -> Content:
    panels = [
        Panel("motif", Shape.MEDIUM, partial(_draw_motif, view)),
        Panel("mpdist", Shape.MEDIUM, partial(_draw_distances, view.result)),
    ]
    return Content(
        f"consensus motif, radius {readable(view.result.summary['radius'])}", panels, "motif"
    )


def _draw_motif(view: View, axes: Axes) -> None:
    """Draws its first channel in each series."""
    result, motifs = view.result, view.result.values("motif_samples")
    places = window_axis(axes, view, motifs.shape[1])
    windows = zip(_names_of_series(result), result.values("start"), motifs, strict=True)
    for number, (name, start, samples) in enumerate(windows):
        is_centre = number == result.summary["centre"]
        axes.plot(
            places,
            samples[:, 0] if result.parameters["raw"] else z_scores(samples[:, 0]),
            color="black" if is_centre else COLOURS[number % (len(COLOURS) - 1)],
            linewidth=1.6 if is_centre else 0.8,
            label=f"{name} at {start}" if number < MAX_NAMED_SERIES else None,
        )
    axes.set_ylabel(value_label(view))
    axes.legend(fontsize="small")


def _names_of_series(result: Description) -> list[str]:
    return [name.decode(errors="replace") for name in result.values("series_names")]


def _draw_distances(result: Description, axes: Axes) -> None:
    image = axes.imshow(np.ma.masked_invalid(result.values("mpdist")), cmap="Blues_r")
    axes.figure.colorbar(image, ax=axes, label="MPdist")
    if len(names := _names_of_series(result)) <= MAX_NAMED_SERIES:
        axes.set_xticks(range(len(names)), names, rotation=45, ha="right", fontsize="small")
        axes.set_yticks(range(len(names)), names, fontsize="small")
