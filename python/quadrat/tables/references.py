"""Checks that a study's plots and claims name only what its table will have."""

from collections.abc import Iterator, Mapping
from typing import Any

from quadrat.base.errors import suggest
from quadrat.base.yaml_file import Place
from quadrat.study.analyses import ANALYSES
from quadrat.study.definition import Study, matches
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
# They describe the publication, whose settings the table need not have.
_SET_UP_KEYS = ("needs", "published-with")


def check_references(study: Study) -> None:
    analysis = ANALYSES[study.content["analysis"]]
    labels = [*dict.fromkeys(key for point in study.points for key in point.labels)]
    added = [key for row in study.published for key in row]
    added += [
        column
        for step in study.content.get("table-steps", [])
        for column in TABLE_STEPS[step].COLUMNS
    ]
    known = [*labels, *added, *analysis.PARAMETER_COLUMNS, *analysis.COLUMNS, *COMMON_COLUMNS]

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
        {key: study[key] for key in ("plots", "claims", "columns") if key in study}, ()
    )


def _references(part: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    for key, value in enumerate(part) if isinstance(part, list) else part.items():
        if key in _SET_UP_KEYS:
            continue
        if key in _NAMING_KEYS + _SELECTING_KEYS:
            yield (*place, key), value
        elif isinstance(value, dict | list):
            yield from _references(value, (*place, key))
