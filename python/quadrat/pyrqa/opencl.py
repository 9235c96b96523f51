"""Quadrat chooses the device itself, and its answer does not depend on that."""

from typing import Any


class OpenCL:
    def __init__(self, *_choices: Any, **_named: Any) -> None:
        """Takes any of PyRQA's choices of a platform and its devices."""
