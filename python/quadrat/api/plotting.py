"""Draws a result in memory with the figures of the report, and leaves the user's style as it is."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from quadrat.api.engine import Stored
from quadrat.base.errors import InputError
from quadrat.report import (
    bccd_figures,
    dtw_figures,
    mp_figures,
    regime_figures,
    rqa_curves,
    rqa_figures,
)
from quadrat.report.series_figures import Panel
from quadrat.report.single import FIGURE_OF_KIND
from quadrat.report.style import make_figure
from quadrat.storage.results import Description

MAIN_PANEL_OF_KIND = {
    "rqa-result": rqa_figures.draw_recurrence,
    "rqa-windows": rqa_curves.draw_determinism,
    "mp-result": mp_figures.draw_profile,
    "regimes-result": regime_figures.draw_scores,
    "consensus-result": regime_figures.draw_motif,
    "dtw-result": dtw_figures.draw_distances,
    "bccd-result": bccd_figures.draw_graph,
}


@dataclass(frozen=True)
class InMemory(Description):
    arrays: dict[str, Any]

    def dataset(self, name: str) -> NDArray[Any] | None:
        values = self.arrays.get(name)
        if isinstance(values, list):
            return np.array([text.encode(errors="surrogateescape") for text in values])
        return values


def plot(stored: Stored, axes: Axes | None) -> Axes:
    kind, provenance = stored["kind"], stored["provenance"]
    if kind not in (FIGURE_OF_KIND if axes is None else MAIN_PANEL_OF_KIND):
        raise InputError(
            f"a result of kind '{kind}' has no {'figure' if axes is None else 'single panel'}"
        )
    copy = provenance["inputs"][0]["copy"] if provenance["inputs"] else {}
    arrays = stored["arrays"] | {"provenance/copy_0/values": copy.get("values")}
    result = InMemory(
        Path("the result"), kind, "", stored["parameters"], stored["summary"], {}, {}, [], arrays
    )
    if axes is None:
        # The first figure sets up a notebook's backend, which the context would undo.
        plt.close(plt.figure())
    # A name with dollar signs is text.
    with mpl.rc_context({"text.parse_math": False}):
        if axes is not None:
            MAIN_PANEL_OF_KIND[kind](axes, Panel(result))
            return axes
        before = make_figure.set(plt.figure)
        try:
            return FIGURE_OF_KIND[kind](result).axes[0]
        finally:
            make_figure.reset(before)
