"""The flags and the manner of errors that the commands written in Python share."""

import argparse
from functools import partial
from pathlib import Path
from typing import NoReturn

from quadrat.base.errors import InputError
from quadrat.base.project import project


def names(text: str) -> list[str]:
    return text.split(",")


def _label(text: str) -> tuple[str, str]:
    old, sign, new = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError("give the old text, an equals sign and the new text")
    return old, new


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, purpose: str, example: str) -> None:
        super().__init__(
            f"quadrat {command}",
            description=purpose,
            epilog=f"Example: {example}",
            allow_abbrev=False,
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=100),
        )
        self.add_argument("--version", action="version", version=f"quadrat {project()['version']}")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see '{self.prog} --help'")

    def add_force(self) -> None:
        self.add_argument(
            "--force",
            action="store_true",
            help="Replace a file even if it is no earlier result of this kind",
        )

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="Print one JSON object")

    def add_figure_options(self, of_results: bool) -> None:
        """report/choices.py takes these."""
        add = self.add_argument
        if of_results:
            add("--panels", type=names, metavar="A,B", help="The panels to draw, in this order")
            add("--measures", type=names, metavar="A,B", help="The measures of RQA to show")
            add("--zoom", nargs=2, metavar=("FROM", "TO"), help="Show only these times, or rows")
            add("--unit", metavar="TEXT", help="The unit of the series, such as mV")
        add("--size", metavar="WxH", help="The exact size with its unit, such as 89x60mm or 7x3in")
        add("--font-size", type=float, metavar="POINTS", help="The size of the text (default: 9)")
        add("--title", metavar="TEXT", help="The title, or '' for none")
        add("--xlabel", metavar="TEXT", help="The label of the main panel's x axis")
        add("--ylabel", metavar="TEXT", help="The label of the main panel's y axis")
        add(
            "--label",
            dest="labels",
            type=_label,
            action="append",
            metavar="OLD=NEW",
            help="Replace a text, such as DET=Determinism; may be repeated",
        )

    def add_workflow_options(self) -> None:
        self.add_argument(
            "-o",
            "--output",
            type=Path,
            default=Path("results"),
            metavar="DIR",
            help="The folder for the table, the report and all other files (default: results)",
        )
        self.add_argument(
            "--profile",
            metavar="NAME",
            help="Where to run: local, slurm, or a Snakemake profile (default: local)",
        )
        self.add_argument(
            "-n",
            "--dry-run",
            action="store_true",
            help="Print the points, the jobs and the estimated time, and compute nothing",
        )
        self.add_json()
        self.epilog = f"Whatever follows -- goes to Snakemake, such as --cores 4.\n\n{self.epilog}"

    def parse_workflow_options(self, words: list[str]) -> argparse.Namespace:
        own = words.index("--") if "--" in words else len(words)
        arguments, unknown = self.parse_known_args(words[:own])
        if unknown:
            self.error(f"{unknown[0]} is unknown (Snakemake's own flags go after --)")
        arguments.snakemake = words[own + 1 :]
        return arguments
