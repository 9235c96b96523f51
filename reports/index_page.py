"""Writes the report's first page from the studies' cards."""

import json
from pathlib import Path

from reports.pages import CARDS, write_page


def write_index(output: Path) -> None:
    """It lists every study that has run in this folder, not only those of the last run."""
    studies = [json.loads(card.read_text()) for card in sorted((output / CARDS).glob("*.json"))]
    # Those that open with a result come before those that measure speed.
    studies.sort(key=lambda study: not any(figure["result"] for figure in study["figures"][:1]))
    present = [study for study in studies if (output / f"report/{study['name']}.html").is_file()]
    write_page("index.html", output / "report/index.html", studies=present)
