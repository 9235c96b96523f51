"""Fills a study's table: python -m quadrat.tables.table OUTPUT STUDY."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from quadrat.base.csv_cells import write_rows
from quadrat.base.errors import Error, InputError, run_as_job
from quadrat.storage.manifest import comparison_path, write_manifest
from quadrat.study.analyses import ANALYSES
from quadrat.study.analyses.protocol import Analysis
from quadrat.tables.outline import write_outline
from quadrat.tables.steps import TABLE_STEPS
from quadrat.tables.steps.rows import MEASURED, PUBLISHED, Row
from quadrat.tables.windows import WINDOW_COLUMN, rows_of_windows

MAX_ROWS = 1_000_000
PHASES = ("read", "setup", "compute", "wait", "communicate", "write")
# Only a job with parallel output has these.
MPI_IO_PHASES = ("file_open", "file_write")
CONTROL_COLUMNS = ("control_seconds", "control_cpu_seconds")
COMMON_COLUMNS = (
    *("status", "origin", "seconds", "total_seconds"),
    *(f"{phase}_seconds" for phase in (*PHASES, *MPI_IO_PHASES)),
    *("memory_bytes", "shards", "ran_on", "processor", "file", "digest", "error", "log"),
    *("peer", "peer_setting", *CONTROL_COLUMNS),
)


def table_path(study: str) -> str:
    return f"tables/{study}.csv"


def listed_columns(outline: dict[str, Any]) -> list[str]:
    """The results that a study's page lists."""
    timing = ("vectors", "windows", "seconds", "cells_per_second", "points_per_second")
    usual = timing if outline["timed"] else ANALYSES[outline["analysis"]].HEADLINE_COLUMNS
    places = ("start", "time") if outline.get("row-per-window") else ()
    return list(outline.get("columns", (*places, *usual)))


def label_columns(outline: Mapping[str, Any]) -> list[str]:
    labels = dict.fromkeys(key for planned in outline["rows"] for key in planned["labels"])
    return [*labels, *([WINDOW_COLUMN] if outline.get("row-per-window") else [])]


def fill_row(planned: dict[str, Any], analysis: Analysis) -> Row:
    row: Row = planned["labels"] | {"status": planned["status"], "origin": MEASURED}
    if "file" not in planned:
        return row | {key: planned[key] for key in ("error", "log") if key in planned}
    path = Path(planned["file"])
    row |= _from_driver(path) if path.suffix == ".json" else _from_tools(planned, analysis)
    file = {"file": planned["file"]}
    return {**row, **analysis.derived_columns(row | file), **file}


def _from_driver(path: Path) -> Row:
    stored = json.loads(path.read_text())
    return {key: value for key, value in stored.items() if not isinstance(value, list)}


def _from_tools(planned: dict[str, Any], analysis: Analysis) -> Row:
    parts = planned["parts"]
    # Defaults and derived values too, under the names of their flags.
    parameters = {key.replace("_", "-"): value for key, value in planned["parameters"].items()}
    phases = [*PHASES, *(phase for phase in MPI_IO_PHASES if phase in parts[0]["seconds"])]
    seconds = {phase: sum(part["seconds"].get(phase, 0) for part in parts) for phase in phases}
    facts = [part["provenance"] for part in parts]
    # Shards have equal numbers of cells.
    shares = [fact["share_computed"] for fact in facts if "share_computed" in fact]
    return {
        **{key: value for key, value in parameters.items() if key in analysis.PARAMETER_COLUMNS},
        **{key: math.nan if value is None else value for key, value in planned["summary"].items()},
        **{
            key: sum(fact.get(key, 0) for fact in facts)
            for key in (*analysis.EFFORT_COLUMNS, *CONTROL_COLUMNS)
            if any(key in fact for fact in facts)
        },
        **({"share_computed": fmean(shares)} if shares else {}),
        "seconds": seconds["compute"] + seconds["wait"] + seconds["communicate"],
        "total_seconds": sum(seconds.values()),
        **{f"{phase}_seconds": time for phase, time in seconds.items()},
        "memory_bytes": max(
            fact.get("mean_rank_memory_bytes", fact["peak_memory_bytes"]) for fact in facts
        ),
        "shards": planned["shards"],
        "ran_on": "; ".join(sorted({fact["device"] for fact in facts})),
        "processor": "; ".join(sorted({fact["processor"] for fact in facts})),
        "digest": planned["digest"],
    }


def require_agreement(planned: list[dict[str, Any]], rows: list[Row], analysis: Analysis) -> None:
    """However a point was computed, its answer must be the same."""
    earlier: dict[str, list[Row]] = defaultdict(list)
    for plan, row in zip(planned, rows, strict=True):
        if "question" not in plan:
            continue
        # The first of each design, since one that may differ would vouch for nothing.
        firsts = earlier[plan["question"]]
        if all(other.get("design") != row.get("design") for other in firsts):
            firsts.append(row)
        for other in firsts:
            if other is row or analysis.agree(other, row):
                continue
            raise Error(
                f"{row['file']} and {other['file']} should be equal and are not; "
                "this is a fault in a kernel or the device"
            )


def write_table(study: str) -> None:
    outline = write_outline(study)
    analysis = ANALYSES[outline["analysis"]]
    rows = [fill_row(planned, analysis) for planned in outline["rows"]]
    require_agreement(outline["rows"], rows, analysis)
    _write_comparison(outline, rows)
    if outline.get("row-per-window"):
        outline, rows = _by_window(outline, rows)
    rows += [row | {"status": "done", "origin": PUBLISHED} for row in outline["published"]]
    for step in outline.get("table-steps", []):
        try:
            rows = TABLE_STEPS[step].apply(rows)
        except KeyError as column:
            raise InputError(
                f"{study}: the step {step} needs {column} in each row; add that, or leave it out"
            ) from column

    columns = dict.fromkeys(label_columns(outline) + [key for row in rows for key in row])
    write_rows(Path(table_path(study)), columns, rows)
    write_manifest(outline, Path(table_path(study)))


def _write_comparison(outline: dict[str, Any], rows: list[Row]) -> None:
    path = Path(comparison_path(outline["name"]))
    if "compare" not in outline or not any("file" in row for row in rows):
        path.unlink(missing_ok=True)
        return
    from quadrat.tables.study_comparison import compare_study  # here, since pandas is slow to load

    tests = compare_study(outline, rows).table
    path.parent.mkdir(exist_ok=True)
    write_rows(path, tests.columns, tests.to_dict("records"))


def _by_window(outline: dict[str, Any], rows: list[Row]) -> tuple[dict[str, Any], list[Row]]:
    """The manifest then lists each window as a point."""
    if (count := sum(row.get("window_count", 1) for row in rows)) > MAX_ROWS:
        raise InputError(
            f"{outline['name']}: a row for each window would make {count} rows, and the limit is "
            f"{MAX_ROWS}; give a longer step, or leave out row-per-window"
        )
    points, windows = [], []
    for planned, row in zip(outline["rows"], rows, strict=True):
        for window in rows_of_windows(row):
            number = {WINDOW_COLUMN: window[WINDOW_COLUMN]} if WINDOW_COLUMN in window else {}
            points.append(planned | {"labels": planned["labels"] | number})
            windows.append(window)
    return outline | {"rows": points}, windows


if __name__ == "__main__":
    run_as_job(write_table)
