"""The step that compares the columns of a table as series."""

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
HEADLINE_COLUMNS: tuple[str, ...] = ("radius", "centre", "least_mpdist")
COLUMNS = HEADLINE_COLUMNS
EFFORT_COLUMNS: tuple[str, ...] = ()


def check(settings: Settings, timed: bool, has_second: bool) -> None:
    """The tool refuses what does not go together."""


def one_step(request: Request) -> Step:
    return request.whole_step()


def pipeline(request: Request) -> Step:
    return request.whole_step()


def derived_columns(row: Mapping[str, Any]) -> dict[str, float]:
    with open_file(Path(row["file"])) as file:
        distances = file["mpdist"][()]
    return {"least_mpdist": float(distances[np.triu_indices(len(distances), 1)].min())}


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    keys = ("radius", "least_mpdist")
    return np.allclose([first[key] for key in keys], [second[key] for key in keys], 2e-6, 2e-6)
