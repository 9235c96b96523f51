"""The graph that a perfect method would find for a known model with hidden variables.

The orientation rules are those of J. Zhang, "On the completeness of orientation rules for causal
discovery in the presence of latent confounders and selection bias", without selection bias.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

# As in pcalg, the entry (i, j) is the mark at j.
Marks = NDArray[np.int64]
CIRCLE, ARROWHEAD, TAIL = 1, 2, 3
Relation = NDArray[np.bool_]


@dataclass(frozen=True)
class Truth:
    # This says whether i has a directed path to j.
    causes: Relation
    # The partial ancestral graph.
    marks: Marks


def truth_of(edges: Sequence[Sequence[int]], observed: int) -> Truth:
    """The observed variables have the lowest numbers."""
    size = max([observed, *(max(edge) + 1 for edge in edges)])
    parent_of = np.zeros((size, size), bool)
    for cause, effect in edges:
        parent_of[cause, effect] = True
    causes = _closure(parent_of, range(size))
    ancestral = np.zeros((observed, observed), np.int64)
    for x, y in combinations(range(observed), 2):
        if _are_inseparable(parent_of, causes, x, y, observed):
            ancestral[x, y] = TAIL if causes[y, x] else ARROWHEAD
            ancestral[y, x] = TAIL if causes[x, y] else ARROWHEAD
    return Truth(causes[:observed, :observed], _Orientation(ancestral).invariant_marks())


def _closure(linked: Relation, through: range) -> Relation:
    linked = linked.copy()
    for via in through:
        linked |= np.outer(linked[:, via], linked[via])
    return linked


def _are_inseparable(parent_of: Relation, causes: Relation, x: int, y: int, observed: int) -> bool:
    """Returns whether hidden variables alone join them in the moral graph of their ancestors."""
    kept = causes[:, x] | causes[:, y]
    kept[[x, y]] = True
    members = [x, y, *range(observed, len(kept))]
    families = (parent_of | np.eye(len(kept), dtype=bool))[members][:, kept]
    return bool(_closure(families @ families.T, range(2, len(members)))[0, 1])


class _Orientation:
    """Reveals those marks of a maximal ancestral graph that all equivalent ones share."""

    def __init__(self, ancestral: Marks) -> None:
        self._true = ancestral
        self._marks = np.where(ancestral > 0, CIRCLE, 0)
        self._around = [np.flatnonzero(row).tolist() for row in ancestral]

    def invariant_marks(self) -> Marks:
        while shown := [
            (a, b) for a, b in np.argwhere(self._marks == CIRCLE) if self._follows(a, b)
        ]:
            for a, b in shown:
                self._marks[a, b] = self._true[a, b]
        return self._marks

    def _follows(self, a: int, b: int) -> bool:
        """Returns whether a rule settles the mark at b."""
        if self._is_discriminated(a, b) or self._is_discriminated(b, a):
            return True
        if self._true[a, b] == ARROWHEAD:
            return self._is_collider(a, b) or self._points_away(a, b) or self._avoids_cycle(a, b)
        return self._points_away(b, a) or (
            self._marks[b, a] == ARROWHEAD and self._must_cause(b, a)
        )

    def _is_directed(self, a: int, b: int) -> bool:
        return bool(self._marks[a, b] == ARROWHEAD and self._marks[b, a] == TAIL)

    def _apart(self, a: int, b: int) -> bool:
        return a != b and not self._true[a, b]

    def _is_collider(self, a: int, b: int) -> bool:
        """Rule 0."""
        return any(self._apart(a, c) and self._true[c, b] == ARROWHEAD for c in self._around[b])

    def _points_away(self, a: int, b: int) -> bool:
        """Rule 1."""
        return bool(self._true[b, a] == TAIL) and any(
            self._apart(c, b) and self._marks[c, a] == ARROWHEAD for c in self._around[a]
        )

    def _avoids_cycle(self, a: int, b: int) -> bool:
        """Rules 2 and 3."""
        between = [c for c in self._around[a] if self._marks[c, b] == ARROWHEAD]
        return any(
            self._is_directed(a, c) or (self._marks[a, c] == ARROWHEAD and self._is_directed(c, b))
            for c in between
        ) or any(
            self._apart(c, d) and TAIL in (self._true[c, a], self._true[d, a])
            for c, d in combinations(between, 2)
        )

    def _is_discriminated(self, b: int, end: int) -> bool:
        """Rule 4, which settles both marks of the edge."""
        colliders = [
            c
            for c in self._around[b]
            if self._marks[b, c] == ARROWHEAD and self._is_directed(c, end)
        ]
        for collider in colliders:  # grows on the way
            for c in self._around[collider]:
                if self._marks[c, collider] != ARROWHEAD or c == b:
                    continue
                if self._apart(c, end):
                    return True
                is_collider = self._marks[collider, c] == ARROWHEAD and self._is_directed(c, end)
                if is_collider and c not in colliders:
                    colliders.append(c)
        return False

    def _must_cause(self, a: int, b: int) -> bool:
        """Rules 8 to 10."""
        parents = [c for c in self._around[b] if self._is_directed(c, b)]
        if any(self._is_directed(a, c) for c in parents):
            return True
        steps = {(path[1], path[-1]) for path in self._uncovered_paths([a])}
        if any(last == b and self._apart(first, b) for first, last in steps):
            return True
        to_parents = [(first, last) for first, last in steps if last in parents]
        return any(
            self._apart(one[0], other[0]) and one[1] != other[1]
            for one, other in permutations(to_parents, 2)
        )

    def _uncovered_paths(self, path: list[int]) -> Iterator[list[int]]:
        """Yields the paths that could be directed."""
        for c in self._around[path[-1]]:
            is_open = self._marks[c, path[-1]] != ARROWHEAD and self._marks[path[-1], c] != TAIL
            if is_open and c not in path and (len(path) == 1 or self._apart(path[-2], c)):
                yield [*path, c]
                yield from self._uncovered_paths([*path, c])
