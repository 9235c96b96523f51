"""Compares groups of subjects in a table."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quadrat.base.project import require_modules

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from quadrat.tables.comparison import Comparison


@dataclass(frozen=True, repr=False)
class ComparisonResult:
    """It has a test for each pair of groups, point of the grid and measure."""

    _found: "Comparison"

    def to_frame(self) -> "pd.DataFrame":
        """Returns the tests, with their `effect_size`, `p` and `p_corrected`."""
        return self._found.table.copy()

    def plot(self, output: str | os.PathLike[str] | None = None, **choices: Any) -> "Axes":
        """Draws every subject. It takes the keywords of `Result.plot`, but `panels` and `zoom`."""
        require_modules("plot()", "matplotlib")
        from quadrat.api.plotting import plot_comparison

        return plot_comparison(self._found, output, choices)

    def __repr__(self) -> str:
        return repr(self._found.table)


def compare(
    table: "pd.DataFrame | str | os.PathLike[str]",
    by: str = "group",
    *,
    groups: Sequence[Any] | None = None,
    subject: str | None = None,
    paired: bool | None = None,
    measures: str | Sequence[str] | None = None,
    each: str | Sequence[str] | None = None,
    permutations: int | None = None,
    seed: int | None = None,
) -> ComparisonResult:
    """Gives the effect size and a permutation test of each measure between groups of subjects.

    Parameters
    ----------
    table
        The table of a study, or any other that has a column for the groups
    by
        The column that has the groups
    groups
        The groups to compare, in order (default: all)
    subject
        The column of the subjects, whose rows are averaged (default: `subject`, or else `input`)
    paired
        Whether the groups have the same subjects. It is needed if a name occurs in two groups.
    measures
        The columns to test (default: the main results of a study, or else all numbers)
    each
        Test at each value of these columns (default: those of a study's grid)
    permutations
        How many to draw, unless there are fewer in all (default: 9999)
    seed
        The seed of the permutations (default: 0)
    """
    given: dict[str, Any] = {"by": by, "groups": groups, "subject": subject, "paired": paired}
    given |= {"each": each, "measures": measures, "permutations": permutations, "seed": seed}
    require_modules("quadrat.compare()", "h5py", "jsonschema", "pandas", "ruamel")
    from quadrat.tables import comparison
    from quadrat.tables.reading import read_any_table

    rows = read_any_table(Path(table)) if isinstance(table, str | os.PathLike) else table
    return ComparisonResult(comparison.compare(rows, comparison.Question.of(given)))
