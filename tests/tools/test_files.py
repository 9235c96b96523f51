"""The HDF5 files and batches, as docs/files.md describes them."""

import hashlib
import json
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from driving import ON_THE_PATH, ROOT, Quadrat
from forging import change, documented_digest

FIXTURES = ROOT / "tests/fixtures/format-1"


@pytest.mark.parametrize(
    "path",
    sorted(FIXTURES.parent.glob("format-*/*.h5")),
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_stored_files_open_and_have_the_documented_digest(quadrat, path):
    assert quadrat("inspect", path)["digest"] == documented_digest(path)


@pytest.mark.parametrize(
    ("version", "later"), [(1, {"regimes-result", "consensus-result"}), (2, set())]
)
def test_every_documented_kind_has_a_stored_file(quadrat, version, later):
    headings = re.findall("^### (.*)", (ROOT / "docs/files.md").read_text(), re.MULTILINE)
    paths = FIXTURES.parent.glob(f"format-{version}/*.h5")
    stored = {quadrat("inspect", path)["kind"] for path in paths}
    assert stored == set(re.findall("`(.*?)`", "".join(headings))) - later


def test_stored_files_of_format_2_pass_their_audit(quadrat):
    for path in FIXTURES.parent.glob("format-2/*.h5"):
        assert quadrat("audit", path, "--full")["passed"]


def test_stored_files_go_through_the_pipeline_to_the_stored_result(quadrat):
    def gives(name, *words, **options):
        quadrat(*words, output=name, **options)
        return quadrat("diff", name, FIXTURES / name)["same"]

    assert gives("series.h5", "generate", generator="weather", length=40, seed=7)
    assert gives("rqa-embedding.h5", "embed", FIXTURES / "series.h5", dimension=2, delay=3)
    assert gives("rqa-submatrix.h5", "build-submatrix", FIXTURES / "rqa-embedding.h5", radius=1.5)
    assert gives("rqa-shard.h5", "detect-lines", FIXTURES / "rqa-submatrix.h5", image=8)
    assert gives("rqa-result.h5", "recombine", FIXTURES / "rqa-shard.h5")


def test_a_stored_shard_merges_to_the_stored_profile(quadrat):
    quadrat("merge", FIXTURES / "mp-shard.h5", output="r.h5")
    for name in ("distance", "index"):
        assert np.array_equal(
            quadrat.dataset("r.h5", name), quadrat.dataset(FIXTURES / "mp-result.h5", name)
        )


def test_the_rossler_series_obeys_its_equations(quadrat):
    # With z negligible, as it is while x is well below 0, x'' - a x' + x is nearly 0.
    quadrat("generate", generator="rossler", length=5000, output="s.h5")
    x = quadrat.dataset("s.h5", "values")[:, 0]
    speed = np.gradient(x, 0.05)
    residual = (np.gradient(speed, 0.05) - 0.25 * speed + x)[2:-2][x[2:-2] < -3]
    assert len(residual) > 500
    assert np.median(np.abs(residual)) < 0.05


def test_lineage_survives_a_move(quadrat):
    (quadrat.folder / "a").mkdir()
    quadrat("ingest", quadrat.write("a/it's $(x).txt", [1, 2, 3]), output="a/s.h5")
    quadrat("embed", "a/s.h5", output="a/v.h5")
    shutil.move(quadrat.folder / "a", quadrat.folder / "b")
    series = quadrat("inspect", "b/s.h5")
    assert quadrat("inspect", "b/v.h5")["inputs"] == [
        {"path": "b/s.h5", "digest": series["digest"]}
    ]
    assert series["inputs"] == [
        {"path": "b/it's $(x).txt", "digest": hashlib.sha256(b"1\n2\n3\n").hexdigest()}
    ]
    assert series["provenance"]["command"].startswith("quadrat ingest 'a/it'\\''s $(x).txt'")


def test_a_batch_redoes_only_what_is_stale(quadrat):
    def computed(radius=2):
        quadrat.write(
            "points.yaml",
            f"- {{input: x.txt, radius: 1, output: a.h5}}\n"
            f"- {{input: [y.txt], radius: {radius}, output: b.h5}}\n",
        )
        return [
            point["output"]
            for point in quadrat("rqa", batch="points.yaml")["points"]
            if point["computed"]
        ]

    quadrat.write("x.txt", [1, 2, 3])
    quadrat.write("y.txt", [1, 2, 4])
    assert computed() == ["a.h5", "b.h5"]
    assert computed() == []
    assert computed(radius=3) == ["b.h5"]
    quadrat.write("x.txt", [1, 2, 5])
    assert computed(radius=3) == ["a.h5"]
    change(quadrat.folder / "b.h5", "summary/RR", lambda rate: rate / 2, fresh_digest=False)
    assert computed(radius=3) == ["b.h5"]


def test_a_batch_is_checked_before_it_runs(quadrat):
    quadrat.write("x.txt", [1, 2, 3])
    quadrat.write(
        "points.yaml",
        "- {input: x.txt, radius: 1, output: a.h5}\n- {input: x.txt, raduis: 1, output: b.h5}\n",
    )
    message = quadrat.refusal("rqa", batch="points.yaml")
    assert "points.yaml: line 2" in message
    assert "raduis" in message


def test_a_journal_reports_each_point_and_goes_on_past_a_refused_one(quadrat):
    quadrat.write("x.txt", [1, 2, 3])
    points = [f"- {{input: x.txt, radius: 1, dimension: {m}, output: {m}.h5}}" for m in (1, 9, 2)]
    done = quadrat.start("rqa", "--journal", batch=quadrat.write("points.yaml", points))
    first, refused, last = map(json.loads, done.stdout.splitlines())
    assert (first["summary"]["vectors"], last["summary"]["vectors"]) == (3, 2)
    assert last["digest"] == documented_digest(quadrat.folder / "2.h5")
    assert (refused["output"], "needs 9" in refused["error"]) == ("9.h5", True)


def test_the_commands_that_inspect_shows_make_the_file_again(quadrat):
    for folder in ("raw data", "out"):
        (quadrat.folder / folder).mkdir()
    quadrat.write("raw data/it's $(x).txt", [1, 2, 3, 5, 8, 3])
    quadrat("ingest", "raw data/it's $(x).txt", output="out/s.h5")
    inside = Quadrat(quadrat.folder / "out")
    for shard in range(2):
        inside("mp-tile", "s.h5", window=3, shard=f"{shard}/2", output=f"{shard}.h5")
    digest = quadrat("merge", "out/0.h5", "out/1.h5", output="r.h5")["digest"]
    kinds = [file["kind"] for file in quadrat("inspect", "r.h5")["lineage"]]
    assert kinds == ["raw", "series", "mp-shard", "mp-shard", "mp-result"]

    script = quadrat.start("inspect", "r.h5").stdout.partition("make it again\n")[2]
    for path in quadrat.files("**/*.h5"):
        path.unlink()
    subprocess.run(
        ["sh", "-ec", script], cwd=quadrat.folder, env=os.environ | ON_THE_PATH, check=True
    )
    assert documented_digest(quadrat.folder / "r.h5") == digest
