"""Writes a study's page and its card: python -m quadrat.report.study_page OUTPUT STUDY."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from quadrat.base.errors import run_as_job
from quadrat.base.files import write_if_changed
from quadrat.report import study_figures, study_listings
from quadrat.report.claims import combined, judge, judge_published
from quadrat.report.conditions import thresholds
from quadrat.report.listings import Cell, Listing
from quadrat.report.load import describe_drift
from quadrat.report.pages import CARDS, REPORT, write_page
from quadrat.report.publications import hardware_of, items_of, numbers_of
from quadrat.report.runs import Run, runs_of, select
from quadrat.report.words import RESULT_HEADINGS, label, readable
from quadrat.storage.manifest import comparison_path, study_copy_path
from quadrat.study.analyses import ANALYSES
from quadrat.tables.outline import MAX_LISTED_ROWS, outline_path
from quadrat.tables.steps.rows import MEASURED
from quadrat.tables.study_comparison import compare_study
from quadrat.tables.table import fill_row, table_path

MAX_LISTED_FAILURES = 200


class StudyPage:
    def __init__(self, name: str) -> None:
        self._name = name
        self._outline: dict[str, Any] = json.loads(Path(outline_path(name)).read_text())
        self._runs = runs_of(self._outline)
        self._items = items_of(name) if self._outline["is_bundled"] else {}
        outline, self._comparison = self._outline, None
        if "compare" in outline and any("file" in planned for planned in outline["rows"]):
            rows = [fill_row(planned, ANALYSES[outline["analysis"]]) for planned in outline["rows"]]
            self._comparison = compare_study(outline, rows)

    def write(self) -> None:
        outline, name = self._outline, self._name
        (REPORT / "figures" / name).mkdir(parents=True, exist_ok=True)
        card = {
            "name": name,
            "title": outline.get("title", name),
            "question": outline.get("question"),
            "is_bundled": outline["is_bundled"],
            "rows": len(self._runs[0].table),
            "stand_in": self._runs[0].stand_in,
            "runs": [
                {"name": run.name, "scale": run.facts["scale"], "is_recorded": run.is_recorded}
                | {"stand_in": run.stand_in, "drift": describe_drift(run.table)}
                for run in self._runs
            ],
            "claims": [self._claim(claim) for claim in outline.get("claims", [])],
            "plots": self._plots(),
            "speeds": self._speeds(),
        }
        published = study_listings.published_listing(outline, self._runs)
        if published.rows:
            published.write(REPORT)
        plotted = {number for plot in card["plots"] for number in plot["numbers"]}
        write_page(
            "study.html",
            REPORT / f"{name}.html",
            study=card,
            source=outline.get("source"),
            published_on=hardware_of(name) if outline["is_bundled"] and outline["timed"] else "",
            study_file=study_copy_path(name),
            runs=[self._run(run) for run in self._runs],
            failures=self._failures(),
            published=published,
            comparison=self._comparison_listing(),
            tabled=self._heading([number for number in self._items if number not in plotted]),
        )
        write_page(
            "lineage.html", REPORT / f"lineage/{name}.html", study=card, files=outline["files"]
        )
        write_if_changed(CARDS / f"{name}.json", json.dumps(card))

    def _claim(self, claim: dict[str, Any]) -> dict[str, Any]:
        verdicts = [judge(claim, run.table, run.facts["scale"], run.stand_in) for run in self._runs]
        checked = judge_published(claim, self._outline["published_tables"])
        return {
            **{key: claim.get(key, "") for key in ("text", "source", "published", "difference")},
            "is_own": claim.get("own", False),
            "thresholds": thresholds(claim),
            "control": claim.get("control", {}).get("text"),
            "checked": [asdict(found) | {"device": device} for device, found in checked.items()],
            "outcome": combined(found.outcome for found in verdicts),
            "verdicts": [
                asdict(found) | {"rows": run.spans(found.rows)}
                for run, found in zip(self._runs, verdicts, strict=True)
            ],
        }

    def _plots(self) -> list[dict[str, Any]]:
        plots = []
        wanted = self._outline.get("plots", [])
        if self._comparison and not any("comparison" in plot for plot in wanted):
            wanted = [*wanted, {"comparison": {}}]
        for place, plot in enumerate(wanted, 1):
            [(kind, spec)] = plot.items()
            drawn = self._figures(place, kind, spec)
            plots.append(
                {
                    "anchor": f"figure-{place}",
                    "numbers": numbers_of(spec),
                    "heading": self._heading(numbers_of(spec)) or _subject(kind, spec),
                    "caption": spec.get("caption", kind.capitalize()),
                    "figures": [figure for figure in drawn if figure],
                }
            )
        return plots

    def _figures(self, place: int, kind: str, spec: dict[str, Any]) -> list[dict[str, Any] | None]:
        if kind != "comparison":
            return [study_figures.draw(self._outline, run, place, kind, spec) for run in self._runs]
        if self._comparison is None:
            return []
        return [study_figures.draw_comparison(self._outline, self._comparison, place, spec)]

    def _comparison_listing(self) -> dict[str, Any] | None:
        if self._comparison is None:
            return None
        tests = self._comparison.table
        shown = tests.sort_values("p_corrected", kind="stable").head(MAX_LISTED_ROWS)
        # In a narrow window the last columns are out of sight, so the answer goes before its basis.
        basis = ["subjects_first", "subjects_second", "mean_first", "mean_second"]
        columns = [*(column for column in tests.columns if column not in basis), *basis]
        rows = [list(map(Cell, row)) for row in shown[columns].itertuples(index=False)]
        listing = Listing(f"tables/{self._name}/comparison", columns, rows)
        listing.write(REPORT)
        return {
            "listing": listing,
            "question": self._comparison.question,
            "tests": int(tests["p"].count()),
            "significant": int((tests["p_corrected"] <= 0.05).sum()),
            "whole": comparison_path(self._name),
        }

    def _heading(self, numbers: list[str]) -> str:
        """Such as "MP thesis: Figure 23; Table 6"."""
        by_publication: dict[str, list[str]] = {}
        for number in numbers:
            by_publication.setdefault(self._items.get(number, ""), []).append(number)
        return " · ".join(
            (f"{publication}: " if publication else "") + "; ".join(some)
            for publication, some in by_publication.items()
        )

    def _run(self, run: Run) -> dict[str, Any]:
        listing = study_listings.rows_listing(self._outline, run)
        listing.write(REPORT)
        whole, provenance = f"../{table_path(self._name)}", None
        if run.is_recorded:
            whole, provenance = f"{listing.stem}-table.csv", f"{listing.stem}-provenance.json"
            write_if_changed(REPORT / whole, run.path.read_bytes())
            write_if_changed(REPORT / provenance, run.path.with_suffix(".json").read_bytes())
        return {
            **{key: run.facts.get(key) for key in ("command", "scale", "data", "date", "builds")},
            "key": run.key,
            "name": run.name,
            "is_recorded": run.is_recorded,
            "hardware": run.facts["devices"] if run.is_recorded else run.hardware(run.done),
            "skipped": sorted(set(run.table["status"]) - {"done"}),
            "constants": study_listings.constants(self._outline, run),
            "listing": listing,
            "done": len(run.done),
            "whole": whole,
            "provenance": provenance,
        }

    def _failures(self) -> list[dict[str, Any]]:
        failed = [row for row in self._outline["rows"] if "error" in row]
        return [
            row | {"point": ", ".join(f"{k} {readable(v)}" for k, v in row["labels"].items())}
            for row in failed[:MAX_LISTED_FAILURES]
        ]

    def _speeds(self) -> list[dict[str, Any]]:
        """Quadrat's beside the fastest other tool, from the first run that had one."""
        for run in self._runs:
            if "fastest_peer" not in run.done:
                continue
            rows = select(run.done, {"origin": MEASURED})
            ours = rows[rows["driver"].isna()].dropna(subset="speedup")
            return [
                {
                    "analysis": self._outline["analysis"],
                    **{
                        key: point[key].iloc[0]
                        for key in ("workload", "implementation", "fastest_peer")
                    },
                    **{key: point["speedup"].agg(key) for key in ("min", "median", "max")},
                    "anchor": run.anchor(point.index[0]),
                    "run": run.title,
                    "is_recorded": run.is_recorded,
                }
                for _, point in ours.groupby(["workload", "implementation"], sort=False)
            ]
        return []


def _subject(kind: str, spec: dict[str, Any]) -> str:
    """Heads a figure that has no counterpart in a publication."""
    if "x" not in spec:
        return RESULT_HEADINGS[kind]
    shown = spec.get("value", spec["y"])
    what = label(shown) if isinstance(shown, str) else ", ".join(map(label, shown))
    text = f"{what}, by {label(spec['x'])}"
    return text[0].upper() + text[1:] if text.split()[0].isalpha() else text


if __name__ == "__main__":
    run_as_job(lambda name: StudyPage(name).write())
