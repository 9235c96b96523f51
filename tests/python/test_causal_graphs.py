"""The default method of bccd on the tables that misled the published one."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from vega_datasets import local_data

import quadrat as qd
from quadrat.storage.causal_truth import ARROWHEAD, CIRCLE, TAIL, truth_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def model(seed, observed=10, hidden=3, rows=1000, noise=lambda values: values):
    """Returns standardised samples and the true edges."""
    random, size = np.random.default_rng(seed), observed + hidden
    weights = np.triu(random.random((size, size)) < 3 / (size - 1), 1) * random.uniform(
        0.3, 1, (size, size)
    )
    order = random.permutation(size)
    weights = (weights * random.choice([-1, 1], weights.shape))[np.ix_(order, order)]
    values = noise(random.normal(size=(rows, size))) @ np.linalg.inv(np.eye(size) - weights)
    return (values / values.std(axis=0))[:, :observed], np.argwhere(weights).tolist()


def chain(rows, correlation, variables=5, seed=0):
    noise = np.random.default_rng(seed).normal(size=(rows, variables))
    noise[:, 1:] *= np.sqrt(1 - correlation**2)
    return pd.DataFrame(lfilter([1], [1, -correlation], noise), columns=[*"abcde"][:variables])


def orthogonal_noise(rows, variables):
    noise = np.random.default_rng(0).normal(size=(rows, variables))
    return np.linalg.qr(noise - noise.mean(axis=0)).Q.T


def edges(result):
    return [f"{edge['from']} {edge['marks']} {edge['to']}" for edge in result.edges]


def with_gaps(values, share):
    return np.where(np.random.default_rng(0).random(values.shape) < share, np.nan, values)


KINDS = {
    "normal": model,
    "skewed": lambda seed: (np.exp(1.5 * model(seed)[0]), model(seed)[1]),
    "skewed noise": lambda seed: model(seed, noise=np.abs),
    "serial": lambda seed: model(seed, noise=lambda noise: lfilter([1], [1, -0.8], noise, axis=0)),
    "ordinal": lambda seed: (np.digitize(model(seed, rows=400)[0], [-1, 0, 0.7]), model(seed)[1]),
    "gaps": lambda seed: (with_gaps(model(seed)[0], 0.25), model(seed)[1]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_reliabilities_are_frequencies(kind):
    of_edges, of_marks, true_edges = [], [], 0
    for seed in range(40):
        values, true = KINDS[kind](seed)
        found, truth = qd.bccd(values), truth_of(true, 10)
        true_edges += np.count_nonzero(truth.marks)
        shown, marked = found.adjacency > 0, found.causes != 0
        of_edges += zip(1 - found.no_edge[shown], truth.marks[shown] > 0, strict=True)
        of_marks += zip(
            abs(found.causes[marked]), ((found.causes > 0) == truth.causes)[marked], strict=True
        )
    stated, right = np.array(of_edges).T
    assert right.mean() > max(0.97, stated.mean() - 0.02)
    assert right.sum() > 0.55 * true_edges
    stated, right = np.array(of_marks).T
    assert abs(stated.mean() - right.mean()) < 0.05
    assert abs(stated[stated > 0.9].mean() - right[stated > 0.9].mean()) < 0.05


def an_ancestral_graph_of(marks):
    """Returns it as a DAG with a hidden variable for each <->, by theorem 2 of Zhang (2008)."""
    directed = (marks == ARROWHEAD) & (marks.T != ARROWHEAD)
    true, left = np.argwhere(directed).tolist(), list(range(len(marks)))
    undirected = (marks == CIRCLE) & (marks.T == CIRCLE)
    while left:
        # A variable whose neighbours are all adjacent can be the effect of each without a collider.
        around = {x: [y for y in left if undirected[x, y]] for x in left}
        last = next(x for x in left if all(marks[pair] for pair in permutations(around[x], 2)))
        true += [[y, last] for y in around[last]]
        left.remove(last)
    for number, pair in enumerate(
        np.argwhere(np.triu((marks == ARROWHEAD) & (marks.T == ARROWHEAD)))
    ):
        true += [[len(marks) + number, x] for x in pair]
    return true


@pytest.mark.parametrize("rows", [60, 1000])
def test_the_graph_is_the_partial_ancestral_graph_of_some_model(rows):
    complete = 0
    for seed in range(100):
        marks = qd.bccd(model(seed, rows=rows)[0]).adjacency
        whole = truth_of(an_ancestral_graph_of(marks), 10).marks
        complete += (marks == whole).all()
    # A mark that the rules would add is held back if it is more likely wrong than right.
    assert complete >= 95


def test_a_doubtful_edge_beside_a_firm_collider_leaves_it_standing():
    for weight in np.linspace(0.08, 0.2, 13):
        a, b, c, d = orthogonal_noise(400, 4)
        found = qd.bccd({"a": a, "b": b, "c": a + b + c, "d": d + weight * (a + b + c)})
        assert edges(found)[:2] == ["a o-> c", "b o-> c"], weight


def test_a_higher_threshold_keeps_more_edges_and_only_the_marks_above_it():
    values = model(3, observed=20, rows=150)[0]
    usual, strict = qd.bccd(values), qd.bccd(values, threshold=0.95)
    assert ((strict.adjacency > 0) >= (usual.adjacency > 0)).all()
    assert strict.edge_count > usual.edge_count
    assert abs(usual.causes[usual.causes != 0]).min() < 0.95
    assert (abs(strict.causes.T) > 0.95).tolist() == (strict.adjacency > CIRCLE).tolist()


@pytest.mark.parametrize("correlation", [0.95, 0.99, 0.9999])
def test_strong_correlations_leave_a_chain_a_chain(correlation):
    assert edges(qd.bccd(chain(200, correlation))) == ["a o-o b", "b o-o c", "c o-o d", "d o-o e"]


def test_few_graphs_claim_a_hidden_cause_where_there_is_none():
    claims = [
        any("<->" in edge for edge in edges(qd.bccd(model(seed, hidden=0)[0])))
        for seed in range(60)
    ]
    assert sum(claims) <= 6


@pytest.mark.parametrize(
    "draw",
    [
        lambda random: random.normal(size=(100, 20)),
        lambda random: random.integers(1, 6, (200, 20)),
        lambda random: random.normal(size=(1000, 6)).cumsum(axis=0),
        lambda random: with_gaps(random.exponential(size=(200, 20)), 0.3),
    ],
    ids=["normal", "ordinal", "random walks", "gaps"],
)
def test_independent_columns_get_hardly_an_edge(draw):
    assert sum(qd.bccd(draw(np.random.default_rng(seed))).edge_count for seed in range(10)) <= 5


def test_serial_dependence_lowers_the_sample_size_and_sorting_does_not():
    values = KINDS["serial"](0)[0]
    with pytest.warns(UserWarning, match="neighbouring rows resemble each other"):
        assert qd.bccd(values).effective_samples == pytest.approx(1000 * 0.36 / 1.64, rel=0.25)
    values = model(0)[0]
    assert edges(qd.bccd(values[values[:, 0].argsort()])) == edges(qd.bccd(values))
    grouped = (
        chain(900, 0.9)
        .assign(a=lambda frame: np.digitize(frame.a, [-0.5, 0.5]))
        .sort_values("a", kind="stable")
    )
    assert qd.bccd(grouped).effective_samples > 700


def test_no_row_is_dropped_for_a_missing_value():
    values, true = model(1, observed=20, hidden=0, rows=500)
    values = with_gaps(values, 0.15)
    assert (~np.isnan(values).any(axis=1)).sum() < 30
    found, truth = qd.bccd(values), truth_of(true, 20).marks > 0
    assert (found.samples, found.dropped_rows) == (500, 0)
    assert truth[found.adjacency > 0].all()
    assert (found.adjacency > 0)[truth].mean() > 0.8


def test_the_correlations_behind_ties_and_gaps_are_found():
    frame = chain(4000, 0.7)
    wanted = frame.corr().to_numpy()
    # The gaps in e depend on d, so its complete rows are no fair sample.
    untidy = frame.assign(
        a=frame.a > 0.5,
        b=np.digitize(frame.b, [-1, 0, 1]),
        c=np.exp(2 * frame.c),
        e=frame.e.where(frame.d < 0.3),
    )
    np.testing.assert_allclose(qd.bccd(untidy).correlation, wanted, atol=0.04)


def test_the_coding_of_the_origin_of_cars_makes_no_difference():
    cars = local_data.cars().drop(columns="Name").assign(Year=lambda frame: frame.Year.dt.year)
    by_name = qd.bccd(cars)
    assert by_name.to_networkx().to_undirected().has_edge("Displacement", "Origin")
    for codes in permutations([1, 2, 3]):
        coded = cars.assign(
            Origin=cars.Origin.map(dict(zip(["USA", "Europe", "Japan"], codes, strict=True)))
        )
        assert qd.bccd(coded).no_edge.tolist() == by_name.no_edge.tolist()


def test_categories_that_no_order_suits_are_refused():
    random = np.random.default_rng(0)
    group = random.integers(0, 3, 900)
    frame = pd.DataFrame(random.normal(size=(900, 3)) + np.eye(3)[group], columns=[*"xyz"])
    for coded in (group, np.array([*"pqr"])[group]):
        with pytest.raises(ValueError, match=r"'group' is nominal.*--ordinal group"):
            qd.bccd(frame.assign(group=coded))
    assert qd.bccd(frame.assign(group=group), ordinal=["group"]).variables == 4


def test_knowledge_orients_a_chain():
    frame = chain(1000, 0.6, variables=3)
    assert edges(qd.bccd(frame, tiers=[["a"], ["b", "c"]])) == ["a o-> b", "b --> c"]
    assert edges(qd.bccd(frame, forbid=[("b", "c")])) == ["b --> a", "c o-> b"]
    assert edges(qd.bccd(frame, cause=[("a", "c")])) == ["a --> b", "b --> c"]
    required = qd.bccd(frame, require=[("a", "b")])
    assert edges(required) == ["a --> b", "b --> c"]
    assert required.edges[0]["from_reliability"] == 1
    assert "contradicted" not in required.arrays


@pytest.mark.parametrize(
    ("knowledge", "named"),
    [
        ({"cause": "w:c"}, ["w causes c"]),
        ({"require": "w:c"}, ["w has an edge into c"]),
        ({"tiers": "a,c;b"}, ["b does not cause a", "b does not cause c"]),
    ],
)
def test_knowledge_that_the_data_contradict_is_named(knowledge, named):
    frame = chain(1000, 0.6, variables=3).assign(w=np.random.default_rng(2).normal(size=1000))
    with pytest.warns(UserWarning, match=f"the data contradict this knowledge: '{named[0]}'"):
        found = qd.bccd(frame, **knowledge)
    assert found.contradicted.tolist() == named
    if "cause" in knowledge:
        assert (edges(found), found.rejected) == (["a o-o b", "b o-o c"], 1)


def test_no_knowledge_is_ever_broken():
    for seed in range(30):
        random = np.random.default_rng(seed)
        tiers = random.integers(0, 3, 10)
        early, late = tiers.argmin(), tiers.argmax()
        lists = [np.flatnonzero(tiers == tier).tolist() for tier in np.unique(tiers)]
        marks = qd.bccd(model(seed)[0], tiers=lists, require=[(early, late)]).adjacency
        assert set(marks[tiers[:, None] < tiers]) <= {0, ARROWHEAD}
        assert (marks[early, late], marks[late, early]) == (ARROWHEAD, TAIL)


def test_the_bootstrap_tells_a_firm_edge_from_a_shaky_one():
    a, b, c, d = orthogonal_noise(400, 4)
    found = qd.bccd({"a": a, "b": b, "c": a + b + c, "d": d + 0.11 * (a + b + c)}, bootstrap=100)
    assert found.edge_stability[0, 2] == found.edges[0]["stability"] == 1
    assert found.arrowhead_stability[0, 2] == found.edges[0]["to_stability"] > 0.85
    assert 0.2 < found.edge_stability[2, 3] < 0.8
    assert found.edge_stability[0, 1] < 0.1


def test_the_figure_gives_each_end_its_own_reliability():
    found = qd.bccd(model(0, observed=6, hidden=0)[0])
    drawn = found.plot(panels="graph").texts
    texts = sorted(text.get_text() for text in drawn if "." in text.get_text())
    wanted = sorted(
        f"{int(100 * abs(value)) / 100:.2f}" for value in found.causes[found.causes != 0]
    )
    assert texts == wanted != []
