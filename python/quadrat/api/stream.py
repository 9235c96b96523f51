"""A matrix profile that is kept up to date while its series grows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import quadrat._quadrat as native
from quadrat.api.analyses import mp
from quadrat.api.results import MpResult
from quadrat.formats.frames import rows_of

# Ctrl-C takes effect between pieces of about so many cells.
_CELLS_PER_CALL = 2**26


class Stream:
    """Goes on from some data, with the keywords of mp(), or from a result of mp().

    Windows are numbered from the start of the data. With a `limit` it keeps only so many of the
    last rows, and so needs constant time and memory for each new one.
    """

    def __init__(self, start: Any, *, limit: int | None = None, **keywords: Any) -> None:
        if isinstance(start, MpResult) and keywords:
            raise TypeError("a stream that goes on from a result takes its parameters from that")
        result = start if isinstance(start, MpResult) else mp(start, **keywords)
        self._channels = result._channels
        self._shape = result.distance.shape[1:]
        self._native = native.Stream(result._stored, limit)

    def append(self, rows: Any) -> NDArray[np.float64]:
        """Takes a value, a row or several. Returns each new window's distance from its past."""
        values = rows_of(rows, self._channels)
        windows = len(self)
        step = max(1, min(windows, _CELLS_PER_CALL // (windows * len(self._channels))))
        scores = np.empty((len(values), *self._shape))
        for first in range(0, len(values), step):
            self._native.append(values[first : first + step], scores[first : first + step])
        return scores

    @property
    def windows(self) -> range:
        """These are the windows that it keeps, and that the arrays are for."""
        return range(*self._native.windows())

    @property
    def distance(self) -> NDArray[np.float64]:
        return self._neighbours("distance")

    @property
    def index(self) -> NDArray[np.int64]:
        return self._neighbours("index")

    @property
    def left_distance(self) -> NDArray[np.float64]:
        return self._neighbours("distance", right=False)

    @property
    def left_index(self) -> NDArray[np.int64]:
        return self._neighbours("index", right=False)

    @property
    def right_distance(self) -> NDArray[np.float64]:
        return self._neighbours("distance", left=False)

    @property
    def right_index(self) -> NDArray[np.int64]:
        return self._neighbours("index", left=False)

    def __len__(self) -> int:
        return len(self.windows)

    def __repr__(self) -> str:
        return f"Stream of the windows {self.windows.start} to {self.windows.stop - 1}"

    def _neighbours(self, name: str, left: bool = True, right: bool = True) -> NDArray[Any]:
        values = self._native.neighbours(left, right)[name]
        return np.array(values).reshape(len(self), *self._shape)
