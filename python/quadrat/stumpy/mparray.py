"""The array that stump() returns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from quadrat.stumpy.arguments import Floats, Indices


class mparray(np.ndarray[Any, Any]):
    """Its columns are k distances, their k indices, and the left and the right index."""

    _k: int

    def __new__(cls, input_array: Any, m: int, k: int, excl_zone_denom: float) -> "mparray":
        array = np.asarray(input_array).view(cls)
        array.__dict__.update(_m=m, _k=k, _excl_zone_denom=excl_zone_denom)
        return array

    def __array_finalize__(self, source: NDArray[Any] | None) -> None:
        self.__dict__.update(getattr(source, "__dict__", {}))

    def __reduce__(self) -> tuple[Any, ...]:
        return mparray, (
            np.asarray(self),
            *(self.__dict__[key] for key in ("_m", "_k", "_excl_zone_denom")),
        )

    @property
    def P_(self) -> Floats:
        return by_rank(np.array(self[:, : self._k], np.float64))

    @property
    def I_(self) -> Indices:
        return by_rank(np.array(self[:, self._k : 2 * self._k], np.int64))

    @property
    def left_I_(self) -> Indices:
        return np.array(self[:, 2 * self._k], np.int64)

    @property
    def right_I_(self) -> Indices:
        return np.array(self[:, 2 * self._k + 1], np.int64)


def by_rank(values: NDArray[Any]) -> NDArray[Any]:
    """Returns a column for each of several neighbours, and a vector for one."""
    return values[:, 0] if values.shape[1] == 1 else values
