"""Reads the table of a study back."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from quadrat.base.csv_cells import from_cell, to_cell
from quadrat.base.errors import InputError


def read_table(
    path: Path, texts: Iterable[str] = (), undefined: Iterable[str] = ("",)
) -> pd.DataFrame:
    """The columns under `texts` stay text, since a case may be called "NA" or "1"."""
    table = pd.read_csv(
        path,
        dtype={to_cell(column): str for column in ("case", "input", "digest", *texts)},
        keep_default_na=False,
        na_values=list(undefined),
    ).rename(columns=from_cell)
    others = table.select_dtypes(exclude=["number", "bool"])
    return table.assign(**{column: others[column].map(from_cell) for column in others.columns})


def read_any_table(path: Path) -> pd.DataFrame:
    """Reads a table that a user has named, which R or a spreadsheet may have written."""
    try:
        return read_table(path, ["subject"], ["", "NA", "NaN", "nan"])
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read as a CSV file in UTF-8 ({error})") from error
