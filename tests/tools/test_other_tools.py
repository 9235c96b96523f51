"""Each row of docs/other-tools.md gives the answer that the other tool gave."""

import json
import re

import numpy as np
import pytest
from driving import ROOT

STORED = json.loads((ROOT / "tests/fixtures/other-tools.json").read_text())
PAGE = (ROOT / "docs/other-tools.md").read_text()


def keys_by_attribute():
    rows = PAGE.split("| Attribute of its result")[1].split("\n\n")[0].splitlines()[2:]
    cells = [[re.findall("`(.*?)`", cell) for cell in row.split("|")[1:3]] for row in rows]
    return {name: key for names, keys in cells for name, key in zip(names, keys, strict=True)}


@pytest.fixture
def series(quadrat):
    for name, values in STORED["series"].items():
        np.save(quadrat.folder / f"{name}.npy", np.array(values, dtype=float))
    return quadrat


@pytest.mark.parametrize("case", STORED["cases"], ids=lambda case: case["call"])
def test_the_command_gives_the_tools_answer(series, case):
    found = series(*case["command"].split(), output="r.h5")
    for name, wanted in case["answer"].items():
        if name.startswith("/"):
            values = np.nan_to_num(np.array(wanted, dtype=float), nan=np.inf)
            np.testing.assert_allclose(series.dataset("r.h5", name), values, atol=1e-6)
        else:
            # PyRQA gives 0 for what is undefined.
            value = found[keys_by_attribute().get(name, name)] or 0
            assert value == pytest.approx(np.nan_to_num(wanted), rel=1e-5), name
    assert series("audit", "r.h5")["recomputed"] == 1


def test_the_page_names_every_measure_that_was_compared():
    assert keys_by_attribute().keys() == STORED["cases"][0]["answer"].keys()


def test_a_convention_holds_through_the_stages_and_in_a_study(series):
    whole = series("rqa", "x.npy", cross="y.npy", radius=3, convention="pyrqa")
    for early in ({"convention": "pyrqa"}, {"dimension": 2, "delay": 2}):
        series("embed", "x.npy", cross="y.npy", output="v.h5", **early)
        series("detect-lines", "v.h5", radius=3, convention="pyrqa", image=0, output="s.h5")
        assert series("recombine", "s.h5", output="r.h5")["digest"] == whole["digest"]
        assert series("audit", "r.h5")["passed"]
    study = "analysis: rqa\ndata: {file: x.npy}\ncross: {file: y.npy}\n"
    series("run", series.write("s.yaml", study + "grid: {radius: 3, convention: pyrqa, shards: 2}"))
    assert series.table("results/tables/s.csv")[0]["digest"] == whole["digest"]
