"""Writes the report's first page, and the list of figures and tables, from the studies' cards."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from quadrat.base.errors import run_as_job
from quadrat.report.listings import Cell, Listing
from quadrat.report.pages import CARDS, REPORT, write_page
from quadrat.report.publications import Publication, publications, studies_of
from quadrat.report.words import OUTCOMES, UNTESTABLE

Card = dict[str, Any]

OWN = "Quadrat's own claims"


@dataclass(frozen=True)
class Claim:
    text: str
    link: str
    here: str
    # It is empty if no recorded run has the study.
    recorded: str


@dataclass(frozen=True)
class Section:
    name: str
    publication: Publication | None
    studies: list[tuple[Card, list[Claim]]]

    @property
    def anchor(self) -> str:
        return "own" if self.publication is None else self.name.lower().replace(" ", "-")

    def count(self, run: str) -> list[int]:
        found = Counter(getattr(claim, run) for _, claims in self.studies for claim in claims)
        return [found[outcome] for outcome in OUTCOMES]


def write_index(output: Path) -> None:
    """It has every study that has run in this folder, not only those of the last run."""
    report = output / REPORT
    cards = [json.loads(card.read_text()) for card in sorted((output / CARDS).glob("*.json"))]
    cards = [card for card in cards if (report / f"{card['name']}.html").is_file()]
    bundled = {card["name"]: card for card in cards if card["is_bundled"]}
    sections = [section for section in _sections(bundled) if section.studies]
    summary = _summary(sections)
    if bundled:
        summary.write(report)
        _write_catalogue(report, bundled)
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
    sections = [
        Section(
            publication["name"],
            publication,
            [
                (cards[study], _claims(cards[study], own=False))
                for study in studies_of(publication)
                if study in cards
            ],
        )
        for publication in publications()
    ]
    own = [(card, _claims(card, own=True)) for card in cards.values()]
    return [*sections, Section(OWN, None, [(card, claims) for card, claims in own if claims])]


def _claims(card: Card, own: bool) -> list[Claim]:
    claims = []
    for number, claim in enumerate(card["claims"], 1):
        if own == (claim["is_own"] or not _is_published(card["name"])):
            here, *elsewhere = (verdict["outcome"] for verdict in claim["verdicts"])
            # Of several machines, it takes one that could test it.
            recorded = min(elsewhere, key=lambda outcome: outcome == UNTESTABLE, default="")
            link = f"{quote(card['name'])}.html#claim-{number}"
            claims.append(Claim(claim["text"], link, here, recorded))
    return claims


def _summary(sections: list[Section]) -> Listing:
    runs = {"here": "this run", "recorded": "recorded"}
    return Listing(
        "overview/verdicts",
        ["claims of", *(f"{run}: {outcome}" for run in runs.values() for outcome in OUTCOMES)],
        [
            [
                Cell(section.name, f"#{section.anchor}"),
                *(Cell(count) for run in runs for count in section.count(run)),
            ]
            for section in sections
        ],
    )


def _write_catalogue(report: Path, cards: dict[str, Card]) -> None:
    listings = []
    for publication in publications():
        stem = f"overview/{publication['name'].lower().replace(' ', '-')}"
        rows = [_catalogue_row(item, cards) for item in publication["items"]]
        listing = Listing(stem, ["number", "subject", "study", "remark"], rows)
        listing.write(report)
        listings.append((publication, listing))
    write_page("catalogue.html", report / "overview/catalogue.html", listings=listings)


def _catalogue_row(item: dict[str, str], cards: dict[str, Card]) -> list[Cell]:
    study, link, remark = item.get("study"), None, item.get("remark", "")
    if study in cards:
        plots = (plot for plot in cards[study]["plots"] if item["number"] in plot["numbers"])
        link = f"../{quote(study)}.html#{next((plot['anchor'] for plot in plots), 'tables')}"
    elif study:
        remark = f"It has not run in this folder. {remark}".strip()
    return [Cell(item["number"]), Cell(item["topic"]), Cell(study or "none", link), Cell(remark)]


if __name__ == "__main__":
    run_as_job(lambda: write_index(Path()))
