"""The outline of a study that has run: all that its table and its page are made from."""

import hashlib
import json
import shlex
from itertools import islice
from pathlib import Path
from typing import Any

from quadrat.base.files import write_if_changed
from quadrat.storage.journal import DONE, FAILED, Failure, log_path
from quadrat.storage.manifest import relative_source
from quadrat.study.definition import Study, has_scales
from quadrat.study.steps import RawFile, Step, short_digest, with_needs
from quadrat.tables.table import MAX_LISTED_ROWS, outline_path, study_copy_path
from quadrat.workflow.ledger import Ledger
from quadrat.workflow.planning import PlannedRow, StudyPlanner

_COPIED = ("analysis", "title", "question", "source", "plots", "claims", "columns", "table-steps")


def failure_of(row: PlannedRow, ledger: Ledger, output: Path) -> Failure | None:
    if row.step:
        return ledger.failure_of(row.step)
    if not row.refusal:
        return None
    failure = Failure(FAILED, row.refusal, log_path(short_digest(row.refusal)), is_refusal=True)
    failure.write_log(output, [])
    return failure


def write_outline(
    planner: StudyPlanner, rows: list[PlannedRow], ledger: Ledger, output: Path
) -> None:
    study = planner.study
    sources = [*planner.data.items(), *(((key, None), s) for key, s in planner.second.items())]
    outline = {key: study.content[key] for key in _COPIED if key in study.content} | {
        "name": study.name,
        "is_bundled": study.is_bundled,
        "study_file": None if study.is_bundled else relative_source(study.file.path, output),
        "study_sha256": hashlib.sha256(study.file.content_bytes).hexdigest(),
        "command": _command(study),
        "timed": study.repetitions > 0,
        "scale": study.scale if has_scales(study.file) else None,
        "data": [
            {
                "case": case,
                "description": source.description,
                "unit": source.unit,
                "stand_in": source.stand_in,
            }
            for (case, _), source in sources
        ],
        "rows": [{"labels": row.labels} | _outcome(row, ledger, output) for row in rows],
        "published": study.published,
        "published_tables": study.content.get("published", []),
        "files": _files(rows, ledger),
    }
    write_if_changed(output / outline_path(study.name), json.dumps(outline))
    write_if_changed(output / study_copy_path(study.name), study.file.content_bytes)


def _command(study: Study) -> str:
    if not study.is_bundled:
        return shlex.join(["quadrat", "run", study.file.path.name])
    scale = ["--scale", study.scale] if has_scales(study.file) else []
    return shlex.join(["quadrat", "reproduce", study.name, *scale])


def _files(rows: list[PlannedRow], ledger: Ledger) -> list[dict[str, Any]]:
    """Returns the files of the rows that a page lists, and then all that they were made from."""
    done = (row.step for row in rows if row.step and not ledger.failure_of(row.step))
    results = list(islice(done, MAX_LISTED_ROWS))
    return [
        {
            "path": step.path,
            "tool": step.tool,
            "digest": ledger.entry_of(step)["digest"],
            "command": ledger.entry_of(step)["provenance"].get("command"),
            "inputs": [need.path for need in step.needs],
            "raw": [Path(raw.path).name for raw in step.inputs if isinstance(raw, RawFile)],
        }
        for step in {step.key: step for step in [*results, *with_needs(results)[::-1]]}.values()
    ]


def _outcome(row: PlannedRow, ledger: Ledger, output: Path) -> dict[str, Any]:
    if failure := failure_of(row, ledger, output):
        return {"status": failure.status, "error": failure.error, "log": failure.log}
    if row.step is None:
        return {"status": row.skip_reason}
    result = ledger.entry_of(row.step)
    return {
        "status": DONE,
        "file": row.step.path,
        "shards": len(row.step.inputs),
        "question": row.question,
        **{key: result.get(key) for key in ("digest", "parameters", "summary")},
        "parts": [
            {key: ledger.entry_of(part).get(key) for key in ("provenance", "seconds")}
            for part in with_needs([row.step])
            if _is_analysis(part)
        ],
    }


def _is_analysis(step: Step) -> bool:
    return step.seconds > 0 and step.folder != "series"
