"""What a study was expanded to, kept beside its copy. The audit checks the table against it."""

import csv
import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from quadrat.base.files import sha256_of_file, write_if_changed

FORMAT = {"format": "quadrat", "format_version": 2}


def manifest_path(study: str) -> str:
    return f"studies/{study}.json"


def study_copy_path(study: str) -> str:
    return f"studies/{study}.yaml"


def comparison_path(study: str) -> str:
    return f"tables/comparisons/{study}.csv"


def has_its_files(output: Path, study: str) -> bool:
    """Checks the files whose digests the manifest has. A study without one needs none."""
    manifest = read_manifest(output, study) or {}
    paths = {"study_sha256": study_copy_path(study), "comparison_sha256": comparison_path(study)}
    return all(
        (output / path).is_file() and sha256_of_file(output / path) == manifest[key]
        for key, path in paths.items()
        if key in manifest
    )


def read_manifest(output: Path, study: str) -> dict[str, Any] | None:
    try:
        content = json.loads((output / manifest_path(study)).read_bytes())
    except (OSError, ValueError):
        return None
    return content if isinstance(content, dict) and content.get("format") == "quadrat" else None


def write_manifest(outline: dict[str, Any], table: Path) -> None:
    """Its working folder is the output folder."""
    content: dict[str, Any] = {
        **FORMAT,
        **{
            key: outline[key]
            for key in ("study_file", "study_sha256", "table-steps")
            if key in outline
        },
        "table_digest": _digest_of_table(table),
        "rows": [_point(row) for row in outline["rows"]],
    }
    if (comparison := Path(comparison_path(outline["name"]))).is_file():
        content["comparison_sha256"] = sha256_of_file(comparison)
    write_if_changed(Path(manifest_path(outline["name"])), json.dumps(content))


def relative_source(study_file: Path, output: Path) -> str:
    """It stays true when a project moves with its results."""
    return os.path.relpath(study_file.resolve(), output.resolve())


def _point(row: dict[str, Any]) -> dict[str, Any]:
    parameters = row.get("parameters") or {}
    labels = {label.replace("-", "_"): value for label, value in row["labels"].items()}
    resolved = {
        key: parameters[key] for key, value in labels.items() if parameters.get(key, value) != value
    }
    return {key: row[key] for key in ("labels", "status", "file") if key in row} | {
        "resolved": resolved
    }


def _digest_of_table(table: Path) -> str:
    """This is the same digest as StudyTable::digest in lib/audit/study_table.hpp."""

    def digest_of(cells: Iterable[str]) -> str:
        return hashlib.sha256(os.fsencode("\0".join([*cells, ""]))).hexdigest()

    with table.open(newline="", encoding="utf-8", errors="surrogateescape") as file:
        return digest_of(sorted(map(digest_of, csv.reader(file))))
