"""A study file that a release ran gives the same answers in every later one."""

import pytest
from driving import ROOT

from quadrat.base.yaml_file import YamlFile
from quadrat.study.definition import schema

STUDIES = sorted(ROOT.glob("tests/fixtures/studies-*/*.yaml"))


@pytest.fixture(params=STUDIES, ids=lambda path: f"{path.parent.name}/{path.name}")
def path(request):
    return request.param


def test_it_is_planned(quadrat, path):
    assert quadrat("run", path, "--dry-run")["due"] > 0


@pytest.mark.full
def test_it_runs_and_its_claims_are_reproduced(quadrat, path):
    quadrat("run", path)
    card = quadrat.card(path.stem)
    assert {claim["verdicts"][0]["outcome"] for claim in card["claims"]} == {"reproduced"}


def mappings_in(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from mappings_in(child)


def test_together_they_have_every_key_of_the_schema():
    used = {key for path in STUDIES for part in mappings_in(YamlFile(path).content) for key in part}
    definitions = schema()["$defs"]
    rules = [schema()["properties"], definitions["range"], definitions["sources"]]
    named = [schema()["properties"], *definitions["grids"].values()]
    named += [rule["properties"] for rule in mappings_in(rules) if "properties" in rule]
    assert {key for part in named for key in part} - used == set()
