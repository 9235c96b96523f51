"""One look for all figures: readable in grey and by the colour-blind."""

import math
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from experiments.errors import InputError
from experiments.files import replacing
from experiments.table import PHASES

# Okabe and Ito's palette. Markers tell the series apart without colour.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
FORMATS = ("png", "svg", "pdf")
DOTS_PER_INCH = 200

LABELS = {
    "RR": "recurrence rate RR",
    "DET": "determinism DET",
    "LAM": "laminarity LAM",
    "L": "mean diagonal line L (cells)",
    "TT": "trapping time TT (cells)",
    "ENTR": "diagonal entropy ENTR (nats)",
    "seconds": "time (s)",
    "cells_per_second": "speed (cells/s)",
    "points_per_second": "speed (points/s)",
    "band": "band (share of the query)",
    "corner": "samples at each end in LB_pDTW",
    "corner_survivors": "pass LB_pDTW",
    "survivors": "pass both bounds",
    "found": "matches",
    "true_matches": "true matches",
    "largest_error": "largest error in a distance",
    "scoring_seconds": "time in scoring (s)",
    "seconds_in_correlations": "correlations",
    "seconds_in_search": "search",
    "seconds_in_inference": "inference",
    "seconds_in_loop": "kernel",
    "overhead_percent": "overhead (% of the kernel's time)",
    "repeat": "five-variable sets",
    "stated": "stated reliability",
    "observed": "share that is right",
    "edge_precision": "precision of edges",
    "edge_recall": "recall of edges",
    "mark_precision": "precision of marks",
    "mark_recall": "recall of marks",
    "marks_right": "marks right, with circles",
    "seconds_in_create": "time to create the matrix (s)",
    "seconds_in_vertical": "time for vertical lines (s)",
    "seconds_in_diagonal": "time for diagonal lines (s)",
    "create_and_vertical_seconds": "time for the matrix and vertical lines (s)",
    "kernel_seconds": "time in the operators (s)",
    "over_best_fixed": "time over the best fixed flavour's",
    "counted_elements": "elements moved, counted from the design",
    "counted_input_bytes": "input (bytes), counted from the design",
    "counted_matrix_bytes": "matrix (bytes), counted from the design",
    "radius-fraction": "radius (share of the diameter)",
    "percent": "share of the time (%)",
    "total_seconds": "time with reading and writing (s)",
    "mirrored_cells_per_rank_second": "mirrored cells/s per rank",
    "flops_per_second": "operations/s",
    "intensity": "operations per byte, counted from the design",
    "bytes_per_second": "bandwidth (bytes/s)",
    "memory_bytes": "mean peak memory of a rank (bytes)",
    "message-bytes": "message (bytes)",
    "block-length": "block length (diagonals)",
    "length": "length (samples)",
    "k": "cells relative to the smallest problem",
    **{f"{phase}_seconds": f"{phase} (s)" for phase in PHASES},
    "speedup": "speed-up",
    "serial_fraction": "serial fraction",
    "delay": "delay (samples)",
    "precision": "precision (bits)",
}

mpl.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        # A name with dollar signs is text.
        "text.parse_math": False,
        "axes.formatter.use_mathtext": False,
        "svg.hashsalt": "quadrat",
    }
)


def label(column: str) -> str:
    return LABELS.get(column, column)


def readable(value: Any) -> str:
    if isinstance(value, float):
        if math.isnan(value):
            return "–"
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e7 else f"{value:.4g}"
    return str(value)


def series_style(index: int) -> dict[str, Any]:
    return {
        "color": COLOURS[index % len(COLOURS)],
        "marker": MARKERS[index % len(MARKERS)],
        "markersize": 4,
    }


def use_log_scale(axes: Axes, which: str) -> None:
    """With plain tick labels, since those of matplotlib are formulas."""
    axes.set(**{f"{which}scale": "log"})
    axis = axes.xaxis if which == "x" else axes.yaxis
    least, most = axis.get_view_interval()
    if most / least < 30:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(lambda value, _: f"{value:g}".replace("e+0", "e").replace("e+", "e"))
    axis.set_minor_formatter("")


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def save(figure: Figure, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise InputError(f"{path}: give a name that ends in .{', .'.join(FORMATS)}")
    if not path.parent.is_dir():
        raise InputError(f"{path}: its folder does not exist; choose one that does")
    with replacing(path) as temporary:
        figure.savefig(temporary, format=kind, dpi=DOTS_PER_INCH, bbox_inches="tight")
