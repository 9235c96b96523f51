"""Draws a study's plots from one run's rows, each with a line that says where those are from."""

import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from quadrat.base.errors import InputError
from quadrat.report import (
    bccd_figures,
    dtw_figures,
    grid_figures,
    mp_figures,
    regime_figures,
    rqa_curves,
    rqa_figures,
)
from quadrat.report.grid_figures import facet_title
from quadrat.report.runs import Run, select
from quadrat.report.series_figures import Panel
from quadrat.report.style import save_for_report
from quadrat.report.words import RECORDED, readable
from quadrat.storage.results import read_description
from quadrat.study.analyses import ANALYSES
from quadrat.tables.pooling import hidden_keys
from quadrat.tables.steps.rows import MEASURED, PREDICTED, PUBLISHED
from quadrat.tables.table import label_columns

TABLE_FIGURES = {
    "heatmap": grid_figures.heatmap,
    "lines": grid_figures.lines,
    "dots": grid_figures.dots,
}
RESULT_FIGURES = {
    "recurrence": rqa_figures.recurrence,
    "histograms": rqa_figures.histograms,
    "vectors": rqa_figures.vectors,
    "windows": rqa_curves.windows,
    "profile": mp_figures.profile,
    "regimes": regime_figures.regimes,
    "consensus": regime_figures.consensus,
    "matches": dtw_figures.matches,
    "bounds": dtw_figures.bounds,
    "graph": bccd_figures.graph,
}
MAX_PANELS = 12
LETTERS_IN_A_TITLE = 36
LETTERS_PER_INCH = 17

Spec = Mapping[str, Any]


def draw(outline: Spec, run: Run, number: int, kind: str, spec: Spec) -> dict[str, Any] | None:
    """Returns none if the run has nothing to show. A recorded one has a table and no files."""
    rows = _rows_for(run, kind, spec)
    if rows.empty or (
        run.is_recorded and (kind in RESULT_FIGURES or MEASURED not in set(rows["origin"]))
    ):
        return None
    remark = ""
    if kind in TABLE_FIGURES:
        value = _shown_columns(spec)[-1]
        if not pd.api.types.is_numeric_dtype(rows[value]):
            raise InputError(
                f"{outline['name']}: plot {number} shows '{value}', which is no number; "
                "choose another column"
            )
        marks = {column: {MEASURED: RECORDED} for column in ("origin", "curve") if run.is_recorded}
        planned = select(run.table, spec.get("where", {})).replace(marks)
        series = [readable(name) for name in planned.get(spec.get("by", ""), []) if pd.notna(name)]
        try:
            faceted, spec = _faceted(rows, label_columns(outline), spec)
        except InputError as error:
            raise InputError(f"{outline['name']}: plot {number}: {error}") from error
        figure = TABLE_FIGURES[kind](faceted.replace(marks), {**spec, "series": series})
    else:
        rows = rows.dropna(subset="digest").drop_duplicates("digest")
        if len(rows) > MAX_PANELS:
            remark = f"The first {MAX_PANELS} of {len(rows)} results."
            rows = rows.head(MAX_PANELS)
        figure = RESULT_FIGURES[kind](_panels(outline, rows), spec)

    stem = f"figures/{outline['name']}/{number}-{kind}" + (f"-{run.key}" if run.is_recorded else "")
    footer = textwrap.fill(_origins(run, rows), round(LETTERS_PER_INCH * figure.get_figwidth()))
    shows_one_result = kind in ("recurrence", "profile", "matches", "graph") and len(rows) == 1
    return {
        "stem": stem,
        "size": save_for_report(figure, Path("report", stem), footer),
        "run": run.title,
        "is_recorded": run.is_recorded,
        "remark": remark,
        "rows": run.spans(rows.index),
        "result": _result(outline, rows.iloc[0]) if shows_one_result else None,
    }


def _faceted(rows: pd.DataFrame, labels: list[str], spec: Spec) -> tuple[pd.DataFrame, Spec]:
    """Gives each value of a key that the plot does not show a panel of its own."""
    records: list[Any] = rows.to_dict("records")
    if not (hidden := hidden_keys(records, labels, spec)):
        return rows, spec
    keys = [*([spec["facet"]] if "facet" in spec else []), *hidden]
    titles = [
        textwrap.fill(
            ", ".join(facet_title(key, readable(row[key])) for key in keys), LETTERS_IN_A_TITLE
        )
        for row in _without_folders(rows).to_dict("records")
    ]
    return rows.assign(panel=titles), {**spec, "facet": "panel"}


def _without_folders(rows: pd.DataFrame) -> pd.DataFrame:
    """Whole paths would crowd the titles of small panels. Namesakes keep theirs."""
    if "input" not in rows or rows["input"].isna().any():
        return rows
    names = rows["input"].astype(str).str.replace(r"^[^:]*/", "", regex=True)
    return rows.assign(input=names) if names.nunique() == rows["input"].nunique() else rows


def _shown_columns(spec: Spec) -> list[str]:
    single = [spec[key] for key in ("x", "y", "value") if isinstance(spec.get(key), str)]
    return single + (spec["y"] if isinstance(spec.get("y"), list) else [])


def _rows_for(run: Run, kind: str, spec: Spec) -> pd.DataFrame:
    """Rows without the values have no place in it: a ceiling, say, in a plot of times."""
    rows = select(run.done, spec.get("where", {}))
    shown = _shown_columns(spec)
    groups = [spec[key] for key in ("by", "facet") if key in spec]
    rows = rows.reindex(columns=list(dict.fromkeys([*rows.columns, *shown, *groups])))
    if kind != "heatmap":
        return rows.dropna(subset=shown)
    # A cell may be undefined. It has one origin, as a curve has.
    if "origin" not in (*shown, *groups, *spec.get("where", {})):
        rows = rows[rows["origin"] == MEASURED]
    return rows.dropna(subset=[spec["x"], spec["y"]])


def _origins(run: Run, rows: pd.DataFrame) -> str:
    """A figure keeps this when it is taken out of its page."""
    where = run.title
    if not run.is_recorded:
        hardware = "; ".join(run.hardware(rows) or run.hardware(run.done))
        where = run.title.replace(run.name, f"Measured on {hardware}" if hardware else "Measured")
    sentences = {
        MEASURED: f"{where}{', with stand-in data' if run.stand_in else ''}.",
        PUBLISHED: "Published values are the source's, on its own hardware and sizes.",
        PREDICTED: "Predicted values come from a fitted model.",
    }
    return " ".join(text for origin, text in sentences.items() if origin in set(rows["origin"]))


def _panels(outline: Spec, rows: pd.DataFrame) -> list[Panel]:
    units = {data["case"]: data["unit"] for data in outline["data"]}
    return [
        Panel(
            read_description(Path(row["file"])),
            title=" ".join(
                row[key] for key in ("case", "input", "generator") if pd.notna(row.get(key))
            ),
            unit=units[row.get("case")],
            tile=None if pd.isna(row.get("tile")) else int(row["tile"]),
        )
        for row in _without_folders(rows).to_dict("records")
    ]


def _result(outline: Spec, row: "pd.Series[Any]") -> dict[str, Any]:
    measures = ANALYSES[outline["analysis"]].HEADLINE_COLUMNS
    return {
        "measures": [(name, readable(row[name])) for name in measures],
        "shards": int(row["shards"]),
        "ran_on": row["ran_on"],
        "file": row["file"],
    }
