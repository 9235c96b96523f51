"""Names from a user's files stay text wherever they are shown."""

import csv
import html
from xml.etree import ElementTree

import numpy as np

FORMULA = "=1+1"
MARKUP = '<img src="x"> &lt;'
LATEX = r"\input{x} $a_b 5%"


def test_from_a_header_and_a_study_to_csv_html_latex_and_dot(quadrat):
    names = [FORMULA, MARKUP, LATEX]
    values = np.random.default_rng(0).normal(size=(500, 3)).cumsum(axis=1)
    with (quadrat.folder / f"{FORMULA}.csv").open("w", newline="") as file:
        csv.writer(file).writerows([names, *values])
    cases = "".join(f"- name: '{name}'\n" for name in names)
    quadrat.write(
        "s.yaml",
        f"analysis: bccd\ntitle: '{MARKUP}'\ndata: {{file: ['{FORMULA}.csv']}}\ncases:\n{cases}"
        f"plots: [graph: {{caption: '{LATEX}'}}, dots: {{x: case, y: edge_count}}]\n",
    )
    quadrat("run", "s.yaml")
    quadrat(
        "bccd", f"{FORMULA}.csv", output="e.csv", adjacency="a.csv", statements="s.csv", dot="g.dot"
    )
    assert quadrat.start("audit", "results").returncode == 0

    def contents(pattern):
        found = [path.read_text() for path in quadrat.files(pattern) if path.stem != FORMULA]
        assert found, pattern
        return found

    cells = {
        cell
        for text in contents("**/*.csv")
        for row in csv.reader(text.splitlines())
        for cell in row
    }
    assert {f"'{FORMULA}", MARKUP, LATEX} <= cells
    assert not [cell for cell in cells if cell.startswith("=")]

    pages = "".join(contents("results/report/**/*.html"))
    assert MARKUP in html.unescape(pages)
    assert '<img src="x"' not in pages
    for figure in contents("results/report/figures/**/*.svg"):
        assert not ElementTree.fromstring(figure).findall(".//{*}img")

    tables = "".join(contents("results/report/**/*.tex"))
    assert r"\textbackslash{}input\{x\} \$a\_b 5\%" in tables
    assert r"\input" not in tables

    [graph] = contents("g.dot")
    assert r'  "<img src=\"x\"> &amp;lt;";' in graph.splitlines()
    assert r'  "\\input{x} $a_b 5%";' in graph.splitlines()
