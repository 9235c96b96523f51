"""The figure of one file, for `quadrat plot`."""

from collections.abc import Callable
from pathlib import Path

from matplotlib.figure import Figure

from quadrat.base.errors import InputError
from quadrat.base.files import require_replaceable
from quadrat.report import (
    bccd_figures,
    dtw_figures,
    mp_figures,
    regime_figures,
    rqa_curves,
    rqa_figures,
)
from quadrat.report.series_figures import draw_series
from quadrat.report.style import is_figure, new_figure, save
from quadrat.report.time_axis import add_times, mark_jumps
from quadrat.storage.results import Description, open_file, read_description
from quadrat.storage.timeline import timeline_in

MAX_DRAWN_COLUMNS = 12


def series_figure(series: Description) -> Figure:
    columns = min(series.summary["columns"], MAX_DRAWN_COLUMNS)
    figure = new_figure(9, 0.8 + 1.8 * columns)
    timeline = timeline_in(series.dataset)
    with open_file(series.path) as file:
        for column, axes in enumerate(figure.subplots(columns, sharex=True, squeeze=False).flat):
            draw_series(axes, file["values"][:, column])
            mark_jumps(axes, timeline)
    axes.set_xlabel("row")
    add_times(axes, timeline)
    return figure


FIGURE_OF_KIND: dict[str, Callable[[Description], Figure]] = {
    "series": series_figure,
    "rqa-submatrix": rqa_figures.submatrix_figure,
    "rqa-result": rqa_figures.result_figure,
    "rqa-windows": rqa_curves.windows_figure,
    "rqa-suggestion": rqa_curves.suggestion_figure,
    "mp-result": mp_figures.result_figure,
    "regimes-result": regime_figures.regimes_figure,
    "consensus-result": regime_figures.consensus_figure,
    "dtw-result": dtw_figures.result_figure,
    "bccd-result": bccd_figures.result_figure,
}


def plot_file(path: Path, target: Path, force: bool) -> None:
    require_replaceable(target, force, lambda: is_figure(target))
    stored = read_description(path)
    if stored.kind not in FIGURE_OF_KIND:
        raise InputError(
            f"{path}: is of kind '{stored.kind}', which has no figure; "
            f"give one of kind {', '.join(FIGURE_OF_KIND)}"
        )
    save(FIGURE_OF_KIND[stored.kind](stored), target)
