"""Includes and imports point one way, as docs/development.md draws them."""

import ast
import re

import pytest
from driving import ROOT

# A folder of lib/ may include itself, and those in the layers before its own.
LAYERS = [
    {"base"},
    {"io", "device"},
    {"series", "command"},
    {"audit", "mpi"},
    {"rqa", "mp", "dtw", "bccd"},
    {"kinds"},
]
LAYER_OF = {folder: height for height, layer in enumerate(LAYERS) for folder in layer}
KEEPERS = {
    "H5": "io",
    "yaml-cpp/": "io",
    "zlib": "io",
    "CLI/": "base",
    "CL/": "device",
    "mpi": "mpi",
}


def includes():
    return [
        (path.relative_to(ROOT / "lib").as_posix(), quote, name)
        for path in sorted(ROOT.glob("lib/**/*.[ch]pp"))
        for quote, name in re.findall(r'^#include (["<])([^">]+)', path.read_text(), re.MULTILINE)
    ]


def is_allowed(file, name):
    own, other = file.split("/")[0], name.removeprefix("kernels/").split("/")[0]
    if own != other:
        return LAYER_OF[other] < LAYER_OF[own]
    # The published designs may use the tuned paths, and never the other way.
    return not (re.search("/(cpu|opencl)/", file) and "/designs/" in name)


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("base/a.cpp", "io/a.hpp"),
        ("io/a.cpp", "device/a.hpp"),
        ("mp/a.cpp", "kernels/rqa/a.hpp"),
        ("mp/cpu/a.cpp", "mp/designs/a.hpp"),
    ],
)
def test_the_rule_knows_a_wrong_include(file, name):
    assert not is_allowed(file, name)


def test_includes_point_one_way():
    own = [(file, name) for file, quote, name in includes() if quote == '"']
    assert len(own) > 500
    assert [pair for pair in own if not is_allowed(*pair)] == []


@pytest.mark.parametrize("library", KEEPERS)
def test_a_library_stays_behind_one_folder(library):
    users = {
        file.split("/")[0]
        for file, quote, name in includes()
        if quote == "<" and name.startswith(library)
    }
    assert users == {KEEPERS[library]}


def test_only_the_front_end_of_the_workflow_imports_the_reports():
    def imports_reports(path):
        nodes = ast.walk(ast.parse(path.read_text()))
        return any(
            re.match(r"(from|import) reports\b", ast.unparse(node))
            for node in nodes
            if isinstance(node, ast.Import | ast.ImportFrom)
        )

    importers = {path.name for path in ROOT.glob("experiments/**/*.py") if imports_reports(path)}
    assert importers == {"cli.py", "workflow.py"}
