"""CSV and xlsx files in which text stays text, and numbers stay numbers."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from unswayed.core.errors import InputError
from unswayed.core.files import writing
from unswayed.report.text import printable
from unswayed.results.folder import TRANSCRIPTS
from unswayed.results.wording import counted

Cell = str | float | bool | None
Rows = Iterator[Sequence[Cell]]

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767
"""Excel's limits. It counts a cell in UTF-16 units."""

_FORMULA = re.compile(r"\t|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_CUT = f" [… cut to fit a cell; {TRANSCRIPTS} has it all]"


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"Cannot tell what to write to {path}. End its name in .csv or .xlsx.")


def write_spreadsheet(rows: Rows, path: Path, name: str) -> list[str]:
    """The first row is the header, and `name` the kind of output. Returns notes on whatever is past Excel's limits."""
    check_suffix(path)
    with writing(path, name) as file:
        notes = _write_csv(rows, file) if path.suffix.lower() == ".csv" else _write_xlsx(rows, file, name)
        return [f"{path}: {note}" for note in notes]


def _write_csv(rows: Rows, file: IO[bytes]) -> Iterator[str]:
    # Excel takes a file without the byte order mark for the locale's encoding.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    written = long = 0
    for row in rows:
        cells = [_inert(cell) if isinstance(cell, str) else cell for cell in row]
        writer.writerow(cells)
        written += 1
        long += sum(isinstance(cell, str) and _too_long(cell) for cell in cells)
    if long:
        yield f"Excel cannot show {counted(long, 'cell')} of over {LONGEST_CELL:,} characters. Use .xlsx."
    if written > MOST_ROWS:
        yield f"Excel shows only {MOST_ROWS:,} of its {written:,} rows. Use .xlsx."


def _inert(text: str) -> str:
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _write_xlsx(rows: Rows, file: IO[bytes], name: str) -> Iterator[str]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # An archive that fails on a full disk fails again when it is collected, so it is packed in memory.
    packed = BytesIO()
    with TemporaryDirectory() as scratch:
        book = Workbook(
            packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True, "nan_inf_to_errors": True}
        )
        yield from _fill(book, rows, name)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
    file.write(packed.getbuffer())


def _fill(book: Any, rows: Rows, name: str) -> Iterator[str]:
    header, cut, bold = next(rows), 0, book.add_format({"bold": True})
    for sheets in count(1):
        sheet = book.add_worksheet(name if sheets == 1 else f"{name} {sheets}")
        sheet.freeze_panes(1, 0)
        for place, row in enumerate(chain([header], islice(rows, MOST_ROWS - 1))):
            for column, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    text, whole = _fitted(cell)
                    cut += not whole
                    sheet.write_string(place, column, text, None if place else bold)
                else:
                    sheet.write(place, column, cell)
        if (following := next(rows, None)) is None:
            break
        rows = chain([following], rows)
    if cut:
        yield f"{counted(cut, 'cell')} had to be cut at {LONGEST_CELL:,} characters, and each says so."
    if sheets > 1:
        yield f"its rows go on over {sheets} sheets, since one holds at most {MOST_ROWS:,}."


def _fitted(text: str) -> tuple[str, bool]:
    """The text as a cell can hold it, and whether that is all of it."""
    text = printable(text)
    # XlsxWriter would put text of this shape into the file as raw XML, formulas and all.
    if text.startswith("<r>") and text.endswith("</r>"):
        text += " "
    if not _too_long(text):
        return text, True
    units = text.encode("utf-16-le")[: 2 * (LONGEST_CELL - len(_CUT))]
    return units.decode("utf-16-le", errors="ignore") + _CUT, False


def _too_long(text: str) -> bool:
    return len(text) > LONGEST_CELL // 2 and len(text.encode("utf-16-le")) > 2 * LONGEST_CELL
