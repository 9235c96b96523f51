"""A call from Python gives what the command gives, and its result can be kept."""

import inspect
import json
import math
import pickle
import shutil
from itertools import pairwise

import h5py
import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from driving import ROOT
from scripts.type_stubs import MODULES, stubs

import quadrat as qd

WALK = np.random.default_rng(0).normal(size=1500).cumsum()
OTHER = np.random.default_rng(1).normal(size=1500).cumsum()
TABLE = np.random.default_rng(2).normal(size=(400, 4)).cumsum(axis=1)
CALLS = {
    "rqa": ("rqa", WALK, {"dimension": 3, "delay": 6, "rate": 0.05, "trend": True}),
    "cross": ("rqa", WALK, {"cross": OTHER, "radius": 1.5, "cross_rows": "100:900"}),
    "windows": ("rqa", WALK, {"radius": 1.0, "window": 300, "step": 200, "sampling_rate": 4}),
    "mp": ("mp", WALK, {"window": 48, "top": 2}),
    "join": ("mp", WALK, {"window": 48, "against": OTHER}),
    "dtw": ("dtw", WALK, {"query": OTHER[:64], "band": 0.05, "top": 5}),
    "bccd": ("bccd", TABLE, {"threshold": 0.6, "cause": "0:1"}),
    "suggestion": ("suggest_embedding", np.sin(np.arange(800) / 7), {}),
}


@pytest.fixture(params=CALLS)
def both(request, quadrat):
    """The result in Python, and the command's JSON."""
    name, data, keywords = CALLS[request.param]
    flags = dict(keywords, data=data)
    for key, value in flags.items():
        if isinstance(value, np.ndarray):
            np.save(quadrat.folder / f"{key}.npy", value)
            flags[key] = f"{key}.npy"
    words = name.replace("_", "-"), flags.pop("data")
    quadrat(*words, output="command.csv", **flags)
    return getattr(qd, name)(data, **keywords), quadrat(*words, output="command.h5", **flags)


def as_json(value):
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value


def test_a_result_is_the_commands(both, quadrat, tmp_path):
    result, printed = both
    loaded = qd.load(tmp_path / "command.h5")
    for each in (pickle.loads(pickle.dumps(result)), result, loaded):
        assert type(each) is type(result)
        for key in (key for key in printed if not key.startswith(("seconds", "peak_memory"))):
            found = as_json(getattr(each, key))
            assert json.dumps(found, sort_keys=True) == json.dumps(printed[key], sort_keys=True), (
                key
            )
    with h5py.File(tmp_path / "command.h5") as file:
        assert result.arrays.keys() == file.keys() - {"parameters", "summary", "provenance"}
    table = pd.read_csv(tmp_path / "command.csv", dtype={"from": str, "to": str})
    pd.testing.assert_frame_equal(result.to_frame(), table, check_dtype=False)
    result.save(tmp_path / "python.csv")
    assert (tmp_path / "python.csv").read_text() == (tmp_path / "command.csv").read_text()

    result.save(tmp_path / "first.h5")
    qd.load(tmp_path / "first.h5").save(tmp_path / "python.h5")
    assert quadrat("inspect", "python.h5")["digest"] == printed["digest"]
    audited = qd.audit(tmp_path / "python.h5", full=True)
    assert (audited["passed"], audited["recomputed"]) == (True, 1)


@pytest.mark.parametrize("call", CALLS)
def test_a_result_is_drawn_and_the_users_style_stays(call):
    name, data, keywords = CALLS[call]
    result = getattr(qd, name)(data, **keywords)
    mpl.use("agg")
    with mpl.rc_context({"font.size": 14}):
        whole = result.plot()
        assert whole.get_figure(root=True) is plt.gcf()
        assert whole.has_data()
        if call != "suggestion":
            own = plt.subplots()[1]
            assert result.plot(ax=own) is own
            assert own.has_data()
        plt.gcf().canvas.draw()
        assert mpl.rcParams["font.size"] == 14
    plt.close("all")


@pytest.mark.parametrize("name", ["rqa-result", "mp-result", "dtw-result", "bccd-result"])
def test_a_result_of_format_1_loads(name):
    path = ROOT / f"tests/fixtures/format-1/{name}.h5"
    with h5py.File(path) as file:
        assert qd.load(path).digest == file.attrs["digest"]
    assert len(qd.load(path).to_frame()) > 0


def test_changing_the_data_later_changes_no_result(tmp_path):
    data = WALK.copy()
    result, digest = qd.rqa(data, radius=1), qd.rqa(WALK, radius=1).digest
    data[:] = 0
    result.save(tmp_path / "r.h5")
    assert result.digest == digest
    assert qd.audit(tmp_path / "r.h5")["passed"]
    with pytest.raises(ValueError, match="read-only"):
        result.diagonal_histogram[0] = 0


def test_an_audit_notices_a_changed_copy_of_the_data(tmp_path):
    qd.mp(WALK, window=20).save(tmp_path / "p.h5")
    with h5py.File(tmp_path / "p.h5", "r+") as file:
        file["provenance/copy_0/values"][7] += 1
    assert "copy of the data was changed" in qd.audit(tmp_path / "p.h5")["cause"]


def test_saving_replaces_only_an_earlier_result(tmp_path):
    result = qd.mp(WALK, window=20)
    shutil.copy(ROOT / "tests/fixtures/format-1/rqa-result.h5", tmp_path / "r.h5")
    with pytest.raises(ValueError, match="no earlier result of this kind"):
        result.save(tmp_path / "r.h5")
    assert isinstance(qd.load(tmp_path / "r.h5"), qd.RqaResult)
    result.save(tmp_path / "r.h5", force=True)
    result.save(tmp_path / "r.h5")
    assert qd.load(tmp_path / "r.h5").digest == result.digest


def test_a_result_of_a_file_names_it_from_anywhere(tmp_path, monkeypatch):
    np.savetxt(tmp_path / "x.txt", WALK)
    monkeypatch.chdir(tmp_path)
    result = qd.mp("x.txt", window=20)
    monkeypatch.chdir("/")
    result.save(tmp_path / "p.h5")
    assert qd.audit(tmp_path / "p.h5")["raw_files"] == 1


def test_a_graph_keeps_names_as_they_are():
    names = ["=a", "b, c", 'd "e"', "é"]
    graph = qd.bccd(pd.DataFrame(TABLE, columns=names), column=names)
    assert list(graph.to_networkx().edges) == list(pairwise(names))
    assert list(graph.to_frame()["from"]) == names[:3]
    assert "b, c" in repr(graph)


def test_a_study_gives_its_table(tmp_path):
    np.save(tmp_path / "x.npy", WALK)
    study = tmp_path / "grid.yaml"
    study.write_text("analysis: mp\ndata: {file: x.npy}\ngrid: {window: [20, 40, 5000]}\n")
    with pytest.warns(qd.QuadratWarning, match="1 of 3 points are not done"):
        table = qd.run(study, output=tmp_path / "sweep")
    assert table["profile_sum"][1] == pytest.approx(qd.mp(WALK, window=40).profile_sum)
    study.write_text("analysis: mp\ndata: {file: x.npy}\ngrid: {windw: 20}\n")
    with pytest.raises(ValueError, match="did you mean 'window'"):
        qd.run(study, output=tmp_path / "sweep")


@pytest.mark.parametrize("name", MODULES)
def test_the_stubs_are_current(name):
    stored = (ROOT / f"python/quadrat/api/{name}.pyi").read_text()
    assert stored == stubs(name), "renew them as scripts/type_stubs.py says"


def test_the_keywords_are_the_flags(quadrat):
    told = quadrat.start("mp", "--help").stdout
    keywords = inspect.signature(qd.mp).parameters.keys() - {"data", "progress"}
    assert len(keywords) > 20
    assert [key for key in keywords if f"--{key.replace('_', '-')} " not in told] == []
    assert "samples in a window" in qd.mp.__doc__
