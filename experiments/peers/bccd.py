"""FCI, the method that people use in BCCD's place, as the package causal-learn has it."""

import io
import time
from contextlib import redirect_stdout

import numpy as np
from numpy.typing import NDArray

from experiments.causal_truth import ARROWHEAD, CIRCLE, TAIL, Marks


def fci(table: NDArray[np.float64], alpha: float) -> tuple[Marks, float]:
    """With Fisher's z test. Returns the graph and the seconds."""
    from causallearn.search.ConstraintBased import FCI

    start = time.perf_counter()
    with redirect_stdout(io.StringIO()):
        graph, _ = FCI.fci(table, "fisherz", alpha, show_progress=False)
    seconds = time.perf_counter() - start
    # Its entry (i, j) is the mark at i.
    theirs = graph.graph.T
    return np.select([theirs == -1, theirs == 1, theirs == 2], [TAIL, ARROWHEAD, CIRCLE]), seconds
