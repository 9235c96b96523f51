"""The outline of a study that has run: all that its table and its page are made from."""

import json
from pathlib import Path
from typing import Any

from quadrat.base.files import short_digest, write_if_changed
from quadrat.storage.journal import (
    DONE,
    FAILED,
    Entry,
    Failure,
    jobs_folder,
    log_path,
    read_entries,
)
from quadrat.storage.manifest import study_copy_path
from quadrat.tables.steps.rows import Row

# A study's page lists at most so many rows.
MAX_LISTED_ROWS = 2000


def outline_path(study: str) -> str:
    return f"work/studies/{study}.json"


def write_outline(study: str) -> dict[str, Any]:
    """Completes the planned outline from the journals. It works in the output folder."""
    folder = Path(jobs_folder(study))
    outline: dict[str, Any] = json.loads((folder / "outline.json").read_text())
    entries = read_entries(folder.glob("*/*.journal"))
    steps = {path: step | entries[path] for path, step in outline.pop("steps").items()}
    planned = outline["rows"]
    outline["rows"] = [{"labels": row["labels"]} | _outcome(row, steps) for row in planned]
    done = [plan for plan, row in zip(planned, outline["rows"], strict=True) if "file" in row]
    outline["files"] = _lineage(done[:MAX_LISTED_ROWS], steps)
    said = (step.get("provenance", {}).get("notes", "") for step in steps.values())
    outline["notes"] = [*dict.fromkeys(note for notes in said for note in notes.splitlines())]
    write_if_changed(Path(outline_path(study)), json.dumps(outline))
    write_if_changed(Path(study_copy_path(study)), (folder / "study.yaml").read_bytes())
    return outline


def _outcome(row: Row, steps: dict[str, Entry]) -> Row:
    if row.get("skip_reason"):
        return {"status": row["skip_reason"]}
    if refusal := row.get("refusal"):
        name = short_digest(refusal)
        Failure(FAILED, refusal).write_log(name)
        return {"status": FAILED, "error": refusal, "is_refusal": True, "log": log_path(name)}
    # The first failure on the way to the result is the cause of any others.
    for path in row["files"]:
        if failure := steps[path].get("failure"):
            return {**failure, "log": log_path(path)}
    result = steps[row["files"][-1]]
    return {
        "status": DONE,
        "file": result["output"],
        **{key: row[key] for key in ("shards", "question")},
        **{key: result.get(key) for key in ("digest", "parameters", "summary")},
        "parts": [
            {key: steps[path].get(key) for key in ("provenance", "seconds")}
            for path in row["files"]
            if steps[path]["is_analysis"]
        ],
    }


def _lineage(rows: list[Row], steps: dict[str, Entry]) -> list[dict[str, Any]]:
    """Returns the files of the rows, and then all that they were made from."""
    earlier = dict.fromkeys(path for row in rows for path in row["files"])
    return [
        {
            "path": path,
            **{key: steps[path][key] for key in ("tool", "digest", "inputs", "raw")},
            "command": steps[path]["provenance"].get("command"),
        }
        for path in dict.fromkeys([*(row["files"][-1] for row in rows), *reversed(earlier)])
    ]
