"""Answers that Quadrat did not produce."""

import json

import numpy as np
import pytest
from driving import all_devices

COUNT_KEYS = {
    "n_diag_lines": "diagonal_lines",
    "n_vert_lines": "vertical_lines",
    "n_white_lines": "white_lines",
}
CONVENTIONS = {
    "PyRQA": "pyrqa",
    "AccRQA": "accrqa",
    "RecurrenceAnalysis.jl": "julia",
    "pyunicorn": "pyunicorn",
    "crqa": "crqa",
}
# Counts behind the measures, which the histograms hold.
UNLISTED = ("diag_points", "vert_points", "Lmax_without")

every_device = pytest.mark.parametrize("device", all_devices())


def cases(expected, name):
    return {case["id"]: case for case in json.loads((expected / name).read_text())["cases"]}


def histograms(quadrat, file):
    return {
        kind: {str(length): count for length, count in quadrat.dataset(file, f"{kind}_lines")}
        for kind in ("diagonal", "vertical", "white")
    }


def save_series(quadrat, data, case, side):
    source = case[side]
    values = np.loadtxt(data / source["file"], max_rows=source["first_rows"], ndmin=2)[
        :, source["columns"]
    ]
    rounded = case["conventions"]["input_rounded_to_float32"]
    np.save(quadrat.folder / f"{side}.npy", values.astype(np.float32) if rounded else values)
    return f"{side}.npy"


def options_of(case):
    """For embed and for detect-lines. Whatever the peer's convention settles is left to it."""
    given, rules = case["params"], case["conventions"]
    convention = next(
        (ours for theirs, ours in CONVENTIONS.items() if theirs in case["peer"]), None
    )
    common = {"metric": given["metric"], "convention": convention or "pyrqa"}
    vectors = {"dimension": given["m"], "delay": given["tau"]}
    lines = {key: given[key] for key in ("radius", "window", "step") if key in given}
    if "radius" not in given:
        vectors |= common
    if rate := given.get("rate_floor", given.get("rate_quantile")):
        vectors["rate"] = rate
    if rate := given.get("local_rate_floor"):
        vectors["neighbours"] = int(
            rate * (case["x"]["first_rows"] - (given["m"] - 1) * given["tau"] - 1)
        )
    if rules["theiler_diagonal"] > 1:
        lines["theiler"] = rules["theiler_diagonal"]
    if convention is None:
        lines |= {"theiler_lines": "both", "rr": "outside", "border": "drop-white", "min_white": 1}
    return vectors, lines | common


def assert_values(found, wanted, tolerance):
    # The peer's TREND measures from a centre that is half a step off.
    wanted = {key: value for key, value in wanted.items() if key != "TREND"}
    for key, value in wanted.items():
        if key == "DET_per_window":
            assert [window["DET"] for window in found["windows"]] == pytest.approx(
                value, rel=tolerance
            )
        elif not key.startswith(UNLISTED):
            ours = COUNT_KEYS.get(key, key.removesuffix("_true_least_squares"))
            assert found[ours] == pytest.approx(value, rel=tolerance), key


def every_case():
    """The reference takes long on 30,000 points."""
    for number in range(13):
        for device in all_devices():
            is_slow = device == "reference" and number == 2
            yield pytest.param(number, device, marks=[pytest.mark.full] if is_slow else [])


@pytest.mark.parametrize(("number", "device"), list(every_case()))
def test_expected_answers(quadrat, data, expected, number, device):
    stored = list(cases(expected, "rqa.json").values())
    assert len(stored) == 13
    case = stored[number]
    vectors, lines = options_of(case)
    if "y" in case:
        vectors[case["params"]["kind"]] = save_series(quadrat, data, case, "y")
    series = (save_series(quadrat, data, case, "x"), "--all-columns")
    extras = ("--trend", "--recurrence-times")

    found = quadrat("rqa", *series, *extras, device=device, output="r.h5", **vectors | lines)
    assert_values(found, case["expected"], case["rel_tol"])
    assert_values(found, case["brute_force"], 1e-11)
    if "histograms" in case:
        assert histograms(quadrat, "r.h5") == case["histograms"]
    if "resulting_radius" in case["params"]:
        assert found["parameters"]["radius"] == pytest.approx(
            case["params"]["resulting_radius"], rel=1e-7
        )
    if device == "reference":
        return

    quadrat("embed", *series, output="v.h5", **vectors)
    for index in range(3):
        quadrat(
            "detect-lines",
            "v.h5",
            *extras,
            shard=f"{index}/3",
            device=device,
            tile=777,
            output=f"{index}.h5",
            **lines,
        )
    assert quadrat("recombine", "2.h5", "0.h5", "1.h5")["digest"] == found["digest"]


@every_device
@pytest.mark.parametrize("precision", [32, 64])
def test_small_cases(quadrat, expected, device, precision):
    stored = cases(expected, "rqa-small.json")
    assert len(stored) == 10
    for name, case in stored.items():
        matrix = {
            "precision": precision,
            "compare": {"<": "less", "<=": "at-most"}[case["compare"]],
        }
        vectors = {"dimension": case["m"], "delay": case["tau"]}
        if case["y"]:
            vectors["cross"] = quadrat.write("y.txt", case["y"])
        if case["k"]:
            vectors |= matrix | {"neighbours": case["k"]}
        else:
            matrix["radius"] = case["radius"]
        quadrat("embed", quadrat.write("x.txt", case["x"]), output="v.h5", **vectors)
        quadrat("build-submatrix", "v.h5", device=device, output="m.h5", **matrix)
        quadrat(
            "detect-lines",
            "m.h5",
            rr=case["options"].get("rr", "all"),
            device=device,
            output="s.h5",
        )
        found = quadrat("recombine", "s.h5", output="r.h5")
        cells = np.unpackbits(
            quadrat.dataset("m.h5", "bits"), axis=1, count=len(case["matrix"][0]), bitorder="little"
        )
        assert ["".join(map(str, row)) for row in cells] == case["matrix"], name
        assert histograms(quadrat, "r.h5") == case["hist"], name
        assert {key: found[key] for key in case["expected"]} == pytest.approx(
            case["expected"], abs=1e-14
        ), name


@every_device
@pytest.mark.parametrize("real", [np.float32, np.float64])
def test_under_a_convention_distances_on_the_radius_round_as_in_numpy(quadrat, device, real):
    values = np.random.default_rng(1).integers(0, 12, 400) / 10
    vectors = np.lib.stride_tricks.sliding_window_view(values.astype(real), 3)
    squares = (vectors[:, None] - vectors[None]) ** 2
    distances = squares[..., 0] + squares[..., 1] + squares[..., 2]
    cells = distances < real(0.5) * real(0.5)
    assert set(cells[np.isclose(distances, 0.25)]) == {False, True}
    file = quadrat.write("x.txt", values)
    quadrat(
        "rqa",
        file,
        dimension=3,
        radius=0.5,
        convention="pyrqa",
        delay=1,
        precision=8 * real().nbytes,
        device=device,
        output="r.h5",
    )
    assert np.array_equal(quadrat.dataset("r.h5", "image"), cells)


@pytest.mark.parametrize(
    "device",
    [
        pytest.param(name, marks=[] if name == "cpu" else [pytest.mark.full])
        for name in all_devices()
        if name != "reference"
    ],
)
def test_counts_beyond_32_bits(quadrat, device):
    # A chequerboard: a single bin of the histogram passes 2^32.
    n = 93_000
    found = quadrat(
        "rqa",
        quadrat.write("x.txt", [0, 1] * (n // 2)),
        radius=0.5,
        min_vertical=1,
        precision=32,
        image=1,
        device=device,
        output="r.h5",
    )
    assert n * n // 2 > 2**32
    assert found["recurrence_points"] == found["vertical_lines"] == n * n // 2
    assert histograms(quadrat, "r.h5")["white"] == {"1": n * n // 2}
    assert quadrat.dataset("r.h5", "image").tolist() == [[n * n // 2]]
    assert (found["RR"], found["L"], found["Lmax"]) == (0.5, n / 2, n - 2)
