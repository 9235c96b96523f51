"""The workflow as a user of Snakemake meets it, without `quadrat run`."""

import json
import os
import re
import shutil

import pytest
from driving import ON_THE_PATH, ROOT, Quadrat

GRID = "analysis: rqa\ndata: {file: x.txt}\ngrid: {dimension: [1, 2], radius: [1, 2], shards: 2}\n"
CONFIG = ("--config", "study=grid.yaml", "output=sweep")
REPORT = ["table", "page", "index", "all"]
PIPELINE = ["embed", "detect_lines", "recombine"]


def rules_run(quadrat, *words, **options):
    done = quadrat.snakemake("--cores=2", *words, **options)
    assert done.returncode == 0, done.stderr
    return re.findall(r"^Finished jobid: \d+ \(Rule: (\w+)\)", done.stderr, re.MULTILINE)


@pytest.fixture
def grid(quadrat):
    quadrat.write("x.txt", [i * i % 13 for i in range(200)])
    quadrat.write("grid.yaml", GRID)
    return quadrat


def test_one_run_goes_from_raw_data_to_the_report_and_redoes_only_what_is_due(grid):
    before = grid.files()
    assert "plan_series" in grid.snakemake("-n", *CONFIG).stdout
    assert grid.files("sweep/**/*") == {}
    assert before.items() <= grid.files().items()

    assert rules_run(grid, *CONFIG) == ["plan_series", "ingest", "plan_points", *PIPELINE, *REPORT]
    assert grid("audit", "sweep")["table_rows"] == 4
    assert "Nothing to be done" in grid.snakemake("-n", *CONFIG).stdout
    assert rules_run(grid, *CONFIG) == []

    rows = grid.table("sweep/tables/grid.csv")
    (grid.folder / "sweep" / rows[0]["file"]).unlink()
    assert rules_run(grid, *CONFIG) == ["plan_series", "plan_points", "recombine", *REPORT]

    grid.write("grid.yaml", GRID + "title: Another title")
    assert rules_run(grid, *CONFIG) == ["plan_series", "plan_points", *REPORT]
    assert "Another title" in (grid.folder / "sweep/report/grid.html").read_text()

    # Other data with an older date, as a restored backup has.
    grid.write("x.txt", range(200))
    os.utime(grid.folder / "x.txt", (0, 0))
    assert rules_run(grid, *CONFIG)[3:6] == PIPELINE
    assert grid.table("sweep/tables/grid.csv")[0]["digest"] != rows[0]["digest"]

    for study, cause in [(GRID.replace("x.txt", "y.txt"), "y.txt"), (GRID + "titel: x", "titel")]:
        grid.write("grid.yaml", study)
        done = grid.snakemake("--cores=1", *CONFIG)
        assert (done.returncode, cause in done.stderr) == (1, True)


def test_a_dry_run_shows_each_command_once_the_points_are_planned(grid):
    rules_run(grid, "plans", *CONFIG)
    shown = grid.snakemake("-n", "--printshellcmds", *CONFIG).stdout
    assert re.search(
        r"libexec/detect-lines --batch sweep/work/jobs/grid/detect-lines/\w+.yaml", shown
    )
    assert not grid.files("sweep/data/rqa/**/*")


@pytest.mark.full
def test_one_bundled_table_takes_only_what_it_needs(quadrat):
    ran = rules_run(quadrat, "results/tables/rqa-worked-example.csv")
    assert (ran[0], ran[-1]) == ("plan_series", "table")
    assert [path.parent.name for path in quadrat.files("results/work/jobs/*/points.json")] == [
        "rqa-worked-example"
    ]


def test_the_bundled_studies_are_the_default_and_the_linter_is_content(quadrat):
    assert "results/tables/rqa-designs.csv" in quadrat.snakemake("-n").stdout
    assert "plan_points" in quadrat.snakemake("--rulegraph").stdout
    linted = quadrat.snakemake("--lint")
    assert linted.returncode == 0, linted.stderr


def test_a_users_file_and_a_second_run_are_refused_as_by_the_front_end(grid):
    (grid.folder / "sweep/tables").mkdir(parents=True)
    grid.write("sweep/tables/grid.csv", "mine")
    done = grid.snakemake("--cores=1", *CONFIG)
    assert (done.returncode, "was not written by Quadrat" in done.stderr) == (1, True)
    assert (grid.folder / "sweep/tables/grid.csv").read_text() == "mine"

    (grid.folder / "sweep/tables/grid.csv").unlink()
    (grid.folder / "sweep/work").mkdir()
    done = grid.snakemake("--cores=1", *CONFIG, launcher=("flock", "sweep/work/lock"))
    assert (done.returncode, "another run is using it" in done.stderr) == (1, True)


def test_a_fresh_clone_is_built_first(quadrat):
    shown = quadrat.snakemake("-n", env={"QUADRAT_TOOLS": str(quadrat.folder / "unbuilt")}).stdout
    assert re.search(r"^build +1$", shown, re.MULTILINE)


@pytest.mark.full
def test_another_workflow_takes_the_rules_as_a_module(tmp_path):
    own = Quadrat(shutil.copytree(ROOT / "docs/examples/module", tmp_path / "own"))
    options = {"snakefile": "Snakefile", "env": ON_THE_PATH}
    ran = rules_run(own, **options)
    assert ran[:4] == ["recording", "remove_baseline", "remove_baseline", "quadrat_plan_series"]
    direct = [
        own("rqa", f"clean/minute-{minute}.csv", dimension=3, delay=6, rate=0.02)["DET"]
        for minute in (0, 3)
    ]
    assert float(own.table("summary.csv")[0]["mean"]) == pytest.approx(sum(direct) / 2)
    assert rules_run(own, **options) == []

    # A change to the user's own input goes all the way through.
    lines = (own.folder / "raw/ecg.csv").read_text().splitlines()
    own.write("raw/ecg.csv", [lines[0], *lines[500:]])
    rules_run(own, **options)
    assert float(own.table("summary.csv")[0]["mean"]) != pytest.approx(sum(direct) / 2)


@pytest.mark.full
def test_the_manual_has_the_rule_graph_that_snakemake_draws(quadrat):
    def edges(graph):
        names = dict(re.findall(r"(id\d+)\[(\w+)\]", graph))
        return {(names[a], names[b]) for a, b in re.findall(r"(id\d+) --> (id\d+)", graph)}

    studies = [
        str(ROOT / f"docs/examples/{name}-grid.yaml") for name in ("rqa", "mp", "dtw", "bccd")
    ]
    config = ("--config", f"study={json.dumps(studies)}")
    rules_run(quadrat, "plans", *config)
    drawn = quadrat.snakemake("--rulegraph=mermaid-js", *config).stdout
    assert edges((ROOT / "docs/snakemake.md").read_text()) == edges(drawn) != set()
