"""The outline of a study that has run: all that its table and its page are made from."""

import json
from pathlib import Path
from typing import Any

from experiments.files import write_if_changed
from experiments.journal import DONE, FAILED, Failure, log_path
from experiments.ledger import Ledger
from experiments.planning import PlannedRow, StudyPlanner
from experiments.steps import Step, short_digest, with_needs
from experiments.study import has_scales
from experiments.table import outline_path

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
    }
    write_if_changed(output / outline_path(study.name), json.dumps(outline))


def _outcome(row: PlannedRow, ledger: Ledger, output: Path) -> dict[str, Any]:
    if failure := failure_of(row, ledger, output):
        return {"status": failure.status, "error": failure.error, "log": failure.log}
    if row.step is None:
        return {"status": row.obstacle}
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
