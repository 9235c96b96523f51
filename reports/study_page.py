"""Draws a study's figures and writes its page: python -m reports.study_page STUDY."""

import json
import sys
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.analyses import ANALYSES
from experiments.errors import InputError, exit_status_of
from experiments.files import write_if_changed
from experiments.results import read_description
from experiments.table import outline_path, table_path
from reports import bccd_figures, dtw_figures, grid_figures, mp_figures, rqa_curves, rqa_figures
from reports.claims import judge, select
from reports.pages import CARDS, write_page
from reports.series_figures import Panel
from reports.style import readable, save

TABLE_FIGURES = {
    "heatmap": grid_figures.heatmap,
    "lines": grid_figures.lines,
    "dots": grid_figures.dots,
}
RESULT_FIGURES = {
    "recurrence": rqa_figures.recurrence,
    "histograms": rqa_figures.histograms,
    "windows": rqa_curves.windows,
    "profile": mp_figures.profile,
    "matches": dtw_figures.matches,
    "bounds": dtw_figures.bounds,
    "graph": bccd_figures.graph,
}
MOST_PANELS = 12
MOST_LISTED_ROWS = 200


class StudyPage:
    def __init__(self, name: str) -> None:
        self._name = name
        self._outline: dict[str, Any] = json.loads(Path(outline_path(name)).read_text())
        # Only an empty cell is undefined: a case may be called "NA" or "1".
        self._table = pd.read_csv(
            table_path(name),
            dtype={"case": str, "input": str},
            keep_default_na=False,
            na_values=[""],
            float_precision="round_trip",
        )
        self._done = self._table[self._table["status"] == "done"]
        self._labels = list(
            dict.fromkeys(key for row in self._outline["rows"] for key in row["labels"])
        )
        self._measures = ANALYSES[self._outline["analysis"]].HEADLINE_COLUMNS

    def write(self) -> None:
        Path(f"report/figures/{self._name}").mkdir(parents=True, exist_ok=True)
        outline = self._outline
        figures = [
            self._figure(number, *plot.popitem())
            for number, plot in enumerate(outline.get("plots", []), 1)
        ]
        stand_in = any(data["stand_in"] for data in outline["data"])
        card = {
            "name": self._name,
            "title": outline.get("title", self._name),
            "question": outline.get("question"),
            "verdicts": [
                asdict(judge(claim, self._table, outline["scale"], stand_in))
                for claim in outline.get("claims", [])
            ],
            "figures": [figure for figure in figures if figure],
            "rows": len(self._table),
            "stand_in": stand_in,
        }
        write_page(
            "study.html",
            Path(f"report/{self._name}.html"),
            study=card,
            source=outline.get("source"),
            scale=outline["scale"],
            data=outline["data"],
            hardware=sorted(
                {
                    f"{row['ran_on']} ({row['processor']})"
                    for row in self._done.to_dict("records")
                    if pd.notna(row.get("ran_on"))
                }
            ),
            skipped=sorted(set(self._table["status"]) - {"done"}),
            failures=self._failures(),
            listing=self._listing(),
        )
        write_if_changed(CARDS / f"{self._name}.json", json.dumps(card))

    def _failures(self) -> list[dict[str, Any]]:
        failed = [row for row in self._outline["rows"] if "error" in row]
        return [
            row | {"point": ", ".join(f"{k} {readable(v)}" for k, v in row["labels"].items())}
            for row in failed[:MOST_LISTED_ROWS]
        ]

    def _figure(self, number: int, kind: str, spec: Mapping[str, Any]) -> dict[str, Any] | None:
        rows = select(self._done, spec.get("where", {}))
        shown = [spec[key] for key in ("x", "y", "value") if isinstance(spec.get(key), str)] + (
            spec["y"] if isinstance(spec.get("y"), list) else []
        )
        # Rows without the values have no place in it: a ceiling, say, in a plot of times.
        if kind != "heatmap":
            rows = rows.reindex(columns=list(dict.fromkeys([*rows.columns, *shown]))).dropna(
                subset=shown
            )
        if rows.empty:
            return None
        caption = spec.get("caption", "")
        if kind in TABLE_FIGURES:
            value = shown[-1]
            if not pd.api.types.is_numeric_dtype(rows[value]):
                raise InputError(
                    f"{self._name}: plot {number} shows '{value}', which is no number; "
                    "choose another column"
                )
            figure = TABLE_FIGURES[kind](rows, spec)
        else:
            rows = rows.dropna(subset="digest").drop_duplicates("digest")
            if len(rows) > MOST_PANELS:
                caption += f" The first {MOST_PANELS} of {len(rows)} results."
            figure = RESULT_FIGURES[kind](self._panels(rows.head(MOST_PANELS)), spec)
        image = f"figures/{self._name}/{number}-{kind}.png"
        save(figure, Path("report", image))
        shows_one_result = kind in ("recurrence", "profile", "matches", "graph") and len(rows) == 1
        return {
            "image": image,
            "width": round(100 * figure.get_figwidth()),
            "caption": caption or kind.capitalize(),
            "result": self._result(rows.iloc[0]) if shows_one_result else None,
        }

    def _panels(self, rows: pd.DataFrame) -> list[Panel]:
        units = {data["case"]: data["unit"] for data in self._outline["data"]}
        return [
            Panel(
                read_description(Path(row["file"])),
                title=" ".join(row[key] for key in ("case", "input") if pd.notna(row.get(key))),
                unit=units[row.get("case")],
                tile=None if pd.isna(row.get("tile")) else int(row["tile"]),
            )
            for row in rows.to_dict("records")
        ]

    def _result(self, row: "pd.Series[Any]") -> dict[str, Any]:
        return {
            "measures": [(name, readable(row[name])) for name in self._measures],
            "shards": int(row["shards"]),
            "ran_on": row["ran_on"],
            "file": row["file"],
        }

    def _listing(self) -> dict[str, Any]:
        timing = ("vectors", "windows", "seconds", "cells_per_second", "points_per_second")
        results = self._outline.get("columns") or (
            timing if self._outline.get("timed") else self._measures
        )
        labels = [*self._labels, "origin"]
        varying = [label for label in labels if self._done[label].nunique(dropna=False) > 1]
        columns = [
            column for column in dict.fromkeys([*varying, *results]) if column in self._table
        ]
        shown = self._done.head(MOST_LISTED_ROWS).to_dict("records")
        return {
            "fixed": [
                f"{label} {readable(row[label])}"
                for row in shown[:1]
                for label in labels
                if label not in varying
            ],
            "columns": columns,
            "rows": [
                {
                    "cells": [readable(row[column]) for column in columns],
                    "file": row["file"] if pd.notna(row.get("file")) else None,
                }
                for row in shown
            ],
        }


if __name__ == "__main__":
    sys.exit(exit_status_of("page", lambda: StudyPage(sys.argv[1]).write()))
