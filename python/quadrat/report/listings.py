"""A table as a page shows it, and the same as CSV and as LaTeX."""

import csv
import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quadrat.base.csv_cells import to_cell
from quadrat.base.files import write_if_changed
from quadrat.report.words import readable

_LATEX = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After the end of a row, these two would begin its options.
        "[": "{[}",
        "*": "{*}",
        "α": r"$\alpha$",
        "\n": " ",
    }
)


@dataclass(frozen=True)
class Cell:
    value: Any
    link: str | None = None
    anchor: str | None = None

    @property
    def text(self) -> str:
        return readable(self.value)

    @property
    def is_text(self) -> bool:
        return isinstance(self.value, str)


@dataclass(frozen=True)
class Listing:
    # This is the name of its files, from the folder of the report and without a suffix.
    stem: str
    columns: list[str]
    rows: list[list[Cell]] = field(default_factory=list)

    def write(self, report: Path) -> None:
        write_if_changed(report / f"{self.stem}.csv", self.as_csv())
        write_if_changed(report / f"{self.stem}.tex", self.as_latex())

    def as_csv(self) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [to_cell(_whole(value)) for value in values]
            for values in [self.columns, *([cell.value for cell in row] for row in self.rows)]
        )
        return text.getvalue()

    def as_latex(self) -> str:
        def line(texts: list[str]) -> str:
            return " & ".join(text.translate(_LATEX) for text in texts) + r" \\"

        sides = "".join("l" if self.is_text(place) else "r" for place in range(len(self.columns)))
        lines = [
            r"% Needs \usepackage{longtable}.",
            rf"\begin{{longtable}}{{{sides}}}",
            *(r"\hline", line(self.columns), r"\hline", r"\endhead"),
            *(line([cell.text for cell in row]) for row in self.rows),
            *(r"\hline", r"\end{longtable}"),
        ]
        return "\n".join(lines) + "\n"

    def is_text(self, column: int) -> bool:
        return any(row[column].is_text for row in self.rows)


def _whole(value: Any) -> Any:
    """pandas reads whole numbers as floats, if their column has a gap."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
