"""Draws a study's plots from one run's rows, each with a line that says where those are from."""

import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from quadrat.base.errors import InputError
from quadrat.report import comparison_figures, grid_figures
from quadrat.report.choices import Choices
from quadrat.report.grid_figures import facet_title
from quadrat.report.panels import View
from quadrat.report.result_figures import figure_of
from quadrat.report.runs import Run, select
from quadrat.report.style import save_for_report
from quadrat.report.words import RECORDED, readable
from quadrat.storage.results import read_description
from quadrat.study.analyses import ANALYSES
from quadrat.tables.comparison import Comparison
from quadrat.tables.pooling import hidden_keys
from quadrat.tables.steps.rows import MEASURED, PREDICTED, PUBLISHED
from quadrat.tables.table import label_columns

TABLE_FIGURES = {
    "heatmap": grid_figures.heatmap,
    "lines": grid_figures.lines,
    "dots": grid_figures.dots,
}
# These plots show the figures of results, by default with these panels or else with the usual ones.
RESULT_FIGURES = {
    "recurrence": ["recurrence", "series"],
    "histograms": ["histograms"],
    "vectors": ["vectors"],
    "bounds": ["bounds"],
    **{kind: [] for kind in ("windows", "profile", "regimes", "consensus", "matches", "graph")},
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
        try:
            figure = figure_of(_views(outline, rows, kind, spec))
        except InputError as error:
            raise InputError(f"{outline['name']}: plot {number}: {error}") from error

    stem = f"figures/{outline['name']}/{number}-{kind}" + (f"-{run.key}" if run.is_recorded else "")
    is_timing = kind in TABLE_FIGURES and (
        outline["timed"] or any("second" in column for column in _shown_columns(spec))
    )
    origins = _origins(run, rows, is_timing)
    footer = textwrap.fill(origins, round(LETTERS_PER_INCH * figure.get_figwidth()))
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


def draw_comparison(
    outline: Spec, comparison: Comparison, number: int, spec: Spec
) -> dict[str, Any]:
    tests = comparison.table
    where = {key: value for key, value in spec.get("where", {}).items() if key in tests}
    try:
        shown = tests.index.isin(select(tests, where).index)
        figure = comparison_figures.subjects(comparison, Choices.of(spec), shown)
    except InputError as error:
        raise InputError(f"{outline['name']}: plot {number}: {error}") from error
    stem = f"figures/{outline['name']}/{number}-comparison"
    size = save_for_report(figure, Path("report", stem), "")
    remark = "Each marker is a subject, and each bar is the mean of a group."
    return {"stem": stem, "size": size, "run": "This run", "remark": remark} | {
        "is_recorded": False,
        "rows": [],
        "result": None,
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


def _origins(run: Run, rows: pd.DataFrame, is_timing: bool) -> str:
    """A figure keeps this when it is taken out of its page. Only times depend on the hardware."""
    where = run.title
    if not run.is_recorded:
        hardware = "; ".join(run.hardware(rows) or run.hardware(run.done))
        where = run.title.replace(run.name, f"Measured on {hardware}" if hardware else "Measured")
    measured = f"{where}{', with stand-in data' if run.stand_in else ''}."
    own_set_up = ", on its own hardware and sizes" if is_timing else ""
    sentences = {
        MEASURED: measured if is_timing else "The data are a stand-in." if run.stand_in else "",
        PUBLISHED: f"Published values are the source's{own_set_up}.",
        PREDICTED: "Predicted values come from a fitted model.",
    }
    found = (text for origin, text in sentences.items() if origin in set(rows["origin"]))
    return " ".join(filter(None, found))


def _views(outline: Spec, rows: pd.DataFrame, kind: str, spec: Spec) -> list[View]:
    units = {data["case"]: data["unit"] for data in outline["data"]}
    choices = Choices.of({"panels": RESULT_FIGURES[kind], **spec})
    if kind == "windows" and not ("window_count" in rows and rows["window_count"].notna().all()):
        raise InputError("a row has no windows; choose rows with a window for this plot")
    return [
        View(
            read_description(Path(row["file"])),
            choices,
            title=" ".join(
                row[key] for key in ("case", "input", "generator") if pd.notna(row.get(key))
            ),
            unit=units[row.get("case")],
            tile=int(row["tile"]) if spec.get("tiles") and pd.notna(row.get("tile")) else None,
        )
        for row in _without_folders(rows).to_dict("records")
    ]


def _result(outline: Spec, row: "pd.Series[Any]") -> dict[str, Any]:
    measures = ANALYSES[outline["analysis"]].HEADLINE_COLUMNS
    return {
        "measures": [(name, readable(row[name])) for name in measures if name in row],
        "shards": int(row["shards"]),
        "ran_on": row["ran_on"],
        "file": row["file"],
    }
