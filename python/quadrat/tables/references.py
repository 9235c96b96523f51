"""Checks that a study's plots and claims name only what its table will have."""

from collections.abc import Iterator, Mapping
from typing import Any

from quadrat.base.errors import suggest
from quadrat.base.yaml_file import Place
from quadrat.study.analyses import ANALYSES
from quadrat.study.definition import Study, matches, schema
from quadrat.tables import windows
from quadrat.tables.pooling import hidden_keys, shown_keys
from quadrat.tables.steps import TABLE_STEPS
from quadrat.tables.table import COMMON_COLUMNS

_NAMING_KEYS = (
    "x",
    "y",
    "value",
    "by",
    "facet",
    "identical",
    "expect",
    "columns",
    "pool",
    "each",
    "among",
)
_SELECTING_KEYS = ("where", "of", "to")
# These hold texts, or describe the publication, whose settings the table need not have.
_SET_UP_KEYS = ("needs", "published-with", "labels")
# A result has parameters of these names, which the audit would compare with such a column.
_STORED_NAMES = ("series", "columns", "skipped", "transposed", "ties", "cells", "repetition")


def check_references(study: Study) -> None:
    analysis = ANALYSES[study.content["analysis"]]
    labels = [*dict.fromkeys(key for point in study.points for key in point.labels)]
    added = [key for row in study.published for key in row]
    added += [
        column
        for step in study.content.get("table-steps", [])
        for column in TABLE_STEPS[step].COLUMNS
    ]
    results = [*analysis.PARAMETER_COLUMNS, *analysis.COLUMNS, *COMMON_COLUMNS]
    results += windows.COLUMNS if study.content.get("row-per-window") else ()
    known = [*labels, *added, *results]
    _check_recordings(study, results)
    _check_windows(study)

    for place, value in _all_references(study.content):
        selects = place[-1] in _SELECTING_KEYS
        choices = [*labels, *added, "origin"] if selects else known
        for column in _as_names(value):
            if column not in choices:
                raise study.file.error(
                    place,
                    f"the {'grid' if selects else 'table'} has no '{column}'; "
                    + suggest(column, choices),
                )
        # Rows that a step adds are not known yet.
        if (
            selects
            and not added
            and "origin" not in value
            and not any(matches(point.labels, value) for point in study.points_at_any_scale)
        ):
            raise study.file.error(place, "no grid point has these values; check them")
    _check_facets(study, labels)
    _check_comparison(study, known)


def _check_recordings(study: Study, results: list[str]) -> None:
    taken = {*results, *_STORED_NAMES, *schema()["$defs"]["grids"][study.content["analysis"]]}
    for each in study.inputs:
        for column in each.labels.keys() & taken:
            raise study.file.error(
                (*each.place, "recordings"),
                f"{each.table}: the results have a column '{column}' of their own; rename it",
            )


def _check_windows(study: Study) -> None:
    has_windows = any("window" in point.settings for point in study.points)
    if study.content.get("row-per-window") and not (
        has_windows and study.content["analysis"] == "rqa"
    ):
        raise study.file.error(("row-per-window",), "only rqa with a window in its grid has these")


def _check_comparison(study: Study, known: list[str]) -> None:
    if (given := study.content.get("compare")) is None:
        for number, plot in enumerate(study.content.get("plots", [])):
            if "comparison" in plot:
                raise study.file.error(("plots", number), "this plot needs the key 'compare'")
        return
    from quadrat.tables.study_comparison import check_question  # here, since it loads pandas

    for name in set(_as_names(given.get("measures", []))) - set(known):
        complaint = f"the table has no '{name}'; {suggest(name, known)}"
        raise study.file.error(("compare", "measures"), complaint)
    with study.file.with_error_context(("compare",)):
        check_question(given, (point.labels for point in study.points))


def _check_facets(study: Study, labels: list[str]) -> None:
    """Where the grid alone places the rows, too many panels show before the work."""
    for number, plot in enumerate(study.content.get("plots", [])):
        [(kind, spec)] = plot.items()
        if "x" in spec and set(shown_keys(spec)) <= set(labels):
            rows = [
                point.labels
                for point in study.points
                if matches(point.labels, spec.get("where", {}))
                and point.labels.get(spec["x"]) is not None
            ]
            with study.file.with_error_context(("plots", number, kind)):
                hidden_keys(rows, labels, spec)


def columns_named(study: Mapping[str, Any]) -> list[str]:
    """By the plots, the claims and the listing of a study or its outline."""
    return [column for _, value in _all_references(study) for column in _as_names(value)]


def _as_names(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def _all_references(study: Mapping[str, Any]) -> Iterator[tuple[Place, Any]]:
    return _references(
        {key: study[key] for key in ("plots", "claims", "columns", "compare") if key in study}, ()
    )


def _references(part: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    for key, value in enumerate(part) if isinstance(part, list) else part.items():
        if key in _SET_UP_KEYS:
            continue
        if key in _NAMING_KEYS + _SELECTING_KEYS:
            yield (*place, key), value
        elif isinstance(value, dict | list):
            yield from _references(value, (*place, key))
