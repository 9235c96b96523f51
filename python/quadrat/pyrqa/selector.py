"""PyRQA's strategies for choosing among its kernels. They change no answer."""

from typing import Any


class Selector:
    def __init__(self, *_settings: Any, **_named: Any) -> None:
        """Takes the settings of any strategy."""


SingleSelector = EpsilonGreedySelector = VWGreedySelector = Selector
EpsilonDecreasingSelector = EpsilonFirstSelector = Selector
