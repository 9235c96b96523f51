"""Regimes, and the consensus of several series."""

import json

import numpy as np
import pytest
from forging import adding, change

from quadrat.report.panels import View
from quadrat.report.result_figures import figure_of
from quadrat.storage.results import read_description


def three_regimes(seed):
    """The first behaviour comes back after the second."""
    phases = np.arange(1000) / 4
    parts = [np.sin(phases), np.sign(np.sin(phases / 2)), np.sin(phases)]
    return np.concatenate(parts) + 0.1 * np.random.default_rng(seed).normal(size=3000)


@pytest.mark.parametrize("seed", range(3))
def test_changes_are_found_without_a_parameter(quadrat, seed):
    found = quadrat("regimes", quadrat.write("x.txt", three_regimes(seed)), seed=seed)
    np.testing.assert_allclose(found["changes"], [1000, 2000], atol=50)
    assert [regime["end"] for regime in found["regimes"]] == [*found["changes"], 3000]


@pytest.mark.parametrize("generator", ["normal", "sine", "walk"])
def test_a_series_of_one_behaviour_has_no_change(quadrat, generator):
    quadrat("generate", generator=generator, length=3000, output="x.h5")
    assert quadrat("regimes", "x.h5")["changes"] == []


def test_a_known_count_gaps_and_an_idle_stretch(quadrat):
    series = three_regimes(0)
    series[500:503], series[2000:] = np.nan, 0
    quadrat.write("x.txt", series)
    np.testing.assert_allclose(quadrat("regimes", "x.txt")["changes"], [1000, 2000], atol=50)
    assert len(quadrat("regimes", "x.txt", count=2)["changes"]) == 1
    assert "two regimes need" in quadrat.refusal("regimes", "x.txt", window=300)


def test_a_moved_change_fails_the_audit(quadrat):
    quadrat("regimes", quadrat.write("x.txt", three_regimes(0)), output="r.h5")
    assert quadrat("audit", "r.h5", "--full")["recomputed"] == 1
    assert figure_of([View(read_description(quadrat.folder / "r.h5"))]).axes
    change(quadrat.folder / "r.h5", "changes", adding(0, -300))
    assert "it has a change at row" in quadrat.start("audit", "r.h5", "--full").stderr


def test_the_consensus_is_the_pattern_in_all_series_and_no_idle_stretch(quadrat):
    random = np.random.default_rng(0)
    pattern, starts = random.normal(size=30), {"a": 50, "b": 200, "=c": 10}
    for name, start in starts.items():
        series = random.normal(size=400)
        series[start : start + 30], series[300:340] = pattern + 0.05 * random.normal(size=30), 1
        series[[299, 340]] = np.nan
        quadrat.write(f"{name}.txt", series)
    files = [f"{name}.txt" for name in starts]
    found = quadrat("consensus", *files, window=30, output="r.h5")
    assert {one["series"]: one["start"] for one in found["occurrences"]} == starts
    assert found["radius"] == pytest.approx(max(one["distance"] for one in found["occurrences"]))
    quadrat("consensus", *files, window=30, output="r.csv")
    assert quadrat.table("r.csv")[2]["series"] == "'=c"
    assert quadrat("audit", "r.h5")["recomputed"] == 1
    assert figure_of([View(read_description(quadrat.folder / "r.h5"))]).axes
    change(quadrat.folder / "r.h5", "mpdist", adding((0, 1), 0.1))
    assert "mpdist" in quadrat.start("audit", "r.h5").stderr
    assert "from 2 to" in quadrat.refusal("consensus", "a.txt", window=30)


@pytest.mark.full
def test_studies_run_them_and_several_channels(quadrat):
    rows = np.column_stack([three_regimes(0), three_regimes(1)])
    np.savetxt(quadrat.folder / "x.csv", rows, delimiter=",", header="a,b", comments="")
    data = {"file": "x.csv", "column": ["a", "b"]}
    studies = {
        "regimes": {"grid": {"raw": [False, True]}, "plots": [{"regimes": {}}]},
        "consensus": {"grid": {"window": 30}, "plots": [{"consensus": {}}]},
        "mp": {
            "grid": {"neighbours": 2, "radius": 1.0, "shards": [1, 2]},
            "plots": [{"profile": {}}],
        },
        "dtw": {
            "query": data | {"rows": "950:1070"},
            "grid": {"band": 0.1, "split-query": 60, "top": 2, "shards": [1, 3]},
            "plots": [{"matches": {}}],
        },
    }
    for analysis, study in studies.items():
        quadrat.write(f"{analysis}.yaml", json.dumps({"analysis": analysis, "data": data} | study))
        done = quadrat.start("run", f"{analysis}.yaml")
        assert done.returncode == 0, done.stderr
    tables = {analysis: quadrat.table(f"results/tables/{analysis}.csv") for analysis in studies}
    assert [row["regime_count"] for row in tables["regimes"]] == ["3", "3"]
    assert float(tables["consensus"][0]["radius"]) < 1
    assert [row["columns"] for row in tables["mp"]] == ["2", "2"]
    assert [row["best_start"] for row in tables["dtw"]] == ["950", "950"]
    assert quadrat("audit", "results")["passed"]
