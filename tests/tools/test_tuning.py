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


def radii_in_pass(outcomes):
    return [each.get("provenance", {}).get("radii_in_pass") for each in outcomes]


@pytest.mark.parametrize("flag", ["radius", "radius-fraction"])
@pytest.mark.parametrize("tool", ["rqa", "detect-lines"])
def test_neighbours_in_a_batch_share_a_pass(quadrat, series, tool, flag):
    quadrat("embed", "s.h5", dimension=3, output="v.h5")
    fixed = (
        {"input": "s.h5", "dimension": 3} if tool == "rqa" else {"input": "v.h5", "shard": "1/3"}
    )
    points = [fixed | {flag: radius} for radius in (0.1, -1, 0.3, 0, 1e-9, 0.2)]
    points.append(points[0] | {"metric": "maximum"})
    shared = batch(quadrat, tool, points)
    assert radii_in_pass(shared) == [3, None, 3, None, None, 3, None]
    assert ["error" in each for each in shared] == [i == 1 for i in range(7)]

    for name in ("0.h5", "5.h5"):
        (quadrat.folder / name).unlink()
    assert radii_in_pass(batch(quadrat, tool, points))[:6] == [2, None, 3, None, None, 2]

    for path in quadrat.files("[0-9].h5"):
        path.unlink()
    alone = batch(quadrat, tool, points, "--separately")
    assert radii_in_pass(alone) == [None] * 7
    assert [each.get("digest") for each in alone] == [each.get("digest") for each in shared]
