"""Cells of a CSV file that a spreadsheet shows as they are, and never runs."""

import csv
import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from quadrat.base.files import replacing

# It matches any apostrophes before it too, so that a name which has one comes back whole.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def to_cell(value: Any) -> Any:
    if isinstance(value, float) and math.isnan(value):
        return ""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def from_cell(cell: Any) -> Any:
    is_guarded = isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell)
    return cell[1:] if is_guarded else cell


def write_rows(path: Path, columns: Iterable[str], rows: Iterable[Mapping[Any, Any]]) -> None:
    with replacing(path) as temporary, temporary.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(columns), lineterminator="\n")
        writer.writerow({column: to_cell(column) for column in writer.fieldnames})
        writer.writerows({key: to_cell(value) for key, value in row.items()} for row in rows)
