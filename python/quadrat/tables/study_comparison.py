"""Puts the question under a study's key `compare` to the study's rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from quadrat.study.definition import matches
from quadrat.tables.comparison import Comparison, Question, checked, compare
from quadrat.tables.steps.rows import Row


def check_question(given: Mapping[str, Any], labels: Iterable[Mapping[str, Any]]) -> None:
    """Refuses, before any work, a question that the study's points cannot answer."""
    rows = [row for row in labels if matches(row, given.get("where", {}))]
    checked(pd.DataFrame(rows), _question(given, []))


def compare_study(outline: Mapping[str, Any], rows: Sequence[Row]) -> Comparison:
    """Takes a row for each point, in the order of the outline."""
    given = outline["compare"]
    # A point counts by what was asked for, since a suggested delay differs among the subjects.
    asked = [row | plan["labels"] for plan, row in zip(outline["rows"], rows, strict=True)]
    table = pd.DataFrame([row for row in asked if matches(row, given.get("where", {}))])
    grid = [key for key in outline["grid"] if key in table and table[key].nunique(dropna=False) > 1]
    question = _question(given, grid)
    # A measure is undefined where its points have failed.
    absent = [name for name in question.measures if name not in table]
    return compare(table.reindex(columns=[*table.columns, *absent]), question)


def _question(given: Mapping[str, Any], grid: list[str]) -> Question:
    question = Question.of({key: value for key, value in given.items() if key != "where"})
    varied = [key for key in grid if key not in (question.by, question.subject)]
    return replace(question, each=list(dict.fromkeys([*varied, *(question.each or ())])))
