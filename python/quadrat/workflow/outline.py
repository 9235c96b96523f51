"""The outline of a study as it is planned. tables/outline.py adds what became of each row."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from quadrat.storage.manifest import relative_source
from quadrat.study.datasets import Source
from quadrat.study.definition import Study, has_scales
from quadrat.study.steps import with_needs
from quadrat.workflow.planning import PlannedRow, StudyPlanner

_COPIED = (
    *("analysis", "title", "question", "source", "plots", "claims", "columns", "table-steps"),
    *("compare", "row-per-window"),
)


def planned_outline(planner: StudyPlanner, rows: list[PlannedRow]) -> dict[str, Any]:
    """Its working folder is the output folder."""
    listed = [row for row in rows if row.labels.get("repetition") != 0]
    study = planner.study
    sources: dict[tuple[Any, int], tuple[Source, list[Mapping[str, Any]]]] = {}
    for point in study.points:
        for key, source in planner.sources_of(point).items():
            case = point.labels.get("case") if key == "data" else key
            _, settings = sources.setdefault((case, id(source)), (source, []))
            settings.append(point.settings if key == "data" else {})
    grid = dict.fromkeys(key for point in study.points for key in point.settings)
    texts = {key for i in study.inputs for key, value in i.labels.items() if isinstance(value, str)}
    return {key: study.content[key] for key in _COPIED if key in study.content} | {
        "name": study.name,
        "is_bundled": study.is_bundled,
        "study_file": None if study.is_bundled else relative_source(study.file.path, Path()),
        "study_sha256": study.sha256,
        "command": _command(study),
        "timed": study.repetitions > 0,
        "scale": study.scale if has_scales(study.file) else None,
        "data": [
            {
                "case": case,
                "description": source.description_under(settings),
                "unit": source.unit,
                "stand_in": source.stand_in,
            }
            for (case, _), (source, settings) in sources.items()
        ],
        "grid": ["case", *grid],
        "text_columns": sorted(texts),
        "rows": [_row(row) for row in listed],
        "published": study.published,
        "published_tables": study.content.get("published", []),
        "steps": {
            step.path: {
                "tool": step.tool,
                "inputs": [need.path for need in step.needs],
                "raw": [Path(raw.path).name for raw in step.raw_files],
                "is_analysis": step.seconds > 0 and step.folder != "series",
            }
            for step in with_needs(row.step for row in listed if row.step)
        },
    }


def _row(row: PlannedRow) -> dict[str, Any]:
    if row.step is None:
        return {"labels": row.labels, "skip_reason": row.skip_reason, "refusal": row.refusal}
    return {
        "labels": row.labels,
        "files": [step.path for step in with_needs([row.step])],
        "shards": len(row.step.inputs),
        "question": row.question,
    }


def _command(study: Study) -> str:
    if not study.is_bundled:
        return shlex.join(["quadrat", "run", study.file.path.name])
    scale = ["--scale", study.scale] if has_scales(study.file) else []
    return shlex.join(["quadrat", "reproduce", study.name, *scale])
