"""The step of a segmentation into regimes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from quadrat.storage.results import open_file
from quadrat.study.analyses.protocol import Request
from quadrat.study.definition import Settings
from quadrat.study.steps import Step

SECOND_SERIES: tuple[str, ...] = ()
TAKES_ALL_COLUMNS = False
EXECUTION_KEYS: set[str] = set()
PARAMETER_COLUMNS: tuple[str, ...] = ("window",)
HEADLINE_COLUMNS: tuple[str, ...] = ("regime_count", "changes")
COLUMNS = HEADLINE_COLUMNS
EFFORT_COLUMNS: tuple[str, ...] = ()


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    """The tool refuses what does not go together."""


def one_step(request: Request) -> Step:
    return request.whole_step()


def pipeline(request: Request) -> Step:
    return request.whole_step()


def derived_columns(row: Mapping[str, Any]) -> dict[str, str]:
    with open_file(Path(row["file"])) as file:
        return {"changes": " ".join(map(str, file["changes"][()]))}


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    """Which of two equally near windows is a neighbour may move a change a little."""
    one, other = (np.array(row["changes"].split(), int) for row in (first, second))
    return len(one) == len(other) and bool(np.all(abs(one - other) <= first["window"]))
