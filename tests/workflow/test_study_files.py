import pytest

from quadrat.base.errors import InputError
from quadrat.study.definition import SCALES, bundled_studies, load_study
from quadrat.workflow.planning import StudyPlanner

HEAD = "analysis: rqa\ndata: {values: [1, 2, 3]}\n"


def load(tmp_path, text, scale="quick"):
    (tmp_path / "study.yaml").write_text(text)
    study = load_study(tmp_path / "study.yaml", scale)
    StudyPlanner(study)
    return study


def test_axes(tmp_path):
    study = load(
        tmp_path,
        HEAD
        + "grid: {radius: {from: 0.1, to: 0.3, step: 0.1}, delay: [1, 1.0, 2e0], metric: maximum}",
    )
    assert [tuple(point.settings.values()) for point in study.points] == [
        (radius, delay, "maximum") for radius in (0.1, 0.2, 0.3) for delay in (1, 2)
    ]


@pytest.mark.parametrize(
    ("axis", "values"),
    [
        ("radius: {from: 0.001, to: 10, count: 5, log: true}", [0.001, 0.01, 0.1, 1, 10]),
        ("radius: {from: 0, to: 1, count: 3}", [0, 0.5, 1]),
        ("radius: 1, delay: {from: 16, to: 256, count: 5, log: true}", [16, 32, 64, 128, 256]),
        ("radius: 1, delay: {from: 1, to: 3, count: 9, log: true}", [1, 2, 3]),
    ],
)
def test_ranges_by_count(tmp_path, axis, values):
    points = load(tmp_path, f"{HEAD}grid: {{{axis}}}").points
    assert [[*point.settings.values()][-1] for point in points] == values


def test_patterns_and_lists_of_files(tmp_path):
    def inputs(names):
        study = load(tmp_path, f"analysis: rqa\ndata: {{file: {names}}}\ngrid: {{radius: 1}}")
        return [point.labels.get("input") for point in study.points]

    (tmp_path / "sub").mkdir()
    for name in ("b.csv", "a.csv", "[a].csv", "sub/c.csv", "d.h5"):
        (tmp_path / name).write_text("1")
    assert inputs("'**/?.csv'") == ["a.csv", "b.csv", "sub/c.csv"]
    assert inputs("[b.csv, '?.csv', '*.h5:/x']") == ["b.csv", "a.csv", "d.h5:/x"]
    assert inputs("'[a].csv'") == [None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_study_as_any_editor_saves_it(tmp_path, encoding, line_end):
    text = f"# Mine\n\n{HEAD}title: Größe\n\ngrid:  \n    radius: [1, 2]  # mV"
    clean = load(tmp_path, text)
    (tmp_path / "study.yaml").write_bytes(text.replace("\n", line_end).encode(encoding))
    saved = load_study(tmp_path / "study.yaml", "quick")
    assert saved.content == clean.content


def test_yaml_is_version_1_2(tmp_path):
    [point] = load(
        tmp_path, "analysis: rqa\ndata:\n  dataset: mitbih-208\n  rows: 10:30\ngrid: {radius: 1e-3}"
    ).points
    assert (point.input.data["rows"], point.settings["radius"]) == ("10:30", 0.001)


def test_cases_and_scales_override_in_turn(tmp_path):
    text = """
analysis: rqa
data: {generator: walk, length: 100}
grid: {radius: [1, 2]}
scales: {smoke: {data: {length: 10}, grid: {radius: 1}}}
cases: [{name: a}, {name: b, data: {values: [1]}, grid: {delay: 3}}]
"""
    assert [(point.input.data, point.labels) for point in load(tmp_path, text, "smoke").points] == [
        ({"generator": "walk", "length": 10}, {"case": "a", "radius": 1}),
        ({"values": [1]}, {"case": "b", "radius": 1, "delay": 3}),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "gird: {}", "line 3: unknown key 'gird'; did you mean 'grid'"),
        ("analysys: rqa", "line 1: unknown key 'analysys'"),
        (
            HEAD + "grid:\n  radius: 1\n  dimensoin: 2",
            "line 5: unknown key 'dimensoin'; did you mean 'dimension'",
        ),
        (
            HEAD + "grid: {radius: 1}\nscales:\n  paper: {grid: {dely: 2}}",
            "line 5: unknown key 'dely'",
        ),
        ("analysis: rqa\ndata: {fiel: x.csv}", "line 2: unknown key 'fiel'; did you mean 'file'"),
        ("analysis: rqa\ndata: {file: x.csv, colum: a}", "line 2: unknown key 'colum'"),
        (
            "analysis: rqa\ndata: {file: x.csv}\ngrid: {radius: 1}",
            "line 2: .*x.csv: cannot be read",
        ),
        ("analysis: rqa\ndata: {dataset: mitbih}\ngrid: {radius: 1}", "did you mean 'mitbih-208'"),
        (
            HEAD + "grid:\n  radius:\n    - 1\n    - -1",
            "line 6: radius: -1 is less than the minimum",
        ),
        (HEAD + "grid: {radius: 1, delay: 1.5}", "delay: 1.5 is not of type 'integer'"),
        (HEAD + "grid: {radius: .nan}", "not finite"),
        (HEAD + "grid: {radius: 1, metric: euclidian}", "did you mean 'euclidean'"),
        (HEAD + "grid: {radius: {from: 3, to: 1}}", "radius has no values"),
        (HEAD + "grid: {radius: {from: 1, to: 1e12}}", "over 100000 values"),
        (HEAD + "grid: {radius: &a {from: 1, to: 999}, delay: *a}", "over 100000 points"),
        (HEAD + "grid: {radius: 1, radius: 2}", "line 3: found duplicate key"),
        (HEAD + "grid: {delay: 1}", "either radius or radius-fraction"),
        (HEAD + "grid: {radius: 1, device: 'opencl:abacus'}", "no device 'opencl:abacus'"),
        (
            HEAD + "grid: {radius: 1}\nplots:\n- lines: {x: radius, y: DETT}",
            "line 5: .*did you mean 'DET'",
        ),
        (
            HEAD + "grid: {radius: 1}\nplots:\n- recurrence: {where: {radius: 2}}",
            "line 5: no grid point",
        ),
        (HEAD + "grid:\n  radius: '0,5'", "line 4: radius: .*give a number, without quotes"),
        (HEAD + "grid: {radius: 1, device: cuda}", "line 3: device: .*give auto, cpu, gpu"),
        (HEAD + "grid:\n  radius: {from: 2, to: 1, count: 3}", "line 4: radius .*swap them"),
        (HEAD + "grid: {radius: {from: 0, to: 1, count: 3, log: true}}", "ends above 0"),
        (HEAD + "grid: {radius: {from: 1, to: 9, log: true}}", "give a count"),
        (HEAD + "grid: {radius: {from: 1, to: 9, count: 3, step: 2}}", "leave one out"),
        (HEAD + "grid: {radius: {from: 1, to: 9, stpe: 2}}", "did you mean 'step'"),
        (HEAD + "grid: {radius: {from: 1, to: 99}, shards: 99999}", "line 3: .*over 1000000"),
        (HEAD + "grid: {radius: 1}\nexclude:\n- raduis: 1", "line 5: .*did you mean 'radius'"),
        (HEAD + "grid: {radius: 1}\nexclude:\n- radius: 2", "line 5: no grid point"),
        (HEAD + "grid: {radius: 1}\nexclude: [radius: 1]", "line 4: no point is left"),
        (HEAD + "grid: {radius: 1}\ntimed: false\nrepetitions: 2", "line 5: only times differ"),
        ("analysis: rqa\ndata:\n  file: '*.csv'", "line 3: no file matches"),
        (HEAD + "grid: [", "line 3"),
        (HEAD + "title: " + "[" * 50 + "]" * 50, "levels"),
        (HEAD + "title: &a [*a]", "levels"),
        ("", "not of type 'object'"),
    ],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(InputError, match=f"study.yaml: .*{message}"):
        load(tmp_path, text)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("name", bundled_studies())
def test_bundled_studies_are_sound_at_every_scale(name, scale):
    assert StudyPlanner(load_study(bundled_studies()[name], scale)).sources


def test_the_original_data_replaces_its_stand_in(tmp_path, monkeypatch):
    def source():
        study = load(tmp_path, "analysis: rqa\ndata: {dataset: asheville-july}\ngrid: {radius: 1}")
        return StudyPlanner(study).sources[0]

    monkeypatch.setenv("QUADRAT_DATA", str(tmp_path))
    assert source().stand_in
    (tmp_path / "asheville_july_2015.txt").write_text("20\n21\n")
    assert not source().stand_in


def test_a_looped_stand_in_has_the_length_asked_for_and_its_original_is_cut(tmp_path, monkeypatch):
    def step():
        text = "analysis: rqa\ndata: {dataset: sart-epg, length: 500}\ngrid: {radius: 1}"
        return StudyPlanner(load(tmp_path, text)).sources[0].step

    monkeypatch.setenv("QUADRAT_DATA", str(tmp_path))
    assert (step().tool, step().options["length"]) == ("generate", 500)
    (tmp_path / "sart_epg.txt").write_text("20\n21\n")
    assert (step().tool, step().options) == ("ingest", {"rows": "0:500"})


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("analysis: dtw\ngrid: {band: 0.1}", "needs a query"),
        ("analysis: dtw\nquery: {values: [1, 2]}\ngrid: {top: 1}", "band or band-samples"),
        ("analysis: mp\nquery: {values: [1, 2]}\ngrid: {window: 3}", "takes no query"),
        ("analysis: rqa\nagainst: {values: [1, 2]}\ngrid: {radius: 1}", "takes no against"),
    ],
)
def test_a_second_series_must_suit_the_analysis(tmp_path, text, part):
    with pytest.raises(InputError, match=part):
        StudyPlanner(load(tmp_path, text + "\ndata: {values: [1, 2, 3]}"))
