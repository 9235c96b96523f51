"""One look for all figures: readable in grey and by the colour-blind."""

import io
import math
import re
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, LogLocator
from matplotlib.transforms import Bbox

from quadrat.base.errors import InputError
from quadrat.base.files import replacing, require_replaceable, write_if_changed
from quadrat.report.choices import Choices
from quadrat.report.words import RECORDED, label
from quadrat.tables.steps.rows import MEASURED, PREDICTED, PUBLISHED

# Okabe and Ito's palette. Markers tell the series apart without colour.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
FORMATS = ("png", "svg", "pdf")
DOTS_PER_INCH = 200
DOTS_PER_INCH_IN_PRINT = 600
MAX_SQUARE_INCHES_IN_PRINT = 100
PIXELS_PER_INCH = 100
# This is a ratio. On a narrower one, noise would look like an effect.
NARROWEST_LOG_AXIS = 5

ORIGIN_STYLES: dict[str, dict[str, Any]] = {
    MEASURED: {"linestyle": "-"},
    RECORDED: {"linestyle": "-"},
    PUBLISHED: {"linestyle": "--", "markerfacecolor": "white"},
    PREDICTED: {"linestyle": ":", "fillstyle": "left", "markerfacecoloralt": "white"},
}

SETTINGS: dict[Any, Any] = {
    "axes.titlesize": "medium",
    "figure.titlesize": "medium",
    "svg.fonttype": "path",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    # Either would lay a finished figure out again as it is saved.
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    # A name with dollar signs is text.
    "text.parse_math": False,
    "axes.formatter.use_mathtext": False,
    "svg.hashsalt": "quadrat",
}


class TrueTypeFigure(Figure):
    """Journals refuse the Type 3 fonts that matplotlib would embed, whoever saves the figure."""

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with mpl.rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):
            super().savefig(*arguments, **keywords)


# A notebook shows only the figures that pyplot has made.
make_figure: ContextVar[Callable[..., Figure]] = ContextVar("make_figure", default=TrueTypeFigure)


def series_style(index: int) -> dict[str, Any]:
    return {
        "color": COLOURS[index % len(COLOURS)],
        "marker": MARKERS[index % len(MARKERS)],
        "markersize": 4.5,
    }


def use_log_scale(axes: Axes, which: str) -> None:
    """The tick labels are plain, since those of matplotlib are formulas."""
    axes.set(**{f"{which}scale": "log"})
    axis = axes.xaxis if which == "x" else axes.yaxis
    least, most = axis.get_view_interval()
    if most / least < NARROWEST_LOG_AXIS:
        margin = (NARROWEST_LOG_AXIS * least / most) ** 0.5
        axes.set(**{f"{which}lim": (least / margin, most * margin)})
    if most / least < 100:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if most / least < 30 else (1, 3)))
    axis.set_major_formatter(lambda value, _: re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.4g}"))
    axis.set_minor_formatter("")


def new_figure(width: float, height: float, choices: Choices | None = None) -> Figure:
    """It also applies the look, which a caller in a notebook confines with rc_context."""
    choices = choices or Choices()
    mpl.rcParams.update(SETTINGS | {"font.size": choices.font_size})
    # A size that was asked for holds to the edge, and any other is cut to what is drawn.
    mpl.rcParams["savefig.bbox"] = "standard" if choices.size else "tight"
    mpl.rcParams["savefig.dpi"] = DOTS_PER_INCH_IN_PRINT if choices.size else DOTS_PER_INCH
    if choices.size and math.prod(choices.size) > MAX_SQUARE_INCHES_IN_PRINT:
        mpl.rcParams["savefig.dpi"] = DOTS_PER_INCH
    return make_figure.get()(figsize=choices.size or (width, height), layout="constrained")


def relabel(drawn: Figure | Axes, choices: Choices) -> None:
    """Sets the chosen title, and replaces each text that has a chosen label."""
    if choices.title:
        (drawn.set_title if isinstance(drawn, Axes) else drawn.suptitle)(choices.title)
    if not choices.labels:
        return
    labels = {label(name): text for name, text in choices.labels.items()} | dict(choices.labels)
    for text in drawn.findobj(Text):
        text.set_text(labels.get(text.get_text(), text.get_text()))
    # The names along an axis would come back at each drawing.
    for axis in drawn.findobj(Axis):
        if isinstance(axis.get_major_locator(), FixedLocator):
            old = axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
            axis.set_ticklabels([labels.get(text, text) for text in old])


def save_for_report(figure: Figure, stem: Path, footer: str) -> tuple[int, int]:
    """Saves it as SVG and as PDF, without a date, so that equal figures are equal files.

    Returns its size on a page, in pixels.
    """
    # Laid out once, since that takes longer than drawing.
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)
    is_cut = mpl.rcParams["savefig.bbox"] == "tight"
    frame = figure.get_tightbbox().padded(0.08) if is_cut else figure.bbox_inches
    if footer:
        left, top = (frame.x0 + 0.08) / figure.get_figwidth(), frame.y0 / figure.get_figheight()
        text = figure.text(left, top, footer, size=7, color="0.3", va="top")
        extent = text.get_window_extent().transformed(figure.dpi_scale_trans.inverted())
        frame = Bbox.union([frame, extent.padded(0.08)])
    for kind, date in (("svg", "Date"), ("pdf", "CreationDate")):
        content = io.BytesIO()
        figure.savefig(content, format=kind, bbox_inches=frame, metadata={date: None})
        write_if_changed(stem.with_name(f"{stem.name}.{kind}"), content.getvalue())
    return round(PIXELS_PER_INCH * frame.width), round(PIXELS_PER_INCH * frame.height)


def require_target(path: Path, force: bool) -> None:
    """Refuses a name under which no figure can be saved."""
    if path.suffix.lower().removeprefix(".") not in FORMATS:
        raise InputError(f"{path}: give a name that ends in .{', .'.join(FORMATS)}")
    if not path.parent.is_dir():
        raise InputError(f"{path}: its folder does not exist; choose one that does")
    require_replaceable(path, force, lambda: _is_figure(path))


def save(figure: Figure, path: Path) -> None:
    with replacing(path) as temporary, warnings.catch_warnings():
        warnings.filterwarnings("error", "constrained_layout not applied")
        try:
            figure.savefig(temporary, format=path.suffix.lower().removeprefix("."))
        except UserWarning as warning:
            raise InputError(
                "the panels do not fit; choose fewer, a larger size or a smaller font size"
            ) from warning


def _is_figure(path: Path) -> bool:
    with path.open("rb") as file:
        top = file.read(1024)
    return top.startswith((b"\x89PNG", b"%PDF")) or b"<svg" in top
