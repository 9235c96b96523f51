"""Compares groups of subjects, in each measure and at each point of a grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from quadrat.base.errors import InputError, suggest
from quadrat.study.analyses import ANALYSES
from quadrat.study.recordings import READING_COLUMNS
from quadrat.tables.permutation_test import paired_test, unpaired_test
from quadrat.tables.steps.rows import MEASURED
from quadrat.tables.windows import WINDOW_COLUMN

DEFAULT_PERMUTATIONS = 9999
MAX_PERMUTATIONS = 1_000_000
MAX_GROUPS = 20
# These columns of a result say how large the data are, and not what was found in them.
_SIZES = ("vectors", "windows", "variables", "samples", "approximate", "best_start", "centre")
_RESULTS = (
    *("measure", "first", "second", "subjects_first", "subjects_second"),
    *("mean_first", "mean_second", "effect_size", "p", "p_corrected"),
)


@dataclass(frozen=True)
class Question:
    """docs/recordings.md explains these. What is left out is taken from the table."""

    by: str = "group"
    groups: Sequence[Any] = ()
    subject: str | None = None
    paired: bool | None = None
    measures: Sequence[str] = ()
    each: Sequence[str] | None = None
    permutations: int = DEFAULT_PERMUTATIONS
    seed: int = 0

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Question":
        """A single name stands for a list of one."""
        lists = {k: [given[k]] for k in ("measures", "each") if isinstance(given.get(k), str)}
        return cls(**{key: value for key, value in {**given, **lists}.items() if value is not None})


@dataclass(frozen=True)
class Comparison:
    question: Question
    # It has a row for each pair of groups, point of the grid and measure.
    table: pd.DataFrame
    # It has a row for each group and subject. Column i has the values of the tests i, i + n, ...
    values: pd.DataFrame


def compare(table: pd.DataFrame, question: Question) -> Comparison:
    rows, question = checked(table, question)
    question = replace(question, measures=_measures(rows, question))
    each, measures = list(question.each or ()), list(question.measures)
    points = rows.groupby(each, sort=False, dropna=False).ngroup() if each else 0 * rows.index
    numbers = rows[measures].astype(float).replace([np.inf, -np.inf], np.nan)
    # A subject counts once, however many recordings or windows it has.
    means = numbers.groupby([rows[question.by], _subjects(rows, question), points]).mean()
    values = pd.DataFrame(means.unstack(2)).swaplevel(axis=1)
    values = values.reindex(columns=pd.MultiIndex.from_product([np.unique(points), measures]))
    firsts = np.unique(points, return_index=True)[1]
    settings = rows[each].iloc[firsts.repeat(len(measures))].reset_index(drop=True)
    tests = settings.assign(measure=measures * len(firsts))
    pairs = list(combinations(question.groups, 2))
    result = pd.concat([_test_pair(tests, values, pair, question) for pair in pairs])
    # Bonferroni's correction covers the pairs.
    result["p_corrected"] = np.minimum(len(pairs) * result["p_corrected"], 1)
    return Comparison(question, result.reset_index(drop=True), values)


def checked(table: pd.DataFrame, question: Question) -> tuple[pd.DataFrame, Question]:
    """Returns the rows that take part, and the question with all but its measures filled in."""
    if not 1 <= question.permutations <= MAX_PERMUTATIONS or not 0 <= question.seed < 2**32:
        raise InputError(
            f"give 1 to {MAX_PERMUTATIONS} permutations, and a seed from 0 to 2^32 - 1"
        )
    subject = question.subject or next((c for c in ("subject", "input") if c in table), None)
    _require_columns(table, [question.by, *filter(None, [subject]), *(question.each or ())])
    if "origin" in table and "status" in table:
        table = table[table["origin"] == MEASURED]
    # A spreadsheet's merged cells leave such gaps, and those rows do belong to a group.
    if not question.groups and table[question.by].isna().any():
        raise InputError(
            f"a row has no '{question.by}'; fill it in, or name the groups to leave such rows out"
        )
    present = {str(group): group for group in table[question.by].dropna().unique().tolist()}
    for name in {str(group) for group in question.groups} - present.keys():
        raise InputError(f"the column '{question.by}' has no '{name}'; {suggest(name, present)}")
    groups = [present[name] for name in dict.fromkeys(map(str, question.groups or present))]
    if not 2 <= len(groups) <= MAX_GROUPS:
        raise InputError(
            f"the column '{question.by}' gives {len(groups)} groups, and a comparison takes 2 to "
            f"{MAX_GROUPS}; choose another column, or name the groups"
        )
    rows = table[table[question.by].isin(groups)].reset_index(drop=True)
    each = _grid_columns(rows, question.by) if question.each is None else question.each
    if taken := set(each) & {question.by, subject, *_RESULTS}:
        raise InputError(f"'each' cannot take the column '{taken.pop()}'; leave it out")
    question = replace(question, groups=groups, subject=subject, each=each)
    return rows, replace(question, paired=_is_paired(rows, question))


def _require_columns(table: pd.DataFrame, names: Sequence[str]) -> None:
    for name in names:
        if name not in table:
            advice = suggest(name, map(str, table.columns))
            raise InputError(f"the table has no column '{name}'; {advice}")


def _grid_columns(rows: pd.DataFrame, by: str) -> list[str]:
    """In a study's table, these are the labels that differ among the rows of one input."""
    if "status" not in rows or "input" not in rows:
        return []
    labels = list(rows.columns[: list(rows.columns).index("status")])
    recording = [name for name in ("input", "second_input", *READING_COLUMNS) if name in labels]
    counts = rows.groupby(recording, dropna=False)[labels].nunique(dropna=False).max()
    return [
        name
        for name in labels
        if counts[name] > 1 and name not in (by, "repetition", WINDOW_COLUMN)
    ]


def _subjects(rows: pd.DataFrame, question: Question) -> "pd.Series[Any]":
    return rows.index.to_series() if question.subject is None else rows[question.subject]


def _is_paired(rows: pd.DataFrame, question: Question) -> bool:
    subjects = _subjects(rows, question)
    if subjects.isna().any():
        raise InputError(f"a row has no '{question.subject}'; fill it in, or remove the row")
    members = {group: set(subjects[rows[question.by] == group]) for group in question.groups}
    for group, own in members.items():
        if len(own) < 2:
            raise InputError(f"the group '{group}' has only one subject, and a test needs two")
    for first, second in combinations(question.groups, 2):
        shared = members[first] & members[second]
        if question.paired and len(shared) < 2:
            raise InputError(
                f"the groups '{first}' and '{second}' have fewer than two subjects in common, so "
                "they cannot be paired"
            )
        # Groups of different people may well be numbered alike.
        if shared and question.paired is None:
            raise InputError(
                f"the subject '{min(map(str, shared))}' is in the groups '{first}' and '{second}'; "
                "say with 'paired' whether it is the same one"
            )
    return bool(question.paired)


def _measures(rows: pd.DataFrame, question: Question) -> list[str]:
    numbers = rows.select_dtypes("number")
    _require_columns(rows, question.measures)
    for name in question.measures:
        if name not in numbers and rows[name].notna().any():
            raise InputError(f"the column '{name}' holds no numbers, so it cannot be compared")
    if question.measures:
        return list(dict.fromkeys(question.measures))
    candidates = list(numbers.columns)
    if "status" in rows:
        headlines = (analysis.HEADLINE_COLUMNS for analysis in ANALYSES.values())
        candidates = max(([name for name in own if name in numbers] for own in headlines), key=len)
    # A rate or a number of neighbours fixes RR, but for rounding.
    is_fixed = any(key in rows and rows[key].notna().all() for key in ("rate", "neighbours"))
    skipped = {question.by, question.subject, *(question.each or ()), *_SIZES}
    if not (found := [c for c in candidates if c not in skipped and not (is_fixed and c == "RR")]):
        raise InputError("the table has no measure to compare")
    return found


def _test_pair(
    tests: pd.DataFrame, values: Any, pair: tuple[Any, Any], question: Question
) -> pd.DataFrame:
    first, second = (values.loc[group] for group in pair)
    if question.paired:
        first, second = first.align(second, join="inner", axis=0)
        first, second = first.where(second.notna()), second.where(first.notna())
    test = paired_test if question.paired else unpaired_test
    outcome = test(first.to_numpy(), second.to_numpy(), question.permutations, question.seed)
    return tests.assign(
        first=pair[0],
        second=pair[1],
        subjects_first=first.count().to_numpy(),
        subjects_second=second.count().to_numpy(),
        mean_first=first.mean().to_numpy(),
        mean_second=second.mean().to_numpy(),
        **vars(outcome),
    )
