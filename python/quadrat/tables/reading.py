"""Reads the table of a study back."""

import math
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from quadrat.base.csv_cells import from_cell, to_cell
from quadrat.base.errors import InputError
from quadrat.base.table_file import read_cells


def read_table(path: Path, texts: Iterable[str] = ()) -> pd.DataFrame:
    """The columns under `texts` stay text, since a case may be called "NA" or "1"."""
    table = pd.read_csv(
        path,
        dtype={to_cell(column): str for column in ("case", "input", "digest", *texts)},
        keep_default_na=False,
        na_values=[""],
    ).rename(columns=from_cell)
    others = table.select_dtypes(exclude=["number", "bool"])
    return table.assign(**{column: others[column].map(from_cell) for column in others.columns})


def read_any_table(path: Path) -> pd.DataFrame:
    """Reads a table that a user has named, which R or a spreadsheet may have written."""
    rows = [[from_cell(cell.strip()) for cell in row] for row in read_cells(path) if any(row)]
    if len(rows) < 2 or any(len(row) != len(rows[0]) for row in rows):
        raise InputError(f"{path}: needs a line of names, and as many cells in each further line")
    names = [name for name in rows[0] if name]
    if len(set(names)) < len(names):
        raise InputError(f"{path}: has two columns of one name; rename one")
    return pd.DataFrame(
        {name: _column(name, cells) for name, *cells in zip(*rows, strict=True) if name}
    )


def _column(name: str, cells: list[str]) -> list[Any]:
    """A subject is a name, even if it looks like a number."""
    for kind in () if name in ("subject", "input") else (int, float):
        with suppress(ValueError):
            return [math.nan if cell in ("", "NA") else kind(cell) for cell in cells]
    return [cell or math.nan for cell in cells]
