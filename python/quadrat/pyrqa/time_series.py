"""A series with its embedding, or vectors that are embedded already."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from quadrat.base.errors import InputError


class EmbeddedSeries:
    def __init__(self, data: ArrayLike, dtype: Any = np.float32) -> None:
        if dtype not in (np.float32, np.float64):
            raise InputError("give the dtype numpy.float32 or numpy.float64")
        self.dtype = dtype
        self.data = np.array(data, dtype)

    @property
    def number_of_vectors(self) -> int:
        return len(self.get_vectors_as_rows())

    def get_vectors_as_rows(self) -> NDArray[Any]:
        return self.data


class TimeSeries(EmbeddedSeries):
    def __init__(
        self,
        data: ArrayLike,
        dtype: Any = np.float32,
        embedding_dimension: int = 2,
        time_delay: int = 2,
    ) -> None:
        super().__init__(data, dtype)
        self.embedding_dimension = embedding_dimension
        self.time_delay = time_delay

    def get_vectors_as_rows(self) -> NDArray[Any]:
        span = (self.embedding_dimension - 1) * self.time_delay + 1
        return sliding_window_view(self.data, span)[:, :: self.time_delay]
