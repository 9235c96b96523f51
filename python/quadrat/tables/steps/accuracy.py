"""Compares each causal graph with the truth, and pools the graphs of a case and a size.

It adds rows of `level` "pooled", with the shares below, and "calibration", with how often an edge,
a tail or an arrowhead of a `stated` reliability was right (`observed`).

- edge_precision: of the edges found, those that no set of observed variables separates.
- edge_recall: of those edges, the ones found.
- mark_precision: of the tails and arrowheads found, those that are right about the cause.
- mark_recall: of the tails and arrowheads of the true partial ancestral graph, those found.
- marks_right: of all the marks of that graph, circles too, those found.
- gap: the difference between `stated` and `observed`, less two standard errors.
- same_graph: of the graphs, those that equal the first case's for the same data.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from quadrat.base.errors import InputError
from quadrat.storage.causal_truth import ARROWHEAD, TAIL, Marks, Relation, Truth, truth_of
from quadrat.storage.results import Description, read_description
from quadrat.study.catalogue import reference_network
from quadrat.tables.steps.rows import MEASURED, Row, grouped, measured

_SHARES = (
    "edge_precision",
    "edge_recall",
    "mark_precision",
    "mark_recall",
    "marks_right",
    "same_graph",
)
COLUMNS = (
    "level",
    "variables",
    "samples",
    "graphs",
    *_SHARES,
    "about",
    "stated",
    "observed",
    "gap",
    "count",
)
_BIN_BORDERS = (0.7, 0.8, 0.9, 0.95, 0.99)


@dataclass(frozen=True)
class _Found:
    table: Path
    marks: Marks
    # A peer has none, since it states no reliabilities.
    result: Description | None

    @property
    def truth(self) -> Truth:
        return _truth(self.table)

    @property
    def definite(self) -> Relation:
        return np.isin(self.marks, (ARROWHEAD, TAIL))

    @property
    def sound(self) -> Relation:
        return np.asarray((self.marks == TAIL) == self.truth.causes.T)


def apply(rows: list[Row]) -> list[Row]:
    added: list[Row] = []
    first_graphs: dict[Path, Marks] = {}
    for (case, variables, samples), group in grouped(
        measured(rows), "case", "variables", "samples"
    ).items():
        graphs = [_read(Path(row["file"])) for row in group]
        outcomes = [
            _outcomes(graph, first_graphs.setdefault(graph.table, graph.marks)) for graph in graphs
        ]
        for row, own in zip(group, outcomes, strict=True):
            row.update(level="graph", **_shares([own]))
        common = {
            "case": case,
            "variables": variables,
            "samples": samples,
            "status": "done",
            "origin": MEASURED,
        }
        added.append(common | {"level": "pooled", "graphs": len(graphs)} | _shares(outcomes))
        added += [common | row for row in _calibration(graphs)]
    return sorted(added, key=lambda row: row["level"] != "pooled") + rows


def _read(file: Path) -> _Found:
    if file.suffix == ".json":
        stored = json.loads(file.read_text())
        return _Found(Path(stored["input"][0]).resolve(), np.array(stored["adjacency"]), None)
    table = result = read_description(file)
    while table.kind != "series":
        table = read_description(table.inputs[0])
    return _Found(table.path.resolve(), result.values("adjacency"), result)


@cache
def _truth(path: Path) -> Truth:
    table = read_description(path)
    if (edges := table.dataset("model_edges")) is not None:
        return truth_of(edges.tolist(), table.summary["columns"])
    if (network := reference_network(table.names)) is not None:
        return truth_of(network, table.summary["columns"])
    raise InputError(
        f"{path}: has no known graph; take generated data, or leave out the step accuracy"
    )


def _outcomes(found: _Found, first: Marks) -> dict[str, Relation]:
    marks, true = found.marks, found.truth.marks
    return {
        "edge_precision": (true > 0)[marks > 0],
        "edge_recall": (marks > 0)[true > 0],
        "mark_precision": found.sound[found.definite],
        "mark_recall": (marks == true)[np.isin(true, (ARROWHEAD, TAIL))],
        "marks_right": (marks == true)[true > 0],
        "same_graph": np.array([np.array_equal(marks, first)]),
    }


def _shares(outcomes: list[dict[str, Relation]]) -> Row:
    pooled = {name: np.concatenate([own[name] for own in outcomes]) for name in _SHARES}
    return {name: float(hits.mean()) if hits.size else np.nan for name, hits in pooled.items()}


def _calibration(graphs: list[_Found]) -> Iterator[Row]:
    pairs: dict[str, list[tuple[float, bool]]] = {"edges": [], "tails": [], "arrowheads": []}
    for found in graphs:
        if found.result is None:
            continue
        edges = np.triu(found.marks) > 0
        pairs["edges"] += zip(
            1 - found.result.values("no_edge")[edges], found.truth.marks[edges] > 0, strict=True
        )
        reliability = np.abs(found.result.values("causes").T)
        for about, ends in (
            ("tails", found.marks == TAIL),
            ("arrowheads", found.marks == ARROWHEAD),
        ):
            pairs[about] += zip(reliability[ends], found.sound[ends], strict=True)
    for about, items in pairs.items():
        stated, right = np.reshape(items, (-1, 2)).T
        bins = np.digitize(stated, _BIN_BORDERS)
        for chosen in (bins == number for number in np.unique(bins)):
            yield {
                "level": "calibration",
                "about": about,
                "stated": float(stated[chosen].mean()),
                "observed": float(right[chosen].mean()),
                "gap": _gap(stated[chosen], right[chosen]),
                "count": int(chosen.sum()),
            }


def _gap(stated: NDArray[np.float64], right: NDArray[np.float64]) -> float:
    """Returns by how much the two differ beyond two standard errors."""
    error = np.sqrt(np.sum(stated * (1 - stated))) / len(stated)
    return float(max(abs(stated.mean() - right.mean()) - 2 * error, 0))
