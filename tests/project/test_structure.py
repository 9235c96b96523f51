"""Includes and imports point one way, as docs/development.md draws them."""

import ast
import re
import subprocess

import pytest
from driving import BUILD, ROOT

ANALYSES = ["rqa", "mp", "dtw", "bccd"]
# A folder may use itself, and those in the layers before its own.
CPP_LAYERS = [
    {"core/base"},
    {"core/device"},
    {"core/series"},
    {f"core/{analysis}" for analysis in ANALYSES},
    {"core"},
    {"files"},
    {"input"},
    {"audit", "command"},
    {"mpi"},
]
PYTHON_LAYERS = [
    *("base", "formats", "storage", "peers", "study", "tables", "report", "workflow"),
    *("cli", "api", "pyrqa", "stumpy"),
]
HEIGHT = {folder: height for height, layer in enumerate(CPP_LAYERS) for folder in layer}
FOLDER_OF_LIBRARY = {
    "H5": "files",
    "openssl/": "files",
    "zlib": "input",
    "CLI/": "command",
    "CL/": "core/device",
    "mpi": "mpi",
}


def folder_of(file):
    return re.match(r"(core/)?\w+(?=/)", file.replace("kernels/", "core/"))[0]


def includes():
    return [
        (path.relative_to(ROOT / "lib").as_posix(), quote, name)
        for path in sorted(ROOT.glob("lib/**/*.[ch]pp"))
        for quote, name in re.findall(r'^#include (["<])([^">]+)', path.read_text(), re.MULTILINE)
    ]


def is_allowed(file, name):
    if folder_of(file) != folder_of(name):
        return HEIGHT[folder_of(name)] < HEIGHT[folder_of(file)]
    # The published designs may use the tuned paths, and never the other way.
    return not (re.search("/(cpu|opencl)/", file) and "/designs/" in name)


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("core/rqa/a.cpp", "files/a.hpp"),
        ("files/a.cpp", "input/text/a.hpp"),
        ("core/mp/a.cpp", "kernels/rqa/a.hpp"),
        ("core/mp/cpu/a.cpp", "core/mp/designs/a.hpp"),
    ],
)
def test_the_rule_knows_a_wrong_include(file, name):
    assert not is_allowed(file, name)


def test_includes_point_one_way():
    own = [(file, name) for file, quote, name in includes() if quote == '"']
    assert len(own) > 500
    assert [pair for pair in own if not is_allowed(*pair)] == []


@pytest.mark.parametrize("library", FOLDER_OF_LIBRARY)
def test_a_library_stays_behind_one_folder(library):
    users = {
        folder_of(file)
        for file, quote, name in includes()
        if quote == "<" and name.startswith(library)
    }
    assert users == {FOLDER_OF_LIBRARY[library]}


@pytest.mark.parametrize("analysis", ANALYSES)
def test_each_analysis_has_the_same_parts(analysis):
    parts = {path.stem for path in (ROOT / "lib/core" / analysis).iterdir()}
    assert parts >= {
        *("parameters", "problem", "analysis"),
        *("reference", "cpu", "opencl", "designs", "collector", "result", "tuning"),
    }


def test_imports_point_one_way():
    pairs = {
        (path.relative_to(ROOT / "python/quadrat").parts[0], node.module.split(".")[1])
        for path in ROOT.glob("python/quadrat/*/**/*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("quadrat")
    }
    assert {user for user, _ in pairs} == set(PYTHON_LAYERS)
    height = PYTHON_LAYERS.index
    assert {(user, used) for user, used in pairs if height(used) > height(user)} == set()


def test_a_short_program_runs_all_four_analyses_on_the_core_alone():
    assert len((ROOT / "docs/examples/core.cpp").read_text().splitlines()) <= 30
    printed = subprocess.check_output([BUILD / "tests/core_example"], text=True)
    found = {key: float(value) for key, value in map(str.split, printed.splitlines())}
    assert found["RR"] == pytest.approx(0.05, abs=1e-4)
    assert 1450 < found["discord"] <= 1500
    assert (found["match"], found["edges"]) == (300, 2)
    libraries = subprocess.check_output(["ldd", BUILD / "tests/core_example"], text=True)
    assert "libcore_alone" in libraries
    assert not re.search("hdf5|crypto|yaml|OpenCL", libraries)


def test_no_executable_replaces_operator_new_or_links_the_opencl_loader():
    for tool in (BUILD / "libexec").iterdir():
        symbols = subprocess.check_output(["nm", "--defined-only", tool], text=True)
        assert " _Znwm\n" not in symbols, tool
        assert "OpenCL" not in subprocess.check_output(["readelf", "-d", tool], text=True), tool
