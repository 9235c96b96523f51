"""These say which distances recur."""

from dataclasses import dataclass


@dataclass
class FixedRadius:
    radius: float = 1.0


@dataclass
class RadiusCorridor:
    inner_radius: float = 0.1
    outer_radius: float = 1.0


@dataclass
class Unthresholded:
    """The plot holds the distances themselves."""
