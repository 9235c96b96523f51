"""Studies of many recordings: their table, their windows and their comparison."""

import numpy as np
import pandas as pd
import pytest
from driving import Quadrat

import quadrat as qd
from quadrat.base.errors import InputError
from quadrat.study.definition import load_study
from quadrat.study.recordings import read_recordings
from quadrat.workflow.planning import StudyPlanner

SUBJECTS = ["007", "7", "=1+1", "08", "09", "10", "11", "12"]
STUDY = """analysis: rqa
data: {recordings: data/all.csv, column: x, sampling-rate: 10}
grid: {dimension: 2, rate: [0.05, 0.1], window: 100, surrogates: 19, confidence-level: 0.9, seed: 3}
row-per-window: true
compare: {measures: [DET, LAM]}
plots:
  - lines: {x: time, y: DET, by: group, pool: [input, subject, age], where: {rate: 0.1}}
  - windows: {where: {subject: "007", rate: 0.1}, measures: DET, size: 90x60mm, zoom: [5, 25]}
"""


def series(number):
    noise = np.random.default_rng(number).normal(size=301)
    return noise + 10 * np.sin(np.arange(301) / 5) * (number >= 4)


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    quadrat = Quadrat(tmp_path_factory.mktemp("recordings"))
    (quadrat.folder / "data").mkdir()
    rows = ["file,subject,group,age"]
    for number, subject in enumerate(SUBJECTS):
        quadrat.write(f"data/{number}.csv", ["x", *series(number)])
        rows.append(f"{number}.csv,{subject},{'noise' if number < 4 else 'sine'},{20 + number}")
    quadrat.write("data/all.csv", rows)
    study = quadrat.folder / quadrat.write("s.yaml", STUDY)
    return quadrat, qd.run(study, quadrat.folder / "results")


def test_each_window_is_a_row_with_the_columns_of_its_recording(ran):
    _, table = ran
    assert len(table) == 8 * 2 * 3
    assert list(table["subject"].unique()) == SUBJECTS
    rows = table[(table["subject"] == "09") & (table["rate"] == 0.1)]
    assert rows[["group", "age"]].drop_duplicates().to_numpy().tolist() == [["sine", 24]]
    options = {"dimension": 2, "rate": 0.1, "window": 100, "sampling_rate": 10, "seed": 3}
    alone = qd.rqa(series(4), surrogates=19, confidence_level=0.9, **options).to_frame()
    np.testing.assert_array_equal(rows[alone.columns], alone)


def test_the_study_the_command_and_python_give_one_comparison(ran):
    quadrat, table = ran
    stored = pd.read_csv(quadrat.folder / "results/tables/comparisons/s.csv")
    assert stored[["rate", "measure"]].to_numpy().tolist() == [
        [rate, measure] for rate in (0.05, 0.1) for measure in ("DET", "LAM")
    ]
    np.testing.assert_allclose(stored["p_corrected"], 2 / 70)
    assert (stored["subjects_first"] == 4).all()
    pd.testing.assert_frame_equal(qd.compare(table, measures=["DET", "LAM"]).to_frame(), stored)
    said = quadrat("compare", "results/tables/s.csv", measures="DET,LAM", plot="f.svg")
    pd.testing.assert_frame_equal(pd.DataFrame(said["tests"]), stored)
    assert "4 of the 4 tests" in (quadrat.folder / "results/report/s.html").read_text()


def test_only_timings_name_the_hardware(ran):
    figures = list(ran[0].folder.glob("results/report/figures/s/*.svg"))
    assert len(figures) == 3
    assert not any("Measured on" in figure.read_text() for figure in figures)


def test_the_audit_covers_each_window_and_the_comparison(ran):
    quadrat, table = ran
    assert quadrat("audit", "results")["table_rows"] == len(table)
    for name, old, cause in (
        ("s.csv", repr(float(table["DET_surrogate_low"][4])), "DET_surrogate_low"),
        ("comparisons/s.csv", "noise", "edited after the run"),
    ):
        path = quadrat.folder / "results/tables" / name
        text = path.read_text()
        path.write_text(text.replace(old, "0.5"))
        assert cause in quadrat.start("audit", "results").stderr
        path.write_text(text)


CLEAN = "file,subject,group\na.csv,01,é\nb.csv,02,\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " , ").replace("file", "File").encode() + b",,\n\n",
        '"","file","subject","group"\n"1","a.csv","01","é"\n"2","b.csv","02",NA\n'.encode(),
        "xlsx",
    ],
)
def test_a_table_as_people_save_it(tmp_path, content):
    path = tmp_path / ("t.xlsx" if content == "xlsx" else "t.csv")
    if content == "xlsx":
        pd.DataFrame([row.split(",") for row in CLEAN.split()]).to_excel(
            path, header=False, index=False
        )
    else:
        path.write_bytes(content)
    assert [(row.file, row.columns) for row in read_recordings(path)] == [
        ("a.csv", {"subject": "01", "group": "é"}),
        ("b.csv", {"subject": "02"}),
    ]


def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path):
    table = pd.DataFrame({"group": list("xxyy"), "subject": list("1212"), "file": list("abcd")})
    table.set_index(["group", "subject"]).to_excel(tmp_path / "t.xlsx", merge_cells=True)
    assert [row.columns["group"] for row in read_recordings(tmp_path / "t.xlsx")] == list("xxyy")


def planned(folder, table, more=""):
    for name in "ab":
        (folder / f"{name}.csv").write_text("x,y\n1,2\n2,3\n")
    (folder / "t.csv").write_text(table)
    text = f"analysis: rqa\ndata: {{recordings: t.csv, column: x}}\ngrid: {{radius: 1}}\n{more}"
    (folder / "s.yaml").write_text(text)
    return StudyPlanner(load_study(folder / "s.yaml")).study


def test_a_recording_names_its_own_rows_and_partner(tmp_path):
    table = "file,cross,rows\na.csv,b.csv,0:2\nb.csv,,\n"
    first, second = planned(tmp_path, table, "cross: {column: y}").inputs
    assert first.second == {"cross": {"file": "b.csv", "column": "y", "rows": "0:2"}}
    assert second.second == {"cross": {"file": "b.csv", "column": "y"}}


@pytest.mark.parametrize(
    ("table", "more", "cause"),
    [
        ("files,group\na.csv,x\n", "", "did you mean 'files'"),
        ("file,group\na.csv,x\na.csv,x\n", "", "line 3 repeats line 2"),
        ("file,group\n,x\n", "", "line 2 names no file"),
        ("file,group\na.csv,x,y\n", "", "more cells"),
        ("file,group\nc.csv,x\n", "", "c.csv: cannot be read"),
        ("file,rate\na.csv,70\n", "", "column 'rate' of their own"),
        ("file,group\na.csv,x\nb.csv,y\n", "compare: {}", "only one subject"),
        ("file\na.csv\n", "compare: {}", "no column 'group'"),
        ("file\na.csv\n", "row-per-window: true", "with a window"),
    ],
)
def test_a_slip_is_refused_before_any_work(tmp_path, table, more, cause):
    with pytest.raises(InputError, match=cause):
        planned(tmp_path, table, more)
