"""FCI, the method that people use in BCCD's place, as the package causal-learn has it."""

import io
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from quadrat.peers.timing import Point, Setting, values_in
from quadrat.storage.causal_truth import ARROWHEAD, CIRCLE, TAIL


def fci(point: Point) -> Setting:
    from causallearn.search.ConstraintBased import FCI

    table = values_in(point["input"][0])
    table = table[~np.isnan(table).any(axis=1)]

    def run() -> dict[str, Any]:
        with redirect_stdout(io.StringIO()):
            graph, _ = FCI.fci(table, "fisherz", point["alpha"], show_progress=False)
        # Its entry (i, j) is the mark at i.
        theirs = graph.graph.T
        marks = np.select([theirs == -1, theirs == 1, theirs == 2], [TAIL, ARROWHEAD, CIRCLE])
        return {
            "samples": table.shape[0],
            "variables": table.shape[1],
            "edge_count": int(np.count_nonzero(marks)) // 2,
            "adjacency": marks.tolist(),
            "input": point["input"],
        }

    return Setting("Fisher's z test", run)
