"""The four computations. Their options only tune PyRQA's speed, and so are left aside."""

from dataclasses import dataclass
from typing import Any, Self

from quadrat.pyrqa.matrices import cells_of, distances_of, lines_of
from quadrat.pyrqa.neighbourhood import Unthresholded
from quadrat.pyrqa.result import RPResult, RQAResult
from quadrat.pyrqa.settings import JointSettings, Settings


@dataclass
class _Computation:
    settings: Settings | JointSettings

    @classmethod
    def create(cls, settings: Settings | JointSettings, **_tuning: Any) -> Self:
        return cls(settings)


class RQAComputation(_Computation):
    def run(self) -> RQAResult:
        return RQAResult(self.settings, lines_of(self.settings)["arrays"])


class RPComputation(_Computation):
    def run(self) -> RPResult:
        settings = self.settings
        if isinstance(settings, Settings) and isinstance(settings.neighbourhood, Unthresholded):
            return RPResult(settings, distances_of(settings))
        return RPResult(settings, cells_of(settings))


JRQAComputation = RQAComputation
JRPComputation = RPComputation
