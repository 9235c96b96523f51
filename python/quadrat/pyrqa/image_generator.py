"""Saves a matrix as a picture, with a pixel for each cell."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quadrat.base.project import require_modules


class ImageGenerator:
    @classmethod
    def generate_recurrence_plot(cls, recurrence_matrix: NDArray[Any], invert: bool = True) -> Any:
        require_modules("A picture", "PIL")
        from PIL import Image

        greys = (np.asarray(recurrence_matrix) * 255).astype(np.uint8)
        return Image.fromarray(255 - greys if invert else greys).convert("RGB")

    @classmethod
    def save_recurrence_plot(
        cls, recurrence_matrix: NDArray[Any], path: str | os.PathLike[str]
    ) -> None:
        cls.generate_recurrence_plot(recurrence_matrix).save(path)

    @classmethod
    def save_unthresholded_recurrence_plot(
        cls, recurrence_matrix: NDArray[Any], path: str | os.PathLike[str]
    ) -> None:
        cls.generate_recurrence_plot(recurrence_matrix, invert=False).save(path)
