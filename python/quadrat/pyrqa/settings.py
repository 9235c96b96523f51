"""Says which matrix to analyse."""

from dataclasses import dataclass, field
from typing import Any

from quadrat.base.errors import InputError
from quadrat.pyrqa.analysis_type import Classic, Cross, Joint
from quadrat.pyrqa.metric import EuclideanMetric, Metric
from quadrat.pyrqa.neighbourhood import FixedRadius, RadiusCorridor, Unthresholded
from quadrat.pyrqa.time_series import EmbeddedSeries


@dataclass
class Settings:
    # It is a pair for a cross matrix.
    time_series: Any
    analysis_type: type = Classic
    similarity_measure: type[Metric] | Metric = EuclideanMetric
    neighbourhood: FixedRadius | RadiusCorridor | Unthresholded = field(default_factory=FixedRadius)
    theiler_corrector: int = 1

    @property
    def time_series_x(self) -> EmbeddedSeries:
        return self._series[0]

    @property
    def time_series_y(self) -> EmbeddedSeries:
        return self._series[-1 if self.analysis_type is Cross else 0]

    @property
    def number_of_vectors_x(self) -> int:
        return self.time_series_x.number_of_vectors

    @property
    def number_of_vectors_y(self) -> int:
        return self.time_series_y.number_of_vectors

    @property
    def is_matrix_symmetric(self) -> bool:
        return self.analysis_type is not Cross

    @property
    def _series(self) -> list[EmbeddedSeries]:
        return (
            [self.time_series]
            if isinstance(self.time_series, EmbeddedSeries)
            else list(self.time_series)
        )


class JointSettings:
    analysis_type = Joint

    def __init__(self, settings_1: Settings, settings_2: Settings) -> None:
        self.settings_1, self.settings_2 = settings_1, settings_2
        for name in ("number_of_vectors_x", "number_of_vectors_y", "theiler_corrector"):
            if getattr(settings_1, name) != getattr(settings_2, name):
                raise InputError(f"the two settings of a joint matrix need the same {name}")
        self.number_of_vectors_x = settings_1.number_of_vectors_x
        self.number_of_vectors_y = settings_1.number_of_vectors_y
        self.theiler_corrector = settings_1.theiler_corrector
        self.is_matrix_symmetric = settings_1.is_matrix_symmetric and settings_2.is_matrix_symmetric
