"""Through a real Slurm cluster of one node, which scripts/try-slurm.sh starts."""

import re
import shutil

import pytest
from driving import BUILD, ROOT

from quadrat.study.steps import Step
from quadrat.workflow.jobs import JobPacker
from quadrat.workflow.profiles import load_profile

OUTPUT = "it's $(touch trap) {on} ü %j"
STUDY = """
analysis: mp
data: {generator: walk, length: 3000}
grid: {window: [20, 30]}
cases: [{name: sharded, grid: {shards: 3}}, {name: mpi, grid: {ranks: 2}}]
"""
# Runs the command, and then lists what Slurm has seen.
RECORDING = (
    "sh",
    "-c",
    '"$@"; status=$?; scontrol show job --oneliner >jobs.txt; exit $status',
    "sh",
)


@pytest.fixture
def on_slurm(quadrat):
    if not shutil.which("slurmctld", path="/usr/sbin") and not shutil.which("slurmctld"):
        pytest.skip("Slurm is not installed: this test needs slurmctld, slurmd and munge")

    def run(*words, profile="slurm"):
        done = quadrat.start(
            "run",
            "s.yaml",
            f"--profile={profile}",
            f"--output={OUTPUT}",
            *words,
            launcher=(ROOT / "scripts/try-slurm.sh", *RECORDING),
            env={"XDG_CACHE_HOME": str(quadrat.folder / "cache")},
        )
        assert (quadrat.folder / "jobs.txt").exists(), done.stderr
        lines = (quadrat.folder / "jobs.txt").read_text().splitlines()
        jobs = [dict(re.findall(r"(\S+?)=(\S*)", line)) for line in lines]
        return done, {job["Comment"].partition("_wildcards")[0]: job for job in jobs if job}

    return run


def test_shards_and_an_mpi_job_give_the_local_results(quadrat, on_slurm):
    quadrat("run", quadrat.write("s.yaml", STUDY), output="local")
    done, jobs = on_slurm()
    assert done.returncode == 0, done.stderr
    assert jobs.keys() == {"rule_generate", "rule_mp_tile", "rule_merge", "rule_mp_mpi"}
    assert (jobs["rule_mp_mpi"]["NumTasks"], jobs["rule_mp_tile"]["TimeLimit"]) == ("2", "00:11:00")
    assert quadrat("diff", "local", OUTPUT)["compared"] == 4
    assert quadrat("audit", OUTPUT)["table_rows"] == 4
    file = quadrat.table(f"{OUTPUT}/tables/s.csv")[-1]["file"]
    assert quadrat("inspect", f"{OUTPUT}/{file}")["provenance"]["ranks"] == 2
    assert not list(quadrat.folder.rglob("trap"))


@pytest.mark.full
def test_timed_jobs_are_exclusive_and_a_refused_job_fails_only_its_points(quadrat, on_slurm):
    study = (
        "analysis: mp\ndata: {generator: walk, length: 300}\nrepetitions: 1\ngrid: {window: 9}\n"
    )
    cases = "cases: [{name: a}, {name: b, grid: {device: gpu}}, {name: c, grid: {ranks: 1}}]"
    quadrat.write("s.yaml", study + cases)
    done, jobs = on_slurm()
    rows = quadrat.table(f"{OUTPUT}/tables/s.csv")
    assert (done.returncode, [row["status"] for row in rows]) == (1, ["done", "failed", "done"])
    assert "sbatch failed" in (quadrat.folder / OUTPUT / rows[1]["log"]).read_text()
    assert (jobs["rule_one_step_mp"]["OverSubscribe"], jobs["rule_generate"]["OverSubscribe"]) == (
        "NO",
        "OK",
    )


@pytest.mark.full
def test_a_job_that_slurm_ends_at_its_time_limit_costs_only_its_own_point(quadrat, on_slurm):
    study = """
analysis: mp
data: {generator: walk, length: 60000}
cases:
  - {name: slow, grid: {window: 2000, device: reference, shards: 1, threads: 1}}
  - {name: quick, grid: {window: 20, shards: 1}}
"""
    quadrat.write("s.yaml", study)
    done, _ = on_slurm("--", "--set-resources", "mp_tile:runtime=1")
    rows = quadrat.table(f"{OUTPUT}/tables/s.csv")
    assert (done.returncode, [row["status"] for row in rows]) == (1, ["timed out", "done"])


def test_resources_follow_the_work_and_the_profile(tmp_path):
    (tmp_path / "config.yaml").write_text("executor: slurm")
    (tmp_path / "jobs.yaml").write_text("{threads: 4, gpus: 1, time-margin: 3, memory-margin: 2}")
    packer = JobPacker(load_profile(str(tmp_path)), BUILD / "libexec")
    small = [Step("mp-tile", "", {"window": window}, seconds=0.5) for window in range(100)]
    large = Step("mp-tile", "", {}, seconds=200, memory_bytes=2**30)
    packer.add([*small, large, Step("mp-mpi", "", {}, seconds=1, ranks=8, repetition=0)])
    assert [(job.threads, job.resources) for job in packer.plan.jobs.values()] == [
        (
            1,
            {
                "runtime": 11,
                "mem_mb": 1600,
                "mpi": "srun",
                "tasks": 8,
                "slurm_extra": "--exclusive",
            },
        ),
        (1, {"runtime": 13, "mem_mb": 800}),
        (4, {"runtime": 16, "mem_mb": 2848, "gpu": 1}),
    ]
