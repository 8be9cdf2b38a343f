"""Excel workbooks to rows."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from functools import reduce
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from unswayed.core.errors import InputError, unknown
from unswayed.data import limits
from unswayed.data.formats.cell_styles import NO_VALUE, formats_in, shown
from unswayed.data.formats.grids import Grid, grid_table, question_score
from unswayed.data.options import DataOptions
from unswayed.data.table import Table, scalar_text, some

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?>[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10}))[^<>]*+(?<!/)>""")
_SHARED_TEXT = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,10})<""")
_SMALL = 20 * limits.MB
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    LookupError,
    ParseError,
    CalamineError,
)


def workbook_table(data: bytes, source: str, options: DataOptions) -> Table:
    try:
        _check_bounds(data, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = _candidates(book, source, options)
        sheets = {name: _grid(book.get_sheet_by_name(name), data) for name in names}
    except _DAMAGE as error:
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
    grid, doubts = sheets[best[0]]
    table = grid_table(grid, source, options.columns, how)
    doubts += [
        f"sheet '{name}' may hold questions too, and was not read. --sheet chooses it."
        for name in others
        if scores[name]
    ]
    return replace(table, warnings=(*table.warnings, *(f"{source}, {doubt}" for doubt in doubts)))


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


def _grid(sheet: CalamineSheet, data: bytes) -> tuple[Grid, list[str]]:
    """The sheet as the text that it shows, and warnings that name the cells where that is not known."""
    values = sheet.to_python(skip_empty_area=False)
    unformatted, without_value = [], []
    for address, code in formats_in(data, sheet.name):
        if code == NO_VALUE:
            without_value.append(address)
            continue
        row, column = xl_cell_to_rowcol(address.upper())
        if isinstance(value := values[row][column], int | float) and (text := shown(value, code)):
            values[row][column] = text
        else:
            unformatted.append(address)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for line in values[top + 1 : bottom + 1]:  # a category merged down its rows belongs to each
            line[left : left + 1] = values[top][left : left + 1]
    lines = ((number, list(map(scalar_text, line))) for number, line in enumerate(values, 1))
    doubts = {
        "a date, or a number in an unusual format, is read as its value and not as the sheet shows it. "
        "To keep the spelling, format those cells as Text, or save the sheet as CSV.": unformatted,
        "an error, or a formula that was never calculated, is read as an empty cell. "
        "Correct it, or open the workbook in a spreadsheet and save it.": without_value,
    }
    return (
        [(number, cells) for number, cells in lines if any(map(str.strip, cells))],
        [f"{some(addresses, 5)}: {doubt}" for doubt, addresses in doubts.items() if addresses],
    )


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
        widths = (reduce(lambda n, letter: n * 26 + letter - ord("@"), name.upper(), 0) for name in columns)
        cells += height * max(widths, default=0)
        indexes = (int(found[1]) for found in _SHARED_TEXT.finditer(content))
        characters += sum(shared[index] for index in indexes if index < len(shared))
    limits.CELLS.check(cells, f"{source}, counted up to its farthest filled cell,")
    limits.UNPACKED_BYTES.check(characters, source)
