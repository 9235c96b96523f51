"""What a command prints for a person."""

import numpy as np
import pytest

WALK = np.random.default_rng(0).normal(size=300).cumsum()


@pytest.mark.parametrize(
    ("command", "answer", "count"),
    [
        ("rqa --rate 0.1", "RR", "recurrence_points"),
        ("rqa --rate 0.1 --window 100", "window_count", "white_lines"),
        ("mp --window 20", "motifs", "share_computed"),
        ("dtw --query x.txt --query-rows 5:25 --band 0.1", "matches", "pruned_by_corners"),
    ],
)
def test_the_answer_leads_and_the_counts_come_on_request(quadrat, command, answer, count):
    words = [*command.split(), quadrat.write("x.txt", WALK)]
    printed = quadrat.start(*words).stdout
    assert printed.split()[0] == answer
    assert count not in printed
    assert count in quadrat.start(*words, "--verbose").stdout
    assert count in quadrat(*words)


def test_a_graph_leads_with_its_edges(quadrat):
    quadrat("generate", generator="linear-gaussian", variables=5, length=300, output="t.h5")
    assert quadrat.start("bccd", "t.h5").stdout.split()[:4] == ["edges", "from", "to", "marks"]


def test_a_flag_that_is_given_twice_is_named(quadrat):
    said = quadrat.refusal("mp", "x.txt", "--window=3", "--window=4")
    assert "--window was given twice; give it once" in said


def test_a_table_says_what_its_dashes_mean(quadrat):
    printed = quadrat.start("rqa", quadrat.write("x.txt", range(40)), radius=0.5, window=20).stdout
    assert "A dash under L or ENTR means that no diagonal line has the minimum length." in printed
    assert printed.count("undefined") == printed.count("undefined, since ") + printed.count(
        "or undefined"
    )
