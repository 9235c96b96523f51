"""Lays out the figure of any result. An analysis only says what panels it has."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from quadrat.base.errors import InputError, suggest
from quadrat.report.choices import Choices
from quadrat.report.style import new_figure, relabel
from quadrat.report.time_axis import label_rows, mark_jumps
from quadrat.storage.results import Description
from quadrat.storage.timeline import Timeline, timeline_in

_INCHES_OF_STRIPS = 9.0
# Several matrices in one figure have this share of their usual size.
_SHRUNK = 0.6
_SMALL_PANELS_ACROSS = 4
_SMALL_PANELS_DOWN = 3


class Shape(Enum):
    # Strips lie one below the other, and share their time axis.
    STRIP = auto()
    SQUARE = auto()
    MEDIUM = auto()
    SMALL = auto()
    TEXT = auto()
    # Another panel draws it, if both are chosen.
    PART = auto()


# These are the widths and heights in inches.
_SIZES = {
    Shape.SQUARE: (6.4, 6.7),
    Shape.MEDIUM: (4.5, 3.2),
    Shape.SMALL: (2.6, 2.1),
    Shape.TEXT: (2.6, 2.1),
}


@dataclass(frozen=True)
class Panel:
    """Several panels may have one name, such as those of the channels of a series."""

    name: str
    shape: Shape
    draw: Callable[[Axes], None]
    # This is a strip's height in inches.
    height: float = 1.5
    is_default: bool = True


@dataclass(frozen=True)
class View:
    """This is one result, and what is asked of its figure."""

    result: Description
    choices: Choices = field(default_factory=Choices)
    title: str = ""
    # The unit of its values, as far as its data set knows it.
    unit: str = ""
    # The edge of the tiles to mark in a recurrence plot.
    tile: int | None = None

    @cached_property
    def timeline(self) -> Timeline | None:
        return self.timeline_of("")

    def timeline_of(self, prefix: str) -> Timeline | None:
        timeline, parameters = timeline_in(self.result.dataset, prefix), self.result.parameters
        if timeline is None or not self.result.kind.startswith("rqa"):
            return timeline
        return timeline.with_absent_rows(parameters["delay"] if parameters["dimension"] > 1 else 1)

    def stretch(self, length: int) -> range:
        """Returns those of so many rows that the figure shows."""
        if self.choices.zoom is None:
            return range(length)
        ends, timeline = self.choices.zoom, self.timeline
        try:
            rows = [float(end) if timeline is None else timeline.row_of(end) for end in ends]
            shown = range(
                max(math.ceil(min(rows) - 1e-6), 0), min(int(max(rows) + 1e-6) + 1, length)
            )
        except InputError:
            raise
        except (ValueError, TypeError, OverflowError):
            shown = range(0)
        if len(shown) < 2:
            raise InputError(
                f"cannot zoom from {ends[0]} to {ends[1]}; give two "
                f"{'rows' if timeline is None else 'times'} from {self.place(0, 10)} to "
                f"{self.place(length - 1, 10)}"
            )
        return shown

    def place(self, row: int, digits: int = 6) -> str:
        """Returns the time of a row or, if there is none, its number."""
        label = row if self.timeline is None else self.timeline.label(row)
        return f"{label:.{digits}g}" if isinstance(label, float) else str(label).removesuffix(":00")

    def with_unit(self, label: str) -> str:
        unit = self.unit if self.choices.unit is None else self.choices.unit
        return f"{label} ({unit})" if unit else label


@dataclass(frozen=True)
class Content:
    """This is all that can be drawn of a result."""

    heading: str
    panels: list[Panel]
    # This names the panel that is drawn if there is room for only one.
    main: str
    # The strips cover so many rows, and have this label if the rows have no times.
    rows: int = 0
    row_label: str = "row"

    def chosen(self, names: Sequence[str]) -> list[Panel]:
        known = list(dict.fromkeys(panel.name for panel in self.panels))
        for name in names:
            if name not in known:
                raise InputError(f"this result has no panel '{name}'; {suggest(name, known)}")
        if not names:
            return [panel for panel in self.panels if panel.is_default]
        found = [each for name in dict.fromkeys(names) for each in self.panels if each.name == name]
        if all(panel.shape is Shape.PART for panel in found):
            raise InputError(f"'{names[0]}' is drawn only with '{self.main}'; choose both")
        return found


def lay_out(results: Sequence[tuple[View, Content]]) -> Figure:
    """Several results lie one below the other or, if they are narrow, in rows."""
    choices = results[0][0].choices
    chosen = [content.chosen(choices.panels) for _, content in results]
    sizes = [_size_of(panels) for panels in chosen]
    width, height = (max(sides) for sides in zip(*sizes, strict=True))
    is_square = {panel.shape for panel in chosen[0]} <= {Shape.SQUARE, Shape.PART}
    if len(results) > 1 and is_square and results[0][1].rows > 0:
        width, height = _SHRUNK * width, _SHRUNK * height + 0.5
    across = 2 if len(results) == 4 and width < 5 else max(1, min(len(results), int(10.9 // width)))
    down = math.ceil(len(results) / across)
    figure = new_figure(width * across, height * down, choices)
    parts = figure.subfigures(down, across, squeeze=False).flat
    for part, (view, content), panels in zip(parts, results, chosen, strict=False):
        _draw(part, view, content, panels)
        heading = ("\n" if across > 1 else ": ").join(filter(None, [view.title, content.heading]))
        if choices.title is not None:
            heading = view.title if len(results) > 1 else ""
        if heading:
            part.suptitle(heading, size="medium")
    relabel(figure, choices)
    return figure


def draw_alone(axes: Axes, view: View, content: Content) -> None:
    """Draws the first panel that was chosen, or else the main one."""
    chosen = content.chosen(view.choices.panels or [content.main])
    panel = next(panel for panel in chosen if panel.shape is not Shape.PART)
    panel.draw(axes)
    if panel.shape is Shape.STRIP:
        _finish_strips([axes], view, content)
    _label(axes, axes, view.choices)
    relabel(axes, view.choices)


def _of_shape(panels: list[Panel], shape: Shape) -> list[Panel]:
    return [panel for panel in panels if panel.shape is shape]


def _blocks(panels: list[Panel]) -> list[tuple[list[Panel], int, float]]:
    """Groups the panels below the strips. Each group comes with its columns and its width."""
    squares, smalls = _of_shape(panels, Shape.SQUARE), _of_shape(panels, Shape.SMALL)
    across = min(len(smalls), _SMALL_PANELS_ACROSS)
    if squares:
        across = math.ceil(len(smalls) / _SMALL_PANELS_DOWN)
    groups = [
        *((group, len(group)) for group in (squares, _of_shape(panels, Shape.MEDIUM)) if group),
        *([(smalls, across)] if smalls else []),
        *(([panel], 1) for panel in _of_shape(panels, Shape.TEXT)),
    ]
    return [(group, count, count * _SIZES[group[0].shape][0]) for group, count in groups]


def _heights(panels: list[Panel]) -> tuple[float, float]:
    """Returns that of the strips with their axis, and that of the rest."""
    strips = sum(panel.height for panel in _of_shape(panels, Shape.STRIP))
    rest = [
        math.ceil(len(group) / across) * _SIZES[group[0].shape][1]
        for group, across, _ in _blocks(panels)
    ]
    return strips + 0.5 if strips else 0, max(rest, default=0)


def _size_of(panels: list[Panel]) -> tuple[float, float]:
    upper, lower = _heights(panels)
    width = max(sum(width for _, _, width in _blocks(panels)), _INCHES_OF_STRIPS if upper else 0)
    return width, upper + lower + 0.3


def _draw(part: SubFigure, view: View, content: Content, panels: list[Panel]) -> None:
    strips, blocks = _of_shape(panels, Shape.STRIP), _blocks(panels)
    upper, lower = part, part
    if strips and blocks:
        upper, lower = part.subfigures(2, squeeze=False, height_ratios=_heights(panels)).flat
    drawn: list[tuple[Panel, Axes]] = []
    if strips:
        heights = [panel.height for panel in strips]
        grid = upper.subplots(len(strips), sharex=True, squeeze=False, height_ratios=heights)
        drawn += zip(strips, grid.flat, strict=True)
    if blocks:
        widths = [width for _, _, width in blocks]
        rooms = lower.subfigures(1, len(blocks), squeeze=False, width_ratios=widths).flat
        for room, (group, across, _) in zip(rooms, blocks, strict=True):
            down = math.ceil(len(group) / across)
            drawn += [(p, room.add_subplot(down, across, k)) for k, p in enumerate(group, 1)]
    for panel, axes in drawn:
        panel.draw(axes)
    if strips:
        _finish_strips([axes for _, axes in drawn[: len(strips)]], view, content)
    main, axes = next((each for each in drawn if each[0].name == content.main), drawn[0])
    _label(drawn[len(strips) - 1][1] if main.shape is Shape.STRIP else axes, axes, view.choices)


def _finish_strips(strips: list[Axes], view: View, content: Content) -> None:
    for axes in strips:
        mark_jumps(axes, view.timeline)
    shown = view.stretch(content.rows)
    strips[-1].set_xlim(shown.start - 0.5, shown.stop - 0.5)
    label_rows(strips[-1].xaxis, view.timeline, content.row_label)


def _label(with_x_axis: Axes, with_y_axis: Axes, choices: Choices) -> None:
    if choices.xlabel is not None:
        with_x_axis.set_xlabel(choices.xlabel)
    if choices.ylabel is not None:
        with_y_axis.set_ylabel(choices.ylabel)
