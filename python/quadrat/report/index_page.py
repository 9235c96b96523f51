"""Writes the report's first page, and the list of figures and tables, from the studies' cards."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from quadrat.base.errors import run_as_job
from quadrat.base.files import write_if_changed
from quadrat.report.catalogue import write_catalogue
from quadrat.report.claims import combined
from quadrat.report.listings import Cell, Listing
from quadrat.report.pages import CARDS, REPORT, write_page
from quadrat.report.publications import Publication, publications, studies_of
from quadrat.report.words import (
    CONTRADICTED,
    INCONCLUSIVE,
    OUT_OF_REACH,
    OUTCOMES,
    RECORDED,
    REPRODUCED,
    SAME_DIRECTION,
)
from quadrat.tables.steps.rows import MEASURED

Card = dict[str, Any]

OWN = "Quadrat's own claims"
_VERBS = {
    REPRODUCED: ("is reproduced", "are reproduced"),
    SAME_DIRECTION: ("points the same way", "point the same way"),
    INCONCLUSIVE: ("is inconclusive", "are inconclusive"),
    OUT_OF_REACH: ("is out of reach", "are out of reach"),
    CONTRADICTED: ("is contradicted", "are contradicted"),
}


@dataclass(frozen=True)
class Claim:
    text: str
    link: str
    # This is what all runs say together.
    outcome: str
    here: str


@dataclass(frozen=True)
class Section:
    name: str
    publication: Publication | None
    studies: list[tuple[Card, list[Claim]]]

    @property
    def anchor(self) -> str:
        return "own" if self.publication is None else self.name.lower().replace(" ", "-")

    @property
    def claims(self) -> list[Claim]:
        return [claim for _, claims in self.studies for claim in claims]

    @property
    def finding(self) -> str:
        """Sums up the verdicts in a sentence, which names any claim that is contradicted."""
        parts = []
        for outcome, (one, several) in _VERBS.items():
            if texts := [claim.text for claim in self.claims if claim.outcome == outcome]:
                part = f"{len(texts)} {one if len(texts) == 1 else several}"
                quoted = "; ".join(f"“{text.rstrip('.')}”" for text in texts)
                parts.append(f"{part} ({quoted})" if outcome == CONTRADICTED else part)
        if not any(claim.outcome == CONTRADICTED for claim in self.claims):
            parts.append("none is contradicted")
        listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
        subject = (self.publication or {}).get("about")
        return f"Of the {self.name}'s claims about {subject}, {listed}."


def write_index(output: Path) -> None:
    """It has every study that has run in this folder, not only those of the last run."""
    report = output / REPORT
    cards = [json.loads(card.read_text()) for card in sorted((output / CARDS).glob("*.json"))]
    cards = [card for card in cards if (report / f"{card['name']}.html").is_file()]
    # The verdicts on a page of Quadrat 0.1 are by other rules, and so are not counted.
    for card in cards:
        card["claims"] = [claim for claim in card["claims"] if "outcome" in claim]
    bundled = {card["name"]: card for card in cards if card["is_bundled"]}
    sections = [section for section in _sections(bundled) if section.studies]
    summary = _summary(sections)
    if bundled:
        summary.write(report)
        write_catalogue(report, bundled)
    write_if_changed(report / "claims.csv", _all_verdicts(cards).as_csv())
    write_page(
        "index.html",
        report / "index.html",
        sections=sections,
        summary=summary,
        speeds=_write_speeds(report, bundled),
        recorded=sorted({run["name"] for card in cards for run in card["runs"][1:]}),
        scales=sorted({card["runs"][0]["scale"] for card in bundled.values()} - {None}),
        # Figures that are no publication's and test nothing are there for what they show.
        shown=[
            card
            for card in cards
            if not card["is_bundled"] or not (card["claims"] or _is_published(card["name"]))
        ],
    )


def _write_speeds(report: Path, cards: dict[str, Card]) -> dict[str, Any] | None:
    speeds = [speed | {"study": name} for name, card in cards.items() for speed in card["speeds"]]
    if not speeds:
        return None
    from quadrat.report.speeds import write_speeds  # here, since matplotlib is slow to load

    return write_speeds(report, speeds)


def _is_published(study: str) -> bool:
    return any(study in studies_of(publication) for publication in publications())


def _sections(cards: dict[str, Card]) -> list[Section]:
    """A study of two publications counts for the first."""
    left = dict(cards)
    sections = []
    for publication in publications():
        chosen = [left.pop(study) for study in studies_of(publication) if study in left]
        studies = [(card, _claims(card, own=False)) for card in chosen]
        sections.append(Section(publication["name"], publication, studies))
    own = [(card, _claims(card, own=True)) for card in cards.values()]
    return [*sections, Section(OWN, None, [(card, claims) for card, claims in own if claims])]


def _claims(card: Card, own: bool) -> list[Claim]:
    page = f"{quote(card['name'])}.html"
    return [
        Claim(claim["text"], f"{page}#claim-{n}", claim["outcome"], claim["verdicts"][0]["outcome"])
        for n, claim in enumerate(card["claims"], 1)
        if own == (claim["is_own"] or not _is_published(card["name"]))
    ]


def _summary(sections: list[Section]) -> Listing:
    listing = Listing("overview/verdicts", ["claims of", *OUTCOMES])
    for section in sections:
        outcomes = [claim.outcome for claim in section.claims]
        counts = (Cell(outcomes.count(outcome)) for outcome in OUTCOMES)
        listing.rows.append([Cell(section.name, f"#{section.anchor}"), *counts])
    return listing


def _all_verdicts(cards: list[Card]) -> Listing:
    listing = Listing("claims", ["study", "claim", "origin", "verdict"])
    for card in cards:
        for claim in card["claims"]:
            here, *recorded = (verdict["outcome"] for verdict in claim["verdicts"])
            origins = {MEASURED: here} | ({RECORDED: combined(recorded)} if recorded else {})
            for origin, outcome in origins.items():
                listing.rows.append([*map(Cell, (card["name"], claim["text"], origin, outcome))])
    return listing


if __name__ == "__main__":
    run_as_job(lambda: write_index(Path()))
