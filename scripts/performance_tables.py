"""Renews the tables of docs/performance.md from the recorded studies: performance_tables.py."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/performance.md"
MACHINES = {
    "EPYC": "amd-epyc-2-cores",
    "EPYC with AVX2": "amd-epyc-2-cores",
    "H200": "nvidia-h200-intel-xeon-16-cores",
}
TOOLS = {
    "pyrqa": "PyRQA",
    "accrqa": "AccRQA",
    "scamp": "SCAMP",
    "stumpy": "STUMPY",
    "attimo": "pyattimo, top motif only",
    "fci": "FCI",
}


@dataclass(frozen=True)
class Workload:
    """This is an entry of reports/performance.yaml."""

    text: str
    machine: str
    study: str
    query: str
    own_query: str = "status == 'done'"
    work: dict[str, float] = field(default_factory=dict)


def rounded(value: Any) -> str:
    return f"{float(f'{value:.2g}'):g}"


def row_of(workload: Workload) -> list[str]:
    path = ROOT / "reports/recorded" / MACHINES[workload.machine] / f"{workload.study}.csv"
    rows = pd.read_csv(path).query("status == 'done'").query(workload.query, engine="python")
    for column, amount in workload.work.items():
        rows = rows.assign(seconds=amount / rows[column])
    time = "total_seconds" if "total_seconds" in rows else "seconds"
    ours = rows[rows["driver"].isna()].query(workload.own_query)
    seconds, others = ours[time].median(), rows.groupby("driver")[time].median()
    beside = ["", ""]
    if not others.empty:
        name = TOOLS.get(str(others.idxmin()), others.idxmin())
        beside = [f"{rounded(others.min())} s ({name})", f"{rounded(others.min() / seconds)}×"]
    computed = (
        f"{rounded(100 * ours['share_computed'].median())}%" if "share_computed" in ours else ""
    )
    where = f"`{workload.study}`, {workload.machine}"
    return [workload.text, f"{rounded(seconds)} s", *beside, computed, where]


def table_of(analysis: str) -> str:
    header = [
        "Workload",
        "Quadrat",
        "Fastest other tool",
        "Speed-up",
        "Cells computed",
        "Study and machine",
    ]
    entries = YAML(typ="safe").load(ROOT / "reports/performance.yaml")[analysis]
    rows = [header, ["---"] * len(header), *(row_of(Workload(**entry)) for entry in entries)]
    kept = [place for place in range(len(header)) if any(row[place] for row in rows[2:])]
    return "".join("| " + " | ".join(row[place] for place in kept) + " |\n" for row in rows)


def renewed(page: str) -> str:
    marked = re.compile(r"(<!-- table: (\w+) -->\n\n)(?:\|.*\n)*")
    return marked.sub(lambda found: found[1] + table_of(found[2]), page)


if __name__ == "__main__":
    PAGE.write_text(renewed(PAGE.read_text()))
