"""Reads the table of a study back."""

from pathlib import Path

import pandas as pd

from quadrat.base.csv_cells import from_cell


def read_table(path: Path) -> pd.DataFrame:
    # Only an empty cell is undefined: a case may be called "NA" or "1".
    table = pd.read_csv(
        path,
        dtype={"case": str, "input": str, "digest": str},
        keep_default_na=False,
        na_values=[""],
    ).rename(columns=from_cell)
    texts = table.select_dtypes(exclude=["number", "bool"])
    return table.assign(**{column: texts[column].map(from_cell) for column in texts.columns})
