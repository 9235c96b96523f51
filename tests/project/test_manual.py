"""The manual says what the product does: its commands run, and print what it shows."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from driving import BUILD, ON_THE_PATH, ROOT
from ruamel.yaml import YAML
from scripts.command_reference import purposes, reference
from scripts.performance_tables import renewed

from quadrat.base.project import project

QUADRAT = str(BUILD / "bin/quadrat")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TUTORIALS = sorted(ROOT.glob("docs/tutorials/*.md"))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, section=""):
    text = page.read_text()
    return BLOCK.findall(text.split(f"\n## {section}\n")[1].split("\n## ")[0] if section else text)


def follow(folder, steps):
    """Does as a reader would. YAML is saved under the name in its first line, and each line of a
    block of text must be in what the step before it printed."""
    interpreters = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}
    printed = ""
    for language, content in steps:
        if language == "yaml":
            (folder / content.splitlines()[0].removeprefix("# ")).write_text(content)
        elif language == "text":
            for line in content.splitlines():
                assert line.split() in map(str.split, printed.splitlines()), printed
        else:
            done = subprocess.run(
                [*interpreters[language], content],
                cwd=folder,
                env=os.environ | ON_THE_PATH,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            )
            printed = done.stdout
            assert done.returncode == 0, content + printed


@pytest.mark.parametrize("steps", [[("sh", "false; true")], [("sh", "echo 12"), ("text", "1")]])
def test_a_wrong_page_is_noticed(tmp_path, steps):
    with pytest.raises(AssertionError):
        follow(tmp_path, steps)


def test_the_readme(quadrat):
    shutil.copytree(ROOT / "docs/examples", quadrat.folder / "docs/examples")
    # ./run has started these tests.
    steps = [step for step in blocks(ROOT / "README.md") if not step[1].startswith("./run")]
    follow(quadrat.folder, steps)
    assert len(quadrat.table("sweep/tables/rqa-grid.csv")) == 35


@pytest.mark.parametrize("page", TUTORIALS, ids=name_of)
def test_a_tutorial_runs_and_draws_its_pictures(tmp_path, page):
    follow(tmp_path, blocks(page))
    pictures = re.findall(r"!\[.*\]\((.+)\)", page.read_text())
    assert pictures
    assert [name for name in pictures if not (tmp_path / name).is_file()] == []


@pytest.mark.parametrize(
    ("page", "section", "language"),
    [
        ("input.md", "Missing values", "sh"),
        ("python.md", "", "python"),
        ("stumpy.md", "", "python"),
        ("other-tools.md", "", "python"),
        ("files.md", "From Python, R and MATLAB", "python"),
    ],
)
def test_an_example(tmp_path, page, section, language):
    shutil.copy(ROOT / "tests/fixtures/format-1/rqa-result.h5", tmp_path / "result.h5")
    steps = [block for block in blocks(ROOT / "docs" / page, section) if block[0] == language]
    assert steps
    follow(tmp_path, steps)


def test_the_command_reference_is_current():
    def words(text):  # versions of Python lay their help out differently
        return [set(re.findall(r"[\w-]+", part)) for part in text.split("\n## ")]

    stored = (ROOT / "docs/commands.md").read_text()
    assert words(stored) == words(reference(QUADRAT)), "renew it as docs/development.md says"


def test_the_tables_of_performance_are_those_of_the_recorded_studies():
    page = (ROOT / "docs/performance.md").read_text()
    assert renewed(page.replace(" s |", " h |", 1)) == page, "run scripts/performance_tables.py"


def test_every_command_has_an_example_and_the_one_version(quadrat):
    version = project()["version"]
    assert YAML().load(ROOT / "CITATION.cff")["version"] == version
    commands = purposes(QUADRAT)
    assert [tool.name for tool in BUILD.glob("bin/*")] == ["quadrat"]
    internal = {"quadrat", "describe", "rqa-excerpt"}
    assert {tool.name for tool in BUILD.glob("libexec/*")} <= {*commands, *internal}
    for command in ["", *commands]:
        assert quadrat.start(*command.split(), "--version").stdout == f"quadrat {version}\n"
        told = quadrat.start(*command.split(), "--help").stdout
        assert re.search(f"Example: .*quadrat {command}", told), told


def anchors(page):
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere_and_the_readme_to_every_page():
    reached = set()
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors(target), (page, path, anchor)
            if page == PAGES[0]:
                reached.add(target)
    assert set(PAGES[1:]) <= reached
