"""Judges a study's claims by its table. docs/report.md gives the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from quadrat.report.conditions import Finding, MissingValuesError, findings
from quadrat.report.estimates import Bounds, span
from quadrat.report.load import describe_drift, disturbed_rows
from quadrat.report.runs import select
from quadrat.report.words import (
    CONTRADICTED,
    INCONCLUSIVE,
    OUT_OF_REACH,
    REPRODUCED,
    SAME_DIRECTION,
    least_favourable,
    readable,
)
from quadrat.tables.steps.rows import MEASURED, PUBLISHED

Spec = Mapping[str, Any]

MIN_REPETITIONS_TO_CONTRADICT = 3


@dataclass(frozen=True)
class Verdict:
    outcome: str
    # These are the values that were found.
    evidence: str = ""
    # This says why the outcome is not what the values alone would make it.
    reason: str = ""
    # These are the indices of the rows that it rests on.
    rows: list[int] = field(default_factory=list)


def judge(
    claim: Spec, table: pd.DataFrame, scale: str | None = None, stand_in: bool = False
) -> Verdict:
    """A claim is about measured rows, unless it chooses another origin."""
    rows = select(table, {"origin": MEASURED} | claim.get("where", {}))
    if reason := _unmet_need(claim, rows, scale, stand_in):
        return Verdict(OUT_OF_REACH, reason=reason)
    try:
        found = list(findings(claim, rows[_meeting(rows, claim.get("needs", {}))]))
    except MissingValuesError as error:
        return Verdict(OUT_OF_REACH, reason=_cause_of_lack(error.args[0], table))
    used = pd.concat([finding.rows for finding in found])
    outcome = least_favourable(finding.outcome for finding in found)
    if outcome == INCONCLUSIVE:
        reason = "the values are too close to a threshold to tell from noise"
    facts = used.assign(scale=scale, data="a stand-in" if stand_in else "original")
    if doubt := _doubt(claim, found, outcome, table):
        outcome, reason = INCONCLUSIVE, doubt
    elif (other := _other_set_up(claim, facts)) and outcome != INCONCLUSIVE:
        outcome, reason = OUT_OF_REACH if outcome == CONTRADICTED else SAME_DIRECTION, other
    elif outcome == CONTRADICTED and any(map(_has_few_repetitions, found)):
        outcome, reason = INCONCLUSIVE, "there are too few repetitions to contradict it"
    return Verdict(outcome, "; ".join(map(str, found)), reason, list(used.index))


def judge_published(claim: Spec, tables: list[Spec]) -> dict[str, Verdict]:
    """Runs the claim's conditions on the publication's numbers, for each device that has them."""
    by_device: dict[str, list[dict[str, Any]]] = {}
    for table in tables:
        common = table.get("with", {})
        ours = {**common, **table.get("beside", {}), "origin": PUBLISHED, "status": "done"}
        rows = (ours | dict(zip(table["columns"], row, strict=True)) for row in table["rows"])
        by_device.setdefault(common.get("device", "").removesuffix(", published"), []).extend(rows)
    verdicts = {}
    for device, records in by_device.items():
        published = pd.DataFrame(records)
        # A table says only the settings that it varies.
        where = {key: value for key, value in claim.get("where", {}).items() if key in published}
        chosen = select(published, where)
        try:
            found = list(findings(claim, chosen[_meeting(chosen, claim.get("needs", {}))]))
        except MissingValuesError:
            continue
        if found:
            outcome = least_favourable(finding.outcome for finding in found)
            verdicts[device] = Verdict(outcome, "; ".join(finding.value for finding in found))
    return verdicts


def combined(outcomes: Iterable[str]) -> str:
    """Returns what several runs say together."""
    found = set(outcomes)
    if CONTRADICTED in found:
        return INCONCLUSIVE if REPRODUCED in found else CONTRADICTED
    order = (REPRODUCED, SAME_DIRECTION, INCONCLUSIVE, OUT_OF_REACH)
    return next(outcome for outcome in order if outcome in found)


def _meeting(rows: pd.DataFrame, wanted: Spec | str) -> "pd.Series[bool]":
    meets = pd.Series(True, rows.index)
    for key, value in () if isinstance(wanted, str) else wanted.items():
        column, bounds = rows.reindex(columns=[key])[key], Bounds.of(value)
        meets &= (
            column == value if isinstance(value, str) else column.between(bounds.least, bounds.most)
        )
    return meets


def _setting(key: str, value: Any) -> str:
    return f"{key} {value if isinstance(value, str) else Bounds.of(value)}"


def _first_unmet(wanted: Spec, rows: pd.DataFrame) -> tuple[str, str]:
    """Returns the first setting that the rows do not all have, and what they have instead."""
    for key, value in wanted.items():
        if not _meeting(rows, {key: value}).all():
            has = rows.reindex(columns=[key])[key].dropna()
            if isinstance(value, str):
                return _setting(key, value), " and ".join(map(readable, has[has != value].unique()))
            return _setting(key, value), span(list(has)) if len(has) else ""
    return "", ""


def _unmet_need(claim: Spec, rows: pd.DataFrame, scale: str | None, stand_in: bool) -> str:
    needs = claim.get("needs", {})
    if isinstance(needs, str):
        return f"testing it needs {needs}"
    if stand_in and claim.get("original-data"):
        return "put the original data into the folder QUADRAT_DATA to test this claim"
    if scale not in claim.get("scales", [scale]):
        return f"run with --scale {' or '.join(claim['scales'])} to test this claim"
    done = rows[rows["status"] == "done"]
    if needs and not _meeting(done, needs).any():
        wanted = " and ".join(_setting(key, value) for key, value in needs.items())
        has = _first_unmet(needs, done)[1]
        return f"testing it needs {wanted}" + (f", and this run has {has}" if has else "")
    return ""


def _other_set_up(claim: Spec, rows: pd.DataFrame) -> str:
    published = claim.get("published-with", {})
    if isinstance(published, str):
        return f"the publication had {published}"
    wanted, has = _first_unmet(published, rows)
    return wanted and f"the publication's set-up has {wanted}, and this run has {has or 'another'}"


def _cause_of_lack(rows: pd.DataFrame, table: pd.DataFrame) -> str:
    """A missing value may have its cause in other rows, such as those of a peer."""
    reasons = set(rows["status"]) - {"done"} or set(table["status"]) - {"done"}
    return "; ".join(sorted(reasons)) or "this run has not measured it"


def _doubt(claim: Spec, found: list[Finding], outcome: str, table: pd.DataFrame) -> str:
    """Returns why the measurement could not show the effect, if it could not."""
    if timed := [finding.rows.index for finding in found if finding.is_timed]:
        if describe_drift(table):
            return "the machine was busy, or its speed changed"
        is_disturbed = any(rows.isin(disturbed_rows(table)).any() for rows in timed)
        if outcome == CONTRADICTED and is_disturbed:
            return "the control point was slow before one of its rows"
    if control := claim.get("control"):
        shown = judge(control, table)
        if shown.outcome != REPRODUCED:
            return (
                f"this run does not show that {control['text']} ({shown.evidence or shown.reason})"
            )
    return ""


def _has_few_repetitions(finding: Finding) -> bool:
    return finding.is_timed and finding.rows["repetition"].max() < MIN_REPETITIONS_TO_CONTRADICT
