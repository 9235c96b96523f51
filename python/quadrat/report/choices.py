"""What a user chooses for a figure, in the same words for commands, Python and studies."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from quadrat.base.errors import InputError

DEFAULT_FONT_SIZE = 9
_INCHES = {"mm": 1 / 25.4, "cm": 1 / 2.54, "in": 1.0}
_MAX_INCHES = 50


@dataclass(frozen=True)
class Choices:
    """docs/figures.md explains them. None leaves a choice to the figure."""

    panels: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()
    # These are two times or, in a series without times, two rows.
    zoom: tuple[Any, Any] | None = None
    # These are the width and the height in inches.
    size: tuple[float, float] | None = None
    font_size: float = DEFAULT_FONT_SIZE
    title: str | None = None
    xlabel: str | None = None
    ylabel: str | None = None
    unit: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def names(cls) -> list[str]:
        return [each.name for each in fields(cls)]

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Choices":
        """Passes over keys that are no choices."""
        own = {key.replace("-", "_"): value for key, value in given.items() if value is not None}
        own = {key: own[key] for key in cls.names() if key in own}
        for key in own.keys() & {"panels", "measures"}:
            own[key] = tuple(own[key].split(",") if isinstance(own[key], str) else own[key])
        if "size" in own:
            own["size"] = _inches(own["size"])
        if isinstance(zoom := own.get("zoom", (0, 1)), str) or len(zoom) != 2:
            raise InputError("zoom takes a start and an end")
        if not 2 <= own.get("font_size", DEFAULT_FONT_SIZE) <= 72:
            raise InputError("give a font size from 2 to 72 points")
        own["labels"] = dict(own.get("labels", {}))
        return cls(**own)


def _inches(size: str | tuple[float, float]) -> tuple[float, float]:
    """A pair is in inches already, as in matplotlib."""
    if not isinstance(size, str):
        width, height = size
    elif found := re.fullmatch(r"(\d*\.?\d+) *x *(\d*\.?\d+) *(mm|cm|in)", size):
        width, height = (float(side) * _INCHES[found[3]] for side in found.groups()[:2])
    else:
        raise InputError(f"the size '{size}' is not understood; give one such as 89x60mm or 7x3in")
    if not 0.5 <= min(width, height) <= max(width, height) <= _MAX_INCHES:
        raise InputError(f"the sides of a figure must be from 0.5 to {_MAX_INCHES} inches long")
    return width, height
