"""Recurrence quantification, the matrix profile, DTW search and causal discovery.

See docs/python.md. The analyses are `rqa`, `mp`, `dtw` and `bccd`; `run` runs a study.
"""

import importlib
from typing import TYPE_CHECKING, Any

from quadrat.base.errors import Error, InputError, QuadratWarning
from quadrat.base.paths import TOOLS

if TYPE_CHECKING:
    from quadrat.api.analyses import bccd, consensus, dtw, mp, regimes, rqa, suggest_embedding
    from quadrat.api.comparison import ComparisonResult, compare
    from quadrat.api.reading import dataset, read
    from quadrat.api.results import (
        BccdResult,
        ConsensusResult,
        DtwResult,
        MpResult,
        RegimesResult,
        Result,
        RqaResult,
        load,
    )
    from quadrat.api.stream import Stream
    from quadrat.api.studies import audit, run

__all__ = [
    "BccdResult",
    "ComparisonResult",
    "ConsensusResult",
    "DtwResult",
    "Error",
    "InputError",
    "MpResult",
    "QuadratWarning",
    "RegimesResult",
    "Result",
    "RqaResult",
    "Stream",
    "audit",
    "bccd",
    "compare",
    "consensus",
    "dataset",
    "dtw",
    "load",
    "mp",
    "read",
    "regimes",
    "rqa",
    "run",
    "suggest_embedding",
]
# The compiled module lies beside the executables, which a checkout has in its build folder.
__path__.append(str(TOOLS.parent / "extension"))


def __getattr__(name: str) -> Any:
    """Every job of a workflow imports this package, so NumPy waits until it is needed."""
    if name == "__version__":
        return importlib.import_module("quadrat.base.project").project()["version"]
    parts = ("analyses", "results", "stream", "reading", "studies", "comparison")
    for part in parts if name in __all__ else ():
        if found := getattr(importlib.import_module(f"quadrat.api.{part}"), name, None):
            return globals().setdefault(name, found)
    raise AttributeError(f"module 'quadrat' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
