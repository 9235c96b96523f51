"""A run costs its user no file, and the audit checks its table against its study."""

import csv
import shutil
import zipfile

import numpy as np
import pytest
from driving import ROOT, Quadrat

STUDY = """analysis: rqa
data: {file: "**/*.csv"}
cases: [{name: a}, {name: b, grid: {theiler: 3}}]
grid: {radius: [0.5, 1], dimension: [2, 90], metric: maximum}
plots: [{dots: {x: case, y: DET, pool: input}}]
"""
TABLE = "tables/ecg.csv"
FORMAT_1 = ROOT / "tests/fixtures/folder-0.1.zip"


def set_up(quadrat):
    for seed in range(2):
        quadrat.write(f"day{seed}.csv", np.random.default_rng(seed).normal(size=80))
    return quadrat.write("ecg.yaml", STUDY)


def place(quadrat, name, content="1\n2\n3\n"):
    (quadrat.folder / name).parent.mkdir(parents=True, exist_ok=True)
    return quadrat.write(name, content)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    quadrat = Quadrat(tmp_path_factory.mktemp("first"))
    # A dimension of 90 is more than the series has, so half of the points fail.
    assert quadrat.start("run", set_up(quadrat), "-o", ".").returncode == 1
    return quadrat.folder


@pytest.fixture
def done(first_run, tmp_path):
    return Quadrat(shutil.copytree(first_run, tmp_path / "project"))


@pytest.fixture
def old(quadrat):
    with zipfile.ZipFile(FORMAT_1) as packed:
        packed.extractall(quadrat.folder)
    return quadrat


@pytest.mark.parametrize(
    "name",
    [
        *(TABLE, "work/.snakemake/x", "work/jobs/mine.sh", "work/config.json", "work", "data"),
        *("report/index.html", "report/ecg.html", "report/figures/ecg/a.png", "studies/ecg.yaml"),
    ],
)
def test_a_folder_with_a_file_in_the_way_is_refused(quadrat, name):
    place(quadrat, name)
    for words in ([], ["--dry-run"]):
        assert name in quadrat.refusal("run", set_up(quadrat), "-o", ".", *words)


@pytest.mark.parametrize(
    "name",
    [
        TABLE,
        "work/jobs/mine.sh",
        "report/figures/ecg/mine.png",
        "report/index.html",
    ],
)
def test_so_is_our_own_folder_once_the_user_has_put_one_there(done, name):
    place(done, name)
    assert name in done.refusal("run", "ecg.yaml", "-o", ".")


def test_a_users_other_files_are_neither_touched_nor_read_as_ours_nor_packed(done):
    names = [
        "data/private.txt",
        "data/series/own.npy",
        "work/notes",
        ".snakemake/metadata/x",
        "report/draft.tex",
        "tables/.x.partial",
        "logs/lab.log",
    ]
    for name in names:
        place(done, name)
    before = done.table(TABLE)
    assert done.start("run", "ecg.yaml", "-o", ".").returncode == 1
    assert [row["input"] for row in done.table(TABLE)] == [row["input"] for row in before]
    assert [(done.folder / name).read_text() for name in names] == ["1\n2\n3\n"] * len(names)

    names += [place(done, "tables/own.csv"), "tables/filtered.csv"]
    (done.folder / names[-1]).write_text(
        "".join((done.folder / TABLE).read_text().splitlines(True)[:2])
    )
    assert done("audit", ".")["table_rows"] == 8
    assert "--force" in done.refusal("export", ".", "-o", place(done, "thesis.zip"))
    for _ in range(2):
        done("export", ".", output="all.zip")
    with zipfile.ZipFile(done.folder / "all.zip") as packed:
        assert set(packed.namelist()) & {*names, TABLE} == {TABLE}
    assert done("audit", "all.zip")["raw_files"] == 2


def test_a_namesake_is_refused(done):
    place(done, "eeg/day.csv")
    assert "another study named 'ecg'" in done.refusal(
        "run", place(done, "eeg/ecg.yaml", STUDY), "-o", "."
    )


def test_a_plot_has_a_panel_for_each_value_of_a_key_that_it_does_not_show(done):
    figure = (done.folder / "report/figures/ecg/1-dots.svg").read_text()
    assert ("<!-- radius 0.5 -->" in figure, "<!-- radius 1 -->" in figure) == (True, True)
    assert "day0.csv" not in figure
    many = done.write("many.yaml", STUDY.replace("[0.5, 1]", "{from: 1, to: 20}"))
    assert "pool: [radius, dimension]" in done.refusal("run", many)


def setting(**cells):
    return lambda rows: rows[0].update(cells)


def swapping(*kept):
    def edit(rows):
        one, other = [row for row in rows if row["status"] == "done"][:2]
        for key in one.keys() - set(kept):
            one[key], other[key] = other[key], one[key]

    return edit


EDITS = {
    "radius": setting(radius="0.6"),
    "dimension": setting(dimension="3"),
    "metric": setting(metric="euclidean"),
    "resolved": setting(delay="2"),
    "input": setting(input="day1.csv"),
    "case": setting(case="b"),
    "status": setting(status="failed"),
    "origin": setting(origin="published"),
    "swapped": swapping("case", "input", "radius", "dimension"),
    "removed": lambda rows: rows.pop(0),
    "doubled": lambda rows: rows.append(rows[0]),
    "blank-file": setting(DET="0.9", file=""),
    "blank-both": setting(DET="0.9", file="", digest=""),
    "blank-digest": setting(DET="0.9", digest=""),
}


def rewrite(quadrat, table, edit):
    rows = quadrat.table(table)
    edit(rows)
    with (quadrat.folder / table).open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_table_fails_its_audit_at_that_row(done, edit):
    shutil.rmtree(done.folder / "work")
    rewrite(done, TABLE, EDITS[edit])
    message = done.refusal("audit", ".", status=1)
    assert TABLE in message
    assert "line " in message or "no row for" in message


def test_so_do_other_edits_but_not_a_table_that_was_only_sorted(done):
    rewrite(done, TABLE, list.reverse)
    assert done("audit", ".")["passed"]
    rewrite(done, TABLE, setting(seconds="1"))
    assert "edited" in done.refusal("audit", ".", status=1)
    done.write("studies/ecg.yaml", STUDY.replace("0.5", "0.7"))
    assert "studies/ecg.yaml" in done.refusal("audit", ".", status=1)
    (done.folder / TABLE).unlink()
    assert "missing" in done.refusal("audit", ".", status=1)


def test_a_folder_of_format_1_passes_its_audit_and_is_run_again(old):
    found = old("audit", "results", "--full")
    assert (found["table_rows"], found["raw_files"], found["recomputed"]) == (8, 1, found["files"])
    old("export", "results", output="all.zip")
    assert old("audit", "all.zip")["files"] == found["files"]
    place(old, "eeg/day.csv")
    assert "another study" in old.refusal("run", place(old, "eeg/mp.yaml", STUDY))
    shutil.copytree(old.folder / "results", old.folder / "copy")
    assert old("diff", "results", "copy")["same"]
    assert "--missing-marker" in old.start("run", "ecg/mp.yaml").stderr
    study = old.folder / "ecg/mp.yaml"
    study.write_text(study.read_text().replace("day.csv", "day.csv, missing-marker: -999"))
    old("run", "ecg/mp.yaml")
    assert old("audit", "results")["table_rows"] == 8


@pytest.mark.parametrize("edit", ["radius", "status", "removed", "doubled", "blank-both"])
def test_its_tables_are_checked_too(old, edit):
    rewrite(old, "results/tables/rqa.csv", EDITS[edit])
    assert "rqa.csv" in old.refusal("audit", "results", status=1)
