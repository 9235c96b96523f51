"""Quadrat's speed beside the other tools, as a table and a figure for the first page."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from matplotlib.figure import Figure

from quadrat.report.listings import Cell, Listing
from quadrat.report.style import COLOURS, new_figure, save_for_report, use_log_scale
from quadrat.study.analyses import ANALYSES

STEM = "overview/speeds"
NAMES = {"rqa": "RQA", "mp": "Matrix profile", "dtw": "DTW search", "bccd": "BCCD"}

Speed = dict[str, Any]


def write_speeds(report: Path, speeds: list[Speed]) -> dict[str, Any]:
    speeds.sort(key=lambda speed: list(ANALYSES).index(speed["analysis"]))
    listing = Listing(
        STEM,
        ["workload", "fastest packaged tool", "speed-up", "least", "most", "source"],
        [
            [
                Cell(_name(speed)),
                Cell(speed["fastest_peer"]),
                Cell(speed["median"], f"{quote(speed['study'])}.html#{speed['anchor']}"),
                *(Cell(speed[key]) for key in ("min", "max", "run")),
            ]
            for speed in speeds
        ],
    )
    listing.write(report)
    footer = "\n".join(f"{run}." for run in dict.fromkeys(speed["run"] for speed in speeds))
    return {"listing": listing, "size": save_for_report(_figure(speeds), report / STEM, footer)}


def _name(speed: Speed) -> str:
    variant = speed["implementation"].removeprefix("Quadrat")
    return f"{NAMES[speed['analysis']]}, {speed['workload']}{variant}"


def _figure(speeds: list[Speed]) -> Figure:
    figure = new_figure(7.5, 0.8 + 0.3 * len(speeds))
    axes = figure.subplots()
    for place, speed in enumerate(speeds):
        middle = speed["median"]
        spread = [[middle - speed["min"]], [speed["max"] - middle]]
        axes.hlines(place, 1, middle, color="0.8", linewidth=1)
        axes.errorbar(middle, place, xerr=spread, marker="o", markersize=5, color=COLOURS[0])
        text = f"{float(f'{middle:.2g}'):g}× {speed['fastest_peer']}"
        axes.annotate(text, (speed["max"], place), (7, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(speeds)), [_name(speed) for speed in speeds])
    axes.set(
        xlim=(
            min(1, *(0.9 * speed["min"] for speed in speeds)),
            12 * max(s["max"] for s in speeds),
        ),
        ylim=(len(speeds) - 0.4, -0.6),
        xlabel="speed-up on one core over the fastest packaged tool (median and range)",
    )
    use_log_scale(axes, "x")
    return figure
