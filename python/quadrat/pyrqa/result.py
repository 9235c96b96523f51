"""PyRQA's results. Its measures follow the shortest lengths, which may be set after the run, and it
rounds its counts to float32, so they are taken from the histograms here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quadrat.pyrqa.analysis_type import Cross, Joint
from quadrat.pyrqa.matrices import cells_of
from quadrat.pyrqa.settings import JointSettings, Settings

# The paragraphs of the printed result, with the attribute on each line.
_PRINTED = (
    {
        "Minimum diagonal line length (L_min)": "min_diagonal_line_length",
        "Minimum vertical line length (V_min)": "min_vertical_line_length",
        "Minimum white vertical line length (W_min)": "min_white_vertical_line_length",
    },
    {
        "Recurrence rate (RR)": "recurrence_rate",
        "Determinism (DET)": "determinism",
        "Average diagonal line length (L)": "average_diagonal_line",
        "Longest diagonal line length (L_max)": "longest_diagonal_line",
        "Divergence (DIV)": "divergence",
        "Entropy diagonal lines (L_entr)": "entropy_diagonal_lines",
        "Laminarity (LAM)": "laminarity",
        "Trapping time (TT)": "trapping_time",
        "Longest vertical line length (V_max)": "longest_vertical_line",
        "Entropy vertical lines (V_entr)": "entropy_vertical_lines",
        "Average white vertical line length (W)": "average_white_vertical_line",
        "Longest white vertical line length (W_max)": "longest_white_vertical_line",
        "Longest white vertical line length inverse (W_div)": "longest_white_vertical_line_inverse",
        "Entropy white vertical lines (W_entr)": "entropy_white_vertical_lines",
    },
    {
        "Ratio determinism / recurrence rate (DET/RR)": "ratio_determinism_recurrence_rate",
        "Ratio laminarity / determinism (LAM/DET)": "ratio_laminarity_determinism",
    },
)


def _ratio(above: Any, below: Any) -> Any:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(above, below)


@dataclass(frozen=True)
class _Lines:
    # Each row has a length and a count.
    bins: NDArray[np.int64]

    def count(self, shortest: int) -> Any:
        return self._from(shortest)[:, 1].sum(dtype=np.uint64)

    def points(self, shortest: int) -> Any:
        return self._from(shortest).prod(axis=1).sum(dtype=np.uint64)

    def share(self, shortest: int) -> Any:
        return _ratio(np.float32(self.points(shortest)), self.points(1))

    def mean(self, shortest: int) -> Any:
        return _ratio(np.float32(self.points(shortest)), self.count(shortest))

    def entropy(self, shortest: int) -> Any:
        shares = _ratio(self._from(shortest)[:, 1], self.count(shortest))
        return 0 - (shares * np.log(shares)).sum()

    @property
    def longest(self) -> int:
        return int(self.bins[:, 0].max(initial=0))

    def distribution(self, size: int) -> NDArray[np.uint64]:
        counts = np.zeros(size, np.uint64)
        counts[self.bins[:, 0] - 1] = self.bins[:, 1]
        return counts

    def _from(self, shortest: int) -> NDArray[np.int64]:
        return np.asarray(self.bins[self.bins[:, 0] >= shortest])


class RQAResult:
    def __init__(self, settings: Settings | JointSettings, arrays: Mapping[str, Any]) -> None:
        self.settings = settings
        self.min_diagonal_line_length = 2
        self.min_vertical_line_length = 2
        self.min_white_vertical_line_length = 2
        self._diagonal, self._vertical, self._white = (
            _Lines(arrays[f"{kind}_lines"]) for kind in ("diagonal", "vertical", "white")
        )
        shape = settings.number_of_vectors_x, settings.number_of_vectors_y
        self.diagonal_frequency_distribution = self._diagonal.distribution(max(shape))
        self.vertical_frequency_distribution = self._vertical.distribution(max(shape))
        self.white_vertical_frequency_distribution = self._white.distribution(max(shape))
        self.number_of_diagonal_lines = self._diagonal.count
        self.number_of_vertical_lines = self._vertical.count
        self.number_of_white_vertical_lines = self._white.count
        self.number_of_diagonal_lines_points = self._diagonal.points
        self.number_of_vertical_lines_points = self._vertical.points
        self.number_of_white_vertical_lines_points = self._white.points
        self.number_of_recurrence_points = self._vertical.points(1)
        self.recurrence_rate = _ratio(
            np.float32(self.number_of_recurrence_points), shape[0] * shape[1]
        )
        self.longest_diagonal_line = self._diagonal.longest
        self.longest_vertical_line = self._vertical.longest
        self.longest_white_vertical_line = self._white.longest
        self.divergence = _ratio(1, self._diagonal.longest)
        self.longest_white_vertical_line_inverse = _ratio(1, self._white.longest)

    @cached_property
    def recurrence_points(self) -> NDArray[np.uint32]:
        """Returns the number in each column."""
        return np.asarray(cells_of(self.settings).sum(axis=0, dtype=np.uint32))

    @property
    def determinism(self) -> Any:
        return self._diagonal.share(self.min_diagonal_line_length)

    @property
    def average_diagonal_line(self) -> Any:
        return self._diagonal.mean(self.min_diagonal_line_length)

    @property
    def entropy_diagonal_lines(self) -> Any:
        return self._diagonal.entropy(self.min_diagonal_line_length)

    @property
    def laminarity(self) -> Any:
        return self._vertical.share(self.min_vertical_line_length)

    @property
    def trapping_time(self) -> Any:
        return self._vertical.mean(self.min_vertical_line_length)

    @property
    def entropy_vertical_lines(self) -> Any:
        return self._vertical.entropy(self.min_vertical_line_length)

    @property
    def average_white_vertical_line(self) -> Any:
        return self._white.mean(self.min_white_vertical_line_length)

    @property
    def entropy_white_vertical_lines(self) -> Any:
        return self._white.entropy(self.min_white_vertical_line_length)

    @property
    def ratio_determinism_recurrence_rate(self) -> Any:
        return _ratio(self.determinism, self.recurrence_rate)

    @property
    def ratio_laminarity_determinism(self) -> Any:
        return _ratio(self.laminarity, self.determinism)

    def to_array(self) -> NDArray[np.float64]:
        return np.array([getattr(self, name) for part in _PRINTED for name in part.values()], float)

    def __str__(self) -> str:
        def line(label: str, value: Any) -> str:
            return (
                f"{label}: {value}\n"
                if isinstance(value, int | np.integer)
                else f"{label}: {value:f}\n"
            )

        prefixes: dict[type, str] = {Cross: "C", Joint: "J"}
        title = f"{prefixes.get(self.settings.analysis_type, '')}RQA Result:"
        parts = (
            "".join(line(label, getattr(self, name)) for label, name in part.items())
            for part in _PRINTED
        )
        return "\n".join([title, "=" * len(title), "", *parts])


@dataclass
class RPResult:
    settings: Settings | JointSettings
    recurrence_matrix: NDArray[Any]

    @property
    def recurrence_matrix_reverse(self) -> NDArray[Any]:
        return self.recurrence_matrix[::-1]

    @property
    def recurrence_matrix_reverse_normalized(self) -> NDArray[Any]:
        return np.asarray(self.recurrence_matrix_reverse / self.recurrence_matrix.max())
