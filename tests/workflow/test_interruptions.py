"""A run that is killed, runs out of disk or meets another run."""

import os
import random
import signal
import subprocess
import time

import pytest
from driving import BUILD, Quadrat

GRID = """
analysis: rqa
data: {generator: rossler, length: 2500}
grid: {dimension: [2, 3], radius: {from: 0.1, to: 9, count: 100}, shards: 3}
"""
FILES = 1 + 2 + 200 * 4


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    quadrat = Quadrat(tmp_path_factory.mktemp("undisturbed"))
    quadrat("run", quadrat.write("s.yaml", GRID))
    return quadrat.folder / "results"


def start(quadrat):
    # Tests that a shell has started in the background inherit its deafness to SIGINT.
    launcher = ["env", "--default-signal=INT"]
    command = [*launcher, BUILD / "bin/quadrat", "run", quadrat.write("s.yaml", GRID)]
    return subprocess.Popen(
        command, cwd=quadrat.folder, stderr=subprocess.PIPE, text=True, start_new_session=True
    )


def wait_for_files(quadrat, process, count):
    while len(list(quadrat.folder.glob("results/data/**/*.h5"))) < count and process.poll() is None:
        time.sleep(0.01)


def processes_in_session(session):
    listed = subprocess.run(
        ["ps", "-o", "pid=,stat=", "-s", str(session)], capture_output=True, text=True, check=False
    )
    return [int(line.split()[0]) for line in listed.stdout.splitlines() if "Z" not in line]


def assert_ends_as_if_undisturbed(quadrat, undisturbed):
    quadrat("run", "s.yaml")
    assert quadrat("diff", undisturbed, "results", tolerance=0)["compared"] == 200
    assert quadrat("audit", "results")["files"] == FILES
    assert not quadrat.files("results/**/*.partial")


@pytest.mark.parametrize("kills", [4, pytest.param(20, marks=pytest.mark.full)])
def test_a_run_killed_at_random_moments_keeps_its_work(quadrat, undisturbed, kills):
    """Every other kill takes all its processes at once, as a power cut would."""
    chance = random.Random(kills)
    kept = {}
    for number in range(kills):
        process = start(quadrat)
        # While it plans, among the points, or while it writes the table and the page.
        wait_for_files(quadrat, process, chance.choice([0, *[FILES * number // (kills - 1)] * 3]))
        time.sleep(chance.uniform(0, 0.3 if len(kept) < FILES else 4))
        for pid in processes_in_session(process.pid) if number % 2 else [process.pid]:
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                continue
        assert process.wait() in (0, -signal.SIGKILL), process.stderr.read()
        # Its jobs must not outlive it.
        deadline = time.monotonic() + 20
        while processes_in_session(process.pid):
            assert time.monotonic() < deadline
        files = quadrat.files("results/data/**/*.h5")
        assert kept.items() <= files.items()
        kept = files
    assert len(kept) > FILES / 3
    assert_ends_as_if_undisturbed(quadrat, undisturbed)
    assert kept.items() <= quadrat.files("results/data/**/*.h5").items()


def test_a_second_run_is_refused_and_an_interrupted_one_goes_on(quadrat, undisturbed):
    first = start(quadrat)
    wait_for_files(quadrat, first, 50)
    first.send_signal(signal.SIGSTOP)
    second = quadrat.start("run", "s.yaml")
    first.send_signal(signal.SIGCONT)
    first.send_signal(signal.SIGINT)
    assert (second.returncode, "another run is using it" in second.stderr) == (2, True)
    assert (first.wait(), "interrupted" in first.stderr.read()) == (1, True)
    assert_ends_as_if_undisturbed(quadrat, undisturbed)


# In a mount namespace of its own: a disk that is too small for the plan, then for the points.
ON_A_SMALL_DISK = """
mount -t tmpfs -o size=64k tmpfs disk
for size in 64k 6m; do
  mount -o remount,size=$size disk
  "$@" 2>>errors.txt || echo $? >>statuses.txt
done
find disk -name '*.h5' -printf '%p %T@\\n' >before.txt
mount -o remount,size=200m disk
"$@"
find disk -name '*.h5' -printf '%p %T@\\n' >after.txt
cp -r disk/results .
"""


def test_a_run_stopped_by_a_full_disk_keeps_its_work(quadrat, undisturbed):
    unshare = ["unshare", "--mount", *([] if os.geteuid() == 0 else ["--map-root-user"])]
    if subprocess.run([*unshare, "true"], check=False).returncode != 0:
        pytest.skip("this test needs a mount namespace for its small disk")
    (quadrat.folder / "disk").mkdir()
    launcher = (*unshare, "sh", "-ec", ON_A_SMALL_DISK, "sh")
    quadrat("run", quadrat.write("s.yaml", GRID), output="disk/results", launcher=launcher)
    errors, statuses, before, after = (
        (quadrat.folder / f"{name}.txt").read_text().splitlines()
        for name in ("errors", "statuses", "before", "after")
    )
    assert (statuses, ["the disk is full" in line for line in errors]) == (["1"] * 2, [True] * 2)
    assert 50 < len(before) < len(after) == FILES
    assert set(before) < set(after)
    assert quadrat("diff", undisturbed, "results", tolerance=0)["compared"] == 200
