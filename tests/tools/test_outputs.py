"""A command replaces only what it wrote, and a batch keeps only what is current."""

import signal
import subprocess
import sys
import time

import h5py
import numpy as np
import pytest
from driving import BUILD, Quadrat, flags

RANDOM = np.random.default_rng(0)
RECORDING = "time,value\n1,2\n"


@pytest.fixture
def lab(quadrat):
    quadrat.write("x.txt", RANDOM.normal(size=200))
    quadrat.write("y.txt", RANDOM.normal(size=200))
    np.savetxt(quadrat.folder / "t.txt", RANDOM.normal(size=(200, 3)).cumsum(axis=1))
    quadrat("ingest", "x.txt", output="s.h5")
    return quadrat


def computed(lab, tool, *points):
    done = lab(tool, batch=lab.write("b.yaml", [f"- {{{point}}}" for point in points]))
    return [point["computed"] for point in done["points"]]


@pytest.mark.parametrize(
    "command",
    [
        "mp x.txt --window 9 -o out.h5",
        "mp x.txt --window 9 -o out.csv",
        "mp x.txt --window 9 --sampling-rate 2 -o out.csv",
        "rqa x.txt --radius 1 -o out.csv",
        "rqa x.txt --radius 1 --window 50 -o out.csv",
        "rqa x.txt --radius 1 --design approximate --metric maximum -o out.csv",
        "dtw x.txt --query y.txt --band 0 -o out.csv",
        "suggest-embedding x.txt -o out.csv",
        "ingest x.txt -o out.h5",
        "bccd t.txt -o out.csv",
        "bccd t.txt --dot out.dot",
        "bccd t.txt --adjacency out.csv",
        "bccd t.txt --statements out.csv",
        "dataset seattle-july -o out.csv",
        "plot s.h5 -o out.svg",
    ],
)
def test_only_an_earlier_result_is_replaced_without_force(lab, command):
    words = command.split()
    path = lab.folder / words[-1]
    if path.suffix == ".h5":
        with h5py.File(path, "w") as file:
            file["voltage"] = [1, 2]
    else:
        path.write_text(RECORDING)
    assert "--force" in lab.refusal(*words)
    assert lab.start(*words, "--force").returncode == 0
    assert path.read_bytes() != RECORDING.encode()
    assert lab.start(*words).returncode == 0


@pytest.mark.parametrize("name", ["r.h5", "r.csv"])
def test_a_result_of_another_kind_is_kept(lab, name):
    lab("rqa", "x.txt", radius=1, output=name)
    assert "--force" in lab.refusal("mp", "x.txt", window=9, output=name)
    lab("rqa", "x.txt", radius=1, window=50, output=name)
    lab("rqa", "x.txt", radius=1, output=name)


def test_not_even_force_replaces_an_input(lab):
    assert "is an input" in lab.refusal("ingest", "s.h5", "--force", output="s.h5")


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        (["input: s.h5, output: a.h5", "input: y.txt, output: s.h5"], "also an input of line 1"),
        (["input: y.txt, output: s.h5", "input: s.h5, output: a.h5"], "also the output of line 1"),
        (
            ["input: x.txt, output: a.h5", "input: y.txt, output: ./a.h5"],
            "also the output of line 1",
        ),
        (["input: x.txt, output: a.h5", "input: y.txt, output: notes.h5"], "--force"),
    ],
)
@pytest.mark.parametrize("journal", [False, True])
def test_a_batch_with_a_clash_does_nothing(lab, points, cause, journal):
    lab.write("notes.h5", "mine")
    batch = lab.write("b.yaml", [f"- {{{point}}}" for point in points])
    if journal and cause == "--force":
        assert cause in lab.start("ingest", "--journal", batch=batch).stdout
        assert (lab.folder / "notes.h5").read_text() == "mine"
    else:
        assert cause in lab.refusal("ingest", *["--journal"] * journal, batch=batch)


def test_a_batch_may_pass_a_new_file_on(lab):
    chain = ["input: y.txt, output: a.h5", "input: a.h5, rows: '0:9', output: b.h5"]
    assert computed(lab, "ingest", *chain) == [True, True]
    assert computed(lab, "ingest", *chain) == [False, False]
    lab.write("y.txt", range(50))
    assert computed(lab, "ingest", *chain) == [True, True]


def test_a_batch_follows_a_link_that_has_moved(lab):
    point = "input: current.txt, radius: 1, output: r.h5"
    for day in ("x.txt", "y.txt"):
        subprocess.run(["ln", "-sf", day, lab.folder / "current.txt"], check=True)
        assert computed(lab, "rqa", point) == [True]
        assert computed(lab, "rqa", point) == [False]
        assert lab("inspect", "r.h5")["summary"]["RR"] == lab("rqa", day, radius=1)["RR"]


def test_a_batch_reads_the_file_of_its_own_folder(lab):
    (lab.folder / "other").mkdir()
    other = Quadrat(lab.folder / "other")
    other.write("x.txt", range(50))
    point = f"input: x.txt, radius: 1, output: {lab.folder}/r.h5"
    assert [computed(place, "rqa", point) for place in (lab, other, other)] == [
        [True],
        [True],
        [False],
    ]


def test_a_batch_notices_two_inputs_that_were_swapped(lab):
    point = "input: x.txt, against: y.txt, window: 9, output: r.h5"
    assert computed(lab, "mp", point) == [True]
    for old, new in ("xz", "yx", "zy"):
        (lab.folder / f"{old}.txt").rename(lab.folder / f"{new}.txt")
    assert computed(lab, "mp", point) == [True]


def test_a_batch_makes_a_further_file_again(lab):
    point = "input: t.txt, dot: g.dot, output: g.h5"
    assert [computed(lab, "bccd", point) for _ in range(2)] == [[True], [False]]
    (lab.folder / "g.dot").unlink()
    assert computed(lab, "bccd", point) == [True]
    assert (lab.folder / "g.dot").read_text().startswith("digraph")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_partial_file(quadrat, ending):
    words = ["generate", "--generator=normal", "--length=1e9", "-o", "s.h5"]
    with subprocess.Popen(
        ["env", "--default-signal=INT", BUILD / "bin/quadrat", *words], cwd=quadrat.folder
    ) as process:
        while not quadrat.files() and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(ending)
    assert (process.returncode, quadrat.files()) == (-ending, {})


def test_only_the_one_command_is_on_the_path():
    assert [path.name for path in (BUILD / "bin").iterdir()] == ["quadrat"]


def peak_memory(quadrat, *words):
    """A small process starts the command, since a child's peak begins at its parent's."""
    code = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return 1024 * int(quadrat.start(*words, launcher=[sys.executable, "-Sc", code]).stdout)


@pytest.mark.parametrize(
    ("tool", "length", "options"),
    [
        ("dtw", 1_000_008, {"query": "q.txt", "band": 0, "threshold": 99, "exclusion": 0}),
        ("rqa", 100_009, {"radius": 1, "window": 10, "step": 1}),
    ],
)
def test_listing_takes_at_most_twice_the_memory_of_computing(quadrat, tool, length, options):
    quadrat("generate", generator="normal", length=length, output="s.h5")
    quadrat.write("q.txt", range(9))
    point = ", ".join(f"{key}: {value}" for key, value in options.items())
    batch = quadrat.write("b.yaml", f"- {{input: s.h5, {point}, output: r.h5}}")
    [silent] = quadrat(tool, batch=batch)["points"]
    assert max(silent["summary"].get(key, 0) for key in ("found", "window_count")) in (10**6, 10**5)
    for form in ([], ["--json"], ["-o", "r.csv"]):
        used = peak_memory(quadrat, tool, "s.h5", *flags(options), *form)
        assert used <= 2 * silent["provenance"]["peak_memory_bytes"]
