import hashlib
import json
import shutil
import zipfile
from urllib.parse import unquote

import pytest
from driving import Quadrat

STUDY = """
analysis: rqa
grid: {radius: 1, shards: 2}
cases:
  - {name: text, data: {file: "my data ü.txt"}}
  - {name: stored, data: {file: stored.h5}}
  - {name: inline, data: {values: [1, 2, 3]}}
plots: [dots: {x: case, y: RR}]
"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """The archive alone: all that it was made from is gone."""
    origin = Quadrat(tmp_path_factory.mktemp("origin"))
    origin.write("my data ü.txt", [3, 1, 4, 1, 5, 9])
    origin("ingest", origin.write("first.txt", [2, 7, 1, 8, 2, 8]), output="stored.h5")
    origin("run", origin.write("s.yaml", STUDY))
    archive = tmp_path_factory.mktemp("elsewhere") / "crate.zip"
    origin("export", "results", license="CC0", output=archive)
    shutil.rmtree(origin.folder)
    return archive


def unpacked(archive, folder):
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(folder)
    return folder


def test_an_archive_passes_the_audit_elsewhere_back_to_its_raw_data(exported, quadrat):
    for path in (exported, unpacked(exported, quadrat.folder / "crate")):
        report = quadrat("audit", path, "--full")
        assert (report["table_rows"], report["raw_files"], report["raw_files_absent"]) == (3, 3, 0)


def test_the_metadata_describes_every_file(exported):
    with zipfile.ZipFile(exported) as packed:
        graph = json.loads(packed.read("ro-crate-metadata.json"))["@graph"]
        entities = {entity["@id"]: entity for entity in graph}
        root = entities[entities["ro-crate-metadata.json"]["about"]["@id"]]
        assert (root["@type"], root["license"]) == ("Dataset", "CC0")
        parts = {unquote(part["@id"]): entities[part["@id"]] for part in root["hasPart"]}
        assert {*parts, "ro-crate-metadata.json"} == set(packed.namelist())
        assert {"report/index.html", "studies/s.yaml", "tables/s.csv"} <= parts.keys()
        for name, entity in parts.items():
            assert entity["sha256"] == hashlib.sha256(packed.read(name)).hexdigest()


@pytest.mark.parametrize("pattern", ["inputs/*/first.txt", "report/figures/s/*.svg"])
def test_a_change_after_the_export_is_named(exported, quadrat, pattern):
    [file] = unpacked(exported, quadrat.folder / "crate").glob(pattern)
    file.write_bytes(file.read_bytes() + b"0\n")
    assert file.name in quadrat.refusal("audit", "crate", status=1)


def test_an_unpacked_archive_can_be_exported_again(exported, quadrat):
    unpacked(exported, quadrat.folder / "crate")
    quadrat("export", "crate", output="again.zip")
    assert quadrat("audit", "again.zip")["raw_files"] == 3


def test_what_is_no_sound_folder_or_archive_is_refused(exported, quadrat):
    assert "holds no table" in quadrat.refusal("export", ".", output="a.zip")
    folder = unpacked(exported, quadrat.folder / "crate")
    assert "ends in .zip" in quadrat.refusal("export", "crate", output="a.tar")
    next(folder.glob("data/rqa/results/*.h5")).unlink()
    assert "is missing" in quadrat.refusal("export", "crate", output="a.zip", status=1)
    (quadrat.folder / "cut.zip").write_bytes(exported.read_bytes()[:5000])
    assert "is damaged" in quadrat.refusal("audit", "cut.zip", status=1)
