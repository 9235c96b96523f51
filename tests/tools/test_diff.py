import json

import pytest
from forging import adding, change


@pytest.fixture
def profiles(quadrat):
    quadrat("generate", generator="walk", length=500, output="s.h5")
    quadrat("mp", "s.h5", window=20, device="reference", output="a.h5")
    quadrat("mp-tile", "s.h5", window=20, output="part.h5")
    quadrat("merge", "part.h5", output="b.h5")


def differences(quadrat, *words, **options):
    done = quadrat.start("diff", *words, "--json", **options)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    return {found["place"]: found for found in json.loads(done.stdout)["differences"]}


def test_two_ways_to_one_answer_are_the_same_and_have_a_ratio_of_times(quadrat, profiles):
    report = quadrat("diff", "a.h5", "b.h5")
    [compute] = [time for time in report["times"] if time["of"] == "compute"]
    a, b = (quadrat("inspect", name)["seconds"]["compute"] for name in ("a.h5", "b.h5"))
    assert (report["same"], compute) == (True, {"of": "compute", "a": a, "b": b, "ratio": b / a})


def test_values_count_only_beyond_the_tolerance(quadrat, profiles):
    change(quadrat.folder / "b.h5", "distance", adding(5, 1e-7))
    assert quadrat("diff", "a.h5", "b.h5")["same"]
    assert "distance[5]" in differences(quadrat, "a.h5", "b.h5", tolerance=1e-8)
    change(quadrat.folder / "b.h5", "distance", adding(slice(7, 10), 1e-3))
    [found] = differences(quadrat, "a.h5", "b.h5").values()
    assert (found["place"], found["values"]) == ("distance[7]", 3)
    assert found["b"] - found["a"] == pytest.approx(1e-3)


def test_another_neighbour_at_the_same_distance_is_a_tie(quadrat, profiles):
    change(quadrat.folder / "b.h5", "index", adding(5, 1))
    assert quadrat("diff", "a.h5", "b.h5")["ties"] == 1


def test_counts_must_be_equal_whatever_the_tolerance(quadrat, profiles):
    for name, radius in (("a.h5", 1), ("b.h5", 1.01)):
        quadrat("rqa", "s.h5", "--force", radius=radius, output=name)
    found = differences(quadrat, "a.h5", "b.h5", tolerance=1e9)
    assert found.keys() >= {"parameters/radius", "summary/recurrence_points"}
    assert "summary/RR" not in found


def test_files_that_cannot_be_compared(quadrat, profiles):
    assert list(differences(quadrat, "a.h5", "s.h5")) == ["kind"]
    change(quadrat.folder / "b.h5", "distance", adding(5, 1), fresh_digest=False)
    assert "b.h5: its content does not match" in quadrat.refusal("diff", "a.h5", "b.h5")
    assert "has no tables" in quadrat.refusal("diff", "a.h5", ".")
