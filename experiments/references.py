"""Checks that a study's plots and claims name only what its table will have."""

from collections.abc import Iterator
from typing import Any

from experiments.analyses import ANALYSES
from experiments.errors import suggest
from experiments.study import Study, matches
from experiments.table import COMMON_COLUMNS
from experiments.table_steps import TABLE_STEPS
from experiments.yaml_file import Place

_NAMING_KEYS = ("x", "y", "value", "by", "facet", "identical", "expect", "columns")
_SELECTING_KEYS = ("where", "of", "to")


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

    sections = {
        key: study.content[key] for key in ("plots", "claims", "columns") if key in study.content
    }
    for place, value in _references(sections, ()):
        selects = place[-1] in _SELECTING_KEYS
        choices = [*labels, *added, "origin"] if selects else known
        for column in [value] if isinstance(value, str) else value:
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


def _references(part: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    for key, value in enumerate(part) if isinstance(part, list) else part.items():
        if key in _NAMING_KEYS + _SELECTING_KEYS:
            yield (*place, key), value
        elif isinstance(value, dict | list):
            yield from _references(value, (*place, key))
