"""Writes the list of the publications' figures and tables, and how near ours come to them."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from quadrat.report.listings import Cell, Listing
from quadrat.report.pages import write_page
from quadrat.report.publications import publications

Card = dict[str, Any]


def write_catalogue(report: Path, cards: dict[str, Card]) -> None:
    listings = []
    for publication in publications():
        stem = f"overview/{publication['name'].lower().replace(' ', '-')}"
        rows = [_row(item, cards) for item in publication["items"]]
        listing = Listing(stem, ["number", "subject", "study", "fidelity", "remark"], rows)
        listing.write(report)
        listings.append((publication, listing))
    write_page("catalogue.html", report / "overview/catalogue.html", listings=listings)


def fidelity(item: dict[str, str], card: Card | None) -> str:
    """An item states the best that its study can do, and the runs in the report may fall short."""
    if card is None:
        return "none"
    if "fidelity" in item:
        return item["fidelity"]
    original = [run for run in card["runs"] if not run.get("stand_in", card["stand_in"])]
    if not original:
        return "stand-in data"
    return "full" if any(run["scale"] in ("paper", None) for run in original) else "reduced"


def _row(item: dict[str, str], cards: dict[str, Card]) -> list[Cell]:
    study, link, remark = item.get("study"), None, item.get("remark", "")
    if study in cards:
        plots = (plot for plot in cards[study]["plots"] if item["number"] in plot["numbers"])
        link = f"../{quote(study)}.html#{next((plot['anchor'] for plot in plots), 'tables')}"
    elif study:
        remark = f"It has not run in this folder. {remark}".strip()
    texts = (item["number"], item["topic"], fidelity(item, cards.get(study or "")), remark)
    number, topic, kind, note = map(Cell, texts)
    return [number, topic, Cell(study or "none", link), kind, note]
