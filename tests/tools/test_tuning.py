"""Launch settings, narrower SIMD, and radii that share a pass: none may change an answer."""

import json
from pathlib import Path

import pytest

RQA = ("rqa", "s.h5", "--dimension=3", "--radius=1.2")


@pytest.fixture
def series(quadrat):
    quadrat("generate", generator="rossler", length=700, output="s.h5")


def test_tuned_settings_are_kept_used_and_reset(quadrat, series):
    env = {"XDG_CACHE_HOME": str(quadrat.folder / "cache")}
    usual = quadrat(*RQA, env=env)
    tuned = quadrat("tune", analysis="rqa", device="cpu", threads=1, env=env)
    assert [attempt["fault"] for attempt in tuned["attempts"]] == [None] * 5
    [chosen] = [attempt["value"] for attempt in tuned["attempts"] if attempt["chosen"]]
    assert tuned["settings"] == ({"rqa-tile": chosen} if chosen else {})

    file = Path(tuned["file"])
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"settings": {"rqa-tile": 1024, "dtw-tile": 8192}}))
    again = quadrat(*RQA, env=env)
    assert (again["digest"], json.loads(again["launch_settings"])["rqa-tile"]) == (
        usual["digest"],
        1024,
    )
    assert "launch_settings" not in quadrat(*RQA, device="reference", env=env)
    assert quadrat("tune", "--reset", analysis="rqa", device="cpu", env=env)["settings"] == {
        "dtw-tile": 8192
    }

    file.write_text('{"settings": {"rqa-')
    done = quadrat.start(*RQA, env=env)
    assert (done.returncode, "usual launch settings apply" in done.stderr) == (0, True)
    quadrat("tune", "--reset", device="cpu", env=env)
    assert not file.exists()
    assert "has no settings" in quadrat.refusal("tune", device="reference", env=env)


@pytest.mark.full
@pytest.mark.parametrize("device", ["cpu", "opencl"])
def test_every_candidate_of_every_analysis_is_right(quadrat, device):
    tuned = quadrat("tune", device=device, env={"XDG_CACHE_HOME": str(quadrat.folder)})
    faults = [attempt["fault"] for attempt in tuned["attempts"]]
    assert len(faults) > 8
    assert not [fault for fault in faults if fault and "its answer" in fault]


def test_the_widest_simd_can_be_named(quadrat, series):
    refusal = quadrat.refusal(*RQA, env={"QUADRAT_SIMD": "MMX"})
    narrowest = refusal.split()[-1]
    env = {"QUADRAT_SIMD": narrowest.lower()}
    assert quadrat("devices", device="cpu", env=env)["devices"][0]["description"].endswith(
        narrowest
    )
    assert quadrat(*RQA, env=env)["digest"] == quadrat(*RQA)["digest"]


def batch(quadrat, tool, points, *flags):
    lines = [f"- {json.dumps(point | {'output': f'{i}.h5'})}" for i, point in enumerate(points)]
    done = quadrat.start(tool, "--journal", *flags, batch=quadrat.write("points.yaml", lines))
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("flags", [[], ["--separately"]])
def test_each_radius_of_a_batch_has_the_result_of_its_own_run(quadrat, series, flags):
    points = [{"input": "s.h5", "radius": radius} for radius in (0.1, -1, 0.3)]
    first, refused, last = batch(quadrat, "rqa", points, *flags)
    assert "--radius" in refused["error"]
    alone = [quadrat("rqa", "s.h5", radius=radius, output="r.h5") for radius in (0.1, 0.3)]
    assert [first["digest"], last["digest"]] == [each["digest"] for each in alone]
