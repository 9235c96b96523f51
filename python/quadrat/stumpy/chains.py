"""Time series chains, from the left and the right indices."""

from typing import Any

import numpy as np

from quadrat.stumpy.arguments import Indices


def atsc(IL: Any, IR: Any, j: int) -> Indices:
    """Returns the chain that begins with window j."""
    chain = [j]
    while IR[chain[-1]] != -1 and IL[IR[chain[-1]]] == chain[-1] and len(chain) <= len(IL):
        chain.append(IR[chain[-1]])
    return np.array(chain, np.int64)


def allc(IL: Any, IR: Any) -> tuple[list[Indices], Indices]:
    """Returns every chain that is no part of another, and the longest of them."""
    left, right = np.asarray(IL, np.int64), np.asarray(IR, np.int64)
    is_linked = (left != -1) & (right[left] == np.arange(len(left)))
    chains = [atsc(left, right, first) for first in np.flatnonzero(~is_linked).tolist()]
    return chains, max(chains, key=len)
