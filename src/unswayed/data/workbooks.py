"""Excel workbooks to rows."""

import datetime
import io
import re
import zipfile
import zlib
from dataclasses import replace

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from unswayed.data import limits
from unswayed.data.grids import Grid, grid_table, question_score
from unswayed.data.options import DataOptions
from unswayed.data.table import Table, scalar_text, some
from unswayed.errors import InputError, unknown

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?>[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10}))[^<>]*+(?<!/)>""")
_SHARED_TEXT = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,10})<""")
_SMALL = 20 * limits.MB


def workbook_table(data: bytes, source: str, options: DataOptions) -> Table:
    try:
        _check_bounds(data, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: _grid(book.get_sheet_by_name(name)) for name in _candidates(book, source, options)}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, CalamineError) as error:
        raise InputError(
            f"{source} is not a readable xlsx workbook ({error}). Save it again as xlsx, with no password."
        ) from error

    filled = [name for name, (grid, _) in sheets.items() if grid] or list(sheets)
    scores = {name: min(question_score(sheets[name][0], options.columns), 2) for name in filled}
    best = [name for name in filled if scores[name] == max(scores.values())]
    if not best:
        raise InputError(f"{source} has no visible sheet. Name one with --sheet.")
    if len(best) > 1 and scores[best[0]]:
        raise InputError(f"{source} has questions on several sheets: {some(best)}. Choose one with --sheet.")
    others = [name for name in filled if name != best[0]]
    how = f"format: xlsx, sheet '{best[0]}'" + (f" (not read: {some(others)})" if others else "")
    grid, formatted = sheets[best[0]]
    table = grid_table(grid, source, options.columns, how)
    if not formatted:
        return table
    warning = (
        f"{source}, {some(formatted, 5)}: a date or decimal is read as its value, not as the sheet shows it "
        "(50% is 0.5). To keep the spelling, format those cells as Text, or save the sheet as CSV."
    )
    return replace(table, warnings=(*table.warnings, warning))


def _candidates(book: CalamineWorkbook, source: str, options: DataOptions) -> list[str]:
    if options.sheet is None:
        return [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    named = [name for name in book.sheet_names if name.casefold() == options.sheet.casefold()]
    if not named:
        raise InputError(f"{source}: {unknown('sheet', options.sheet, book.sheet_names)}")
    return named


def _grid(sheet: CalamineSheet) -> tuple[Grid, list[str]]:
    """The sheet as text, and the rows in which a number format may have changed what the user saw."""
    values = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for line in values[top + 1 : bottom + 1]:  # a category merged down its rows belongs to each
            line[left : left + 1] = values[top][left : left + 1]
    lines = ((number, list(map(scalar_text, line))) for number, line in enumerate(values, 1))
    formatted = [f"row {number}" for number, line in enumerate(values, 1) if any(map(_has_format, line))]
    return [(number, cells) for number, cells in lines if any(map(str.strip, cells))], formatted


def _has_format(value: object) -> bool:
    if isinstance(value, float):
        return not value.is_integer()
    return isinstance(value, datetime.date | datetime.time | datetime.timedelta)


def _check_bounds(data: bytes, source: str) -> None:
    """The reader holds every cell up to the farthest, each with its own copy of its text: measure first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.UNPACKED_BYTES.check(unpacked, source)
        if unpacked > _SMALL:
            limits.PACKING.check(unpacked // len(data), source)
        parts = {}
        for member in archive.infolist():
            with archive.open(member) as part:  # stops at the declared size, and fails if that was false
                parts[member.filename.lower()] = part.read(member.file_size + 1)
    shared = [len(entry) for entry in re.split(rb"</(?:\w+:)?si>", parts.get("xl/sharedstrings.xml", b""))]
    cells = characters = 0
    for content in parts.values():
        columns, height = set(), 0
        for found in _FILLED_CELL.finditer(content):
            columns.add(found[1])
            height = max(height, int(found[2]))
        cells += height * max(map(_column_number, columns), default=0)
        indexes = (int(found[1]) for found in _SHARED_TEXT.finditer(content))
        characters += sum(shared[index] for index in indexes if index < len(shared))
    limits.CELLS.check(cells, f"{source}, counted up to its farthest filled cell,")
    limits.UNPACKED_BYTES.check(characters, source)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number
