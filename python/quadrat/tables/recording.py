"""Keeps a run's tables small, with their provenance, so that reports elsewhere can show them."""

import csv
import io
import json
import re
from pathlib import Path
from typing import Any

from quadrat.base import machine
from quadrat.base.files import sha256_of_file, write_if_changed
from quadrat.base.paths import ROOT
from quadrat.tables.outline import outline_path
from quadrat.tables.references import columns_named
from quadrat.tables.table import CONTROL_COLUMNS, label_columns, listed_columns, table_path

# The sets that every report shows: a folder for each machine.
SHIPPED_SETS = ROOT / "reports/recorded"
FORMAT = 1
_ALWAYS_KEPT = (
    "status",
    "origin",
    "ran_on",
    "digest",
    "workload",
    "fastest_peer",
    *CONTROL_COLUMNS,
)


def record(studies: list[str], tools: Path, output: Path) -> Path:
    """Adds to the set of this machine, so that its studies may each have their own scale."""
    hardware = _hardware(tools)
    folder = output / "recorded" / re.sub(r"[^a-z0-9]+", "-", hardware["machine"].lower())
    for study in studies:
        outline = json.loads((output / outline_path(study)).read_text())
        table = folder / f"{study}.csv"
        write_if_changed(table, _small_table(output / table_path(study), outline))
        facts = [part["provenance"] for row in outline["rows"] for part in row.get("parts", [])]
        provenance = {
            "format": FORMAT,
            **{key: outline[key] for key in ("command", "scale", "data")},
            **hardware,
            "date": max((fact.get("created", "")[:10] for fact in facts), default=""),
            "builds": sorted(
                {f"Quadrat {fact['version']}, {fact['build']}" for fact in facts if "build" in fact}
            ),
            "executables": {fact["tool"]: fact["executable"] for fact in facts if "tool" in fact},
            "table_sha256": sha256_of_file(table),
        }
        text = json.dumps(provenance, indent=1, ensure_ascii=False)
        write_if_changed(table.with_suffix(".json"), text + "\n")
    return folder


def _hardware(tools: Path) -> dict[str, Any]:
    [cpu] = machine.devices(tools, "cpu")
    processor = re.sub(r"\((R|TM)\)| Processor| CPU| @.*", "", cpu["description"].split(",")[0])
    gpus = [gpu["name"].removeprefix("opencl:") for gpu in machine.devices(tools, "gpu")]
    return {
        "machine": ", ".join([*gpus[:1], processor, f"{machine.cores()} cores"]),
        "devices": [
            f"{device['name']}: {device['description']}"
            for device in (
                cpu,
                *machine.devices(tools, "gpu"),
                *machine.devices(tools, "opencl:pocl"),
            )
        ],
    }


def _small_table(path: Path, outline: dict[str, Any]) -> str:
    """The columns that a page needs."""
    wanted = {*label_columns(outline), *columns_named(outline), *listed_columns(outline)}
    wanted |= {*_ALWAYS_KEPT, *(key for row in outline["published"] for key in row)}
    with path.open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    kept = [place for place, column in enumerate(header) if column in wanted]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_rounded(row[place]) for place in kept] for row in (header, *rows)
    )
    return text.getvalue()


def _rounded(cell: str) -> str:
    """Rounds to more digits than any claim has."""
    return f"{float(cell):.8g}" if re.fullmatch(r"-?\d+\.\d{4,}(e[-+]\d+)?", cell) else cell
