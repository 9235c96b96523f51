"""The command lines of `quadrat run`, `reproduce`, `snakefile`, `plot`, `dataset` and `export`."""

import argparse
import json
import sys
from pathlib import Path

from quadrat.base.errors import Error, InputError, exit_status_of, suggest
from quadrat.base.paths import ROOT
from quadrat.base.tools import run_tool
from quadrat.cli.compare import compare
from quadrat.cli.parser import Parser
from quadrat.study.catalogue import packaged_names, write_packaged
from quadrat.study.definition import SCALES, Study, bundled_studies, load_study

MAX_NOTES = 20


def run(tools: Path, words: list[str]) -> None:
    parser = Parser(
        "run", "Run a study, and write its table and report", "quadrat run grid.yaml --output sweep"
    )
    parser.add_argument(
        "study",
        type=Path,
        metavar="STUDY.yaml",
        help="The study file, which docs/studies.md describes",
    )
    parser.add_workflow_options()
    arguments = parser.parse_workflow_options(words)
    _run_workflow([load_study(arguments.study)], tools, arguments)


def reproduce(tools: Path, words: list[str]) -> None:
    bundled = bundled_studies()
    parser = Parser(
        "reproduce", "Run the bundled studies", "quadrat reproduce rqa-plots --scale smoke"
    )
    parser.add_argument(
        "studies", nargs="*", metavar="STUDY", help=f"Any of {', '.join(bundled)} (default: all)"
    )
    parser.add_argument(
        "--scale", choices=SCALES, default="quick", help="The size of the runs (default: quick)"
    )
    parser.add_argument(
        "--record",
        action="store_true",
        help="Also write small tables with their provenance to DIR/recorded, for other reports",
    )
    parser.add_workflow_options()
    arguments = parser.parse_workflow_options(words)
    for name in arguments.studies:
        if name not in bundled:
            raise InputError(f"there is no study '{name}'; {suggest(name, bundled)}")
    if arguments.record and arguments.profile not in (None, "local"):
        raise InputError("--record describes the machine that it runs on; leave out --profile")
    names = [name for name in bundled if name in arguments.studies or not arguments.studies]
    studies = [load_study(bundled[name], arguments.scale, arguments.record) for name in names]
    _run_workflow(studies, tools, arguments, arguments.record)


def snakefile(_tools: Path, words: list[str]) -> None:
    example = 'snakemake --snakefile "$(quadrat snakefile)" --cores all --config study=grid.yaml'
    Parser("snakefile", "Print the path of Quadrat's Snakefile", example).parse_args(words)
    print(ROOT / "Snakefile")


def plot(tools: Path, words: list[str]) -> None:
    parser = Parser(
        "plot", "Draw a result, a stored matrix or a series", "quadrat plot result.h5 -o figure.png"
    )
    parser.add_argument("file", type=Path, metavar="FILE.h5", help="A file that Quadrat wrote")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FIGURE",
        help="The .png, .svg or .pdf file",
    )
    parser.add_figure_options(of_results=True)
    parser.add_force()
    arguments = parser.parse_args(words)
    # The tools own the rules for what is a sound file.
    run_tool(tools / "inspect", "--", arguments.file)

    # They are imported here, since matplotlib is slow to load.
    from quadrat.report import style
    from quadrat.report.choices import Choices
    from quadrat.report.panels import View
    from quadrat.report.result_figures import figure_of
    from quadrat.storage.results import read_description

    style.require_target(arguments.output, arguments.force)
    view = View(read_description(arguments.file), Choices.of(vars(arguments)))
    style.save(figure_of([view]), arguments.output)


def dataset(_tools: Path, words: list[str]) -> None:
    parser = Parser(
        "dataset",
        "Write one of the real data sets of the tutorials, and say where it is from",
        "quadrat dataset mitbih-208 -o ecg.csv",
    )
    names = packaged_names()
    parser.add_argument("name", choices=names, metavar="NAME", help=f"One of {', '.join(names)}")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="A .csv file, or a folder for a data set of many recordings",
    )
    parser.add_force()
    arguments = parser.parse_args(words)
    print(write_packaged(arguments.name, arguments.output, arguments.force))


def export(tools: Path, words: list[str]) -> None:
    parser = Parser(
        "export",
        "Audit a results folder, and pack it with its raw data into an RO-Crate archive",
        "quadrat export results -o results.zip",
    )
    parser.add_argument("folder", type=Path, metavar="DIR", help="The output folder of a run")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="ARCHIVE", help="The .zip file to write"
    )
    parser.add_force()
    parser.add_argument("--license", metavar="TEXT", help="The terms of use, as a URL or in words")
    parser.add_json()
    arguments = parser.parse_args(words)

    from quadrat.cli.crate import export_crate  # here, since h5py is slow to load

    files = export_crate(
        tools, arguments.folder, arguments.output, arguments.license, arguments.force
    )
    archive = str(arguments.output)
    print(json.dumps({"archive": archive, "files": files}) if arguments.json else archive)


def audit(tools: Path, words: list[str]) -> None:
    """Audits only an archive: the tool takes all else."""
    from quadrat.cli.crate import audit_crate

    sys.exit(audit_crate(tools, words))


def _run_workflow(
    studies: list[Study], tools: Path, arguments: argparse.Namespace, records: bool = False
) -> None:
    # They are imported here, since `plot` has no need of them.
    from quadrat.tables.outline import outline_path
    from quadrat.tables.recording import record
    from quadrat.tables.table import table_path
    from quadrat.workflow.output_folder import require_room
    from quadrat.workflow.planning import StudyPlanner
    from quadrat.workflow.preview import preview, preview_text
    from quadrat.workflow.profiles import Profile
    from quadrat.workflow.runner import run_studies

    output, profile = arguments.output, Profile(arguments.profile, arguments.snakemake)
    # Bad input is refused here, in one line and before any file is written.
    planners = [StudyPlanner(study, profile.sizes.is_cluster) for study in studies]
    require_room(output, studies, records)
    if arguments.dry_run:
        planned = preview(planners, output, profile.sizes)
        print(json.dumps(planned) if arguments.json else preview_text(planned))
        return
    run_studies(studies, output, profile, arguments.snakemake)
    outlines = [json.loads((output / outline_path(study.name)).read_text()) for study in studies]
    _print_notes([note for outline in outlines for note in outline["notes"]])
    rows = [row for outline in outlines for row in outline["rows"]]
    failures = [row for row in rows if "error" in row]
    tables = {study.name: str(output / table_path(study.name)) for study in studies}
    report = str(output / "report/index.html")
    recorded = {}
    if records:
        recorded["recorded"] = str(record([study.name for study in studies], tools, output))
    print(
        json.dumps({"tables": tables, "report": report, "failed": len(failures), **recorded})
        if arguments.json
        else "\n".join([*tables.values(), *recorded.values(), report])
    )
    if failures:
        tried = len(failures) + sum("file" in row for row in rows)
        is_bad_input = sum(failure["is_refusal"] for failure in failures) == tried
        raise (InputError if is_bad_input else Error)(
            f"{len(failures)} of {tried} points are not done, and the table says why; "
            f"the first: {failures[0]['error']} (see {output / failures[0]['log']})"
        )


def _print_notes(notes: list[str]) -> None:
    notes = list(dict.fromkeys(notes))
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [f"and {len(notes) - MAX_NOTES} more"]
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def main(tools: Path, words: list[str]) -> int:
    commands = (run, reproduce, snakefile, compare, plot, dataset, export, audit)
    command = next(each for each in commands if each.__name__ == words[0])
    return exit_status_of(f"quadrat {words[0]}", lambda: command(tools, words[1:]))
