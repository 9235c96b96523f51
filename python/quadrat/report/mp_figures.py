"""A series with its matrix profile, its motifs and its discords."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from numpy.typing import NDArray

from quadrat.report.series_figures import (
    Panel,
    draw_channels,
    draw_series,
    drawn_channels,
    names_of_channels,
    rows_of_axes,
    samples_of,
    stacked,
    z_scores,
)
from quadrat.report.style import COLOURS, MARKERS
from quadrat.report.time_axis import add_times
from quadrat.report.words import readable
from quadrat.storage.results import Description
from quadrat.storage.timeline import timeline_in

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


def profile(panels: Sequence[Panel], _spec: Mapping[str, Any]) -> Figure:
    return stacked(panels, 5.6, _draw)


def result_figure(result: Description) -> Figure:
    return profile([Panel(result)], {})


def draw_profile(axes: Axes, panel: Panel) -> None:
    result = panel.result
    motifs, discords = _events(result, "motif")[:MAX_DRAWN_MOTIFS], _events(result, "discord")
    nearest = _by_level(result, "distance")[:, :, 0]
    training = result.parameters.get("training")
    scores = _by_level(result, "distance" if training is None else "left_distance")[:, :, -1]
    if (lengths := result.dataset("lengths")) is not None:
        _draw_image(axes, nearest, lengths)
        nearest = scores = np.broadcast_to(lengths, nearest.shape)
    else:
        curve = scores[:, discords[0].level if discords else -1]
        is_shown = np.isfinite(curve) & (np.arange(len(curve)) >= (training or 0))
        draw_series(axes, np.where(is_shown, curve, np.nan))
        ranks = result.parameters.get("neighbours", 1)
        neighbour = "the\nnearest neighbour" if ranks == 1 else f"\nneighbour {ranks}"
        axes.set_ylabel(f"distance to {neighbour}" + ("" if training is None else "\nin the past"))
        if training:
            axes.axvspan(0, training, color="0.92", linewidth=0, label="training", zorder=0)
    axes.set_xlabel("start of the window (samples)")
    add_times(axes, timeline_in(result.dataset))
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


def _draw_image(axes: Axes, distances: NDArray[Any], lengths: NDArray[Any]) -> None:
    """Each column of the image has the least distance of its windows, so that no motif is lost."""
    firsts = np.arange(0, len(distances), max(1, len(distances) // MAX_IMAGE_COLUMNS))
    half_step = np.ptp(lengths) / max(len(lengths) - 1, 1) / 2 or 0.5
    image = axes.imshow(
        np.ma.masked_invalid(np.minimum.reduceat(distances, firsts).T),
        aspect="auto",
        origin="lower",
        cmap="Blues_r",
        interpolation="nearest",
        extent=(0, len(distances), lengths[0] - half_step, lengths[-1] + half_step),
    )
    axes.figure.colorbar(image, cax=axes.inset_axes((1.01, 0, 0.015, 0.4)), label="distance")
    axes.set_ylabel("window (samples)")


def _draw(part: SubFigure, panel: Panel) -> None:
    result = panel.result
    samples = samples_of(result, lambda series: series.digest == result.parameters["series"])
    motifs, channels = _events(result, "motif")[:MAX_DRAWN_MOTIFS], drawn_channels(result)
    heights = [1 if channels == 1 else 0.5] * channels
    grid = part.add_gridspec(channels + 2, max(1, len(motifs)), height_ratios=[*heights, 1, 1])
    *series_axes, profile_axes = rows_of_axes(part, grid, channels + 1)
    draw_channels(series_axes, samples, panel)
    draw_profile(profile_axes, panel)
    profile_axes.legend(loc="upper left", bbox_to_anchor=(1, 1.05), fontsize=7)
    series_axes[0].set_title(f"{panel.title} {_description(result)}".strip())

    marked = list(zip(motifs, COLOURS[1:], strict=False))
    marked += [(discord, "0.3") for discord in _events(result, "discord")]
    for event, colour in marked:
        for axes in (series_axes[channel] for channel in event.channels if channel < channels):
            for start in event.starts:
                axes.axvspan(start, start + event.length - 1, color=colour, alpha=0.35, linewidth=0)
    distances = _by_level(result, "distance")
    for number, motif in enumerate(motifs if len(samples) > 0 else []):
        axes = part.add_subplot(grid[-1, number])
        distance = readable(distances[motif.window, motif.level, 0])
        axes.set_title(f"motif {number + 1}, distance {distance}")
        _draw_windows(axes, result, samples, motif, COLOURS[number + 1])


def _description(result: Description) -> str:
    parameters = result.parameters
    text = f"window {parameters['window']}"
    text += f" to {parameters['max_window']}" if "max_window" in parameters else ""
    text += ", raw" if parameters.get("raw") else ""
    if result.summary["partial"]:
        text += f", partial: {parameters['fraction']:.3g} of the diagonals"
    return text


def _draw_windows(
    axes: Axes, result: Description, samples: NDArray[Any], motif: _Event, colour: str
) -> None:
    """Draws the channel that counts first."""
    channel, is_raw = next(iter(motif.channels), 0), result.parameters.get("raw")
    for number, start in enumerate(motif.starts):
        values = samples[start : start + motif.length, channel]
        style: dict[str, Any] = {"color": colour, "linewidth": 0.4, "alpha": 0.4, "zorder": 1}
        if number < 2:
            style = {
                "color": (colour, "black")[number],
                "linestyle": ("-", "--")[number],
                "linewidth": 1,
                "label": f"at {start}",
            }
        axes.plot(values if is_raw else z_scores(values), **style)
    name = names_of_channels(result)[channel]
    axes.set(
        xlabel="sample of the window",
        ylabel=name or "value" if is_raw else f"{name} z-score".strip(),
    )
    axes.legend(fontsize=7)
