"""Points that hang, crash or are killed, jobs that die, and data that changes during a run."""

import shutil
import sys
from collections import Counter

import pytest
from driving import BUILD, Quadrat

from quadrat.workflow.jobs import Job

# It stands before the tool, and on each point first runs the lines of sabotage.py.
SABOTEUR = """#!{python}
import json, os, signal, subprocess, sys, time
from pathlib import Path
for line in Path(sys.argv[sys.argv.index("--batch") + 1]).read_text().splitlines():
    point = json.loads(line[2:])
    with open("../tried.txt", "a") as tried:
        print(point.get("radius"), file=tried)
    tries = Path("../tried.txt").read_text().split().count(str(point.get("radius")))
    def run():
        Path("../one.yaml").write_text(line)
        subprocess.run(["{real}", "--batch=../one.yaml", "--journal"], check=True)
    exec(Path("../sabotage.py").read_text())
"""
STUDY = "analysis: rqa\ndata: {values: [1, 5, 2, 8]}\ngrid: {radius: [1, 2, 3, 4, 5]}\n"


def sabotaged(folder, tool):
    tools = shutil.copytree(BUILD / "libexec", folder / "tools", copy_function=shutil.copy)
    (tools / tool).write_text(SABOTEUR.format(python=sys.executable, real=BUILD / "libexec" / tool))
    return Quadrat(folder, command=tools / "quadrat")


def run(quadrat, sabotage, *words):
    quadrat.write("sabotage.py", sabotage)
    quadrat.write("tried.txt", "")
    done = quadrat.start("run", "s.yaml", *words)
    tries = Counter((quadrat.folder / "tried.txt").read_text().split())
    rows = quadrat.table("results/tables/s.csv")
    return (
        done.returncode,
        [row["status"] for row in rows],
        [tries[row["radius"][0]] for row in rows],
    )


def test_a_rerun_computes_only_the_points_that_hung_were_killed_or_crashed(tmp_path):
    quadrat = sabotaged(tmp_path, "rqa")
    quadrat.write("s.yaml", STUDY + "time-limit: 3")
    sabotage = """
if point["radius"] == 2: time.sleep(99)
if point["radius"] == 3: os.kill(os.getpid(), signal.SIGKILL)
if point["radius"] == 4:
    print("last words", flush=True)
    os.kill(os.getpid(), signal.SIGBUS)
run()
"""
    statuses = ["done", "timed out", "out of memory", "failed", "done"]
    assert run(quadrat, sabotage) == (1, statuses, [1] * 5)
    crashed = quadrat.table("results/tables/s.csv")[3]
    assert "Bus error" in crashed["error"]
    assert "last words" in (tmp_path / "results" / crashed["log"]).read_text()

    before = quadrat.files("results/data/rqa/**/*.h5")
    assert run(quadrat, "run()")[:2] == (0, ["done"] * 5)
    assert len(before) == 2
    assert before.items() <= quadrat.files("results/data/rqa/**/*.h5").items()
    assert not quadrat.files("results/logs/*")


def test_retries_go_to_a_killed_point_and_to_no_other(tmp_path):
    quadrat = sabotaged(tmp_path, "rqa")
    quadrat.write("s.yaml", STUDY)
    sabotage = """
if point["radius"] == 4 or (point["radius"] == 2 and tries < 3):
    os.kill(os.getpid(), signal.SIGKILL)
run()
"""
    statuses = ["done", "done", "done", "out of memory", "done"]
    assert run(quadrat, sabotage, "--", "--retries", "2") == (1, statuses, [1, 3, 1, 3, 1])
    log = (tmp_path / "results/work/snakemake.log").read_text()
    assert all(f"attempt={n}, runtime={2 ** (n - 1)}, mem_mb=" in log for n in (1, 2, 3))


@pytest.mark.parametrize("retries", [pytest.param(0, marks=pytest.mark.full), 1])
def test_a_job_that_dies_twice_costs_only_the_point_that_had_it_to_itself(tmp_path, retries):
    quadrat = sabotaged(tmp_path, "rqa")
    quadrat.write("s.yaml", STUDY)
    sabotage = """
if point["radius"] == 3 and tries < 3:
    # The supervisor must have written down the points before this one.
    progress = Path(sys.argv[sys.argv.index("--batch") + 1]).with_suffix(".progress")
    others = len(Path("../tried.txt").read_text().split()) - tries
    while progress.read_text().count("tool_stamp") < others:
        time.sleep(0.01)
    os.kill(os.getppid(), signal.SIGKILL)
    sys.exit()
run()
"""
    status, statuses, tries = run(quadrat, sabotage, "--", f"--retries={retries}")
    assert (status, statuses.pop(2), tries.pop(2)) == [(1, "failed", 2), (0, "done", 3)][retries]
    assert (statuses, tries) == (["done"] * 4, [1] * 4)


def test_a_job_doubles_with_each_retry_and_gives_up_as_a_small_one():
    asked = {"runtime": 10, "mem_mb": 900, "gpu": 2}
    job = Job("mp", [], 8, False, asked, [], 1, retries=2, time_limit=0, raw_files={}, warm_ups={})
    assert [job.resources_at(attempt)["mem_mb"] for attempt in (1, 2, 3, 4)] == [
        900,
        1800,
        3600,
        900,
    ]
    assert job.resources_at(3) == {"runtime": 40, "mem_mb": 3600, "gpu": 2}
    assert (job.gives_up_at(8), job.gives_up_at(9), "gpu" in job.resources_at(9)) == (
        False,
        True,
        False,
    )


@pytest.mark.parametrize(
    "restored", [pytest.param("during the run", marks=pytest.mark.full), "after it"]
)
def test_data_that_changes_between_planning_and_ingest_gives_no_result(tmp_path, restored):
    quadrat = sabotaged(tmp_path, "ingest")
    quadrat.write("x.txt", [1, 5, 2, 8, 1])
    quadrat.write("other.txt", [1, 1, 1, 1, 2])
    shutil.copy2(tmp_path / "x.txt", tmp_path / "kept.txt")
    quadrat.write("s.yaml", "analysis: rqa\ndata: {file: x.txt}\ngrid: {radius: 0.5}")
    restore = 'os.system("cp -p ../kept.txt ../x.txt")' if restored == "during the run" else ""
    quadrat.write("sabotage.py", f'os.system("cp ../other.txt ../x.txt")\nrun()\n{restore}')
    done = quadrat.start("run", "s.yaml")
    assert (done.returncode, "x.txt: changed while the run" in done.stderr) == (1, True)

    shutil.copy2(tmp_path / "kept.txt", tmp_path / "x.txt")
    assert run(quadrat, "run()")[:2] == (0, ["done"])
    assert float(quadrat.table("results/tables/s.csv")[0]["RR"]) == 7 / 25
