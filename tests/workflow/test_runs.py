import json
import os
import re
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
from driving import BUILD, ROOT

from quadrat.base.errors import Error
from quadrat.study.analyses import ANALYSES, dtw
from quadrat.tables.steps import accuracy
from quadrat.tables.table import require_agreement

GRID = """
analysis: rqa
title: <script>alert(1)</script>
data: {{file: "it's $(my) {{data}} ü.csv", column: count}}
grid: {{dimension: {{from: 1, to: 2}}, radius: {radii}, shards: 2}}
plots:
  - heatmap: {{x: dimension, y: radius, value: DET}}
"""
DATA = "it's $(my) {data} ü.csv"


def write_data(quadrat, seed=0, line_end="\n"):
    counts = np.random.default_rng(seed).integers(0, 99, 200)
    quadrat.write(
        DATA,
        f"year,count{line_end}"
        + "".join(f"{1800 + i},{count}{line_end}" for i, count in enumerate(counts)),
    )


def remade(before, after):
    return sorted(path.parent.name for path, time in after.items() if before.get(path) != time)


def test_a_grid_recomputes_what_a_change_touches_and_nothing_else(quadrat):
    def run(radii):
        before = quadrat.files("out put/data/**/*.h5")
        quadrat("run", quadrat.write("my grid.yaml", GRID.format(radii=radii)), output="out put")
        return remade(before, quadrat.files("out put/data/**/*.h5"))

    write_data(quadrat)
    assert len(run([10, 20])) == 1 + 2 + 8 + 4
    rows = quadrat.table("out put/tables/my grid.csv")
    assert [(row["dimension"], row["radius"]) for row in rows] == [
        ("1", "10.0"),
        ("1", "20.0"),
        ("2", "10.0"),
        ("2", "20.0"),
    ]
    for row in rows:
        direct = quadrat(
            "rqa", DATA, column="count", dimension=row["dimension"], radius=row["radius"]
        )
        assert (float(row["DET"]), row["digest"]) == (direct["DET"], direct["digest"])
        assert quadrat("inspect", f"out put/{row['file']}")["digest"] == row["digest"]
    assert "<script>" not in (quadrat.folder / "out put/report/index.html").read_text()

    report = quadrat.files("out put/report/**/*")
    assert run([10, 20]) == []
    assert quadrat.files("out put/report/**/*") == report

    assert run([10, 20, 40]) == ["results"] * 2 + ["shards"] * 4
    (quadrat.folder / "out put" / rows[0]["file"]).write_text("damaged")
    assert run([10, 20, 40]) == ["results"]
    write_data(quadrat, seed=1)
    assert len(run([10, 20])) == 15
    assert quadrat.table("out put/tables/my grid.csv")[0]["digest"] != rows[0]["digest"]


def test_a_changed_executable_redoes_its_own_files(quadrat):
    tools = shutil.copytree(BUILD / "libexec", quadrat.folder / "tools")
    quadrat.command = tools / "quadrat"
    study = "analysis: rqa\ndata: {values: [1, 2, 3]}\ngrid: {radius: 1, shards: 1}"
    quadrat("run", quadrat.write("s.yaml", study), output="out")
    before = quadrat.files("out/data/**/*.h5")
    with (tools / "detect-lines").open("ab") as executable:
        executable.write(b"another build")
    # A package manager may give a new file an old date.
    os.utime(tools / "detect-lines", (0, 0))
    quadrat("run", "s.yaml", output="out")
    assert remade(before, quadrat.files("out/data/**/*.h5")) == ["shards"]


@pytest.mark.full
def test_a_note_is_said_again_when_its_file_is_kept(quadrat):
    study = "analysis: rqa\ndata: {values: [1, 2, 3]}\ngrid: {radius: 9}"
    quadrat.write("s.yaml", study)
    for _ in range(2):
        assert "note: all vectors recur" in quadrat.start("run", "s.yaml").stderr
        shutil.rmtree(quadrat.folder / "results/work")


def test_an_unknown_key_is_refused_before_anything_is_written(quadrat):
    quadrat.write("s.yaml", "analysis: rqa\ndata: {values: [1]}\ngrid: {raduis: 1}")
    assert "s.yaml: line 3: unknown key 'raduis'" in quadrat.refusal("run", "s.yaml")
    assert "did you mean 'rqa-plots'" in quadrat.refusal("reproduce", "rqa-plot")


def test_bad_data_ends_a_run_with_one_line_and_no_result(quadrat):
    quadrat.write("x.csv", "a,b\n1,2\n3,4\n")
    study = "analysis: rqa\ndata: {file: x.csv, column: c}\ngrid: {radius: 1}"
    done = quadrat.start("run", quadrat.write("s.yaml", study))
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "x.csv: has no column 'c'" in done.stderr
    assert not any(
        (quadrat.folder / "results" / name).exists() for name in ("tables", "report", "data/rqa")
    )


def test_a_failure_is_blamed_on_its_own_job(quadrat):
    """The jobs that went well before it come first by name, and leave notes."""
    quadrat.write("x.csv", ["a,b", "1,2", "2,1", "NA,3", "4,7"])
    study = "analysis: bccd\ndata: {file: x.csv}\ntable-steps: [accuracy]"
    done = quadrat.start("run", quadrat.write("s.yaml", study))
    assert done.returncode == 2
    assert "no known graph" in done.stderr.splitlines()[-1]


@pytest.mark.full
def test_a_table_step_names_the_column_that_it_lacks(quadrat):
    study = "analysis: rqa\ndata: {values: [1, 2]}\ngrid: {radius: 1}\ntable-steps: [misses]\n"
    done = quadrat.start("run", quadrat.write("s.yaml", study))
    assert (done.returncode, "the step misses needs" in done.stderr) == (2, True), done.stderr


def test_variants_that_disagree_fail_the_table():
    planned = [{"question": "q"}, {"question": "q"}]
    with pytest.raises(Error, match="should be equal"):
        require_agreement(
            planned, [{"file": "a", "digest": "1"}, {"file": "b", "digest": "2"}], ANALYSES["rqa"]
        )


def test_a_matrix_profile_grid_with_a_second_series_in_shards_and_under_mpi(quadrat):
    study = """
analysis: mp
data: {generator: walk, length: 700}
against: {generator: walk, length: 300, seed: 1}
grid: {window: [10, 20]}
cases: [{name: sharded, grid: {shards: 3}}, {name: mpi, grid: {ranks: 3}}]
plots: [profile: {where: {case: sharded, window: 20}}]
"""
    quadrat("run", quadrat.write("s.yaml", study))
    quadrat("generate", generator="walk", length=700, output="a.h5")
    quadrat("generate", generator="walk", length=300, seed=1, output="b.h5")
    rows = quadrat.table("results/tables/s.csv")
    assert [
        quadrat("inspect", f"results/{row['file']}")["provenance"].get("ranks") for row in rows
    ] == [None, None, 3, 3]
    for row in rows:
        direct = quadrat("mp", "a.h5", against="b.h5", window=row["window"])
        assert float(row["profile_sum"]) == pytest.approx(direct["profile_sum"])
    assert (quadrat.folder / "results/report/figures/s/1-profile.svg").is_file()


def launched_by(quadrat, launcher):
    (quadrat.folder / "own").mkdir(exist_ok=True)
    quadrat.write("own/config.yaml", "cores: 2")
    quadrat.write("own/jobs.yaml", f"mpi-launcher: {json.dumps(launcher)}")
    study = "analysis: mp\ndata: {generator: walk, length: 300}\ngrid: {window: [9, 10], ranks: 2}"
    return quadrat.start("run", quadrat.write("s.yaml", study), profile="own")


def test_a_launcher_that_starts_separate_processes_is_named_as_the_cause(quadrat):
    done = launched_by(quadrat, ["sh", "-c", 'shift 2; "$@" & "$@"; wait', "sh"])
    assert (done.returncode, "2 ranks were asked for" in done.stderr) == (2, True), done.stderr
    assert not quadrat.files("results/data/mp/**/*.h5")


@pytest.mark.full
def test_a_rank_may_use_all_cores(quadrat):
    listing = 'mpirun -n 2 grep Cpus_allowed_list /proc/self/status >../cores.txt; mpirun "$@"'
    assert launched_by(quadrat, ["sh", "-c", listing, "sh"]).returncode == 0
    own = re.search("Cpus_allowed_list.*", Path("/proc/self/status").read_text())[0]
    assert (quadrat.folder / "cores.txt").read_text().splitlines() == [own] * 2


def test_a_search_grid_in_shards_gives_the_one_step_results(quadrat):
    study = """
analysis: dtw
data: {generator: walk, length: 3000}
query: {values: [0, 1, 3, 1, 0, 2, 4, 4]}
grid: {band-samples: [0, 2], raw: [false, true], top: 3, shards: [1, 3]}
plots: [matches: {where: {band-samples: 2}}]
"""
    quadrat("run", quadrat.write("s.yaml", study))
    quadrat("generate", generator="walk", length=3000, output="a.h5")
    quadrat.write("q.txt", [0, 1, 3, 1, 0, 2, 4, 4])
    rows = quadrat.table("results/tables/s.csv")
    assert len({row["digest"] for row in rows}) == 4
    for row in rows:
        settings = {"band_samples": row["band-samples"], "raw": row["raw"].lower(), "top": 3}
        assert quadrat("dtw", "a.h5", query="q.txt", **settings)["digest"] == row["digest"]
        assert sum(int(row[key]) for key in dtw.EFFORT_COLUMNS if key in row) == 2993
    assert (quadrat.folder / "results/report/figures/s/1-matches.svg").is_file()


@pytest.mark.full
def test_the_manuals_study_runs(quadrat):
    study = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/studies.md").read_text(), re.DOTALL)[1]
    write_data(quadrat)
    (quadrat.folder / DATA).rename(quadrat.folder / "sunspots.csv")
    quadrat("run", quadrat.write("sweep.yaml", study))
    assert len(quadrat.table("results/tables/sweep.csv")) == 90


def test_a_causal_grid_on_a_table_gives_the_one_step_results(quadrat):
    quadrat("generate", generator="linear-gaussian", variables=6, length=300, output="t.h5")
    rows = (",".join(map(str, row)) for row in quadrat.dataset("t.h5", "values"))
    quadrat.write("t.csv", ["a,b,c,d,e,ü", *rows])
    study = """
analysis: bccd
data: {file: t.csv, drop-column: c}
grid: {threshold: [0.5, 0.9], not-cause: ["*:ü", "a:b"], device: [cpu, reference]}
plots: [graph: {where: {device: cpu}}]
"""
    quadrat("run", quadrat.write("s.yaml", study))
    rows = [row for row in quadrat.table("results/tables/s.csv") if row["device"] == "cpu"]
    assert len({row["digest"] for row in rows}) == 4
    for row in rows:
        settings = {key: row[key] for key in ("threshold", "not-cause")}
        assert quadrat("bccd", "t.csv", drop_column="c", **settings)["digest"] == row["digest"]


def test_accuracy_counts_each_kind_of_mistake(quadrat):
    """The truth is 0 o-> 2 <-o 1 and 2 --> 3. Found: 0 --> 2, 2 <-> 3 and 0 o-o 1."""
    quadrat("generate", generator="linear-gaussian", variables=4, length=9, output="t.h5")
    with h5py.File(quadrat.folder / "t.h5", "r+") as file:
        del file["model_edges"]
        file["model_edges"] = [[0, 2], [1, 2], [2, 3]]
    found = {
        "input": [str(quadrat.folder / "t.h5")],
        "adjacency": [[0, 1, 2, 0], [1, 0, 0, 0], [3, 0, 0, 2], [0, 0, 2, 0]],
    }
    file = quadrat.folder / quadrat.write("found.json", json.dumps(found))
    pooled, _ = accuracy.apply([{"origin": "measured", "status": "done", "file": file}])
    shares = ("edge_precision", "edge_recall", "mark_precision", "mark_recall", "marks_right")
    assert [pooled[name] for name in shares] == [2 / 3, 2 / 3, 3 / 4, 2 / 4, 2 / 6]


def test_a_cross_grid_of_two_columns_gives_the_one_step_results(quadrat):
    np.save(quadrat.folder / "t.npy", np.random.default_rng(0).normal(size=(150, 4)))
    study = """
analysis: rqa
data: {file: t.npy, column: [0, 1]}
cross: {file: t.npy, column: [2, 3], rows: "0:90"}
grid: {convention: [pyunicorn, julia], normalise: true, trend: true, shards: 2}
cases:
  - {name: rate, grid: {rate: 0.1}}
  - {name: windows, grid: {radius: 1, window: 40, min-diagonal: 3}}
plots: [recurrence: {where: {case: rate}}, windows: {where: {case: windows}}]
"""
    quadrat("run", quadrat.write("s.yaml", study))
    rows = quadrat.table("results/tables/s.csv")
    assert len(rows) == 4
    common = (
        "t.npy --column 0,1 --cross t.npy --cross-column 2,3 --cross-rows 0:90 --normalise --trend"
    )
    for row in rows:
        own = "--rate 0.1" if row["case"] == "rate" else "--radius 1 --window 40 --min-diagonal 3"
        direct = quadrat(
            "rqa", *f"{common} {own}".split(), convention=row["convention"], output="r.h5"
        )
        assert (direct["digest"], direct["TREND"]) == (row["digest"], float(row["TREND"]))


@pytest.mark.full
def test_raw_potsdam_temperatures_are_taken_as_anomalies(quadrat):
    hours = np.arange(1_069_416)
    np.savetxt(quadrat.folder / "potsdam_hourly.txt", 10 + hours % 24 + (hours == 30), "%d")
    study = "analysis: rqa\ndata: {dataset: potsdam-2014, length: 100}\ngrid: {radius: 0.5}"
    quadrat("run", quadrat.write("s.yaml", study), env={"QUADRAT_DATA": str(quadrat.folder)})
    [row] = quadrat.table("results/tables/s.csv")
    assert int(row["recurrence_points"]) == 99**2 + 1


def test_a_grid_can_take_the_suggested_embedding(quadrat):
    study = """
analysis: rqa
data: {generator: rossler, length: 3000}
grid: {dimension: suggested, delay: [suggested, 6], radius: 1}
"""
    quadrat("run", quadrat.write("s.yaml", study))
    quadrat("generate", generator="rossler", length=3000, output="s.h5")
    first, second = (
        quadrat("suggest-embedding", "s.h5"),
        quadrat("suggest-embedding", "s.h5", delay=6),
    )
    found = [
        (int(row["dimension"]), int(row["delay"])) for row in quadrat.table("results/tables/s.csv")
    ]
    assert found == [(first["dimension"], first["delay"]), (second["dimension"], 6)]
