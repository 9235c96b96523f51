"""Reads a table that a user keeps about recordings or subjects, with every cell as text."""

import csv
import io
import re
from pathlib import Path
from typing import Any

from quadrat.base.errors import InputError
from quadrat.base.files import read_text
from quadrat.base.project import require_modules

MAX_BYTES = 1 << 30
_DECIMAL_COMMA = re.compile(r"\s*-?\d+,\d+(E[-+]\d+)?\s*")


def read_cells(path: Path) -> list[list[str]]:
    """Takes the first sheet of a workbook, or text with commas, semicolons or tabs."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods") and path.is_file():
        require_modules("A workbook", "python_calamine")
        from python_calamine import CalamineError, CalamineWorkbook

        try:
            book = CalamineWorkbook.from_path(path)
            cells = cells_of_sheet(book, book.sheet_names[0])
        except CalamineError as error:
            raise InputError(f"{path}: is no whole workbook ({error}); save it again") from error
        return [
            [str(cell).removesuffix(".0" if isinstance(cell, float) else "") for cell in row]
            for row in cells
        ]
    text, _ = read_text(path, MAX_BYTES)
    separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error as error:
        raise InputError(f"{path}: is no valid CSV file ({error}); check its quotes") from error
    if separator != ";":
        return rows
    return [[_with_decimal_point(cell) for cell in row] for row in rows]


def cells_of_sheet(book: Any, name: str) -> list[list[Any]]:
    """A cell that is merged over several rows counts for each of them, as it does to the eye."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # in an ODS file
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _with_decimal_point(cell: str) -> str:
    return cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell
