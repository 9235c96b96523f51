"""Through a real Slurm cluster, which scripts/try-slurm.sh starts."""

import re
import shutil
import subprocess

import pytest
from driving import ROOT

from quadrat.study.steps import Step
from quadrat.workflow.packer import JobPacker
from quadrat.workflow.profiles import Profile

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
def slurm():
    if not shutil.which("slurmctld", path="/usr/sbin") and not shutil.which("slurmctld"):
        pytest.skip("Slurm is not installed: this test needs slurmctld, slurmd and munge")


@pytest.fixture
def on_slurm(quadrat, slurm):
    def run(*words, profile=("--profile=slurm",), **cluster):
        done = quadrat.start(
            "run",
            "s.yaml",
            *profile,
            f"--output={OUTPUT}",
            *words,
            launcher=(ROOT / "scripts/try-slurm.sh", *RECORDING),
            env={"XDG_CACHE_HOME": str(quadrat.folder / "cache")} | cluster,
        )
        assert (quadrat.folder / "jobs.txt").exists(), done.stderr
        lines = (quadrat.folder / "jobs.txt").read_text().splitlines()
        jobs = [dict(re.findall(r"(\S+?)=(\S*)", line)) for line in lines]
        # The first job of each rule is the one that stays.
        jobs.sort(key=lambda job: -int(job.get("JobId", 0)))
        return done, {
            job["Comment"].partition("_wildcards")[0]: job for job in jobs if "Comment" in job
        }

    return run


def test_shards_and_an_mpi_job_give_the_local_results(quadrat, on_slurm):
    quadrat("run", quadrat.write("s.yaml", STUDY), output="local")
    # The executor alone brings the sizes of a cluster.
    done, jobs = on_slurm("--", "--executor", "slurm", profile=())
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
    assert "was not accepted" in (quadrat.folder / OUTPUT / rows[1]["log"]).read_text()
    log = (quadrat.folder / OUTPUT / "work/snakemake.log").read_text()
    assert re.search(r"sbatch .*--nodes=1 .*--gpus=1", log)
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
    done, _ = on_slurm("--", "--retries=0", "--set-resources", "mp_tile:runtime=1")
    rows = quadrat.table(f"{OUTPUT}/tables/s.csv")
    assert (done.returncode, [row["status"] for row in rows]) == (1, ["timed out", "done"])


def with_launcher(quadrat, launcher):
    profile = shutil.copytree(ROOT / "configs/profiles/slurm", quadrat.folder / "own")
    (profile / "jobs.yaml").write_text(f"mpi-launcher: {launcher}")
    return ("--profile=own",)


@pytest.mark.full
@pytest.mark.parametrize("launcher", ["[srun, --mpi=pmix]", "[mpirun]"])
def test_a_grid_and_an_mpi_job_run_across_two_nodes(quadrat, on_slurm, launcher):
    if subprocess.run(["unshare", "--net", "true"], check=False).returncode != 0:
        pytest.skip("this test needs a network namespace for its two nodes")
    # Shards with different threads cannot share a job, and no node has room for both.
    study = STUDY.replace("shards: 3", "shards: 3, threads: [1, 2]")
    study = study.replace("ranks: 2", "ranks: 2, threads: 2")
    quadrat("run", quadrat.write("s.yaml", study), output="local")
    profile = with_launcher(quadrat, launcher)
    done, jobs = on_slurm(profile=profile, SLURM_NODE_COUNT="2", SLURM_NODE_CPUS="2")
    assert done.returncode == 0, done.stderr
    assert (jobs["rule_mp_mpi"]["NodeList"], jobs["rule_mp_mpi"]["MinMemoryCPU"]) == (
        "node[1-2]",
        "401M",
    )
    nodes = re.findall(
        r" NodeList=(\w+) .*rule_(?:mp_tile|merge)", (quadrat.folder / "jobs.txt").read_text()
    )
    assert set(nodes) == {"node1", "node2"}
    assert quadrat("diff", "local", OUTPUT)["compared"] == 6
    file = quadrat.table(f"{OUTPUT}/tables/s.csv")[-1]["file"]
    assert quadrat("inspect", f"{OUTPUT}/{file}")["provenance"]["ranks"] == 2


@pytest.mark.full
def test_snakemake_itself_takes_the_profile(quadrat, slurm):
    study = "analysis: mp\ndata: {generator: walk, length: 300}\ngrid: {window: 9}"
    words = (f"--profile={ROOT}/configs/profiles/slurm", "--config", "study=s.yaml")
    quadrat.write("s.yaml", study)
    done = quadrat.snakemake(*words, launcher=(ROOT / "scripts/try-slurm.sh", *RECORDING))
    assert done.returncode == 0, done.stderr
    assert (quadrat.folder / "jobs.txt").read_text().count("TimeLimit=00:11:00") == 2


def test_a_cluster_that_would_hide_the_end_of_a_job_is_refused(quadrat, on_slurm):
    quadrat.write("s.yaml", STUDY)
    done, jobs = on_slurm(SLURM_MIN_JOB_AGE="2")
    assert (done.returncode, "MinJobAge" in done.stderr, jobs) == (2, True, {})


def test_sacct_is_used_where_it_works(tmp_path, monkeypatch):
    (tmp_path / "sacct").symlink_to(shutil.which("true"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "--slurm-status-command=sacct" in Profile("slurm", []).snakemake_options()


def test_resources_follow_the_work_and_the_profile(tmp_path):
    (tmp_path / "profile.yaml").write_text("executor: slurm")
    (tmp_path / "jobs.yaml").write_text("{threads: 4, gpus: 4, time-margin: 3, memory-margin: 2}")
    small = [Step("mp-tile", "", {"window": window}, seconds=0.5) for window in range(100)]
    large = Step("mp-tile", "", {}, seconds=200, memory_bytes=2**30)
    wide = Step("mp-mpi", "", {}, seconds=1, ranks=1024, repetition=0, memory_bytes=2**30)
    packed = JobPacker(Profile(str(tmp_path), []).sizes).pack([*small, large, wide])
    on_ranks = {"mpi": "srun", "tasks": 1024, "mem_mb": 802, "mem_mb_per_cpu": 802}
    assert [(job.threads, job.resources) for _, job, _ in packed] == [
        (1, {"runtime": 11, **on_ranks, "slurm_extra": "--exclusive"}),
        (1, {"runtime": 13, "mem_mb": 800}),
        (4, {"runtime": 16, "mem_mb": 2848, "gpu": 4, "nodes": 1}),
    ]
