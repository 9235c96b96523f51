import json
import shutil

import h5py
import numpy as np
import pytest
from driving import ROOT, all_devices

FIXTURES = ROOT / "tests/fixtures/format-1"
PATTERN = [0, 1, 3, 1, 0, 2]
MAX_BYTES = 512e6


def cases():
    """The reference takes minutes on all but the first and the last."""
    for number in range(7):
        for device in all_devices():
            is_slow = device == "reference" and number not in (0, 6)
            yield pytest.param(number, device, marks=[pytest.mark.full] if is_slow else [])


def pairs(result):
    return [(match["start"], match["distance"]) for match in result["matches"]]


def near(expected):
    return [(start, pytest.approx(distance, abs=1e-9)) for start, distance in expected]


def in_shards(quadrat, count, series="s.h5", **options):
    for index in range(count):
        quadrat("dtw-search", series, shard=f"{index}/{count}", output=f"{index}.h5", **options)
    return quadrat("merge", *(f"{index}.h5" for index in reversed(range(count))))


@pytest.fixture
def walk(quadrat):
    quadrat("generate", generator="walk", length=3000, output="s.h5")
    quadrat("generate", generator="walk", length=40, seed=1, output="q.h5")
    return quadrat


@pytest.mark.parametrize(("number", "device"), list(cases()))
def test_expected_answers(quadrat, data, expected, number, device):
    case = json.loads((expected / "dtw.json").read_text())["cases"][number]
    quadrat("ingest", data / case["data"], output="s.h5")
    quadrat("ingest", data / case["query"], output="q.h5")
    options = {"query": "q.h5", "band": case["band"], "device": device}
    top = in_shards(quadrat, 3, top=5, tile=10_007, **options)
    assert pairs(top) == near(case["top5"])
    assert top["parameters"]["band_samples"] == case["band_samples"]
    within = quadrat("dtw", "s.h5", threshold=case["threshold"], exclusion=0, **options)
    assert within["found"] == len(within["matches"]) == case["starts_at_or_below_threshold"]
    assert within["matches"][1]["distance"] == pytest.approx(case["runner_up_distance"], abs=1e-9)
    if device == "reference":
        return
    best = quadrat("dtw", data / case["data"], **options | {"query": data / case["query"]})
    assert pairs(best) == near([(case["start"], case["distance"])])
    assert quadrat("dtw", "s.h5", top=5, **options)["digest"] == top["digest"]
    if device == "cpu":
        assert pairs(quadrat("dtw", "s.h5", top=5, design="baseline", **options)) == [
            (start, pytest.approx(distance, abs=1e-6)) for start, distance in case["top5"]
        ]


def test_top_threshold_and_exclusion_together(quadrat):
    files = (quadrat.write("s.txt", PATTERN * 3), "--query", quadrat.write("q.txt", PATTERN))

    def starts(**options):
        return [start for start, _ in pairs(quadrat("dtw", *files, band=1, **options))]

    assert starts() == [0]
    assert starts(top=3, exclusion=3) == starts(top=9, threshold=0) == [0, 6, 12]
    assert starts(top=9, exclusion=6) == [0, 12]
    assert starts(threshold=9) == [0, 6, 12]
    assert sorted(starts(threshold=9, exclusion=0)) == list(range(13))
    assert starts(threshold=9, exclusion=2) == [0, 6, 12, 3, 9]
    quadrat("dtw", *files, band=1, top=2, output="r.csv")
    assert (quadrat.folder / "r.csv").read_text() == "start,distance\n0,0\n6,0\n"


def test_the_query_has_its_own_column_and_rows(quadrat):
    table = quadrat.write("t.csv", ["a,b", *(f"{x},{x * x % 7}" for x in range(7))])
    found = quadrat("dtw", table, column="b", query=table, query_column=1, query_rows="2:5", band=0)
    assert pairs(found) == [(2, 0)]


@pytest.mark.parametrize(
    ("series", "options", "note"),
    [
        ([1, 2, 3, 4, 5, 6, 7], {"threshold": 0.1}, "no match within the threshold"),
        ([1, 2, 3, "NA", 5, 6, 7], {}, "2 of the 2 windows touch a missing value"),
    ],
)
def test_no_match_is_an_explicit_empty_result(quadrat, series, options, note):
    words = ("dtw", quadrat.write("s.txt", series), "--query", quadrat.write("q.txt", PATTERN))
    done = quadrat.start(*words, "--json", band=0.5, output="r.h5", **options)
    found = json.loads(done.stdout)
    assert (done.returncode, found["matches"], found["best_start"], found["best_distance"]) == (
        0,
        [],
        None,
        None,
    )
    assert note in done.stderr
    assert quadrat.start("plot", "r.h5", output="f.png").returncode == 0
    quadrat(*words, band=0.5, output="r.csv", **options)
    assert (quadrat.folder / "r.csv").read_text() == "start,distance\n"


@pytest.mark.parametrize(
    ("query", "flags", "parts"),
    [
        ([*PATTERN, 1, 2], "--band=0.1", ("q.txt", "8 values, more than the 7 of s.txt")),
        ([0, 1, "NaN", 2], "--band=0.1", ("q.txt", "value 2 of the query is missing")),
        ([1], "--band=0.1", ("q.txt", "from 2 to")),
        (PATTERN, "--band=-0.1", ("--band", "from 0 to 1")),
        (PATTERN, "--band-samples=-1", ("--band-samples",)),
        (PATTERN, "--band=5", ("--band-samples",)),
        (PATTERN, "--top=2", ("either --band or --band-samples",)),
        (PATTERN, "--band=0 --band-samples=0", ("either --band or --band-samples",)),
        (PATTERN, "--band=0 --top=0", ("--top",)),
        (PATTERN, "--band=0 --threshold=-1", ("--threshold",)),
        (PATTERN, "--band=0 --design=paper --device=opencl", ("--threshold",)),
        (PATTERN, "--band=0 --design=paper --threshold=1", ("--device opencl",)),
        (PATTERN, "--band=0 --design=baseline --raw", ("--raw",)),
        (PATTERN, "--band=0 --design=baseline", ("s.txt", "missing values")),
    ],
)
def test_refusals(quadrat, query, flags, parts):
    quadrat.write("s.txt", [5, 4, 1, 7, 2, 3, "NA"])
    message = quadrat.refusal(
        "dtw", "s.txt", *flags.split(), query=quadrat.write("q.txt", query), output="r.h5"
    )
    assert all(part in message for part in parts), message


def test_merge_refuses_shards_that_do_not_belong_together(walk):
    in_shards(walk, 2, query="q.h5", band=0.1)
    walk("generate", generator="walk", length=40, seed=2, output="other.h5")
    walk("dtw-search", "s.h5", query="other.h5", band=0.1, shard="1/2", output="foreign.h5")
    walk("mp-tile", "s.h5", window=40, shard="1/2", output="mp.h5")
    assert "foreign shard, with query" in walk.refusal("merge", "0.h5", "foreign.h5")
    assert "missing shard 1/2" in walk.refusal("merge", "0.h5")
    assert "'mp-shard', not 'dtw-shard'" in walk.refusal("merge", "0.h5", "mp.h5")
    assert "dtw-search" in walk.refusal("merge", "s.h5")
    assert "--top" in walk.refusal("merge", "0.h5", "1.h5", top=3)


def test_the_papers_design_says_that_it_is_approximate(walk):
    options = {"query": "q.h5", "band": 0.1, "threshold": 3, "device": "opencl"}
    done = walk.start("dtw", "s.h5", "--json", design="paper", **options)
    assert json.loads(done.stdout)["approximate"] is True
    assert "approximate" in done.stderr
    assert in_shards(walk, 2, design="paper", **options)["approximate"] is True
    assert walk("dtw", "s.h5", **options)["approximate"] is False


def test_a_trace_has_the_survivors_of_the_papers_kernel(walk):
    options = {"query": "q.h5", "band": 0.1, "threshold": 2.5, "corner": 5, "exclusion": 0}
    traced = walk("dtw", "s.h5", "--trace", output="r.h5", **options)
    corners, envelope, distance = (
        walk.dataset("r.h5", f"trace_{name}") for name in ("corners", "envelope", "distance")
    )
    assert np.all(np.maximum(corners, envelope) <= distance)
    assert sorted(walk.dataset("r.h5", "start")) == np.flatnonzero(distance <= 2.5).tolist()
    paper = walk("dtw", "s.h5", design="paper", device="opencl", **options)
    assert traced["survivors"] == paper["completed"] > traced["groups"] > 0
    assert traced["corner_survivors"] == traced["windows"] - paper["pruned_by_corners"]


def test_a_changed_series_file_is_refused(walk):
    with h5py.File(walk.folder / "s.h5", "r+") as file:
        file["values"][5, 0] = 0
    assert "digest" in walk.refusal("dtw", "s.h5", query="q.h5", band=0.1)


def test_stored_files_go_through_the_pipeline_to_the_stored_result(quadrat):
    series = shutil.copy(FIXTURES / "series.h5", quadrat.folder)
    quadrat("ingest", series, rows="10:18", output="q.h5")
    quadrat("dtw-search", series, query="q.h5", band=0.25, top=3, output="x.h5")
    assert quadrat("diff", "x.h5", FIXTURES / "dtw-shard.h5")["same"]
    merged = quadrat("merge", FIXTURES / "dtw-shard.h5", output="m.h5")
    assert quadrat("diff", "m.h5", FIXTURES / "dtw-result.h5", tolerance=0)["same"]
    assert pairs(merged)[0] == (10, 0)


@pytest.mark.full
def test_a_series_larger_than_the_memory_limit_is_streamed(quadrat):
    """Mostly a hole in the file, with a match beyond what 32 bits can count."""
    length, start = 2**32 + 10**6, 2**32 + 5
    series = np.lib.format.open_memmap(quadrat.folder / "s.npy", "w+", np.int8, (length,))
    series[start : start + len(PATTERN)] = PATTERN
    series.flush()
    query = quadrat.write("q.txt", PATTERN)
    found = quadrat("dtw", "s.npy", query=query, band=0.5, device="cpu")
    assert pairs(found) == [(start, 0)]
    assert found["peak_memory_bytes"] < MAX_BYTES


@pytest.mark.full
@pytest.mark.parametrize("separator", ["\n", " "])
def test_long_text_and_series_files_are_streamed(quadrat, separator):
    """As float64 the values alone are over the limit."""
    piece = separator.join(map(str, np.random.default_rng(0).integers(0, 99, 10**6))) + separator
    with (quadrat.folder / "s.txt").open("w") as file:
        file.writelines([piece] * 70 + [separator.join(map(str, PATTERN * 4))])
    options = {"query": quadrat.write("q.txt", PATTERN * 4), "band": 0.1, "device": "cpu"}
    runs = [quadrat("ingest", "s.txt", output="s.h5")]
    for name in ("s.txt", "s.h5"):
        runs.append(quadrat("dtw", name, **options))
        assert pairs(runs[-1]) == [(70 * 10**6, 0)]
    assert max(run["peak_memory_bytes"] for run in runs) < MAX_BYTES / 2
