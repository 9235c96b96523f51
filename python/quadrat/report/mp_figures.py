"""A series with its matrix profile, its motifs and its discords."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from quadrat.report.panels import Content, Panel, Shape, View
from quadrat.report.series_figures import (
    draw_curve,
    samples_of,
    series_panels,
    value_label,
    window_axis,
    z_scores,
)
from quadrat.report.style import COLOURS, MARKERS
from quadrat.report.words import readable
from quadrat.storage.results import Description

MAX_DRAWN_MOTIFS = 3
MAX_MARKED_WINDOWS = 500
MAX_IMAGE_COLUMNS = 2000


@dataclass(frozen=True)
class _Event:
    """This is a motif or a discord."""

    window: int
    level: int
    length: int
    channels: list[int]
    # These are its windows in this series.
    starts: list[int]


def content(view: View) -> Content:
    result = view.result
    samples = samples_of(result, lambda series: series.digest == result.parameters["series"])
    motifs = _events(result, "motif")[:MAX_DRAWN_MOTIFS]
    marked = list(zip(motifs, COLOURS[1:], strict=False))
    marked += [(discord, "0.3") for discord in _events(result, "discord")]

    def mark(axes: Axes, channel: int) -> None:
        for event, colour in marked:
            for start in event.starts if channel in event.channels else ():
                axes.axvspan(start, start + event.length - 1, color=colour, alpha=0.35, linewidth=0)

    rows = len(samples) or result.parameters["windows"]
    panels = series_panels(view, samples, mark)
    panels.append(Panel("profile", Shape.STRIP, partial(_draw_profile, view, rows)))
    panels += [
        Panel("motifs", Shape.SMALL, partial(_draw_motif, view, samples, number, motif))
        for number, motif in enumerate(motifs if len(samples) > 0 else [])
    ]
    return Content(_description(result), panels, "profile", rows, "start of the window (row)")


def _draw_profile(view: View, rows: int, axes: Axes) -> None:
    result, shown = view.result, view.stretch(rows)
    motifs, discords = _events(result, "motif")[:MAX_DRAWN_MOTIFS], _events(result, "discord")
    nearest = _by_level(result, "distance")[:, :, 0]
    training = result.parameters.get("training")
    scores = _by_level(result, "distance" if training is None else "left_distance")[:, :, -1]
    if (lengths := result.dataset("lengths")) is not None:
        _draw_image(axes, nearest[shown.start : shown.stop], shown.start, lengths)
        nearest = scores = np.broadcast_to(lengths, nearest.shape)
    else:
        curve = scores[:, discords[0].level if discords else -1]
        is_shown = np.isfinite(curve) & (np.arange(len(curve)) >= (training or 0))
        draw_curve(axes, np.where(is_shown, curve, np.nan), shown)
        ranks = result.parameters.get("neighbours", 1)
        neighbour = "the\nnearest neighbour" if ranks == 1 else f"\nneighbour {ranks}"
        axes.set_ylabel(f"distance to {neighbour}" + ("" if training is None else "\nin the past"))
        if training:
            axes.axvspan(0, training, color="0.92", linewidth=0, label="training", zorder=0)
    for number, motif in enumerate(motifs):
        heights = [nearest[motif.window, motif.level]] * len(motif.starts)
        axes.plot(
            motif.starts,
            heights,
            MARKERS[number],
            color=COLOURS[number + 1],
            label=f"motif {number + 1}",
        )
    starts = [discord.window for discord in discords]
    heights = [scores[discord.window, discord.level] for discord in discords]
    axes.plot(starts, heights, "X", color="black", label="discord")
    if (chain := result.dataset("chain")) is not None:
        axes.plot(chain, nearest[chain, -1], ".-", color=COLOURS[4], linewidth=0.7, label="chain")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1.05), fontsize="small")


def _by_level(result: Description, name: str) -> NDArray[Any]:
    """Returns a dataset of the profile by window, level and rank."""
    values = result.values(name)
    return values.reshape(len(values), -1, result.parameters.get("neighbours", 1))


def _events(result: Description, kind: str) -> list[_Event]:
    levels, channels = result.dataset(f"{kind}_level"), result.dataset(f"{kind}_channels")
    lengths, owners = result.dataset("lengths"), result.dataset("occurrence_motif")
    indices = _by_level(result, "index")
    events = []
    for number, window in enumerate(result.values(f"{kind}s")[:MAX_MARKED_WINDOWS].tolist()):
        level = 0 if levels is None else int(levels[number])
        starts = [window]
        if kind == "motif" and "against" not in result.parameters:
            starts = sorted([window, int(indices[window, level, 0])])
        if kind == "motif" and owners is not None:
            others = result.values("occurrence_start")[owners == number][:MAX_MARKED_WINDOWS]
            starts += [start for start in others.tolist() if start not in starts]
        length = result.parameters["window"] if lengths is None else int(lengths[level])
        own = [0] if channels is None else channels[number][channels[number] >= 0].tolist()
        events.append(_Event(window, level, length, own, starts))
    return events


def _draw_image(axes: Axes, distances: NDArray[Any], first: int, lengths: NDArray[Any]) -> None:
    """Each column of the image has the least distance of its windows, so that no motif is lost."""
    if len(distances) == 0:
        return
    firsts = np.arange(0, len(distances), max(1, len(distances) // MAX_IMAGE_COLUMNS))
    half_step = np.ptp(lengths) / max(len(lengths) - 1, 1) / 2 or 0.5
    image = axes.imshow(
        np.ma.masked_invalid(np.minimum.reduceat(distances, firsts).T),
        aspect="auto",
        origin="lower",
        cmap="Blues_r",
        interpolation="nearest",
        extent=(first, first + len(distances), lengths[0] - half_step, lengths[-1] + half_step),
    )
    axes.figure.colorbar(image, cax=axes.inset_axes((1.01, 0, 0.015, 0.4)), label="distance")
    axes.set_ylabel("window (samples)")


def _description(result: Description) -> str:
    parameters = result.parameters
    text = f"window {parameters['window']}"
    text += f" to {parameters['max_window']}" if "max_window" in parameters else ""
    text += ", raw" if parameters.get("raw") else ""
    if result.summary["partial"]:
        text += f", partial: {parameters['fraction']:.3g} of the diagonals"
    return text


def _draw_motif(view: View, samples: NDArray[Any], number: int, motif: _Event, axes: Axes) -> None:
    """Draws the channel that counts first."""
    channel, is_raw = next(iter(motif.channels), 0), view.result.parameters.get("raw")
    places, colour = window_axis(axes, view, motif.length), COLOURS[number + 1]
    for rank, start in enumerate(motif.starts):
        values = samples[start : start + motif.length, channel]
        style: dict[str, Any] = {"color": colour, "linewidth": 0.4, "alpha": 0.4, "zorder": 1}
        if rank < 2:
            style = {
                "color": (colour, "black")[rank],
                "linestyle": ("-", "--")[rank],
                "linewidth": 1,
                "label": f"at {view.place(start)}",
            }
        axes.plot(places, values if is_raw else z_scores(values), **style)
    distance = readable(_by_level(view.result, "distance")[motif.window, motif.level, 0])
    axes.set(title=f"motif {number + 1}, distance {distance}", ylabel=value_label(view, channel))
    axes.legend(fontsize="x-small")
