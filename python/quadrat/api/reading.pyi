# scripts/type_stubs.py writes this file.
from typing import Any, Literal

import pandas as pd

def read(
    data: Any,
    *,
    column: str | float | list[Any] | None = None,
    skip_lines: int | None = None,
    time_column: str | float | None = None,
    rows: str | slice | tuple[int | None, int | None] | None = None,
    encoding: str | float | None = None,
    header: bool | None = None,
    separator: Literal['comma', 'semicolon', 'tab', 'space'] | None = None,
    decimal: Literal['point', 'comma'] | None = None,
    blank: Literal['skip', 'missing'] | None = None,
    missing_marker: str | float | list[Any] | None = None,
    sampling_rate: float | None = None,
    resample: str | float | None = None,
    sort_by_time: bool | None = None,
    date_order: Literal['day-first', 'month-first'] | None = None,
    drop_column: str | float | list[Any] | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Reads the columns of numbers in a file of any format. Its times become the index.

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    column : str | float | list[Any]
        The columns to read, counted from 0 (default: all)
    skip_lines : int
        The number of lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers or categories names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        The separator between the cells of a text file (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        Whether to skip a blank row, or take it for a missing value
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        The number of rows in a second, for a file without a time column
    resample : str | float
        Put the rows on an even grid in time, such as 15min, 1h or 0.5
    sort_by_time : bool
        Put the rows in the order of their times
    date_order : Literal['day-first', 'month-first']
        How to read 01/02/2024 (default: so that the steps are even)
    drop_column : str | float | list[Any]
        Read all columns but these
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """

def dataset(
    name: str,
) -> pd.DataFrame:
    """Returns one of the real data sets of the tutorials. `quadrat dataset` gives its source.
    """
