"""Fills the HTML templates. Whatever a user named stays text."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from quadrat.base.files import write_if_changed
from quadrat.base.paths import ROOT

REPORT = Path("report")
CARDS = Path("work/cards")


def write_page(template: str, path: Path, **values: Any) -> None:
    environment = Environment(
        loader=FileSystemLoader(ROOT / "reports/templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    write_if_changed(path, environment.get_template(template).render(**values))
