"""A user's own grid: many files, points that fail, and what the table and the audit make of it."""

import json
import shutil

import numpy as np
import pytest
from driving import ROOT, Quadrat
from forging import change

from quadrat.study.steps import Step
from quadrat.workflow.packer import JobPacker
from quadrat.workflow.profiles import load_sizes

NAMES = ["-a 'b'.txt", '"c" $(touch trap) `touch trap`.txt', "{d} [e] ü%j.txt"]
STUDY = "-it's {my} $(touch trap) grid ü"
OUTPUT = '{out} $(touch trap) "ü"'
GRID = """
analysis: rqa
data: {file: "my data/*.txt"}
grid: {dimension: [1, 2, 150], radius: {from: 0.1, to: 10, count: 3, log: true}}
exclude: [{dimension: 2, radius: [0.1, 10]}]
plots: [lines: {x: radius, y: RR, by: dimension, facet: input}, histograms: {where: {dimension: 2}}]
"""


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    """The first file is too short for the largest dimension, and a fourth holds no numbers."""
    quadrat = Quadrat(tmp_path_factory.mktemp("swept"))
    (quadrat.folder / "my data").mkdir()
    for seed, name in enumerate(NAMES):
        quadrat.write(f"my data/{name}", np.random.default_rng(seed).normal(size=100 + 99 * seed))
    quadrat.write("my data/words.txt", ["no", "numbers"])
    quadrat.write(f"{STUDY}.yaml", GRID)
    done = quadrat.start("run", f"./{STUDY}.yaml", "--json", output=OUTPUT)
    return quadrat, done, quadrat.table(f"{OUTPUT}/tables/{STUDY}.csv")


def test_each_file_of_a_pattern_has_its_points_and_names_stay_text(swept):
    quadrat, _, rows = swept
    assert len(rows) == 4 * 7
    assert [(row["dimension"], float(row["radius"])) for row in rows[:4]] == [
        ("1", 0.1),
        ("1", 1),
        ("1", 10),
        ("2", 1),
    ]
    for name in NAMES:
        [row] = [r for r in rows if (r["input"], r["dimension"]) == (f"my data/{name}", "2")]
        assert float(row["DET"]) == quadrat("rqa", row["input"], dimension=2, radius=1)["DET"]
    assert not list(quadrat.folder.rglob("trap"))
    assert (quadrat.folder / OUTPUT / f"report/figures/{STUDY}/1-lines.svg").is_file()


def test_points_that_fail_are_rows_with_their_logs(swept):
    quadrat, done, rows = swept
    failed = [row for row in rows if row["status"] != "done"]
    assert (done.returncode, json.loads(done.stdout)["failed"], len(failed)) == (1, 10, 10)
    assert "10 of 28 points are not done" in done.stderr
    for row in failed:
        assert ("words.txt" if "words" in row["input"] else "dimension 150") in row["error"]
        assert row["error"] in (quadrat.folder / OUTPUT / row["log"]).read_text()
        assert (row["status"], row["file"]) == ("failed", "")
    assert failed[0]["log"] in (quadrat.folder / OUTPUT / f"report/{STUDY}.html").read_text()


@pytest.fixture
def moved(swept, quadrat):
    """Without the raw data."""
    return shutil.copytree(swept[0].folder / OUTPUT, quadrat.folder / "moved")


def test_a_run_passes_the_audit_after_a_move(quadrat, moved):
    report = quadrat("audit", "moved")
    assert (report["table_rows"], report["raw_files"], report["recomputed"]) == (18, 3, 21)


def test_the_audit_holds_the_table_to_its_files(swept, quadrat, moved):
    first, second = (
        row
        for row in swept[2]
        if row["status"] == "done" and row["dimension"] == "2" and "-a" not in row["input"]
    )
    table = moved / f"tables/{STUDY}.csv"
    text = table.read_text()
    table.write_text(text.replace(first["DET"], "0.5"))
    assert "has DET = 0.5, where" in quadrat.refusal("audit", "moved", status=1)
    table.write_text(text[:-9])
    assert "breaks off" in quadrat.refusal("audit", "moved", status=1)
    table.write_text(text)
    shutil.copy(moved / second["file"], moved / first["file"])
    assert f"{first['file']}: it is not the file that line" in quadrat.refusal(
        "audit", "moved", status=1
    )


def test_two_runs_are_compared_point_by_point(swept, quadrat, moved):
    original = swept[0].folder / OUTPUT
    report = quadrat("diff", original, "moved")
    assert (report["same"], report["compared"], report["times"][0]["ratio"]) == (True, 18, 1)

    row = next(row for row in swept[2] if row["status"] == "done")
    change(moved / row["file"], "summary/RR", lambda rate: 2 * rate)
    table = moved / f"tables/{STUDY}.csv"
    table.write_text("".join(table.read_text().splitlines(keepends=True)[:-1]))
    found = json.loads(quadrat.start("diff", original, "moved", "--json").stdout)["differences"]
    assert sorted((each["place"].rpartition(": ")[2], each["b"]) for each in found) == [
        ("status", None),
        ("summary/RR", 2 * float(row["RR"])),
    ]


def test_a_dry_run_counts_what_is_due_and_writes_nothing(swept, quadrat, moved):
    study = GRID.replace('"my data/*.txt"', json.dumps([f"{swept[0].folder}/my data/{NAMES[2]}"]))
    quadrat.write("s.yaml", study.replace("[1, 2, 150]", "[1, 2, 3]"))
    before = quadrat.files()
    fresh = quadrat("run", "s.yaml", "--dry-run")
    later = quadrat("run", "s.yaml", "--dry-run", output=swept[0].folder / OUTPUT)
    assert (fresh["points"], fresh["due"], fresh["jobs"]) == (7, 7, 2)
    assert (later["points"], later["due"], later["jobs"]) == (7, 3, 1)
    assert {point["dimension"] for point in later["grid"] if point["status"] == "due"} == {3}
    assert 0 < later["core_seconds"] < fresh["core_seconds"]
    assert quadrat.files() == before


def test_a_point_that_is_refused_memory_is_a_row(quadrat):
    study = """
analysis: rqa
data: {generator: walk, length: 130000}
grid: {radius: 1, build-submatrix: true, shards: 1, vectors: [100, 130000], device: cpu, threads: 1}
"""
    capped = ("sh", "-c", 'ulimit -v 1900000 && exec "$@"', "sh")
    environment = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
    done = quadrat.start("run", quadrat.write("s.yaml", study), launcher=capped, env=environment)
    assert done.returncode == 1
    assert [row["status"] for row in quadrat.table("results/tables/s.csv")] == [
        "done",
        "out of memory",
    ]


def test_options_and_profiles_pass_through_to_snakemake(quadrat):
    quadrat.write("s.yaml", "analysis: mp\ndata: {values: [1, 5, 2, 8, 3]}\ngrid: {window: 3}")
    assert "go after --" in quadrat.refusal("run", "s.yaml", "--cores=1")
    assert "did you mean 'slurm'" in quadrat.refusal("run", "s.yaml", profile="slrum")
    (quadrat.folder / "mine").mkdir()
    quadrat.write("mine/profile.yaml", "cores: 1")
    quadrat.write("mine/jobs.yaml", "thread: 2")
    assert "jobs.yaml: line 1: unknown key" in quadrat.refusal("run", "s.yaml", profile="mine")
    quadrat.write("mine/jobs.yaml", "threads: 2")
    done = quadrat.start("run", "s.yaml", "--profile=mine", "--", "--no-such-flag")
    assert (done.returncode, "--no-such-flag" in done.stderr) == (2, True)
    quadrat("run", "s.yaml", profile="mine")
    assert "Provided cores: 1" in (quadrat.folder / "results/work/snakemake.log").read_text()


LARGE = """
analysis: rqa
data: {generator: rossler, length: 1000}
grid: {dimension: {from: 1, to: 10}, delay: {from: 1, to: %d}, radius: {from: 1, to: 100}}
"""


@pytest.mark.parametrize("length", [1000, 100_000])
@pytest.mark.parametrize("profile", ["local", "slurm"])
def test_ten_thousand_small_points_share_few_jobs(quadrat, length, profile):
    study = (LARGE % 10).replace("1000", str(length)).replace("to: 10}, delay", "to: 5}, delay")
    quadrat.write("s.yaml", study.replace("to: 100", "to: 200"))
    planned = quadrat("run", "s.yaml", "--dry-run", profile=profile)
    assert planned["points"] == 10_000
    assert planned["jobs"] <= 200


@pytest.mark.full
def test_one_more_value_computes_only_the_new_points_of_a_large_grid(quadrat):
    quadrat("run", quadrat.write("s.yaml", LARGE % 10))
    before = quadrat.files("results/data/**/*.h5")
    journals = quadrat.files("results/work/jobs/*/*/*.journal")
    quadrat("run", quadrat.write("s.yaml", LARGE % 11))
    after = quadrat.files("results/data/**/*.h5")
    assert (len(before), len(after)) == (10_001, 11_001)
    assert before.items() <= after.items()
    batches = quadrat.files("results/work/jobs/*/*/*.journal").items() - journals.items()
    assert sum(len(path.read_text().splitlines()) for path, _ in batches) == 1000


@pytest.mark.full
@pytest.mark.parametrize("analysis", ["rqa", "mp", "dtw", "bccd"])
def test_the_example_runs_and_passes_the_audit(quadrat, analysis):
    quadrat("run", ROOT / f"docs/examples/{analysis}-grid.yaml")
    rows = quadrat.table(f"results/tables/{analysis}-grid.csv")
    assert quadrat("audit", "results")["table_rows"] == len(rows) > 8


def test_brief_timed_points_take_turns_in_one_job_after_their_warm_ups():
    packer = JobPacker(load_sizes(None, is_cluster=False))
    points = [({"window": 9}, 1), ({"window": 10}, 1), ({"window": 11}, 60), ({"device": "gpu"}, 1)]
    packed = packer.pack(
        Step("mp", "", options, seconds=seconds, repetition=repetition)
        for options, seconds in points
        for repetition in range(3)
    )
    jobs = [
        [(step.options.get("window", 0), step.repetition) for step in steps]
        for _, _, steps in packed
    ]
    assert sorted(jobs) == [
        [(0, 0), (0, 1), (0, 2)],
        [(9, 0), (10, 0), (9, 1), (10, 1), (9, 2), (10, 2)],
        [(11, 0), (11, 1), (11, 2)],
    ]


def test_the_report_describes_the_data_that_the_grid_generates(quadrat, tmp_path):
    grid = "grid: {generator: [uniform, normal], radius: 1}"
    quadrat.write("s.yaml", f"analysis: rqa\ndata: {{generator: walk, length: 50}}\n{grid}")
    quadrat("run", "s.yaml")
    page = (tmp_path / "results/report/s.html").read_text()
    assert "Generated: uniform or normal, length 50." in page
