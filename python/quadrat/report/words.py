"""What the report calls things, and how it writes numbers."""

import math
from collections.abc import Iterable
from typing import Any

from quadrat.tables.table import PHASES

REPRODUCED, SAME_DIRECTION, CONTRADICTED = "reproduced", "same direction", "contradicted"
INCONCLUSIVE, OUT_OF_REACH = "inconclusive", "out of reach"
OUTCOMES = (REPRODUCED, SAME_DIRECTION, CONTRADICTED, INCONCLUSIVE, OUT_OF_REACH)
# This is what a measured row of another machine is called.
RECORDED = "recorded"
# These names keep anybody from taking OpenCL for a GPU.
DEVICES = {"gpu": "GPU", "cpu": "CPU", "opencl:pocl": "CPU, through PoCL"}
RESULT_HEADINGS = {
    "recurrence": "Recurrence plot",
    "histograms": "Lengths of the lines",
    "vectors": "Embedded vectors",
    "windows": "Measures by window",
    "profile": "Matrix profile",
    "regimes": "Regimes",
    "consensus": "Consensus motif",
    "matches": "Matches",
    "bounds": "Lower bounds",
    "graph": "Causal graph",
    "comparison": "The subjects of each group",
}

LABELS = {
    "RR": "recurrence rate RR",
    "DET": "determinism DET",
    "LAM": "laminarity LAM",
    "L": "mean diagonal line L (cells)",
    "TT": "trapping time TT (cells)",
    "ENTR": "diagonal entropy ENTR (nats)",
    "io_share": "share of the time in I/O",
    "io_and_communication_share": "share of the time in I/O and communication",
    "adjusted_R2": "adjusted R² of the fit",
    "vertical_lines": "number of vertical lines",
    "white_lines": "number of white lines",
    "start": "first row of the window",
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
    "file_open_seconds": "opening the output (s)",
    "file_write_seconds": "write (s)",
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
    "mean_speedup": "mean speed-up",
    "search_share": "share of the search in the time",
    "kernel_percent": "share of the kernels in the time (%)",
    "survivor_share": "share of the windows that pass both bounds",
    "survivors_per_group": "neighbours in a group of those",
    "wrong_share": "starts missed or invented, per true match",
    "same_graph": "share of the graphs that stay the same",
    "compute_efficiency": "parallel efficiency of the computation",
    "relative_cost": "relative time for a unit of work",
    "answer_gap": "relative difference of the answers",
    "serial_fraction": "serial fraction",
    "most_mirrored_cells_per_rank_second": "limit of the mirrored cells/s per rank",
    "efficiency": "parallel efficiency",
    "ranks": "MPI ranks",
    "dimension": "embedding dimension",
    "radius": "radius (units of the series)",
    "window": "window (samples)",
    "work": "work (cells, windows or sets)",
    "share_of_peak": "share of the measured peak",
    "share_computed": "share of the cells computed",
    "exponent": "fitted exponent",
    "delay": "delay (samples)",
    "precision": "precision (bits)",
}


def least_favourable(outcomes: Iterable[str]) -> str:
    return min(outcomes, key=(CONTRADICTED, INCONCLUSIVE, SAME_DIRECTION, REPRODUCED).index)


def label(column: str) -> str:
    return LABELS.get(column, column)


def readable(value: Any) -> str:
    if isinstance(value, float):
        if math.isnan(value):
            return "–"
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e7 else f"{value:.4g}"
    return str(value)
