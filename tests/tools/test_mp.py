import json
import subprocess

import numpy as np
import pytest
from driving import BUILD, all_devices

from quadrat.base import machine

TOLERANCE = 1e-6
CASES = [
    *("steamgen", "taxi", "ecg", "taxi_gaps", "ecg_flat", "ecg_offset_1e9"),
    *("ecg_tiny", "ecg_range", "ecg_spike", "ab_queen_ice", "earthquake"),
]
# Only the tuned path on the CPU is quick on these.
LONG_CASES = ("steamgen", "earthquake", "ab_queen_ice")

needs_mpi = pytest.mark.skipif(
    not ((BUILD / "libexec/mp-mpi").is_file() and machine.mpirun()), reason="built without MPI"
)


def on_ranks(ranks):
    return {"launcher": (machine.mpirun(), "-n", str(ranks)), "env": machine.mpi_environment()}


def normalised(series, window, starts):
    windows = np.lib.stride_tricks.sliding_window_view(series, window)[starts].astype(np.longdouble)
    windows -= windows[:, :1].copy()
    windows -= windows.mean(axis=1, keepdims=True)
    deviations = windows.std(axis=1, keepdims=True)
    return windows / np.where(deviations == 0, 1, deviations)


class Case:
    """A series, its exact profile, and the check of a result against it."""

    def __init__(self, quadrat, window, exact, first, second=None, **reading):
        self.quadrat, self.window, self.exact = quadrat, window, np.array(exact, dtype=float)
        self.exact[np.isnan(self.exact)] = np.inf
        quadrat("ingest", first, output="a.h5", **reading)
        self.options = {"window": window}
        if second is not None:
            quadrat("ingest", second, output="b.h5")
            self.options["against"] = "b.h5"

    def check(self, command, *files, **options):
        settings = {} if command == "merge" else self.options
        found = self.quadrat(command, *(files or ["a.h5"]), output="r.h5", **settings, **options)
        distances, indices = (self.quadrat.dataset("r.h5", name) for name in ("distance", "index"))
        np.testing.assert_allclose(distances, self.exact, rtol=0, atol=TOLERANCE)
        matched = np.flatnonzero(np.isfinite(self.exact))
        assert np.array_equal(np.flatnonzero(indices >= 0), matched)
        a, b = (
            self.quadrat.dataset(name, "values")[:, 0]
            for name in ("a.h5", self.options.get("against", "a.h5"))
        )
        gaps = normalised(a, self.window, matched) - normalised(b, self.window, indices[matched])
        np.testing.assert_allclose(
            np.sqrt((gaps**2).sum(axis=1)).astype(float), distances[matched], rtol=0, atol=1e-9
        )
        if "against" not in self.options:
            assert np.all(np.abs(indices[matched] - matched) > np.ceil(self.window / 4))
        return found

    def check_in_shards(self, count, **options):
        for index in range(count):
            self.quadrat(
                "mp-tile",
                "a.h5",
                shard=f"{index}/{count}",
                output=f"{index}.h5",
                **self.options,
                **options,
            )
        self.check("merge", *(f"{index}.h5" for index in range(count)))


def large_case(quadrat, data, expected, name):
    [case] = [
        case
        for case in json.loads((expected / "mp.json").read_text())["cases"]
        if case["name"] == name
    ]
    exact = np.loadtxt(
        expected / case["exact"]["full_profile"], delimiter=",", skiprows=1, usecols=0
    )
    reading = {"column": case["column"]} if case["column"] else {}
    return Case(
        quadrat,
        case["window"],
        exact,
        data / case["input"],
        case["against"] and data / case["against"],
        **reading,
    ), case["exact"]


def small_cases(quadrat, expected):
    for case in json.loads((expected / "mp-small.json").read_text())["cases"]:
        first = quadrat.write("a.txt", ["nan" if value is None else value for value in case["a"]])
        yield Case(
            quadrat,
            case["window"],
            case["distance"],
            first,
            case["b"] and quadrat.write("b.txt", case["b"]),
        )


@pytest.mark.parametrize(
    ("name", "device"),
    [
        pytest.param(
            name,
            device,
            marks=[pytest.mark.full] if device != "cpu" and name in LONG_CASES else [],
        )
        for name in CASES
        for device in all_devices()
    ],
)
def test_large_cases(quadrat, data, expected, name, device):
    case, exact = large_case(quadrat, data, expected, name)
    found = case.check("mp", device=device)
    assert (found["windows"], found["no_match"]) == (exact["length"], exact["no_match"])
    profile = quadrat.dataset("r.h5", "distance")
    assert np.nanmin(profile) == pytest.approx(exact["motif"]["distance"], abs=TOLERANCE)
    assert found["discords"][0]["distance"] == pytest.approx(
        exact["discord"]["distance"], abs=TOLERANCE
    )
    if name != "ecg_flat":  # whose best and worst are tied
        first, second = exact["motif"]["pair"]
        overlaps = (
            "against" not in found["parameters"]
            and abs(first - second) < found["parameters"]["window"]
        )
        assert ([found["motifs"][0][end] for end in "ab"] == [first, second]) != overlaps
        assert found["discords"][0]["start"] == exact["discord"]["index"]
    if device != "reference" and name != "earthquake":
        case.check_in_shards(3, device=device, tile=997)


@pytest.mark.parametrize("device", all_devices())
def test_small_cases(quadrat, expected, device):
    for case in small_cases(quadrat, expected):
        case.check("mp", device=device)
        case.check_in_shards(2, device=device, tile=2)


@needs_mpi
@pytest.mark.parametrize("scheme", ["bands", "tiles"])
@pytest.mark.parametrize(
    ("ranks", "names"),
    [
        (3, [name for name in CASES if name not in LONG_CASES]),
        pytest.param(3, LONG_CASES, marks=pytest.mark.full),
        pytest.param(1, CASES, marks=pytest.mark.full),
        pytest.param(4, CASES, marks=pytest.mark.full),
    ],
)
def test_all_cases_under_mpi(quadrat, data, expected, scheme, ranks, names):
    for case in small_cases(quadrat, expected):
        case.check("mp-mpi", scheme=scheme, **on_ranks(ranks))
    for name in names:
        found = large_case(quadrat, data, expected, name)[0].check(
            "mp-mpi", scheme=scheme, **on_ranks(ranks)
        )
    assert found["ranks"] == ranks
    assert {"read", "compute", "wait", "communicate", "write"} <= found["seconds"].keys()


@pytest.fixture
def walk(quadrat):
    quadrat("generate", generator="walk", length=600, motif=40, output="a.h5")
    series = quadrat.dataset("a.h5", "values")[:, 0]
    windows = normalised(series, 40, slice(None)).astype(float)
    return np.sqrt(((windows[:, None] - windows[None]) ** 2).sum(axis=2))


@pytest.mark.parametrize(
    "how",
    [
        "mp",
        *(
            pytest.param((scheme, ranks), marks=needs_mpi)
            for scheme in ("bands", "tiles")
            for ranks in (1, 4, 5)
        ),
    ],
    ids=str,
)
def test_left_and_right_profiles_with_a_chosen_exclusion(quadrat, walk, how):
    command, options = (
        ("mp", {}) if how == "mp" else ("mp-mpi", {"scheme": how[0], **on_ranks(how[1])})
    )
    found = quadrat(command, "a.h5", window=40, exclusion=25, top=2, output="r.h5", **options)
    rows, columns = np.indices(walk.shape)
    for side, allowed in (("left", columns < rows - 25), ("right", columns > rows + 25)):
        exact = np.where(allowed, walk, np.inf).min(axis=1)
        np.testing.assert_allclose(
            quadrat.dataset("r.h5", f"{side}_distance"), exact, rtol=0, atol=TOLERANCE
        )
    # The planted copies.
    assert found["motifs"][0]["distance"] == pytest.approx(0, abs=TOLERANCE)


@needs_mpi
@pytest.mark.parametrize("scheme", ["bands", "tiles"])
@pytest.mark.parametrize("join", [{}, {"against": "b.h5"}], ids=["self", "against"])
@pytest.mark.usefixtures("walk")
def test_parallel_output_gives_the_same_result_and_leaves_no_file(quadrat, tmp_path, scheme, join):
    quadrat("generate", generator="walk", length=250, seed=1, output="b.h5")
    options = {"window": 40, "scheme": scheme, **join, **on_ranks(5)}
    plain = quadrat("mp-mpi", "a.h5", **options)
    found = quadrat("mp-mpi", "a.h5", parallel_output=True, output="r.h5", **options)
    assert found["digest"] == plain["digest"]
    assert found["seconds"].keys() - plain["seconds"].keys() == {"file_open", "file_write"}
    assert {path.name for path in tmp_path.glob("*.*")} == {"a.h5", "b.h5", "r.h5"}


def test_the_anytime_mode_says_that_it_is_partial(quadrat, walk):
    whole = quadrat("mp", "a.h5", window=40, output="whole.h5")
    part = quadrat("mp", "a.h5", window=40, fraction=0.1, output="part.h5")
    assert (whole["partial"], part["partial"]) == (False, True)
    assert part["cells"] == pytest.approx(0.1 * whole["cells"], rel=0.3)
    excess = quadrat.dataset("part.h5", "distance") - quadrat.dataset("whole.h5", "distance")
    assert excess.min() >= -TOLERANCE < 1 < excess.max()
    assert (
        quadrat("mp", "a.h5", window=40, fraction=0.1, seed=1)["profile_sum"] != part["profile_sum"]
    )


def test_csv_and_the_count_of_missing_values(quadrat):
    done = quadrat.start(
        "mp", quadrat.write("x.txt", [1, 5, 2, "NA", 1, 5, 2]), window=3, output="r.csv"
    )
    assert "1 of its 7 values are missing" in done.stderr
    assert (
        quadrat.folder / "r.csv"
    ).read_text() == "distance,index\n0,4\ninf,-1\ninf,-1\ninf,-1\n0,0\n"


def test_the_second_file_has_its_own_columns_and_rows(quadrat):
    file = quadrat.write("x.csv", "a,b\n1,9\n5,9\n2,2\n8,10\n0,4\n")
    found = quadrat(
        "mp",
        file,
        column="a",
        rows="0:3",
        against=file,
        against_column="b",
        against_rows="1:",
        window=3,
    )
    assert found["motifs"] == [{"a": 0, "b": 1, "distance": pytest.approx(0, abs=TOLERANCE)}]


@pytest.mark.parametrize(
    ("words", "part"),
    [
        ("x.txt --window 2", "from 3 to"),
        ("x.txt --window 6", "fewer than a window of 6"),
        ("x.txt --window wide", "or 'auto'"),
        ("nan.txt --window 3", "nothing but missing values"),
        ("x.txt --window 3 --against nan.txt", "nan.txt: holds nothing but"),
        ("x.txt --window 3 --against x.txt --exclusion 1", "for a self-join"),
        ("x.txt --window 3 --fraction 0", "above 0"),
        ("wide.txt --window 3 --missing-marker none", "wide.txt: a window varies"),
    ],
)
def test_refusals(quadrat, words, part):
    quadrat.write("x.txt", [1, 5, 2, 8, 3])
    quadrat.write("nan.txt", ["nan"] * 5)
    quadrat.write("wide.txt", [1e300, 0, 1, 2, 1, 5, 3])
    assert part in quadrat.refusal("mp", *words.split(), output="r.h5")


def test_shards_of_different_inputs_are_refused(quadrat):
    for seed in (0, 1):
        quadrat("generate", generator="walk", length=99, seed=seed, output="a.h5")
        quadrat("mp-tile", "a.h5", window=9, shard=f"{seed}/2", output=f"{seed}.h5")
    assert "is a foreign shard, with series" in quadrat.refusal(
        "merge", "0.h5", "1.h5", output="r.h5"
    )


@needs_mpi
@pytest.mark.parametrize(("window", "part"), [(3, "a window varies"), (999, "fewer than a window")])
def test_a_failing_rank_ends_the_job(quadrat, window, part):
    # Only the ranks that read the end of the series meet its range, and rank 0 is not among them.
    quadrat("ingest", quadrat.write("x.txt", [*np.sin(np.arange(400)), 1e300]), output="a.h5")
    done = subprocess.run(
        [
            machine.mpirun(),
            "-n",
            "4",
            BUILD / "libexec/mp-mpi",
            "a.h5",
            f"--window={window}",
            "-o",
            "r.h5",
        ],
        cwd=quadrat.folder,
        env=machine.mpi_environment(),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert done.returncode == 2
    assert part in done.stderr
    assert sorted(path.name for path in quadrat.folder.iterdir()) == ["a.h5", "x.txt"]


def test_memory_is_linear_and_a_shard_holds_only_its_stretches(quadrat):
    points = 2**22
    quadrat("generate", generator="walk", length=points, output="a.h5")
    # Memory does not depend on how many diagonals are visited.
    quick = {"window": 100, "fraction": 1e-6, "device": "cpu"}
    assert quadrat("mp", "a.h5", output="r.h5", **quick)["peak_memory_bytes"] < 150 * points
    assert (
        quadrat("mp-tile", "a.h5", shard="700/1600", output="s.h5", **quick)["peak_memory_bytes"]
        < 15 * points
    )


def test_plot(quadrat, walk):
    quadrat("mp", "a.h5", window=40, output="r.h5")
    assert quadrat.start("plot", "r.h5", output="f.png").returncode == 0
    assert (quadrat.folder / "f.png").read_bytes().startswith(b"\x89PNG")
