"""Sphinx builds the manual from the README and the pages that it lists: ./run docs."""

import re
import shutil
from pathlib import Path
from typing import Any

from pygments.lexers.special import TextLexer
from sphinx.application import Sphinx

import quadrat

project = "Quadrat"
release = quadrat.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "docs/*/*.md", "docs/site/*.rst"]
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_typehints = "none"
default_role = "code"
html_theme = "furo"
html_title = f"Quadrat {release}"
html_show_copyright = False
html_show_sourcelink = False
# Flags begin with two hyphens, which must not become a dash.
smartquotes = False


def add_menu(_app: Sphinx, name: str, source: list[str]) -> None:
    """The README's table is the menu, so that no page needs Sphinx's own syntax."""
    if name == root_doc:
        pages = re.findall(r"\]\(([\w/-]+)\.(?:md|rst)\)", source[0].partition("\n## Manual\n")[2])
        source[0] += "\n".join(["\n```{toctree}", ":hidden:", *dict.fromkeys(pages), "```\n"])


def escape_signs(*event: Any) -> None:
    """In the help of a flag, bars and asterisks are no markup."""
    lines = event[-1]
    lines[:] = [re.sub(r"[|*]", r"\\\g<0>", line) for line in lines]


def add_first_page(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copy(Path(app.outdir, f"{root_doc}.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.add_lexer("mermaid", TextLexer)
    app.connect("source-read", add_menu)
    app.connect("autodoc-process-docstring", escape_signs, priority=100)
    app.connect("build-finished", add_first_page)
