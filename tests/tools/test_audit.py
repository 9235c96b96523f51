import json
import shutil

import h5py
import numpy as np
import pytest
from driving import Quadrat
from forging import adding, change

# From x.csv to r.h5, by way of s.h5, and p0.h5 and p1.h5 where there are shards. one.h5 is the same
# in one step.
PIPELINES = {
    "rqa": [
        "ingest x.csv --column a -o s.h5",
        "embed s.h5 --dimension 2 -o v.h5",
        "detect-lines v.h5 --radius 1.5 --image 40 --shard 0/2 -o p0.h5",
        "detect-lines v.h5 --radius 1.5 --image 40 --shard 1/2 -o p1.h5",
        "recombine p0.h5 p1.h5 -o r.h5",
        "rqa x.csv --column a --dimension 2 --radius 1.5 --image 40 -o one.h5",
    ],
    "mp": [
        "ingest x.csv --column a -o s.h5",
        "mp-tile s.h5 --window 12 --shard 0/2 -o p0.h5",
        "mp-tile s.h5 --window 12 --shard 1/2 -o p1.h5",
        "merge p0.h5 p1.h5 -o r.h5",
        "mp x.csv --column a --window 12 -o one.h5",
    ],
    "dtw": [
        "ingest x.csv --column a -o s.h5",
        "ingest x.csv --column b --rows 0:16 -o q.h5",
        "dtw-search s.h5 --query q.h5 --band 0.2 --top 4 --shard 0/2 -o p0.h5",
        "dtw-search s.h5 --query q.h5 --band 0.2 --top 4 --shard 1/2 -o p1.h5",
        "merge p0.h5 p1.h5 -o r.h5",
        "dtw x.csv --column a --query q.h5 --band 0.2 --top 4 -o one.h5",
    ],
    "bccd": [
        "ingest x.csv --all-columns -o s.h5",
        "bccd-score s.h5 -o p1.h5",
        "bccd-infer p1.h5 --not-cause *:a -o r.h5",
        "bccd x.csv --not-cause *:a -o one.h5",
    ],
}
ANSWERS = {"rqa": "vertical_lines", "mp": "distance", "dtw": "distance", "bccd": "adjacency"}


def write_table(quadrat, name="x.csv", seed=0, gap=False):
    a, b, c, d, e = np.random.default_rng(seed).normal(size=(5, 300))
    columns = np.transpose([a.cumsum(), b, a.cumsum() + b + c, a.cumsum() + b + c + d, e])
    columns[150, 0] = np.nan if gap else columns[150, 0]
    np.savetxt(quadrat.folder / name, columns, "%.6f", ",", header="a,b,c,d,e", comments="")


@pytest.fixture(scope="module", params=PIPELINES)
def untouched(request, tmp_path_factory):
    quadrat = Quadrat(tmp_path_factory.mktemp(request.param))
    write_table(quadrat)
    for command in PIPELINES[request.param]:
        quadrat(*command.split())
    return request.param, quadrat.folder


@pytest.fixture
def analysis(untouched, quadrat):
    """Its files are in the test's folder, to which they have moved."""
    shutil.copytree(untouched[1], quadrat.folder, dirs_exist_ok=True)
    return untouched[0]


def finding(quadrat, path):
    done = quadrat.start("audit", path, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["passed"]) == (1, False)
    assert done.stderr == f"quadrat audit: {report['wrong_file']}: {report['cause']}\n"
    return report["wrong_file"], report["cause"]


def rule_out_recomputing(path):
    """A file that took this long is checked by the reference alone."""
    change(path, "provenance/seconds/compute", lambda _: 5.0, fresh_digest=False)


def test_untouched_files_pass_and_small_ones_are_recomputed(quadrat, analysis):
    count = len(PIPELINES[analysis])
    report = quadrat("audit", ".")
    assert (report["files"], report["recomputed"], report["raw_files"]) == (count, count, 1)
    assert quadrat("audit", "r.h5")["files"] == count - 1
    for name in ("p1.h5", "one.h5"):
        rule_out_recomputing(quadrat.folder / name)
    # Nothing but its search can vouch for a causal graph.
    assert quadrat("audit", ".")["recomputed"] == count - (0 if analysis == "bccd" else 2)
    assert quadrat("audit", ".", "--full")["recomputed"] == count


def test_one_changed_value(quadrat, analysis):
    change(quadrat.folder / "s.h5", "values", adding((7, 0), 1e-9), fresh_digest=False)
    change(quadrat.folder / "r.h5", ANSWERS[analysis], adding(1, 1), fresh_digest=False)
    for path in ("r.h5", "."):
        file, cause = finding(quadrat, path)
        assert (file, "does not match its digest" in cause) == ("s.h5", True)
    quadrat(*PIPELINES[analysis][0].split())
    assert finding(quadrat, "r.h5")[0] == "r.h5"


def test_a_swapped_input(quadrat, analysis):
    write_table(quadrat, "other.csv", seed=1)
    quadrat(*PIPELINES[analysis][0].replace("x.csv", "other.csv").split())
    file, cause = finding(quadrat, "r.h5")
    assert (file, "changed or replaced" in cause) == ("s.h5", True)


def test_changed_raw_data(quadrat, analysis):
    write_table(quadrat, seed=1)
    assert finding(quadrat, "r.h5")[0] == finding(quadrat, "one.h5")[0] == "x.csv"


def test_absent_raw_data_is_looked_for_where_it_was_and_else_said_to_be(quadrat, analysis):
    (quadrat.folder / "x.csv").unlink()
    assert quadrat("audit", ".")["raw_files"] == 1
    for path in quadrat.files("*.h5"):
        change(path, "provenance/folder", lambda _: "/nowhere", fresh_digest=False)
    done = quadrat.start("audit", ".", "--json")
    assert (done.returncode, json.loads(done.stdout)["raw_files_absent"]) == (0, 1)
    assert "x.csv: this raw data is absent" in done.stderr


def test_a_missing_shard(quadrat, analysis):
    (quadrat.folder / "p1.h5").unlink()
    assert finding(quadrat, ".") == ("p1.h5", "it is missing")
    if analysis != "bccd":
        (quadrat.folder / "r.h5").unlink()
        assert finding(quadrat, ".") == ("p0.h5", "its set is missing shard 1/2")


@pytest.mark.parametrize("untouched", ["rqa", "mp", "dtw"], indirect=True)
def test_a_result_that_lists_one_shard_twice(quadrat, analysis):
    def twice(texts):
        texts[1] = texts[0]

    for name in ("provenance/input_paths", "provenance/input_digests"):
        change(quadrat.folder / "r.h5", name, twice, fresh_digest=False)
    file, cause = finding(quadrat, "r.h5")
    assert (file, "given twice" in cause) == ("r.h5", True)


@pytest.mark.parametrize("share", [0, 0.1, 0.99])
def test_a_truncated_file(quadrat, analysis, share):
    content = (quadrat.folder / "p1.h5").read_bytes()
    (quadrat.folder / "p1.h5").write_bytes(content[: int(share * len(content))])
    assert finding(quadrat, ".")[0] == "p1.h5"


@pytest.mark.parametrize("name", ["s.h5", "p1.h5", "r.h5", "one.h5"])
def test_any_wrong_number_under_a_fresh_digest(quadrat, analysis, name):
    path = quadrat.folder / name
    whole = path.read_bytes()
    with h5py.File(path) as file:
        edits = {f"summary/{key}": lambda x: x + 1 for key in file["summary"].attrs}
        for key, data in file.items():
            if isinstance(data, h5py.Dataset) and data.dtype != object and data.size:
                place = np.unravel_index(np.isfinite(data[()]).argmax(), data.shape)
                edits[key] = adding(place, 1)
    assert len(edits) > 3
    for key, edit in edits.items():
        change(path, key, edit)
        assert finding(quadrat, name)[0] == name, key
        path.write_bytes(whole)


@pytest.mark.parametrize("name", ["p1.h5", "one.h5"])
def test_the_answer_for_other_data_under_a_fresh_digest(quadrat, analysis, name, tmp_path_factory):
    """It has all the invariants, so only the reference's sample can tell."""
    other = Quadrat(tmp_path_factory.mktemp("other"))
    table = np.loadtxt(quadrat.folder / "x.csv", delimiter=",", skiprows=1)
    table[200:, 0] = table[200:, 0][::-1]
    np.savetxt(other.folder / "x.csv", table, "%.6f", ",", header="a,b,c,d,e", comments="")
    for command in PIPELINES[analysis]:
        other(*command.split())
    with h5py.File(quadrat.folder / name, "r+") as file, h5py.File(other.folder / name) as wrong:
        for key in wrong.keys() - {"parameters", "provenance", "samples", "correlation"}:
            del file[key]
            wrong.copy(key, file)
    change(quadrat.folder / name, "provenance/seconds/compute", lambda _: 5.0)
    assert finding(quadrat, name)[0] == name


@pytest.mark.parametrize("untouched", ["mp"], indirect=True)
def test_a_true_distance_to_a_neighbour_that_is_not_the_nearest(quadrat, analysis):
    windows = np.lib.stride_tricks.sliding_window_view(quadrat.dataset("s.h5", "values")[:, 0], 12)
    z = (windows - windows.mean(1, keepdims=True)) / windows.std(1, keepdims=True)
    i, j = (quadrat.dataset("p1.h5", f"row_{name}")[0] for name in ("window", "index"))
    gap = np.linalg.norm(z[i] - z[-1]) - np.linalg.norm(z[i] - z[j])
    change(quadrat.folder / "p1.h5", "row_index", adding(0, len(z) - 1 - j))
    change(quadrat.folder / "p1.h5", "row_distance", adding(0, gap))
    rule_out_recomputing(quadrat.folder / "p1.h5")
    assert f"but window {j} is at" in finding(quadrat, "p1.h5")[1]


@pytest.mark.parametrize("untouched", ["dtw"], indirect=True)
def test_a_match_that_was_left_out(quadrat, analysis):
    left_out = quadrat.dataset("p1.h5", "start")[1]
    with h5py.File(quadrat.folder / "p1.h5", "r+") as file:
        for key in ("start", "distance"):
            kept = np.delete(file.pop(key)[()], 1)
            file[key] = kept
    change(quadrat.folder / "p1.h5", "summary/candidates", lambda count: count - 1)
    rule_out_recomputing(quadrat.folder / "p1.h5")
    assert f"it lacks the window at {left_out}," in finding(quadrat, "p1.h5")[1]


@pytest.mark.parametrize("untouched", ["rqa"], indirect=True)
def test_points_that_do_not_add_up_to_the_cells(quadrat, analysis):
    change(quadrat.folder / "p1.h5", "white_lines", adding((0, 1), 1))
    assert "do not add up to" in finding(quadrat, "p1.h5")[1]


RQA_OPTIONS = [
    "--radius 1 --theiler 0",
    "--radius 1 --theiler 400 --rr outside",
    "--radius 2 --inner-radius 0.5 --metric maximum --precision 32 --border drop --rr outside",
    "--radius-fraction 0.1 --border drop-white --convention julia --trend --recurrence-times",
    "--radius 1 --cross y.h5 --theiler 3 --trend",
    "--rate 0.1 --joint y.h5 --normalise",
    "--neighbours 7 --convention pyunicorn",
    "--radius 1 --window 60 --step 25 --min-diagonal 3",
]
EMBEDDING_FLAGS = ("--cross", "--joint", "--rate", "--neighbours", "--normalise", "--convention")


@pytest.mark.parametrize("options", RQA_OPTIONS)
def test_every_sort_of_recurrence_passes(quadrat, options):
    write_table(quadrat)
    quadrat("ingest", "x.csv", column="c", output="y.h5")
    flags = [f"--{flag}".split() for flag in options.split("--")[1:]]
    is_fitted = "--rate" in options or "--neighbours" in options
    early = [f for f in flags if f[0] in EMBEDDING_FLAGS[: None if is_fitted else -1]]
    late = [f for f in flags if f[0] not in EMBEDDING_FLAGS[:-1]]
    quadrat("embed", "x.csv", *np.hstack(early or [[]]), column="a", dimension=3, output="v.h5")
    for shard in range(3):
        words = np.hstack(late or [[]])
        quadrat("detect-lines", "v.h5", *words, shard=f"{shard}/3", output=f"{shard}.h5")
    quadrat("recombine", "0.h5", "1.h5", "2.h5", output="r.h5")
    quadrat("rqa", "x.csv", *options.split(), column="a", dimension=3, output="one.h5")
    report = quadrat("audit", ".")
    assert report["files"] == report["recomputed"] == 7


@pytest.mark.parametrize(
    "commands",
    [
        "rqa gap.csv --column a --radius 1 --missing skip --theiler 0",
        "rqa gap.csv --column a,b --radius 1 --missing interpolate --normalise",
        "rqa x.csv --column a --radius 1 --design approximate --device cpu",
        "rqa x.csv --column a --radius 1 --dimension suggested --delay suggested",
        "suggest-embedding x.csv --column a",
        "embed x.csv --column a; build-submatrix 0.h5 --radius 1; detect-lines 1.h5",
        "mp gap.csv --column a --window 9 --against x.csv --against-column c --top 1",
        "mp x.csv --column a --window 9 --fraction 0.3 --seed 4",
        "mp x.csv --column a --window 290",
        "mp x.csv --column a --window 9 --design scrimp --device cpu",
        "dtw gap.csv --column a --query x.csv --query-column b --query-rows 0:9 --band 1 --raw"
        " --threshold 9",
        "dtw x.csv --column a --query x.csv --query-column b --query-rows 0:9 --band 0"
        " --threshold 0 --trace",
        "bccd gap.csv --bootstrap 4 --forbid a:b --device reference",
        "bccd gap.csv --drop-column e --threshold 0.8 --max-size 3 --device reference",
        "bccd r.txt --samples 50 --design per-structure --precision 32 --device cpu",
        "generate --generator repeats --length 99 --drift 2 --motif 9; generate --loop 0.h5"
        " --length 300; ingest 1.h5 --rows 5:; ingest 1.h5:/values",
        "generate --generator linear-gaussian --variables 5 --hidden 0.2 --length 99; bccd 0.h5",
        "generate --generator weather --length 20000; anomalies 0.h5 --start 1999-03-01",
    ],
)
def test_every_other_sort_of_file_passes(quadrat, commands):
    write_table(quadrat)
    write_table(quadrat, "gap.csv", gap=True)
    quadrat.write("r.txt", ["4 1 0", "1 1 0.3", "0 0.3 2"])
    for number, command in enumerate(commands.split(";")):
        quadrat(*command.split(), output=f"{number}.h5")
    assert quadrat("audit", ".")["files"] == number + 1


def test_nothing_to_audit_is_bad_usage(quadrat):
    assert "holds no result" in quadrat.refusal("audit", ".")
    assert "cannot be read" in quadrat.refusal("audit", "absent.h5")
