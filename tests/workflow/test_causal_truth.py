from itertools import combinations, product

import numpy as np
import pytest

from quadrat.storage.causal_truth import ARROWHEAD, CIRCLE, TAIL, truth_of


def separations(marks, observed):
    """Of a graph as {(a, b): the mark at b}, by walking."""
    found = []
    for size in range(observed - 1):
        for given in combinations(range(observed), size):
            for start in set(range(observed)) - set(given):
                states = [(start, TAIL)]
                for node, entered in states:
                    for (a, b), mark in marks.items():
                        is_collider = a == node and entered == marks[b, a] == ARROWHEAD
                        if a == node and is_collider == (a in given) and (b, mark) not in states:
                            states.append((b, mark))
                apart = set(range(observed)) - {node for node, _ in states} - set(given)
                found += [(start, end, given) for end in apart]
    return set(found)


def is_ancestral(marks, size):
    causes = np.zeros((size, size), bool)
    for (a, b), mark in marks.items():
        causes[b, a] = mark == TAIL
    for _ in range(size):
        causes |= causes @ causes
    return not any(mark == ARROWHEAD and causes[b, a] for (a, b), mark in marks.items())


def shared_marks(edges, observed):
    """Of all the ancestral graphs that have the model's independences."""
    wanted = separations(
        dict.fromkeys(edges, ARROWHEAD) | {(b, a): TAIL for a, b in edges}, observed
    )
    apart = {(a, b) for a, b, _ in wanted}
    pairs = [pair for pair in combinations(range(observed), 2) if pair not in apart]
    colliders = {
        (a, b, c): b not in given
        for a, c, given in wanted
        for b in range(observed)
        if b not in (a, c) and not {(a, b), (c, b)} & apart
    }
    seen = {}
    for ways in product(
        [(TAIL, ARROWHEAD), (ARROWHEAD, TAIL), (ARROWHEAD, ARROWHEAD)], repeat=len(pairs)
    ):
        marks = {}
        for (a, b), way in zip(pairs, ways, strict=True):
            marks[b, a], marks[a, b] = way
        if (
            all(
                (marks[a, b] == marks[c, b] == ARROWHEAD) == is_one
                for (a, b, c), is_one in colliders.items()
            )
            and any(seen.get(end) not in (mark, CIRCLE) for end, mark in marks.items())
            and is_ancestral(marks, observed)
            and separations(marks, observed) == wanted
        ):
            seen = {
                end: mark if seen.get(end, mark) == mark else CIRCLE for end, mark in marks.items()
            }
    return [[seen.get((a, b), 0) for b in range(observed)] for a in range(observed)]


@pytest.mark.parametrize(
    ("observed", "models"), [(5, 60), pytest.param(6, 300, marks=pytest.mark.full)]
)
def test_the_true_graph_has_the_marks_that_all_equivalent_ones_share(observed, models):
    checked = 0
    for seed in range(models):
        random = np.random.default_rng(seed)
        order = random.permutation(observed + seed % 3).tolist()
        edges = [pair for pair in combinations(order, 2) if random.random() < 0.42]
        marks = truth_of(edges, observed).marks
        if np.count_nonzero(marks) <= 2 * 9:
            assert marks.tolist() == shared_marks(edges, observed), seed
            checked += 1
    assert checked > models / 2
