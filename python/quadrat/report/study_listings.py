"""The tables of a study's page: each run's rows, and the published values beside them."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from quadrat.report.estimates import span
from quadrat.report.listings import Cell, Listing
from quadrat.report.runs import Run, select
from quadrat.report.words import RECORDED, label, readable
from quadrat.tables.outline import MAX_LISTED_ROWS
from quadrat.tables.steps.rows import MEASURED, PREDICTED, PUBLISHED
from quadrat.tables.table import label_columns, listed_columns

Outline = dict[str, Any]

SHOWN_DIGEST_LETTERS = 12
# Numbers that a table step adds to say which problem a row is, and not what came of it.
DERIVED_SETTINGS = ("k",)
SIZES = ("vectors", "length", "windows")


def constants(outline: Outline, run: Run) -> dict[str, str]:
    """The settings that all rows share, which need no column."""
    own = select(run.done, {"origin": MEASURED}).reindex(columns=label_columns(outline))
    every = run.done.reindex(columns=own.columns)
    return {
        column: readable(own[column].iloc[0])
        for column in own.columns
        if own[column].nunique(dropna=False) == 1
        and pd.notna(own[column].iloc[0])
        and every[column].nunique() == 1
    }


def rows_listing(outline: Outline, run: Run) -> Listing:
    fixed = constants(outline, run)
    published = [key for row in outline["published"] for key in row]
    wanted = dict.fromkeys(
        ["origin", *label_columns(outline), *listed_columns(outline), *published]
    )
    columns = [
        column
        for column in wanted
        if column not in fixed and column in run.done and run.done[column].notna().any()
    ]
    sources = ["digest"] if run.is_recorded else ["file", "made from"]
    listing = Listing(f"tables/{outline['name']}/{run.key}", ["row", *columns, *sources])
    shown = run.done.head(MAX_LISTED_ROWS)
    if run.is_recorded:
        shown = shown.replace({"origin": {MEASURED: RECORDED}})
    for index, row in zip(shown.index, shown.to_dict("records"), strict=True):
        number = Cell(index + 1, anchor=run.anchor(index))
        cells = [Cell(row[column]) for column in columns]
        listing.rows.append([number, *cells, *_sources(outline["name"], row, run)])
    return listing


def _sources(study: str, row: Mapping[Any, Any], run: Run) -> list[Cell]:
    if run.is_recorded:
        digest = row.get("digest", math.nan)
        return [Cell(digest[:SHOWN_DIGEST_LETTERS] if isinstance(digest, str) else digest)]
    if not isinstance(file := row.get("file"), str):
        return [Cell(math.nan)] * 2
    lineage = f"lineage/{quote(study)}.html#{Path(file).stem}"
    return [Cell(Path(file).name, f"../{file}"), Cell("lineage", lineage)]


def published_listing(outline: Outline, runs: list[Run]) -> Listing:
    """Each of ours is the median of the rows with that setting, and links to the first."""
    listing = Listing(
        f"tables/{outline['name']}/published",
        ["setting", "quantity", "published", *(run.title for run in runs)],
    )
    for setting, where, quantity, value in _published_values(outline):
        ours = [_counterpart(run, where, quantity, setting) for run in runs]
        original = _counterpart(runs[0], setting | {"origin": PUBLISHED}, quantity, {})
        words = ", ".join(
            str(each) if key in ("case", "device") else f"{key} {readable(each)}"
            for key, each in setting.items()
        )
        listing.rows.append([Cell(words), Cell(label(quantity)), Cell(value, original.link), *ours])
    return listing


def _published_values(outline: Outline) -> Iterator[tuple[Outline, Outline, str, Any]]:
    """Each with its setting, and with that of our rows for it."""
    settings = {*label_columns(outline), *DERIVED_SETTINGS}
    for table in outline["published_tables"]:
        common = table.get("with", {})
        for values in table["rows"]:
            row = dict(zip(table["columns"], values, strict=True))
            keys = {k: value for k, value in row.items() if k in settings or isinstance(value, str)}
            where = {"origin": [MEASURED, PREDICTED]} | table.get("beside", common) | keys
            for quantity, value in row.items():
                if quantity not in keys and value is not None:
                    yield common | keys, where, quantity, value


def _counterpart(run: Run, where: Outline, quantity: str, setting: Outline) -> Cell:
    """It names each size in which our rows differ from the published setting."""
    rows = select(run.done, where)
    if quantity not in rows or (rows := rows.dropna(subset=quantity)).empty:
        return Cell(math.nan)
    value = float(rows[quantity].median())
    remarks = ["predicted"] if (rows["origin"] == PREDICTED).any() else []
    remarks += [
        f"{key} {span(list(rows[key].dropna()))}"
        for key, size in setting.items()
        if key in SIZES and key in rows and (rows[key].dropna() != size).any()
    ]
    text = f"{readable(value)} ({', '.join(remarks)})"
    return Cell(text if remarks else value, f"#{run.anchor(rows.index[0])}")
