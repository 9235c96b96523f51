"""The command line of `quadrat compare`."""

import json
from pathlib import Path

from quadrat.base.csv_cells import write_rows
from quadrat.base.errors import InputError
from quadrat.base.files import require_replaceable
from quadrat.cli.parser import Parser, names
from quadrat.storage.ownership import is_comparison


def compare(_tools: Path, words: list[str]) -> None:
    parser = Parser(
        "compare",
        "Give the effect size and a permutation test of each measure between groups of subjects",
        "quadrat compare results/tables/walks.csv --by group --measures DET,LAM --plot groups.pdf",
    )
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE.csv", help="A study's table, or another with groups")
    add("--by", metavar="COLUMN", help="The column that has the groups (default: group)")
    add("--groups", type=names, metavar="A,B", help="The groups to compare (default: all)")
    add(
        "--subject", metavar="COLUMN", help="The column of the subjects (default: subject or input)"
    )
    add("--paired", choices=("yes", "no"), help="Whether the groups have the same subjects")
    add(
        "--measures", type=names, metavar="A,B", help="The columns to test (default: the main ones)"
    )
    add("--each", type=names, metavar="A,B", help="Test at each value of these (default: the grid)")
    add("--permutations", type=int, metavar="N", help="How many to draw (default: 9999)")
    add("--seed", type=int, metavar="N", help="The seed of the permutations (default: 0)")
    add("-o", "--output", type=Path, metavar="FILE.csv", help="Write the tests to this file")
    add("--plot", type=Path, metavar="FIGURE", help="Draw every subject, as .png, .svg or .pdf")
    parser.add_figure_options(of_results=False)
    parser.add_force()
    parser.add_json()
    arguments = parser.parse_args(words)

    # They are imported here, since pandas and matplotlib are slow to load.
    from quadrat.report import comparison_figures, style
    from quadrat.report.choices import Choices
    from quadrat.tables import comparison
    from quadrat.tables.reading import read_any_table

    given = {key: getattr(arguments, key) for key in comparison.Question.__annotations__}
    given["paired"] = arguments.paired and arguments.paired == "yes"
    choices, output = Choices.of(vars(arguments)), arguments.output
    if output:
        if output.suffix != ".csv" or output.resolve() == arguments.table.resolve():
            raise InputError(f"{output}: give a name that ends in .csv, and is not the table's")
        require_replaceable(output, arguments.force, lambda: is_comparison(output))
    if arguments.plot:
        style.require_target(arguments.plot, arguments.force)
    found = comparison.compare(read_any_table(arguments.table), comparison.Question.of(given))
    if arguments.plot:
        style.save(comparison_figures.subjects(found, choices), arguments.plot)
    rows = found.table.to_dict("records")
    if output:
        write_rows(output, found.table.columns, rows)
    if arguments.json:
        tests = [{key: None if v != v else v for key, v in row.items()} for row in rows]
        print(json.dumps({"paired": found.question.paired, "tests": tests}))
    else:
        print(found.table.to_string(index=False, na_rep="-", float_format="{:.4g}".format))
