"""Gets the samples of an RQA result, and its recurrence plot of a stretch, from its inputs."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from numpy.typing import NDArray

from quadrat.base.errors import InputError
from quadrat.base.paths import TOOLS
from quadrat.base.tools import run_tool
from quadrat.storage.results import Description, read_description


@dataclass(frozen=True)
class Excerpt:
    # These are the samples of each series as they were embedded, the rows' series first.
    samples: list[NDArray[Any]]
    # It counts the recurrent points in each square of cells with the side `cell`.
    image: NDArray[Any] | None
    cell: int


def excerpt_of(result: Description, vectors: range | None = None, pixels: int = 0) -> Excerpt:
    """Without pixels it has no image."""
    flags = [f"--first={vectors.start}", f"--end={vectors.stop}"] if vectors else []
    with TemporaryDirectory() as folder:
        path = Path(folder, "excerpt.h5")
        try:
            run_tool(
                TOOLS / "rqa-excerpt", *flags, f"--image={pixels}", "-o", path, "--", result.path
            )
        except InputError as error:
            raise InputError(f"this figure needs the series of the result, but {error}") from error
        stored, parameters = read_description(path), result.parameters
        columns = parameters.get("columns", 1)
        length = len(first := stored.values("samples").reshape(-1, columns))
        samples = [first]
        if len(second := stored.values("second_samples")) > 0:
            # The two series of a joint recurrence have the same rows, and any number of columns.
            shape = (length, -1) if "joint" in parameters else (-1, columns)
            samples.append(second.reshape(shape))
        return Excerpt(samples, stored.dataset("image"), stored.parameters.get("image_cell", 1))
