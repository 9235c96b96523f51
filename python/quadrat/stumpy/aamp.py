"""The matrix profile without normalisation."""

from typing import Any

from quadrat.stumpy.mparray import mparray
from quadrat.stumpy.stump import stump


def aamp(
    T_A: Any, m: int, T_B: Any = None, ignore_trivial: bool = True, p: float = 2.0, k: int = 1
) -> mparray:
    """Returns what stump() does with normalize=False."""
    return stump(T_A, m, T_B, ignore_trivial, normalize=False, p=p, k=k)
