"""How another tool is timed: at its fastest setting, on as many cores as Quadrat gets."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quadrat.storage.results import open_file

Point = Mapping[str, Any]
Series = NDArray[np.float64]

THREAD_VARIABLES = (
    *("OMP_NUM_THREADS", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS"),
    *("POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"),
)


@dataclass(frozen=True)
class Setting:
    """One way to call a tool on one input."""

    name: str
    # Returns columns of the table. With `seconds` among them it has left its own set-up out.
    run: Callable[[], dict[str, Any]]

    def measure(self) -> dict[str, Any]:
        start = time.perf_counter()
        answer = self.run()
        return {"seconds": time.perf_counter() - start} | answer


def fastest(settings: Iterable[Setting], runs: int = 2) -> Setting:
    """Each one runs twice by default, since its first run may compile."""
    return min(settings, key=lambda setting: min(setting.measure()["seconds"] for _ in range(runs)))


def keep_to_cores(count: int) -> None:
    """Call it before importing a tool, which may count the cores as it loads."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:count])
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, str(count)))


def values_in(path: str) -> Series:
    with open_file(Path(path)) as file:
        return np.array(file["values"], dtype=np.float64)
