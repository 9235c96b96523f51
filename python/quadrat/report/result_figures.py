"""Draws the results in files, for `quadrat plot`, Python and studies alike."""

from collections.abc import Callable, Sequence

from matplotlib.figure import Figure

from quadrat.base.errors import InputError
from quadrat.report import (
    bccd_figures,
    dtw_figures,
    mp_figures,
    regime_figures,
    rqa_curves,
    rqa_figures,
    rqa_matrices,
    series_figures,
)
from quadrat.report.panels import Content, View, lay_out

CONTENT_OF_KIND: dict[str, Callable[[View], Content]] = {
    "series": series_figures.content_of_series,
    "rqa-submatrix": rqa_matrices.content_of_submatrix,
    "rqa-result": rqa_figures.content,
    "rqa-windows": rqa_curves.content_of_windows,
    "rqa-suggestion": rqa_curves.content_of_suggestion,
    "mp-result": mp_figures.content,
    "regimes-result": regime_figures.content_of_regimes,
    "consensus-result": regime_figures.content_of_consensus,
    "dtw-result": dtw_figures.content,
    "bccd-result": bccd_figures.content,
}


def content_of(view: View) -> Content:
    kind = view.result.kind
    if kind not in CONTENT_OF_KIND:
        raise InputError(
            f"a file of the kind '{kind}' has no figure; "
            f"give one of the kinds {', '.join(CONTENT_OF_KIND)}"
        )
    content = CONTENT_OF_KIND[kind](view)
    if view.choices.measures and kind not in ("rqa-result", "rqa-windows"):
        raise InputError("only the figures of RQA have measures to choose; choose panels instead")
    if view.choices.zoom and content.rows == 0:
        raise InputError(f"the figure of the kind '{kind}' has no time axis to zoom into")
    return content


def figure_of(views: Sequence[View]) -> Figure:
    return lay_out([(view, content_of(view)) for view in views])
